//! A choice between matches, laid out on the felt. Cards that have been picked among may turn over where they lie.

mod felt;

use std::time::Duration;

use self::felt::OfferFelt;
use crate::app::board::silent_board;
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::app::sidebar;
use crate::games;
use crate::play::controller::{Command, Waiting};
use crate::play::report::{self, Offer, Tone};
use crate::play::request::ModeId;
use crate::rules::kiln::upgrades::Owned;
use crate::session::scoreboard::Scoreboard;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::motion::{during, ease};
use crate::ui::view::{
    Board, Choice, ChoiceKind, Choices, Felt, Meter, Pieces, View, notable, plain, quiet, strong,
};

/// For all the cards, one after another.
const TURNING: Duration = Duration::from_millis(1300);

pub struct OfferScreen {
    mode: ModeId,
    offer: Offer,
    /// Whether the offer has its chances yet.
    is_priced: bool,
    /// What is left of the cards' turning over.
    turning: Duration,
    score: Scoreboard,
    cursor: usize,
    /// The place of the holding whose words are on show.
    reading: Option<usize>,
}

impl OfferScreen {
    pub fn init(mode: ModeId, offer: Offer, shared: &Shared) -> Self {
        let score = Scoreboard::of(shared.controller(mode).session());
        Self {
            mode,
            offer,
            is_priced: false,
            turning: Duration::ZERO,
            score,
            cursor: 0,
            reading: None,
        }
    }

    fn has_turned_cards(&self) -> bool {
        self.offer.turned_over().is_some()
    }

    /// Until its cards have turned over, what follows from them is not asked.
    fn is_asked(&self) -> bool {
        !self.has_turned_cards() || self.is_priced && self.turning.is_zero()
    }

    /// Asks for whatever is to be worked out while the player reads.
    fn refresh(&mut self, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        if !self.is_priced {
            let mut priced = self.offer.clone();
            if let Err(missing) = controller.mode().price(&mut priced, &shared.known) {
                return vec![Effect::Need(missing)];
            }
            (self.offer, self.is_priced) = (priced, true);
            if self.has_turned_cards() {
                self.turning = shared.settings.motion.animate(TURNING);
            }
        }
        Vec::from_iter(controller.wants(&shared.known).map(Effect::Need))
    }

    /// The choice that an action takes, if any.
    fn taken_by(&self, action: Action) -> Option<usize> {
        match action {
            Action::Confirm => Some(self.cursor),
            // The key that goes on from a table's card must not also make a pick.
            Action::Throw if self.has_turned_cards() => Some(self.cursor),
            Action::Click(Target::Row(index)) => Some(index),
            Action::Digit(digit @ 1..) if usize::from(digit) <= self.offer.choices.len() => {
                Some(usize::from(digit) - 1)
            }
            _ => None,
        }
    }

    fn act(&mut self, action: Action, shared: &Shared) -> Option<Vec<Effect>> {
        let (choices, holdings) = (self.offer.choices.len(), self.offer.holdings().count());
        let are_side_by_side = self.offer.choices[0].is_an_answer;
        let reading = self.reading.take();
        match action {
            _ if !self.is_asked() => return None,
            Action::Click(Target::Select(index)) => self.cursor = index.min(choices - 1),
            Action::Click(Target::Piece(index)) if index < holdings => {
                self.reading = Some(index).filter(|&index| Some(index) != reading)
            }
            Action::Left | Action::Right if !are_side_by_side && holdings > 0 => {
                self.reading = Some(reading.map_or(0, |now| action.step_round(now, holdings)))
            }
            Action::Left | Action::Right if !are_side_by_side => return None,
            Action::Up | Action::Down | Action::Left | Action::Right => {
                self.cursor = action.step_round(self.cursor, choices)
            }
            Action::Throw if !self.has_turned_cards() => {
                let key = shared.settings.keymap.label(Action::Confirm, Scope::Table);
                return Some(vec![Effect::notify(format!(
                    "take one by its number, or with {key}"
                ))]);
            }
            _ => {
                let take = Effect::Play(self.mode, Command::Choose(self.taken_by(action)?));
                return Some(vec![
                    take,
                    Effect::Replace(Route::Session(self.mode)),
                    Effect::Revealed,
                ]);
            }
        }
        Some(Vec::new())
    }

    /// `time` is how far it has turned over.
    fn card(choice: &report::Choice, time: f32) -> Choice {
        let tokens = choice.pieces.as_ref().map(games::tokens).unwrap_or_default();
        let mut card = Choice {
            title: strong(&choice.title),
            text: plain(&choice.text).into(),
            pieces: Pieces::emblem(&tokens, time),
            medal: choice.medal,
            chances: choice.chances.iter().map(|&(of, chance)| meter(of, chance, time)).collect(),
            ..Choice::default()
        };
        // How a card fared is no news until it has turned over.
        if time >= 1.0 {
            card.figure = notable(&choice.figure);
            card.notes = choice.notes.clone();
            card.tone = (choice.tone != Tone::Plain).then_some(choice.tone);
        }
        card
    }

    fn felt(&self) -> OfferFelt {
        let (mut cards, mut answers) = (Vec::new(), Vec::new());
        let spread = self.offer.spread.as_deref();
        let turned = 1.0 - self.turning.div_duration_f32(TURNING);
        for (index, card) in spread.iter().flat_map(|spread| &spread.cards).enumerate() {
            let start = 0.25 * index as f32;
            cards.push(Self::card(card, during(turned, start, start + 0.5)));
        }
        for (index, choice) in self.offer.choices.iter().enumerate() {
            let shown = Choice {
                key: (index + 1).to_string(),
                is_selected: index == self.cursor,
                action: Some(Action::Click(Target::Row(index))),
                touch: Some(Target::Select(index)),
                ..Self::card(choice, 1.0)
            };
            if choice.is_an_answer { answers.push(shown) } else { cards.push(shown) }
        }
        let chip = |(index, owned)| Choice {
            is_selected: self.reading == Some(index),
            action: Some(Action::Click(Target::Piece(index))),
            ..Choice::chip(owned)
        };
        let selected = &self.offer.choices[self.cursor];
        let read = self.reading.and_then(|index| self.offer.holdings().nth(index));
        let verdict = spread.map(|spread| &spread.verdict).filter(|verdict| !verdict.is_empty());
        OfferFelt {
            boss: spread.map(|spread| spread.boss.clone()),
            question: verdict.unwrap_or(&self.offer.question).clone(),
            is_asked: self.is_asked(),
            cards: Choices { kind: ChoiceKind::Cards, choices: cards },
            holdings: Choices {
                kind: ChoiceKind::Chips,
                choices: self.offer.holdings().enumerate().map(chip).collect(),
            },
            answers: Choices { kind: ChoiceKind::Answers, choices: answers },
            detail: read.map(Owned::told).or(selected.is_an_answer.then(|| selected.text.clone())),
        }
    }
}

/// It fills as its card turns over.
fn meter(label: &str, chance: Option<f64>, time: f32) -> Meter {
    let share = chance.unwrap_or(0.0) * f64::from(ease(time));
    let figure = match share {
        _ if chance.is_none() || time <= 0.0 => "?".into(),
        _ if share > 0.0 && share < 0.005 => "<1%".into(),
        _ => format!("{:.0}%", (100.0 * share).min(99.0)),
    };
    let tone = match share {
        0.6.. => Tone::Good,
        0.3.. => Tone::Notable,
        _ => Tone::Bad,
    };
    Meter::new(quiet(label), strong(format!("{figure:>4}")), Some(share), tone)
}

impl Screen for OfferScreen {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let is_on_offer = matches!(shared.controller(self.mode).waiting(), Waiting::Choice(_));
        match event {
            ScreenEvent::Changed if is_on_offer => {
                let is_new = !self.is_priced;
                return Some(
                    [self.refresh(shared), Vec::from_iter(is_new.then_some(Effect::Revealed))]
                        .concat(),
                );
            }
            ScreenEvent::Changed => return Some(vec![Effect::Replace(Route::Session(self.mode))]),
            ScreenEvent::Action(action) => return self.act(action, shared),
            ScreenEvent::Interrupt => self.turning = Duration::ZERO,
            ScreenEvent::Tick(elapsed) => {
                self.turning = self.turning.saturating_sub(shared.settings.motion.hasten(elapsed))
            }
            _ => return None,
        }
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared) -> View {
        let controller = shared.controller(self.mode);
        let note = match &self.offer.spread {
            Some(spread) if self.offer.holdings().count() > 0 => sidebar::holdings(spread.holdings),
            _ => sidebar::rules(
                self.offer.choices[self.cursor].rules.unwrap_or(controller.info.rules),
            ),
        };
        let felt = Felt { glows: games::glows(self.mode), ..Felt::new(self.felt()) };
        View::Board(Box::new(Board {
            tag: controller.practice(&shared.known).map(|practice| <&str>::from(practice).into()),
            notes: vec![note],
            ..silent_board(felt, controller, controller.mode(), &self.score, None)
        }))
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let entry = shared.controller(self.mode).info;
        let selected = &self.offer.choices[self.cursor];
        let controls = vec![
            Control::new(Action::Confirm, selected.verb)
                .saying(&selected.title)
                .ready_if(self.is_asked()),
            Control::digits(1, self.offer.choices.len() as u8, "by number"),
            Control::up_down("choose"),
            Control::across("read yours")
                .when(!self.offer.choices[0].is_an_answer && self.offer.holdings().count() > 0),
        ];
        Keys { title: entry.name, help: entry.rules, scope: Scope::Table, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        if self.turning.is_zero() { Activity::Still } else { Activity::Revealing }
    }

    fn commits(&self, action: Action, _: &Shared) -> bool {
        self.taken_by(action).is_some()
    }
}

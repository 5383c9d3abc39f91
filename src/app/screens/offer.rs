//! A choice between matches, laid out on the felt. The cards of the last one may turn over first.

use std::time::Duration;

use ratatui::layout::{Margin, Rect};

use crate::app::effect::{Effect, Route};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::app::sidebar;
use crate::games;
use crate::play::controller::{Command, Waiting};
use crate::play::report::{Offer, Tone};
use crate::play::request::ModeId;
use crate::session::scoreboard::Scoreboard;
use crate::ui::action::{Action, Control, Target};
use crate::ui::draw::Draw;
use crate::ui::keymap::Scope;
use crate::ui::layout::{centred, top_lines};
use crate::ui::motion::{during, ease};
use crate::ui::surface::Surface;
use crate::ui::view::{
    Block, Board, Choice, ChoiceKind, Choices, Felt, FeltLayout, Meter, Pieces, Prose, View, Words,
    notable, plain, quiet, strong,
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
}

impl OfferScreen {
    pub fn init(mode: ModeId, offer: Offer, shared: &Shared) -> Self {
        let score = Scoreboard::of(shared.controller(mode).session());
        Self { mode, offer, is_priced: false, turning: Duration::ZERO, score, cursor: 0 }
    }

    fn is_turning_over(&self) -> bool {
        self.offer.turned_over.is_some()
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
            if self.is_turning_over() {
                self.turning = shared.settings.motion.animate(TURNING);
            }
        }
        Vec::from_iter(controller.wants(&shared.known).map(Effect::Need))
    }

    /// The choice that an action takes, if any.
    fn taken_by(&self, action: Action) -> Option<usize> {
        match action {
            Action::Confirm => Some(self.cursor),
            Action::Click(Target::Row(index)) => Some(index),
            Action::Digit(digit @ 1..) if usize::from(digit) <= self.offer.choices.len() => {
                Some(usize::from(digit) - 1)
            }
            _ => None,
        }
    }

    fn act(&mut self, action: Action, shared: &Shared) -> Option<Vec<Effect>> {
        Some(match action {
            Action::Throw | Action::Confirm if self.is_turning_over() => {
                self.offer.turned_over = None;
                vec![Effect::Revealed]
            }
            _ if self.is_turning_over() => return None,
            Action::Click(Target::Select(index)) => {
                self.cursor = index.min(self.offer.choices.len() - 1);
                Vec::new()
            }
            Action::Up | Action::Down => {
                self.cursor = action.step_round(self.cursor, self.offer.choices.len());
                Vec::new()
            }
            // The key that goes on from a card must not also make a choice.
            Action::Throw => {
                let key = shared.settings.keymap.label(Action::Confirm, Scope::Table);
                vec![Effect::notify(format!("take one by its number, or with {key}"))]
            }
            _ => {
                let take = Effect::Play(self.mode, Command::Choose(self.taken_by(action)?));
                vec![take, Effect::Replace(Route::Session(self.mode)), Effect::Revealed]
            }
        })
    }

    fn card(&self, offer: &Offer, index: usize) -> Choice {
        let choice = &offer.choices[index];
        let start = 0.5 * index as f32 / (offer.choices.len() as f32 - 1.0).max(1.0);
        let time = during(1.0 - self.turning.div_duration_f32(TURNING), start, start + 0.5);
        let tokens = choice.pieces.as_ref().map(games::tokens).unwrap_or_default();
        let mut card = Choice {
            text: plain(&choice.text).into(),
            notes: choice.notes.clone(),
            pieces: Pieces::emblem(&tokens, time),
            medal: choice.medal,
            chances: choice.chances.iter().map(|&(of, chance)| meter(of, chance, time)).collect(),
            ..Choice::row(index, self.cursor, strong(&choice.title))
        };
        // How a card fared is no news until it has turned over.
        if choice.tone == Tone::Plain || time >= 1.0 {
            card.figure = notable(&choice.figure);
            card.tone = (choice.tone != Tone::Plain).then_some(choice.tone);
        }
        if self.is_turning_over() {
            return Choice { is_selected: false, action: Some(Action::Throw), ..card };
        }
        Choice { key: (index + 1).to_string(), touch: Some(Target::Select(index)), ..card }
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

struct OfferFelt {
    question: Prose,
    /// It keeps its room while it is not being asked.
    is_asked: bool,
    cards: Choices,
}

impl FeltLayout for OfferFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let question = if self.is_asked { self.question.clone() } else { Prose::default() };
        vec![vec![question.into()], vec![self.cards.clone().into()]]
    }

    fn draw(&self, surface: &mut Surface, felt: Rect) {
        let felt = centred(felt, 84, felt.height).inner(Margin::new(u16::from(felt.width > 44), 0));
        let lines = self.question.height(felt.width - 2, surface).most;
        let cards = self.cards.choices.len() as u16 * (felt.height / 3).clamp(4, 9);
        let has_air = lines + 2 + cards <= felt.height;
        let [top, stack] = top_lines(felt, lines + 2 * u16::from(has_air));
        if self.is_asked {
            self.question.draw(surface, top.inner(Margin::new(1, 0)));
        }
        self.cards.draw(surface, stack);
    }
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
        let offer = self.offer.turned_over.as_deref().unwrap_or(&self.offer);
        let choices = (0..offer.choices.len()).map(|index| self.card(offer, index)).collect();
        let note = match &self.offer.holdings[..] {
            [] => sidebar::rules(
                self.offer.choices[self.cursor].rules.unwrap_or(controller.info.rules),
            ),
            holdings => sidebar::holdings(holdings),
        };
        let score = controller.info.counts_matches().then_some(&self.score);
        let felt = OfferFelt {
            question: Prose::remark(strong(&offer.question)),
            is_asked: self.turning.is_zero(),
            cards: Choices { kind: ChoiceKind::Cards, choices },
        };
        View::Board(Box::new(Board {
            name: controller.info.name,
            tag: controller.practice(&shared.known).map(|practice| <&str>::from(practice).into()),
            seed: controller.session().header.seed.to_string(),
            felt: Felt { glows: games::glows(self.mode), ..Felt::new(felt) },
            caption: None,
            coaching: Words::new(),
            is_hint: false,
            is_advice: false,
            brief: Words::new(),
            standing: sidebar::standing(controller.mode(), score, None),
            tally: sidebar::tally(controller.mode(), score),
            track: sidebar::track(controller.mode()),
            stage: sidebar::stage(controller.mode()),
            chance: None,
            to_touch: None,
            scores: Vec::from_iter(sidebar::mode(controller.mode(), None)),
            notes: vec![note],
            timeline: None,
            card: None,
            verdict: None,
            confetti: None,
        }))
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let entry = shared.controller(self.mode).info;
        let controls = match self.is_turning_over() {
            true => vec![Control::new(Action::Throw, "go on")],
            false => vec![
                Control::new(Action::Confirm, "pick")
                    .saying(&self.offer.choices[self.cursor].title),
                Control::digits(1, self.offer.choices.len() as u8, "by number"),
                Control::up_down("choose"),
            ],
        };
        Keys { title: entry.name, help: entry.rules, scope: Scope::Table, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        if self.turning.is_zero() { Activity::Still } else { Activity::Revealing }
    }

    fn commits(&self, action: Action, _: &Shared) -> bool {
        self.taken_by(action).is_some() || self.is_turning_over() && action == Action::Throw
    }
}

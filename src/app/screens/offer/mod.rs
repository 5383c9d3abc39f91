//! A choice between matches, laid out on the felt. The cards of the last one may turn over first.

mod card;

use std::time::Duration;

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};

use self::card::OfferCard;
use crate::app::board::{Heading, frame};
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::app::sidebar::Sidebar;
use crate::play::controller::{Command, Waiting};
use crate::play::report::Offer;
use crate::play::request::ModeId;
use crate::session::scoreboard::Scoreboard;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::layout::centred;
use crate::ui::motion::during;
use crate::ui::surface::Surface;
use crate::ui::widgets::{height_of, wrapped};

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

    fn view_felt(&self, surface: &mut Surface, felt: Rect) {
        let offer = self.offer.turned_over.as_deref().unwrap_or(&self.offer);
        let felt = centred(felt, 84, felt.height).inner(Margin::new(u16::from(felt.width > 44), 0));
        let count = offer.choices.len() as u16;
        let question = wrapped(offer.question.as_str()).centered().style(surface.palette.strong);
        let question_height = height_of(&question, felt.width - 2);
        let each = (felt.height.saturating_sub(question_height) / count)
            .min((felt.height / 3).max(4))
            .clamp(1, 9);
        let spare = felt.height.saturating_sub(question_height + count * each);
        let gap = spare / (count + 1);
        let stack = Constraint::Length(count * (each + gap) - gap);
        let rows = Layout::vertical([Constraint::Length(question_height), stack]);
        let [top, stack] = felt.layout(&rows.flex(Flex::SpaceEvenly));
        if self.turning.is_zero() {
            surface.render(question, top.inner(Margin::new(1, 0)));
        }
        let places = Layout::vertical(vec![Constraint::Length(each); count.into()]);
        let places = places.spacing(gap).split(stack);
        let time = 1.0 - self.turning.div_duration_f32(TURNING);
        let is_choosing = !self.is_turning_over();
        for (index, (choice, &place)) in offer.choices.iter().zip(places.iter()).enumerate() {
            let start = 0.5 * index as f32 / f32::from(count - 1).max(1.0);
            let card = OfferCard {
                choice,
                number: (is_choosing && !surface.touch).then_some(index + 1),
                is_selected: is_choosing && index == self.cursor,
                time: during(time, start, start + 0.5),
            };
            card.view(surface, place);
            let taking = Action::Click(Target::Row(index));
            surface.on_click(place, if is_choosing { taking } else { Action::Throw });
            if index == self.cursor {
                surface.focus(place);
            }
        }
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

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let controller = shared.controller(self.mode);
        let rules = self.offer.choices[self.cursor].rules.unwrap_or(controller.info.rules);
        let sidebar = Sidebar {
            score: controller.info.counts_matches().then_some(&self.score),
            mode: controller.mode(),
            is_a_run: true,
            table: None,
            live_odds: None,
            rules,
            holdings: &self.offer.holdings,
            ranking: None,
            palette: surface.palette,
        };
        let tag = controller.practice(&shared.known).map(Into::into);
        let heading =
            Heading { name: controller.info.name, tag, seed: &controller.session().header.seed };
        let felt = frame(heading, sidebar, Vec::new(), shared, surface, area);
        self.view_felt(surface, felt);
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let entry = shared.controller(self.mode).info;
        let controls = match self.is_turning_over() {
            true => vec![Control::new(Action::Throw, "go on")],
            false => vec![
                Control::new(Action::Confirm, "pick"),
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

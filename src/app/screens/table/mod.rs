//! Playing a game: one screen for all of them, around each game's own table.

mod ending;
mod notes;

use std::sync::Arc;
use std::time::Duration;

use self::ending::Ending;
use super::Screen;
use super::daily::DailyEnd;
use super::options::OptionsDialog;
use super::review::ReviewPage;
use crate::app::board::{Board, COACH_AWAY, COACH_BUSY, flourish};
use crate::app::context::Context;
use crate::app::message::Slot;
use crate::app::page::{Nav, Page};
use crate::engine::daily;
use crate::engine::game::Nature;
use crate::engine::seed::Seed;
use crate::engine::session::{MatchId, Snapshot};
use crate::engine::setup::Setup;
use crate::engine::trail::AnyTrail;
use crate::engine::turn::Turn;
use crate::games;
use crate::ui::key::{Action, Control, Key};
use crate::ui::keymap::Scope;
use crate::ui::look::Role;
use crate::ui::settings::Setting;
use crate::ui::stage::Stage;
use crate::ui::table::{AnyTable, Intent, Moment};

pub struct Table {
    slot: Slot,
    setup: Setup,
    /// None until the first move or throw, when `blank` is what shows.
    id: Option<MatchId>,
    blank: Box<dyn AnyTrail>,
    table: Box<dyn AnyTable>,
    ending: Option<Ending>,
    hint: Vec<(Role, String)>,
    /// A move that is waiting for a yes.
    question: Option<(String, &'static str)>,
    last_action: Option<Action>,
    /// The key being handled has just finished an animation.
    skipped: bool,
}

impl Table {
    /// At the open match with this setup, if there is one.
    pub fn open(slot: Slot, setup: Setup, context: &Context) -> Self {
        let (id, table) =
            (context.sitting(slot).session.open_with(&setup), (games::entry(setup.game()).table)());
        Self {
            slot,
            id,
            blank: setup.begin(),
            setup,
            table,
            ending: None,
            hint: vec![],
            question: None,
            last_action: None,
            skipped: false,
        }
    }

    /// The screen on which a slot's session goes on, if it has begun.
    pub fn carry_on(slot: Slot, context: &mut Context) -> Option<Screen> {
        let session = &context.sitting(slot).session;
        if slot == Slot::Arcade {
            let (id, setup) = session.current().map(|played| (played.id, played.setup.clone()))?;
            context.choose(setup.clone());
            return Some(Self { id: Some(id), ..Self::open(slot, setup, context) }.into());
        }
        let course = games::daily_course();
        Some(match daily::next_leg(&course, session) {
            Some(leg) => Self::open(slot, course[leg].clone(), context).into(),
            None => DailyEnd::open(context).into(),
        })
    }

    fn trail<'a>(&'a self, context: &'a Context) -> &'a dyn AnyTrail {
        self.id.map_or(&*self.blank, |id| &*context.sitting(self.slot).session.get(id).trail)
    }

    fn is_behind(&self, context: &Context) -> bool {
        let sitting = context.sitting(self.slot);
        sitting.playback.is_behind(&sitting.session)
    }

    /// Whether the match is waiting for a person's move.
    fn asks(&self, context: &Context) -> bool {
        let trail = self.trail(context);
        trail.asks(trail.end())
    }

    fn moment(&self, context: &Context) -> Moment {
        let sitting = context.sitting(self.slot);
        match sitting.playback.scene(&sitting.session) {
            Some((played, moment)) if self.is_behind(context) && Some(played.id) == self.id => {
                moment
            }
            _ => Moment {
                shown: self.trail(context).end(),
                coming: None,
                choosing: self.asks(context),
                salt: 0,
            },
        }
    }

    fn is_coached(&self) -> bool {
        self.slot == Slot::Arcade && self.setup.info().nature != Nature::Luck
    }

    fn play(&mut self, text: &str, context: &mut Context) {
        match context.sitting_mut(self.slot).session.play(&self.setup, text) {
            Ok(id) => (self.id, self.hint) = (Some(id), Vec::new()),
            Err(why) => self.refuse(why, context),
        }
    }

    fn refuse(&self, why: &str, context: &mut Context) {
        if !self.skipped {
            context.tell(why);
        }
    }

    fn hint(&mut self, context: &mut Context) {
        let solver = match context.solver(&self.setup) {
            _ if self.slot == Slot::Daily => {
                return context.tell("there are no hints in the daily run");
            }
            _ if !self.is_coached() => {
                return context.tell("this game is pure luck: no move changes the odds");
            }
            _ if !self.asks(context) => return context.tell("there is no move to make just now"),
            _ if !self.hint.is_empty() => return self.hint.clear(),
            None => return context.tell(COACH_BUSY),
            Some(solver) => solver,
        };
        self.hint = notes::hint(&self.trail(context).advice(solver));
        context.sitting_mut(self.slot).session.hint(&self.setup);
    }

    /// Moves on from a result, unless the key may have been pressed before it was seen.
    fn go_on(&mut self, action: Action, repeated: bool, context: &mut Context) -> Nav {
        let brisk = games::entry(self.setup.game()).brisk;
        if !brisk && self.ending.as_mut().is_some_and(|ending| ending.holds(self.skipped, repeated))
        {
            return Nav::Stay;
        }
        if self.slot == Slot::Daily {
            return Self::carry_on(self.slot, context).map_or(Nav::Back, Nav::Replace);
        }
        *self = Self::open(self.slot, self.setup.clone(), context);
        if action == Action::Throw && (self.blank.moves().len() == 1 || !self.asks(context)) {
            return self.act(action, context);
        }
        Nav::Stay
    }
}

impl Page for Table {
    fn about(&self) -> (&'static str, &'static str) {
        (self.setup.info().name, self.setup.info().rules)
    }

    fn scope(&self) -> Scope {
        Scope::Game(self.setup.game())
    }

    fn seed<'a>(&'a self, context: &'a Context) -> &'a Seed {
        &context.sitting(self.slot).session.seed
    }

    fn controls(&self, context: &Context) -> Vec<Control> {
        if self.question.is_some() {
            return vec![Control::new(Action::Confirm, "yes"), Control::new(Action::Back, "no")];
        }
        let (arcade, brisk, over) = (
            self.slot == Slot::Arcade,
            games::entry(self.setup.game()).brisk,
            self.ending.is_some(),
        );
        // The keys go by what has been shown, since those for what follows could give a result away.
        let (trail, shown) = (self.trail(context), self.moment(context).shown);
        let asks = trail.asks(shown);
        let mut own: Vec<Control> = self
            .table
            .controls(trail, shown)
            .into_iter()
            .map(|control| control.when(brisk || asks))
            .collect();
        let third = (0..own.len()).filter(|&index| own[index].works).nth(2);
        own.insert(
            third.map_or(own.len(), |index| index + 1),
            Control::new(Action::Hint, "hint").when(self.is_coached() && asks),
        );
        let before = [
            Control::new(Action::Throw, "start").when(self.id.is_none() && !asks),
            Control::new(Action::Throw, if arcade { "play again" } else { "go on" })
                .when(over && !brisk),
        ];
        let after = [
            Control::new(Action::Review, "review").when(over && arcade),
            Control::new(Action::Options, "options").when(arcade && (over || self.id.is_none())),
            Control::new(Action::Coach, "odds").when(arcade && !brisk),
        ];
        before.into_iter().filter(|control| control.works).chain(own).chain(after).collect()
    }

    fn is_asking(&self) -> bool {
        self.question.is_some()
    }

    fn typed(&mut self, key: Key, context: &mut Context) -> Option<Nav> {
        let answer = match key {
            Key::Char('y') => Action::Confirm,
            Key::Char('n') => Action::Back,
            _ => return None,
        };
        self.question.is_some().then(|| self.act(answer, context))
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        let repeated = self.last_action.replace(action) == Some(action);
        if let Some((text, _)) =
            self.question.take_if(|_| !matches!(action, Action::Quit | Action::Help))
        {
            if action == Action::Confirm {
                self.play(&text, context);
            }
            return Nav::Stay;
        }
        let (over, arcade) = (self.ending.is_some(), self.slot == Slot::Arcade);
        match action {
            Action::Throw | Action::Confirm if over => {
                return self.go_on(action, repeated, context);
            }
            Action::Throw | Action::Confirm if self.id.is_none() && !self.asks(context) => {
                self.id = Some(context.sitting_mut(self.slot).session.start(&self.setup));
            }
            Action::Hint => self.hint(context),
            Action::Coach | Action::Review if !arcade => context.tell(COACH_AWAY),
            Action::Options if !arcade => {
                context.tell("the daily run has the same options for everyone")
            }
            Action::Coach => _ = context.settings.step(Setting::Coach, 1),
            Action::Options => return Nav::Push(OptionsDialog::new(self.setup.game()).into()),
            Action::Review => {
                match (self.id, self.ending.as_ref().and_then(|ending| ending.review.clone())) {
                    (Some(id), Some(review)) => {
                        return Nav::Push(
                            ReviewPage::new(
                                Snapshot(Arc::new(context.arcade.session.clone())),
                                id,
                                review,
                            )
                            .into(),
                        );
                    }
                    _ => context.tell("the review opens when the match is over"),
                }
            }
            _ => {
                let (asks, sitting) = (self.asks(context), context.sitting(self.slot));
                let trail = self
                    .id
                    .filter(|_| asks)
                    .map_or(&*self.blank, |id| &*sitting.session.get(id).trail);
                // When no move is due, a spare table says whether the key changes an option.
                let mut spare = (games::entry(self.setup.game()).table)();
                match if asks { &mut self.table } else { &mut spare }.act(trail, action) {
                    Intent::Adjust(spec, by) if arcade => {
                        let mut setup = self.setup.clone();
                        setup.options.step(spec, by);
                        context.choose(setup);
                    }
                    Intent::Play(text) if asks => self.play(&text, context),
                    Intent::Ask(text, question) if asks => self.question = Some((text, question)),
                    Intent::Refuse(why) if asks => self.refuse(&why, context),
                    Intent::Handled if asks => {}
                    _ => return Nav::Unknown,
                }
            }
        }
        Nav::Stay
    }

    fn skip(&mut self, context: &mut Context) -> bool {
        self.skipped = self.is_behind(context);
        let sitting = context.sitting_mut(self.slot);
        sitting.playback.seek(&sitting.session, usize::MAX);
        self.sync(context);
        let flourish = self.ending.as_mut().map(|ending| std::mem::take(&mut ending.flourish));
        self.skipped || flourish.is_some_and(|left| !left.is_zero())
    }

    fn is_moving(&self, context: &Context) -> bool {
        self.is_behind(context) || self.ending.as_ref().is_some_and(Ending::is_moving)
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) {
        self.ending.iter_mut().for_each(|ending| ending.tick(elapsed));
        let (motion, sitting) = (context.settings.motion(), context.sitting_mut(self.slot));
        sitting.playback.advance(&sitting.session, elapsed, sitting.session.events().len(), motion);
    }

    fn sync(&mut self, context: &mut Context) {
        let chosen = context.setup(self.setup.game());
        if self.slot == Slot::Arcade && chosen != self.setup {
            *self = Self::open(self.slot, chosen, context);
        }
        context.visited = Some(self.setup.game()).filter(|_| self.slot == Slot::Arcade);
        let solver = context.need_solver(&self.setup);
        let Some(id) = self.id else { return };
        context.sitting_mut(self.slot).session.advance(id, solver.as_ref());
        self.tick(Duration::ZERO, context);
        let played = context.sitting(self.slot).session.get(id);
        let Some(verdict) = played.verdict().filter(|_| !self.is_behind(context)) else { return };
        let flourish = flourish(Some(verdict), context.settings.motion());
        let ending = self.ending.get_or_insert(Ending::new(flourish));
        if ending.review.is_none() && self.slot == Slot::Arcade {
            ending.review = solver.map(|solver| played.trail.review(played.trail.end(), &solver));
        }
    }

    fn draw(&self, context: &Context, stage: &mut Stage) {
        let (sitting, trail, name) =
            (context.sitting(self.slot), self.trail(context), self.setup.info().name);
        let leg = (self.slot == Slot::Daily)
            .then(|| games::daily_course().iter().position(|leg| *leg == self.setup))
            .flatten();
        let caption = match (self.id, trail.next()) {
            (None, _) if self.hint.is_empty() => {
                vec![(Role::Text, self.setup.info().tagline.into())]
            }
            (_, Turn::Seat(_)) if !self.asks(context) && !self.is_behind(context) => {
                vec![(Role::Dim, "The computer is working out its odds...".into())]
            }
            _ => self.hint.clone(),
        };
        let board = Board {
            title: leg.map_or(name.into(), |leg| {
                format!("Daily run, {} of {}: {name}", leg + 1, daily::LENGTH)
            }),
            setup: &self.setup,
            table: &*self.table,
            trail,
            moment: self.moment(context),
            score: &sitting.playback.score,
            review: self.ending.as_ref().and_then(|ending| ending.review.as_ref()),
            caption,
            coach_away: leg.is_some(),
            flourish: self.ending.as_ref().map_or(Duration::ZERO, |ending| ending.flourish),
        };
        board.draw(context, stage);
        if let Some((_, question)) = self.question {
            notes::draw_question(question, stage);
        }
    }
}

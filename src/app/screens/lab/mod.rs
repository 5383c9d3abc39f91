//! The lab: one strategy or two play match after match, while their scores pile up and their
//! averages close in on the exact figures.

mod charts;
mod trial;

use std::time::Duration;

use strum::VariantArray;

use self::trial::Trial;
use crate::analysis::simulation::Experiment;
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::GAMES;
use crate::play::report::Tone;
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::policy::Listed;
use crate::rules::words::{capital, sentence};
use crate::session::dice::StreamKey;
use crate::tasks::{Batch, Job, Output};
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{Entry, Field, Form, Phrase, Sheet, View, quiet};

const MATCHES: u64 = 100_000;
/// Each batch adds this fraction, so the average moves steadily along a logarithmic axis.
const GROWTH: u64 = 14;
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);
/// More than any run has batches.
const STREAMS_PER_RUN: u64 = 1 << 16;
const HELP: &str = "A strategy plays up to 100,000 matches by the real rules. The columns count its scores.\n\
    The line is its average so far, closing in on the exact figure. Overlay a second strategy to compare the two.";

#[derive(Clone, Copy, PartialEq, Eq, strum::Display, VariantArray)]
enum Setting {
    Game,
    Strategy,
    Overlay,
}

#[derive(Default)]
pub struct Lab {
    game: usize,
    strategy: usize,
    /// 0 for none, and otherwise one more than the strategy's index.
    overlay: usize,
    cursor: usize,
    paused: bool,
    /// Counts the runs, so that each has fresh dice.
    runs: u64,
    trials: Vec<Trial>,
    /// Why there are none.
    refusal: Option<BadInput>,
    /// Whether a batch is being played.
    working: bool,
    wait: Duration,
}

impl Lab {
    pub fn of(game: GameId) -> Self {
        let game = GAMES.iter().position(|entry| entry.rules.info.id == game).unwrap_or(0);
        Self { game, ..Self::default() }
    }

    fn strategies(&self) -> Vec<Listed> {
        (GAMES[self.game].rules.strategies)()
    }

    fn chosen(&self) -> Vec<Listed> {
        let all = self.strategies();
        let indices = [self.strategy].into_iter().chain(self.overlay.checked_sub(1));
        indices.map(|index| all[index].clone()).collect()
    }

    fn played(&self) -> u64 {
        self.trials.first().map_or(0, |trial| trial.totals.tally.games)
    }

    fn change(&mut self, action: Action) {
        match Setting::VARIANTS[self.cursor] {
            Setting::Game => {
                let game = action.step_round(self.game, GAMES.len());
                *self = Self { game, runs: self.runs, ..Self::default() }
            }
            Setting::Strategy => {
                self.strategy = action.step_round(self.strategy, self.strategies().len())
            }
            Setting::Overlay => {
                self.overlay = action.step_round(self.overlay, self.strategies().len() + 1)
            }
        }
    }

    /// Starts again if what is wanted has changed, and asks for the next batch if one is due.
    fn go_on(&mut self, shared: &Shared) -> Option<Effect> {
        let setup = shared.setup(GAMES[self.game].rules.info.id);
        let experiment = |listed: &Listed| Experiment::new(&setup, setup.policy(&listed.name)?);
        let experiments: Result<Vec<_>, _> = self.chosen().iter().map(experiment).collect();
        let running = self.trials.iter().map(|trial| &trial.experiment);
        if !experiments.as_ref().is_ok_and(|wanted| wanted.iter().eq(running)) {
            self.refusal = experiments.as_ref().err().cloned();
            self.trials = experiments.into_iter().flatten().map(Trial::new).collect();
            self.runs += 1;
            self.paused = false;
            self.working = false;
        }
        let played = self.played();
        let is_due = !self.paused && !self.working && self.wait.is_zero() && played < MATCHES;
        if !is_due {
            return None;
        }
        let first = self.trials.first()?;
        let solver = match shared.known.solver(&setup) {
            Ok(solver) => solver.clone(),
            Err(missing) => return Some(Effect::Need(missing)),
        };
        let batch = Batch {
            experiments: self.trials.iter().map(|trial| trial.experiment.clone()).collect(),
            solver,
            key: StreamKey::of_simulation(&shared.free_play().session().header.seed, setup.game()),
            stream: self.runs * STREAMS_PER_RUN + first.means.len() as u64,
            games: (1 + played / GROWTH).min(MATCHES - played),
            wants_exact: played == 0,
        };
        self.working = true;
        self.wait = shared.settings.motion.animate(BETWEEN_BATCHES);
        Some(Effect::Start(Job::Simulate(batch)))
    }

    fn form(&self, shared: &Shared) -> Form {
        let info = GAMES[self.game].rules.info;
        let named =
            |listed: &Listed| (capital(&listed.name.replace('-', " ")), listed.about.clone());
        let chosen = self.chosen();
        let values = [
            (info.name.into(), shared.setup(info.id).options.labels(" · ")),
            named(&chosen[0]),
            chosen.get(1).map_or(("None".into(), "A second strategy, to compare.".into()), named),
        ];
        let strategies = Vec::from_iter(self.strategies().iter().map(|listed| named(listed).0));
        let among = [
            GAMES.iter().map(|game| game.rules.info.name.into()).collect(),
            strategies.clone(),
            [vec!["None".into()], strategies].concat(),
        ];
        let tones = [Tone::Strong, charts::TONES[0], charts::TONES[1]];
        let field = |(row, (value, note)): (usize, (String, String))| Field {
            note,
            among: among[row].clone(),
            ..Field::new(
                quiet(Setting::VARIANTS[row]),
                Phrase::new(tones[row], value),
                Entry::Stepped,
            )
        };
        Form { fields: values.into_iter().enumerate().map(field).collect(), cursor: self.cursor }
    }
}

impl Screen for Lab {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(action @ (Action::Left | Action::Right)) => self.change(action),
            ScreenEvent::Action(Action::Down) if self.cursor + 1 == Setting::VARIANTS.len() => {
                return None;
            }
            ScreenEvent::Action(action @ (Action::Up | Action::Down)) => {
                self.cursor = action.step_round(self.cursor, Setting::VARIANTS.len())
            }
            ScreenEvent::Action(Action::Click(Target::Row(row))) => self.cursor = row,
            ScreenEvent::Action(Action::Click(Target::Step(row, by))) => {
                self.cursor = row;
                let action = if by < 0 { Action::Left } else { Action::Right };
                (0..by.abs()).for_each(|_| self.change(action));
            }
            ScreenEvent::Action(Action::Throw | Action::Confirm) if self.played() >= MATCHES => {
                self.trials.clear()
            }
            ScreenEvent::Action(Action::Throw | Action::Confirm) => self.paused = !self.paused,
            ScreenEvent::Action(Action::Options) => {
                return Some(vec![Effect::Open(Route::Options(GAMES[self.game].rules.info.id))]);
            }
            ScreenEvent::Done(Output::Simulated(results)) if self.working => {
                self.working = false;
                for (trial, (totals, exact)) in self.trials.iter_mut().zip(results) {
                    trial.add(totals, exact);
                }
            }
            ScreenEvent::Tick(elapsed) => {
                self.wait = self.wait.saturating_sub(shared.settings.motion.hasten(elapsed))
            }
            // The answer to a run that has been left is dropped.
            ScreenEvent::Done(Output::Simulated(_)) | ScreenEvent::Changed => {}
            _ => return None,
        }
        Some(Vec::from_iter(self.go_on(shared)))
    }

    fn view(&self, shared: &Shared) -> View {
        let sheet = Sheet::titled("Lab").with(self.form(shared));
        View::Sheet(match &self.refusal {
            Some(why) => sheet.saying(sentence(why)),
            None if self.played() == 0 => sheet.saying("Working out the odds..."),
            None => charts::add_to(sheet, &self.trials, MATCHES),
        })
    }

    fn keys(&self, _: &Shared) -> Keys {
        let throw = match self.paused {
            _ if self.played() >= MATCHES => "again",
            true => "go on",
            false => "pause",
        };
        let controls = vec![
            Control::new(Action::Throw, throw),
            Control::across("change"),
            Control::up_down("choose"),
            Control::new(Action::Options, "options"),
        ];
        Keys { title: "Lab", help: HELP, scope: Scope::Everywhere, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(!self.wait.is_zero())
    }
}

//! The lab: up to three strategies play as many matches as they are told to, on the same dice.

mod charts;
mod trial;

use std::time::Duration;

use self::trial::Trial;
use crate::analysis::simulation::{BATCH, Experiment};
use crate::app::effect::{Effect, Route};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::GAMES;
use crate::play::report::Tone;
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::policy::Listed;
use crate::rules::words::{count, sentence, thousands};
use crate::tasks::batch::{Batch, MOST_STRATEGIES};
use crate::tasks::{Job, Output, Task};
use crate::ui::action::{Action, Control, Place, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{Entry, Field, Form, Phrase, Sheet, View, quiet};

const MATCHES: u64 = 100_000;
/// How many more matches each of the first digits plays.
const STEPS: [u64; 3] = [1, 10, 1000];
/// Each batch adds this fraction, so the average moves steadily along a logarithmic axis.
const GROWTH: u64 = 14;
const BETWEEN_BATCHES: Duration = Duration::from_millis(50);
const LABELS: [&str; MOST_STRATEGIES] = ["Strategy", "Second", "Third"];
const HELP: &str = "Up to three strategies play up to 100,000 matches by the real rules, on the same dice. Add a few at a time, or let it run.\n\
    Average shows each mean so far, in its 95% band, closing in on the exact figure. Spread counts the scores.\n\
    Reset begins again on new dice. The CSV file has a row for every match.";

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Tab {
    #[default]
    Average,
    Spread,
}

#[derive(Default)]
pub struct Lab {
    game: usize,
    /// The first, if it is None, is the game's usual one.
    strategies: [Option<String>; MOST_STRATEGIES],
    /// 0 for the game, and then the strategies.
    cursor: usize,
    tab: Tab,
    /// How many matches it has been told to play.
    wanted: u64,
    /// Which of the seed's matches this trial began with, so that each has new dice.
    first_match: u64,
    /// None until the screen has been told of the settings.
    trial: Option<Result<Trial, BadInput>>,
    /// Whether a batch is being played.
    working: bool,
    wait: Duration,
}

impl Lab {
    pub fn of(game: GameId, names: Vec<String>) -> Self {
        let game = GAMES.iter().position(|entry| entry.rules.info.id == game).unwrap_or(0);
        let strategies = std::array::from_fn(|index| names.get(index).cloned());
        let tab = if names.len() == MOST_STRATEGIES { Tab::Spread } else { Tab::Average };
        Self { game, strategies, tab, ..Self::default() }
    }

    fn listed(&self) -> Vec<Listed> {
        (GAMES[self.game].rules.strategies)()
    }

    fn strategy(&self, index: usize) -> Option<String> {
        let usual = || (index == 0).then(|| self.listed().swap_remove(0).name);
        self.strategies[index].clone().or_else(usual)
    }

    /// What a strategy's field steps among. A link may name one that is not listed.
    fn among(&self, index: usize) -> Vec<Option<String>> {
        let mut among = Vec::from_iter((index > 0).then_some(None));
        among.extend(self.listed().into_iter().map(|listed| Some(listed.name)));
        among.extend(Some(self.strategy(index)).filter(|chosen| !among.contains(chosen)));
        among
    }

    /// The third is offered once there is a second.
    fn strategies_on_show(&self) -> usize {
        MOST_STRATEGIES - usize::from(self.strategies[1..].iter().all(Option::is_none))
    }

    fn trial(&self) -> Option<&Trial> {
        self.trial.as_ref()?.as_ref().ok()
    }

    fn played(&self) -> u64 {
        self.trial().map_or(0, Trial::played)
    }

    fn is_running(&self) -> bool {
        self.wanted == MATCHES && self.played() < MATCHES
    }

    fn change(&mut self, action: Action) {
        let Some(index) = self.cursor.checked_sub(1) else {
            self.game = action.step_round(self.game, GAMES.len());
            self.strategies = Default::default();
            return;
        };
        let mut among = self.among(index);
        let now = among.iter().position(|name| *name == self.strategy(index)).unwrap_or(0);
        self.strategies[index] = among.swap_remove(action.step_round(now, among.len()));
        self.cursor = self.cursor.min(self.strategies_on_show());
    }

    fn reset(&mut self) {
        self.first_match += self.wanted.next_multiple_of(BATCH);
        (self.trial, self.wanted, self.working) = (None, 0, false);
    }

    /// Starts again if the settings have changed, and asks for the next batch if one is due.
    fn go_on(&mut self, shared: &Shared) -> Option<Effect> {
        let setup = shared.setup(GAMES[self.game].rules.info.id);
        let names = Vec::from_iter((0..MOST_STRATEGIES).filter_map(|index| self.strategy(index)));
        let experiment = |name: &String| Experiment::new(&setup, setup.policy(name)?);
        let experiments: Result<Vec<_>, _> = names.iter().map(experiment).collect();
        if self.trial().is_none_or(|trial| Ok(&trial.experiments) != experiments.as_ref()) {
            self.reset();
            self.trial = Some(experiments.map(|experiments| Trial::new(names, experiments)));
        }
        let played = self.played();
        let trial = self.trial().filter(|_| !self.working && self.wait.is_zero())?;
        let more = (1 + played / GROWTH).min(self.wanted.saturating_sub(played));
        if more == 0 {
            return None;
        }
        let solver = match shared.known.solver(&setup) {
            Ok(solver) => solver.clone(),
            Err(missing) => return Some(Effect::Need(missing)),
        };
        let next = self.first_match + played;
        let batch = Batch {
            experiments: trial.experiments.clone(),
            solver,
            seed: shared.free_play().session().header.seed.clone(),
            matches: next..next + more,
            wants_exacts: trial.exacts.is_none(),
        };
        self.working = true;
        self.wait = shared.settings.motion.animate(BETWEEN_BATCHES);
        Some(Effect::Start(Job::Simulate(batch)))
    }

    fn form(&self, shared: &Shared) -> Form {
        let info = GAMES[self.game].rules.info;
        let field = |label: &str, value: Phrase| Field::new(quiet(label), value, Entry::Stepped);
        let game = Field {
            note: shared.setup(info.id).options.labels(" · "),
            among: GAMES.iter().map(|game| game.rules.info.name.into()).collect(),
            ..field("Game", Phrase::new(Tone::Strong, info.name))
        };
        let title = |name: Option<String>| name.map_or("None".into(), |name| charts::title(&name));
        let strategy = |index: usize| {
            let name = self.strategy(index);
            let listed = self.listed().into_iter().find(|it| Some(&it.name) == name.as_ref());
            Field {
                note: listed.map(|listed| listed.about).unwrap_or_default(),
                among: self.among(index).into_iter().map(title).collect(),
                ..field(LABELS[index], Phrase::new(charts::TONES[index], title(name)))
            }
        };
        let fields = [game].into_iter().chain((0..self.strategies_on_show()).map(strategy));
        Form { fields: fields.collect(), cursor: self.cursor }
    }

    fn download(&self) -> Option<Vec<Effect>> {
        let trial = self.trial().filter(|trial| trial.played() > 0)?;
        let stem = format!("lab-{}", GAMES[self.game].rules.info.id);
        Some(vec![Effect::Do(Task::Spreadsheet { stem, text: trial.spreadsheet() })])
    }

    fn act(&mut self, action: Action) -> Option<()> {
        match action {
            Action::Left | Action::Right => self.change(action),
            Action::Down if self.cursor >= self.strategies_on_show() => return None,
            Action::Up | Action::Down => {
                self.cursor = action.step_round(self.cursor, 1 + self.strategies_on_show())
            }
            Action::Click(Target::Row(row)) => self.cursor = row.min(MOST_STRATEGIES),
            Action::Click(Target::Step(row, by)) => {
                self.cursor = row.min(MOST_STRATEGIES);
                let action = if by < 0 { Action::Left } else { Action::Right };
                (0..by.abs()).for_each(|_| self.change(action));
            }
            Action::Click(Target::Tab(tab)) => self.tab = *[Tab::Average, Tab::Spread].get(tab)?,
            Action::Confirm if self.tab == Tab::Average => self.tab = Tab::Spread,
            Action::Confirm => self.tab = Tab::Average,
            Action::Throw if self.is_running() => self.wanted = self.played(),
            Action::Throw => self.wanted = MATCHES,
            Action::Digit(0) => self.reset(),
            Action::Digit(digit) => {
                let step = STEPS.get(usize::from(digit) - 1)?;
                let so_far = if self.is_running() { 0 } else { self.wanted };
                self.wanted = MATCHES.min(so_far.max(self.played()) + step);
            }
            _ => return None,
        }
        Some(())
    }
}

impl Screen for Lab {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(Action::Options) => {
                return Some(vec![Effect::Open(Route::Options(GAMES[self.game].rules.info.id))]);
            }
            ScreenEvent::Action(Action::Share) => return self.download(),
            ScreenEvent::Action(action) => self.act(action)?,
            // The answer to a trial that has been left is dropped.
            ScreenEvent::Done(Output::Simulated(batch)) => {
                let is_next = batch.matches.start == self.first_match + self.played();
                if let (true, Some(Ok(trial))) = (self.working && is_next, &mut self.trial) {
                    self.working = false;
                    trial.add(batch);
                }
            }
            ScreenEvent::Tick(elapsed) => {
                self.wait = self.wait.saturating_sub(shared.settings.motion.hasten(elapsed))
            }
            ScreenEvent::Changed => {}
            _ => return None,
        }
        Some(Vec::from_iter(self.go_on(shared)))
    }

    fn view(&self, shared: &Shared) -> View {
        let title = format!("Lab: {}", count(thousands(self.played()), "match"));
        let tabs = vec!["Average", "Spread"];
        let sheet = Sheet { tabs, open_tab: self.tab as usize, ..Sheet::titled(title) };
        let sheet = match (&self.trial, self.tab) {
            (Some(Err(why)), _) => sheet.saying(sentence(why)),
            (Some(Ok(trial)), Tab::Average) if trial.played() > 0 => charts::averages(sheet, trial),
            (Some(Ok(trial)), Tab::Spread) if trial.played() > 0 => charts::spreads(sheet, trial),
            _ if self.wanted > 0 => sheet.saying("Working out the odds..."),
            _ => sheet.saying("What do you expect? Play one match, a few, or let it run."),
        };
        View::Sheet(Sheet { is_a_report: false, ..sheet.with(self.form(shared)) })
    }

    fn keys(&self, _: &Shared) -> Keys {
        let has_room = self.played() < MATCHES;
        let step = |(digit, step): (u8, u64)| Control {
            place: Some(Place::Moves),
            ..Control::new(Action::Digit(digit), format!("+{}", thousands(step))).ready_if(has_room)
        };
        let run = Control::new(Action::Throw, if self.is_running() { "pause" } else { "run" });
        let mut controls = vec![run.ready_if(has_room)];
        controls.extend((1..).zip(STEPS).map(step));
        controls.extend([
            Control::new(Action::Digit(0), "reset").aside(),
            Control::new(Action::Confirm, "tab").for_keys(),
            Control::new(Action::Share, "CSV").aside().when(self.played() > 0),
            Control::across("change"),
            Control::up_down("choose"),
            Control::new(Action::Options, "options"),
        ]);
        Keys { title: "Lab", help: HELP, scope: Scope::Lab, controls }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(!self.wait.is_zero())
    }
}

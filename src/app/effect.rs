//! What a screen can ask for. These are plain data: the root of the app carries out an [`Effect`],
//! and hands the runtime a [`Task`] for whatever needs the outside world.

use std::fmt;
use std::ops::Deref;
use std::path::PathBuf;
use std::sync::Arc;

use crate::analysis::rivalry::Beaten;
use crate::analysis::simulation::Experiment;
use crate::analysis::totals::Totals;
use crate::play::controller::{Command, Controller};
use crate::play::knowledge::Missing;
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::session::dice::StreamKey;
use crate::session::event::{Event, MatchId};
use crate::store::config::ConfigEntry;
use crate::store::findings::Lifetime;
use crate::ui::action::Action;
use crate::ui::settings::Settings;

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Put a screen over this one.
    Open(Route),
    /// Put a screen in this one's place.
    Replace(Route),
    Close,
    /// Close, and hand an action to the screen underneath.
    Reply(Action),
    /// Show a remark until the next key.
    Notify(String),
    /// Something new is on show, which the player needs a moment to take in.
    Revealed,
    Play(ModeId, Command),
    /// Fetch it. The screen is told when anything arrives, and asks again if this has not.
    Need(Missing),
    /// Play the game with these options from now on.
    Choose(Setup),
    ChangeSettings(Box<Settings>),

    /// Start slow work, in place of any that this screen has started. Closing cancels it.
    Work(Job),
    Do(Task),
}

impl Effect {
    pub fn notify(remark: impl ToString) -> Self {
        Self::Notify(remark.to_string())
    }

    /// No terminal says whether it has taken text for its clipboard, so that is not claimed.
    pub fn share(text: String) -> Vec<Self> {
        let remark = format!(
            "sent to the clipboard, if your terminal allows it, and printed when you quit: {}",
            text.lines().last().unwrap_or_default()
        );
        vec![Self::Do(Task::Copy(text.clone())), Self::Do(Task::Keep(text)), Self::Notify(remark)]
    }
}

/// A screen, and what it opens with. Screens name each other only in this way.
#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// Whichever screen suits what that mode's session is waiting for.
    Session(ModeId),
    /// It plays from the start, or is paused after so many events.
    Replay(Snapshot, Option<usize>),
    Review(Snapshot, MatchId),
    Options(GameId),
    /// Asks for a seed, with this typed already.
    Seed(String),
    /// Asks for a number up to this.
    GoTo(usize),
    /// A question, and what yes and no each say and do.
    Question(String, [(String, Vec<Effect>); 2]),
    Lab,
    History,
    Statistics,
    Settings,
}

/// Slow work that a screen waits for.
#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    /// These three end by opening the session that they make.
    Open(Request),
    /// It sits at this game's open match, or else wherever the session stopped.
    Resume(PathBuf, Option<Setup>),
    Branch(Snapshot, usize),
    Watch(PathBuf),
    Statistics,
    Simulate(Batch),
    /// How hard the opponent in this setup is.
    Rival(Setup, Solver),
}

/// Some matches for each of the experiments that share a solver.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub experiments: Vec<Experiment>,
    pub solver: Solver,
    pub key: StreamKey,
    pub stream: u64,
    pub games: u64,
    pub wants_exact: bool,
}

pub enum Answer {
    Watch(Snapshot, Option<String>),
    Statistics(Box<Lifetime>),
    /// For each experiment, its totals and its exact mean.
    Simulated(Vec<(Totals, Option<f64>)>),
    Rival(Option<Beaten>),
}

/// Tells one opening of a screen from every other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScreenId(pub u64);

/// What only the runtime can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    Record(ModeId, Vec<Event>),
    Save(Vec<ConfigEntry>),
    Solve(Setup),
    ReadArchive,
    Start(ScreenId, Job),
    Cancel(ScreenId),
    /// Put text on the clipboard.
    Copy(String),
    /// Print text on the way out.
    Keep(String),
    Quit,
}

/// A session that will not change again, shared between screens and threads.
#[derive(Clone)]
pub struct Snapshot(Arc<Controller>);

impl Snapshot {
    pub fn of(controller: Controller) -> Self {
        Self(Arc::new(controller))
    }
}

impl Deref for Snapshot {
    type Target = Controller;

    fn deref(&self) -> &Controller {
        &self.0
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Snapshot({})", self.session().header.seed)
    }
}

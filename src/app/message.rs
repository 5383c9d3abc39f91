//! All that can reach the model, and all that it can ask for.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Size;

use crate::engine::daily::Summary;
use crate::engine::dice::Key as StreamKey;
use crate::engine::record::Line;
use crate::engine::seed::Seed;
use crate::engine::session::{Origin, Session, Snapshot};
use crate::engine::setup::{Setup, Solver};
use crate::engine::simulation::Totals;
use crate::engine::statistics::Statistics;
use crate::store::archive::{Archive, Stored};
use crate::store::config::Entry;
use crate::ui::key::{Action, Key};

/// The daily run is a session of its own, kept beside the arcade's so that neither ends the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Slot {
    Arcade,
    Daily,
}

impl Slot {
    pub fn of(origin: Origin) -> Self {
        if origin == Origin::Daily { Self::Daily } else { Self::Arcade }
    }
}

pub enum Message {
    Key(Key),
    /// A click or a turn of the wheel, as what it means.
    Mouse(Action),
    Paste(String),
    Resize(Size),
    /// The time since the last one.
    Tick(Duration),
    /// Go to a game's table.
    Play(Setup),
    /// Watch a session.
    Watch(Snapshot),
    /// Carry on with a session, which is being recorded at this path.
    Resumed(Box<Session>, Option<PathBuf>),
    Solved(Setup, Solver),
    /// Where a slot's lines went, or why they could not be saved.
    Saved(Slot, Result<Option<PathBuf>, String>),
    /// Something to tell the player.
    Notice(String),
    Answer(Box<Answer>),
}

/// The result of slow work, for the screen that asked for it.
pub enum Answer {
    Last(Stored),
    History(Archive),
    /// With the number of damaged files left out.
    Statistics(Statistics, usize),
    Summary(Summary),
    /// The job's totals, and with the first batch the exact mean.
    Simulated(Job, Totals, Option<f64>),
}

/// One batch of the lab's matches.
#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub setup: Setup,
    pub strategy: String,
    pub solver: Solver,
    pub key: StreamKey,
    pub batch: u64,
    pub games: u64,
    /// The first of its run, which also asks for the exact mean.
    pub first: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Append lines to a slot's recording, before the next frame is drawn.
    Record(Slot, Vec<Line>),
    /// Give the arcade a new recording, whose first `inherited` lines come from another.
    Begin {
        seed: Seed,
        inherited: usize,
    },
    Solve(Setup),
    FindLast,
    LoadHistory,
    LoadStatistics,
    Watch(PathBuf),
    Resume(PathBuf),
    OpenDaily,
    SumUpDaily(Snapshot),
    Simulate(Job),
    StopSimulating,
    SaveSetting(Entry),
    Quit,
}

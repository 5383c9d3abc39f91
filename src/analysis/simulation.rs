//! Many matches on the real rules.
//!
//! Matches run in numbered batches, each from its own stream, and results are summed as integers.
//! So a seed gives the same totals however the batches are shared among threads.

use rayon::iter::{ParallelBridge, ParallelIterator};

use super::totals::Totals;
use crate::rules::info::Nature;
use crate::rules::input::BadInput;
use crate::rules::policy::Policy;
use crate::rules::position::STEPS_AT_A_TIME;
use crate::rules::progress::{Progress, breathe};
use crate::rules::seat::{Opponent, Seat};
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::{Chance, Verdict};
use crate::session::dice::{Stream, StreamKey};

/// How many matches one stream plays.
pub const BATCH: u64 = 256;

/// A policy for seat 0, against the opponent that the options name.
#[derive(Clone, Debug, PartialEq)]
pub struct Experiment {
    pub setup: Setup,
    pub players: [Policy; 2],
}

impl Experiment {
    pub fn new(setup: &Setup, policy: Policy) -> Result<Self, BadInput> {
        if setup.options.opponent() == Opponent::Person {
            return Err(BadInput("a simulation needs a computer opponent, not vs=human".into()));
        }
        let opponent = setup.opponent_policy().unwrap_or(Policy::Optimal);
        Ok(Self { setup: setup.clone(), players: [policy, opponent] })
    }

    /// Plays one match on any luck, unless it is stopped first.
    pub fn play(
        &self,
        solver: &Solver,
        chance: &mut dyn Chance,
        progress: &Progress,
    ) -> Option<Verdict> {
        let mut position = self.setup.begin();
        while position.verdict().is_none() && !progress.is_stopped() {
            position.play_on(self.players.map(Some), solver, chance, STEPS_AT_A_TIME);
        }
        position.verdict()
    }

    /// Plays so many matches from one stream, or fewer if it is stopped.
    fn batch(&self, solver: &Solver, stream: Stream, games: u64, progress: &Progress) -> Totals {
        let mut told = 0;
        let mut may_go_on = |done: usize| {
            progress.add((done - std::mem::replace(&mut told, done)) as u64);
            !progress.is_stopped()
        };
        let start = self.setup.begin();
        let verdicts =
            start.play_matches(self.players, solver, stream, games as usize, &mut may_go_on);
        may_go_on(verdicts.len());
        Totals::of(verdicts, self.setup.info().measure)
    }

    /// The same matches every time, for a figure that has no exact value. It breathes after each.
    pub async fn sample(&self, solver: &Solver, games: u64, progress: &Progress) -> Totals {
        let seed = "rivals".parse().expect("it is a seed");
        let key = StreamKey::of_simulation(&seed, self.setup.game());
        let mut verdicts = Vec::new();
        for (mut stream, games) in batches(key, games, progress) {
            for _ in 0..games {
                verdicts.extend(self.play(solver, &mut stream, progress));
                breathe().await;
            }
        }
        Totals::of(verdicts, self.setup.info().measure)
    }

    /// Plays on rayon's threads. Every match that was finished counts, even if it is stopped.
    pub fn run(&self, solver: &Solver, key: StreamKey, games: u64, progress: &Progress) -> Totals {
        let batches = batches(key, games, progress).par_bridge();
        let totals = batches.map(|(stream, games)| self.batch(solver, stream, games, progress));
        totals.reduce(Totals::default, |mut all, more| {
            all.merge(more);
            all
        })
    }

    /// The true mean, where it is known and the work is not stopped first.
    pub fn exact(&self, solver: &Solver, progress: &Progress) -> Option<f64> {
        let info = self.setup.info();
        let start = self.setup.begin();
        let is_optimal = |seat: Seat| self.players[seat] == Policy::Optimal;
        let opponent_matters = info.measure.is_share() && !is_optimal(Seat::Them);
        if info.nature == Nature::Luck || is_optimal(Seat::You) && !opponent_matters {
            return Some(start.worth(solver, Seat::You));
        }
        let is_whole = self.setup.position().is_none();
        is_whole.then(|| start.expect(solver, self.players, &|| progress.is_stopped()))?
    }
}

/// Each batch's stream and size, until the work is stopped.
pub fn batches(
    key: StreamKey,
    games: u64,
    progress: &Progress,
) -> impl Iterator<Item = (Stream, u64)> {
    let numbers = (0..games.div_ceil(BATCH)).take_while(|_| !progress.is_stopped());
    numbers.map(move |number| (key.stream(number), BATCH.min(games - number * BATCH)))
}

//! Many matches on the real rules.
//!
//! Matches run in numbered batches, each from its own stream, and results are summed as integers.
//! So a seed gives the same totals however the batches are shared among threads.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;

use super::dice::{Key, Stream};
use super::game::{Nature, Odds};
use super::measure::Measure;
use super::options::{Keys, Options};
use super::scoreboard::Tally;
use super::setup::Solver;
use super::strategy::Player;
use super::turn::{Rival, Seat, Turn, Verdict};
use super::words::BadInput;

const BATCH: u64 = 256;
/// Standard errors on each side of a 95% interval.
const Z95: f64 = 1.959_963_984_540_054;

/// Its size depends on the range of scores, not on the number of matches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub tally: Tally,
    /// How many matches ended on each score.
    pub scores: BTreeMap<i32, u64>,
    sum: i128,
    squares: i128,
}

impl Totals {
    fn add(&mut self, verdict: Verdict, result: i32) {
        self.tally.add(verdict.outcome);
        *self.scores.entry(verdict.score).or_default() += 1;
        self.sum += i128::from(result);
        self.squares += i128::from(result * result);
    }

    pub fn merge(&mut self, other: Self) {
        self.tally.merge(other.tally);
        for (score, matches) in other.scores {
            *self.scores.entry(score).or_default() += matches;
        }
        self.sum += other.sum;
        self.squares += other.squares;
    }

    /// The mean result, in the game's measure.
    pub fn mean(&self) -> Option<f64> {
        (self.tally.games > 0).then(|| self.sum as f64 / self.tally.games as f64)
    }

    /// How far the 95% interval of a mean of `games` results reaches to each side, judging by the
    /// spread so far.
    pub fn margin(&self, games: u64) -> f64 {
        let (seen, mean) = (self.tally.games as f64, self.mean().unwrap_or_default());
        let variance = (self.squares as f64 - seen * mean * mean) / (seen - 1.0).max(1.0);
        Z95 * (variance.max(0.0) / games.max(1) as f64).sqrt()
    }
}

/// A strategy for seat 0, against the opponent that the options name.
pub struct Experiment<G: Odds> {
    start: G,
    whole_match: bool,
    players: [Player<G>; 2],
}

impl<G: Odds> Experiment<G> {
    pub fn new(options: &Options, keys: &Keys, strategy: &str) -> Result<Self, BadInput> {
        let whole_match = keys.0.is_empty();
        let start = if whole_match { G::start(options) } else { G::position(options, keys)? };
        let rival = match start.rival() {
            Rival::Person => {
                return Err(BadInput(
                    "a simulation needs a computer opponent, not vs=human".into(),
                ));
            }
            Rival::Computer(name) if G::INFO.nature != Nature::Luck => Player::named(name)?,
            _ => Player::Optimal,
        };
        Ok(Self { start, whole_match, players: [Player::named(strategy)?, rival] })
    }

    fn play(&self, solver: &G::Solver, stream: &mut Stream) -> Verdict {
        let mut game = self.start;
        loop {
            match game.turn() {
                Turn::Over(verdict) => return verdict,
                Turn::Chance(throw) => game.land(&stream.faces(throw)),
                Turn::Seat(seat) => {
                    let choice = self.players[seat].choose(&game, seat, Some(solver), stream);
                    game.play(choice.expect("a seat to move has a move"));
                }
            }
        }
    }
}

/// An [`Experiment`] on any game.
pub trait AnyExperiment: Send + Sync {
    /// Plays `games` matches from one stream, or fewer if `stop` is set meanwhile.
    fn batch(&self, solver: &Solver, stream: Stream, games: u64, stop: &AtomicBool) -> Totals;

    /// The true mean, where it is known.
    fn exact(&self, solver: &Solver) -> Option<f64>;
}

impl<G: Odds> AnyExperiment for Experiment<G> {
    fn batch(&self, solver: &Solver, mut stream: Stream, games: u64, stop: &AtomicBool) -> Totals {
        let (solver, mut totals) = (solver.of::<G>(), Totals::default());
        while totals.tally.games < games && !stop.load(Ordering::Relaxed) {
            let verdict = self.play(solver, &mut stream);
            totals.add(verdict, G::INFO.measure.result(verdict));
        }
        totals
    }

    fn exact(&self, solver: &Solver) -> Option<f64> {
        let solver = solver.of::<G>();
        let optimal = |seat: Seat| matches!(self.players[seat], Player::Optimal);
        let rival_counts = G::INFO.measure == Measure::Chance;
        if G::INFO.nature == Nature::Luck
            || optimal(Seat::You) && (optimal(Seat::Them) || !rival_counts)
        {
            return Some(self.start.worth(solver, Seat::You));
        }
        let habit = |game: &G| match game.turn() {
            Turn::Seat(seat) => self.players[seat].shortlist(game, seat, Some(solver)),
            _ => Vec::new(),
        };
        self.whole_match.then(|| self.start.expect(solver, &habit))?
    }
}

/// Plays `games` matches on rayon's threads, telling `progress` as each batch is done.
pub fn simulate(
    experiment: &dyn AnyExperiment,
    solver: &Solver,
    key: Key,
    games: u64,
    stop: &AtomicBool,
    progress: impl Fn(u64) + Sync,
) -> Totals {
    let batch = |number: u64| {
        let totals =
            experiment.batch(solver, key.stream(number), BATCH.min(games - number * BATCH), stop);
        progress(totals.tally.games);
        (totals.tally.games > 0).then_some(totals)
    };
    (0..games.div_ceil(BATCH)).into_par_iter().map(batch).while_some().reduce(
        Totals::default,
        |mut all, more| {
            all.merge(more);
            all
        },
    )
}

//! Some of the Lab's matches. They are those that `tossup sim` plays on the same seed.

use std::ops::Range;

use crate::analysis::comparison::{Player, play_together};
use crate::analysis::simulation::{BATCH, Experiment};
use crate::rules::progress::{Progress, breathe};
use crate::rules::solver::Solver;
use crate::rules::turn::Verdict;
use crate::session::dice::StreamKey;
use crate::session::seed::Seed;

pub const MOST_STRATEGIES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// They share a solver, and each match's dice.
    pub experiments: Vec<Experiment>,
    pub solver: Solver,
    pub seed: Seed,
    /// Counted from 0.
    pub matches: Range<u64>,
    pub wants_exacts: bool,
}

pub struct Played {
    pub matches: Range<u64>,
    /// For each match, every experiment's.
    pub verdicts: Vec<Vec<Verdict>>,
    pub exacts: Option<Vec<Option<f64>>>,
}

impl Batch {
    pub(super) async fn play(&self, progress: &Progress) -> Played {
        let Self { experiments, solver, seed, matches, .. } = self;
        let game = experiments[0].setup.game();
        let key = StreamKey::of_simulation(seed, game);
        let mut verdicts = Vec::new();
        // A stream cannot be taken up in the middle, so its earlier matches are played again.
        let first = if matches.is_empty() { matches.end } else { matches.start / BATCH * BATCH };
        let mut stream = key.stream(first / BATCH);
        for number in (first..matches.end).take_while(|_| !progress.is_stopped()) {
            if number.is_multiple_of(BATCH) {
                stream = key.stream(number / BATCH);
            }
            let played = {
                let mut players: Vec<Player> = Vec::new();
                for experiment in experiments {
                    players.push(Box::new(|chance| Ok(experiment.play(solver, chance, progress))));
                }
                let spare = || StreamKey::of_match(seed, game, (number + 1) as u32);
                play_together(&mut players, &mut stream, spare).ok().flatten()
            };
            verdicts.extend(played.filter(|_| matches.contains(&number)));
            breathe().await;
        }
        let exacts = || experiments.iter().map(|it| it.exact(solver, progress)).collect();
        Played { matches: matches.clone(), verdicts, exacts: self.wants_exacts.then(exacts) }
    }
}

//! Friends' runs of the Kiln on one seed, ranked by score.

use std::cmp::Reverse;

use crate::analysis::digest::RunDigest;
use crate::rules::pairs::Pairs;
use crate::session::seed::Seed;

#[derive(Clone)]
pub struct Runner {
    pub name: String,
    pub place: String,
    pub run: RunDigest,
    pub is_aided: bool,
}

/// Runs that met the same cards and dice.
#[derive(Clone)]
pub struct Runs {
    pub seed: Seed,
    pub settings: Pairs,
    /// The best first, and those who had help last.
    pub runners: Vec<Runner>,
}

impl Runner {
    fn merit(&self) -> (bool, Reverse<i32>) {
        (self.is_aided, Reverse(self.run.score))
    }

    pub fn outcome(&self) -> &'static str {
        match self.run {
            RunDigest { over: false, .. } => "unfinished",
            RunDigest { won: true, .. } => "win",
            _ => "loss",
        }
    }
}

impl Runs {
    pub fn is_like(&self, other: &Self) -> bool {
        (&other.seed, &other.settings) == (&self.seed, &self.settings)
    }

    /// Adds these to any that they can be ranked with.
    pub fn join(self, all: &mut Vec<Self>) {
        let alike = all.iter_mut().find(|other| other.is_like(&self));
        let Some(alike) = alike else { return all.push(self) };
        alike.runners.extend(self.runners);
        alike.runners.sort_by_key(Runner::merit);
    }

    /// Equal scores share a rank.
    pub fn rank(&self, runner: &Runner) -> usize {
        1 + self.runners.partition_point(|other| other.merit() < runner.merit())
    }
}

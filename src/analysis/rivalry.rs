//! How hard an opponent is.

use super::simulation::Experiment;
use crate::rules::progress::Progress;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;

const SIMULATED_MATCHES: u64 = 1024;

/// The share of matches that best play wins against an opponent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Beaten {
    Exactly(f64),
    /// In simulated matches, which are the same ones every time.
    About(f64),
}

impl Beaten {
    /// None for a setup with no computer opponent, or if it is stopped.
    pub async fn of(setup: &Setup, solver: &Solver, progress: &Progress) -> Option<Self> {
        setup.opponent_policy()?;
        let experiment = Experiment::new(setup, setup.default_policy()).ok()?;
        if setup.info().measure.is_share()
            && let Some(exact) = experiment.exact(solver, progress)
        {
            return Some(Self::Exactly(exact));
        }
        let totals = experiment.sample(solver, SIMULATED_MATCHES, progress).await;
        if progress.is_stopped() {
            return None;
        }
        totals.tally.share().map(Self::About)
    }

    pub fn share(self) -> f64 {
        let (Self::Exactly(share) | Self::About(share)) = self;
        share
    }
}

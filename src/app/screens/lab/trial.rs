//! One strategy's matches so far.

use crate::analysis::simulation::Experiment;
use crate::analysis::totals::Totals;

pub struct Trial {
    pub experiment: Experiment,
    pub totals: Totals,
    /// The number of matches and their mean, after each batch.
    pub means: Vec<(u64, f64)>,
    pub exact: Option<f64>,
}

impl Trial {
    pub fn new(experiment: Experiment) -> Self {
        Self { experiment, totals: Totals::default(), means: Vec::new(), exact: None }
    }

    pub fn add(&mut self, totals: Totals, exact: Option<f64>) {
        self.totals.merge(totals);
        self.exact = self.exact.or(exact);
        self.means.extend(self.totals.results.mean().map(|mean| (self.totals.tally.games, mean)));
    }
}

//! Some strategies' matches so far.

use crate::analysis::comparison::Comparison;
use crate::analysis::simulation::Experiment;
use crate::rules::measure::Measure;
use crate::rules::turn::Verdict;
use crate::store::spreadsheet::{ForExcel, match_rows};
use crate::tasks::batch::Played;

/// A strategy's mean after so many matches.
#[derive(Clone, Copy)]
pub struct Estimate {
    pub matches: u64,
    pub mean: f64,
    pub interval: [f64; 2],
}

/// Each of its lists has an item for every strategy.
pub struct Trial {
    pub names: Vec<String>,
    pub experiments: Vec<Experiment>,
    pub comparison: Comparison,
    /// After each batch.
    pub estimates: Vec<Vec<Estimate>>,
    pub exacts: Option<Vec<Option<f64>>>,
    /// For each match.
    verdicts: Vec<Vec<Verdict>>,
}

impl Trial {
    pub fn new(names: Vec<String>, experiments: Vec<Experiment>) -> Self {
        let (comparison, estimates) = (Comparison::new(names.len()), vec![Vec::new(); names.len()]);
        Self { names, experiments, comparison, estimates, exacts: None, verdicts: Vec::new() }
    }

    pub fn played(&self) -> u64 {
        self.verdicts.len() as u64
    }

    pub fn measure(&self) -> Measure {
        self.experiments[0].setup.info().measure
    }

    /// The least and the most that a result can be.
    pub fn bounds(&self) -> [i32; 2] {
        self.experiments[0].setup.begin().result_bounds()
    }

    pub fn add(&mut self, Played { verdicts, exacts, .. }: Played) {
        let (measure, bounds) = (self.measure(), self.bounds());
        verdicts.iter().for_each(|one| self.comparison.add(one, measure));
        self.verdicts.extend(verdicts);
        self.exacts = self.exacts.take().or(exacts);
        for (estimates, totals) in self.estimates.iter_mut().zip(&self.comparison.totals) {
            let figures = totals.results.mean().zip(totals.results.interval(bounds));
            let matches = totals.tally.games;
            estimates.extend(figures.map(|(mean, interval)| Estimate { matches, mean, interval }));
        }
    }

    /// What `tossup sim --each --excel` prints.
    pub fn spreadsheet(&self) -> String {
        let mut bytes = Vec::new();
        let mut out = ForExcel::new(&mut bytes);
        for (number, verdicts) in (1..).zip(&self.verdicts) {
            match_rows(number, &self.names, verdicts, self.measure(), &mut out)
                .expect("memory takes any bytes");
        }
        String::from_utf8_lossy(&bytes).into()
    }
}

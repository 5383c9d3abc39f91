//! The measure of Exact Change: minus the coins used and the fewest still needed.

use crate::rules::measure::Measure;
use crate::rules::turn::Verdict;
use crate::rules::words::{count, short};

/// The worth of a miss. Players see the word, never this number.
pub const MISS: f64 = -100.0;

#[derive(Debug)]
pub struct Par;

impl Measure for Par {
    fn title(&self) -> &'static str {
        "coins needed"
    }

    fn mean_title(&self) -> &'static str {
        "Mean coins used, with a miss as 100"
    }

    fn result(&self, verdict: Verdict) -> i32 {
        if verdict.is_win() { -verdict.score } else { MISS as i32 }
    }

    fn level(&self, worth: f64) -> String {
        if self.is_forfeit(worth) { "a miss".into() } else { self.amount(worth) }
    }

    fn amount(&self, change: f64) -> String {
        count(short(change), "coin")
    }

    fn severity(&self, best: f64, worth: f64) -> f64 {
        ((best - worth) / 3.0).min(3.0)
    }

    fn is_forfeit(&self, worth: f64) -> bool {
        worth <= MISS
    }

    fn opens_with_task(&self) -> bool {
        true
    }

    fn counted(&self, result: f64) -> f64 {
        -result
    }
}

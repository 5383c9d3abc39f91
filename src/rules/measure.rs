//! The one number by which a game is reviewed and simulated, and how to say it.

use std::fmt::Debug;

use super::turn::Verdict;
use super::words::{count, percent, short};

/// It is always seat 0's, and higher is better. The *worth* of a position is the measure to expect
/// from it under best play.
pub trait Measure: Debug + Sync {
    /// What a worth is called: "chance of winning".
    fn title(&self) -> &'static str;

    /// What a mean of results is called: "Share won".
    fn mean_title(&self) -> &'static str;

    /// The measure of a finished match.
    fn result(&self, verdict: Verdict) -> i32;

    /// A worth, as a player reads it.
    fn level(&self, worth: f64) -> String;

    /// The size of a difference between worths, with its unit: "3.2 points".
    fn amount(&self, change: f64) -> String;

    /// How bad it is to take `worth` when `best` was on offer. A blunder is 1 or more.
    fn severity(&self, best: f64, worth: f64) -> f64;

    /// Whether every result is 0 or 1, so that a worth is a chance.
    fn is_share(&self) -> bool {
        false
    }

    /// The size of a difference, where the unit goes without saying.
    fn size(&self, change: f64) -> String {
        short(change)
    }

    /// What it costs to take `worth` when `best` was on offer.
    fn cost(&self, best: f64, worth: f64) -> String {
        if self.is_forfeit(worth) { "the match".into() } else { self.amount(best - worth) }
    }

    /// Whether this worth stands for a match thrown away, and is no figure to show.
    fn is_forfeit(&self, _worth: f64) -> bool {
        false
    }

    /// Whether the opening throw only sets the task, and so is not luck.
    fn opens_with_task(&self) -> bool {
        false
    }

    /// A result or a mean of them as people count it, which may turn it round.
    fn counted(&self, result: f64) -> f64 {
        result
    }

    /// A mean of many results, to so many decimals.
    fn mean(&self, mean: f64, decimals: usize) -> String {
        if self.is_share() {
            format!("{:.decimals$}%", 100.0 * mean)
        } else {
            format!("{:.decimals$}", self.counted(mean))
        }
    }

    /// An exact mean, to at most four decimals.
    fn exact(&self, mean: f64) -> String {
        let (number, unit) =
            if self.is_share() { (100.0 * mean, "%") } else { (self.counted(mean), "") };
        four_places(number) + unit
    }

    /// A difference with its sign: "+31".
    fn signed(&self, change: f64) -> String {
        if change.abs() < 1e-9 {
            "0".into()
        } else {
            format!("{}{}", if change > 0.0 { '+' } else { '-' }, self.size(change))
        }
    }
}

/// With no zeros at the end: 62.5, 9.7614.
pub fn four_places(number: f64) -> String {
    format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').into()
}

#[derive(Debug)]
pub struct WinChance;

impl Measure for WinChance {
    fn title(&self) -> &'static str {
        "chance of winning"
    }

    fn mean_title(&self) -> &'static str {
        "Share won"
    }

    fn result(&self, verdict: Verdict) -> i32 {
        verdict.is_win().into()
    }

    fn level(&self, worth: f64) -> String {
        percent(worth)
    }

    fn amount(&self, change: f64) -> String {
        self.size(change)
    }

    fn size(&self, change: f64) -> String {
        format!("{}%", short(100.0 * change))
    }

    /// A blunder gives up 8 in 100, or two fifths of a small chance. Below one in 50 the match is
    /// as good as lost, and there is little left to give up.
    fn severity(&self, best: f64, worth: f64) -> f64 {
        (best - worth) / (0.4 * best).clamp(0.008, 0.08)
    }

    fn is_share(&self) -> bool {
        true
    }
}

/// The score that a match can be expected to end on.
#[derive(Debug)]
pub struct ExpectedScore {
    pub title: &'static str,
    pub mean_title: &'static str,
    pub unit: &'static str,
    /// How much it is a blunder to give up, when the best on offer is worth this.
    pub blunder: fn(f64) -> f64,
}

impl ExpectedScore {
    pub const PURSE: Self = Self {
        title: "expected purse",
        mean_title: "Mean purse",
        unit: "coin",
        blunder: |best| (0.4 * best).max(3.0),
    };
}

impl Measure for ExpectedScore {
    fn title(&self) -> &'static str {
        self.title
    }

    fn mean_title(&self) -> &'static str {
        self.mean_title
    }

    fn result(&self, verdict: Verdict) -> i32 {
        verdict.score
    }

    fn level(&self, worth: f64) -> String {
        format!("{worth:.1}")
    }

    fn amount(&self, change: f64) -> String {
        count(short(change), self.unit)
    }

    fn severity(&self, best: f64, worth: f64) -> f64 {
        (best - worth) / (self.blunder)(best)
    }
}

//! The one number by which a game is reviewed and simulated, and how to say it.

use super::turn::{Outcome, Verdict};
use super::words::{count, percent};

/// The worth of a miss in [`Measure::Par`]. Players see the word, never this number.
pub const MISS: f64 = -100.0;

/// Always seat 0's, and higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    /// The chance of winning.
    Chance,
    /// The expected final purse.
    Coins,
    /// The expected final score.
    Points,
    /// Minus the coins used and the fewest still needed. It counts from the opening throw, which
    /// only sets the task.
    Par,
}

impl Measure {
    /// The measure of a finished match.
    pub fn result(self, verdict: Verdict) -> i32 {
        let won = verdict.outcome == Outcome::Win;
        match self {
            Self::Chance => won.into(),
            Self::Coins | Self::Points => verdict.score,
            Self::Par if won => -verdict.score,
            Self::Par => MISS as i32,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Chance => "chance of winning",
            Self::Coins => "expected purse",
            Self::Points => "expected score",
            Self::Par => "coins needed",
        }
    }

    /// What a mean of results is called.
    pub fn mean_title(self) -> &'static str {
        match self {
            Self::Chance => "Share won",
            Self::Coins => "Mean purse",
            Self::Points => "Mean score",
            Self::Par => "Minus the coins used",
        }
    }

    pub fn is_miss(self, worth: f64) -> bool {
        self == Self::Par && worth <= MISS
    }

    /// A worth, as a player reads it.
    pub fn level(self, worth: f64) -> String {
        match self {
            Self::Chance => percent(worth),
            Self::Coins | Self::Points => format!("{worth:.1}"),
            Self::Par if self.is_miss(worth) => "a miss".into(),
            Self::Par => count(short(worth), "coin"),
        }
    }

    /// A mean of many results, to so many decimals.
    pub fn mean(self, mean: f64, decimals: usize) -> String {
        match self {
            Self::Chance => format!("{:.decimals$}%", 100.0 * mean),
            _ => format!("{mean:.decimals$}"),
        }
    }

    /// The size of a difference between worths, in [`Measure::unit`]s.
    pub fn size(self, change: f64) -> String {
        short(if self == Self::Chance { 100.0 * change } else { change })
    }

    pub fn unit(self) -> &'static str {
        match self {
            Self::Chance | Self::Points => "point",
            Self::Coins | Self::Par => "coin",
        }
    }

    /// The size of a difference with its unit: "3.2 points".
    pub fn amount(self, change: f64) -> String {
        count(self.size(change), self.unit())
    }

    /// What it costs to take `worth` when `best` was on offer.
    pub fn cost(self, best: f64, worth: f64) -> String {
        if self.is_miss(worth) { "the match".into() } else { self.amount(best - worth) }
    }
}

/// A magnitude with the digits that matter: 53, 3.2, 0.04.
fn short(number: f64) -> String {
    match number.abs() {
        n if n >= 10.0 || (n - n.round()).abs() < 1e-9 => format!("{n:.0}"),
        n if n >= 0.1 => format!("{n:.1}"),
        n if n >= 0.005 => format!("{n:.2}"),
        _ => "<0.01".into(),
    }
}

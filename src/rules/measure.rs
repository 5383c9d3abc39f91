//! The one number by which a game is reviewed and simulated, and how to say it.

pub use self::Measure::WinChance;
use super::turn::Verdict;
use super::words::{count, percent, short, signed, thousands};

/// The worth of a miss, in [`Measure::Par`]. Players see the word, never this number.
pub const MISS: f64 = -100.0;

/// It is always the first seat's, and higher is better. The *worth* of a position is the measure to
/// expect from it under best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Measure {
    WinChance,
    /// The coins that a match ends on.
    Purse,
    /// The points that a match ends on.
    Points,
    /// Minus the coins that a task takes, or else [`MISS`]. The opening throw only sets the task,
    /// so there is no luck.
    Par,
}

impl Measure {
    /// What a worth is called.
    pub fn title(self) -> &'static str {
        match self {
            Self::WinChance => "chance of winning",
            Self::Purse => "expected purse",
            Self::Points => "expected score",
            Self::Par => "coins needed",
        }
    }

    /// What a mean of results is called.
    pub fn mean_title(self) -> &'static str {
        match self {
            Self::WinChance => "Share won",
            Self::Purse => "Mean purse",
            Self::Points => "Mean score",
            Self::Par => "Mean coins used, with a miss as 100",
        }
    }

    /// The same, over a narrow column.
    pub fn column_title(self) -> &'static str {
        match self {
            Self::WinChance => "Wins",
            Self::Purse => "Purse",
            Self::Points => "Score",
            Self::Par => "Coins",
        }
    }

    /// A mean to go in that column, with digits enough to tell good strategies apart.
    pub fn price(self, mean: f64) -> String {
        self.mean(mean, if matches!(self, Self::Purse | Self::Points) { 1 } else { 2 })
    }

    /// The measure of a finished match.
    pub fn result(self, verdict: Verdict) -> i32 {
        match self {
            Self::WinChance => verdict.is_win().into(),
            Self::Purse | Self::Points => verdict.score,
            Self::Par if verdict.is_win() => -verdict.score,
            Self::Par => MISS as i32,
        }
    }

    /// How bad it is to take `worth` when `best` was on offer. A blunder is 1 or more.
    pub fn severity(self, best: f64, worth: f64) -> f64 {
        let cost = best - worth;
        match self {
            // Below one in 50 the match is as good as lost, and there is little left to give up.
            Self::WinChance => cost / (0.4 * best).clamp(0.008, 0.08),
            Self::Purse => cost / (0.4 * best).max(3.0),
            Self::Points => cost / 8.0,
            Self::Par => self.bounded(cost) / 3.0,
        }
    }

    /// A cost that can be added to others. A miss is no figure, so it counts as nine coins.
    pub fn bounded(self, cost: f64) -> f64 {
        if self == Self::Par { cost.min(9.0) } else { cost }
    }

    /// A loss in any game on one scale: its severity where the odds are even.
    pub fn weight(self, loss: f64) -> f64 {
        let usual = if self == Self::Purse { 100.0 } else { 0.5 };
        self.severity(usual, usual - loss)
    }

    /// Whether every result is 0 or 1, so that a worth is a chance.
    pub fn is_share(self) -> bool {
        self == Self::WinChance
    }

    /// Whether this worth stands for a match thrown away, and is no figure to show.
    pub fn is_forfeit(self, worth: f64) -> bool {
        self == Self::Par && worth <= MISS
    }

    /// A worth as people count it, which turns par round.
    pub fn counted(self, worth: f64) -> f64 {
        if self == Self::Par { -worth } else { worth }
    }

    /// A worth, as a player reads it.
    pub fn level(self, worth: f64) -> String {
        match self {
            Self::WinChance => percent(worth),
            Self::Purse | Self::Points => format!("{worth:.1}"),
            Self::Par if self.is_forfeit(worth) => "a miss".into(),
            Self::Par => self.amount(worth),
        }
    }

    /// The size of a difference, where the unit goes without saying.
    pub fn size(self, change: f64) -> String {
        if self.is_share() { format!("{}%", short(100.0 * change)) } else { short(change) }
    }

    /// The same with its unit: "3.2 points".
    pub fn amount(self, change: f64) -> String {
        match self {
            Self::WinChance => self.size(change),
            Self::Points => count(self.size(change), "point"),
            Self::Purse | Self::Par => count(self.size(change), "coin"),
        }
    }

    /// The same with its sign: "+31".
    pub fn signed(self, change: f64) -> String {
        let minus = if change < 0.0 { "-" } else { "" };
        if change.abs() < 1e-9 {
            "0".into()
        } else {
            signed(format!("{minus}{}", self.size(change)))
        }
    }

    /// What it costs to take `worth` when `best` was on offer.
    pub fn cost(self, best: f64, worth: f64) -> String {
        if self.is_forfeit(worth) { "the match".into() } else { self.amount(best - worth) }
    }

    /// A loss as a count: "3 more matches in 100".
    pub fn loss(self, best: f64, worth: f64, noun: &str) -> String {
        match self {
            Self::WinChance => matches_in(best - worth, &format!("more {noun}")),
            Self::Par | Self::Points => self.cost(best, worth),
            Self::Purse => self.cost(best, worth) + " on average",
        }
    }

    /// A loss that comes with every match: "9 matches in 100".
    pub fn toll(self, loss: f64) -> String {
        if self.is_share() { matches_in(loss, "match") } else { self.amount(loss) + " a match" }
    }

    /// A mean of many results, to so many decimals.
    pub fn mean(self, mean: f64, decimals: usize) -> String {
        match self {
            Self::WinChance => format!("{:.decimals$}%", 100.0 * mean),
            _ => format!("{:.decimals$}", self.counted(mean)),
        }
    }

    /// An exact mean, to at most four decimals.
    pub fn exact(self, mean: f64) -> String {
        match self {
            Self::WinChance => four_places(100.0 * mean) + "%",
            _ => four_places(self.counted(mean)),
        }
    }
}

/// A share as a whole number of 100, or of as many more as it takes.
fn matches_in(share: f64, noun: &str) -> String {
    let is_enough = |&scale: &u64| share * scale as f64 >= 0.95;
    let scale = [100, 1000, 10_000, 100_000].into_iter().find(is_enough).unwrap_or(1_000_000);
    let matches = (share * scale as f64).round().max(1.0);
    format!("{} in {}", count(matches, noun), thousands(scale))
}

/// With no zeros at the end: 62.5, 9.7614.
pub fn four_places(number: f64) -> String {
    format!("{number:.4}").trim_end_matches('0').trim_end_matches('.').into()
}

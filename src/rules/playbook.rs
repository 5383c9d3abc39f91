//! What the rest of the program sees of a game's playbook: its rules' names, and its map.

use std::fmt;

use serde::Serialize;

use super::game_move::GameMove;

/// A rule's name in commands, links and JSON. No two games share one, and it never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct RuleId(pub &'static str);

impl fmt::Display for RuleId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0)
    }
}

/// What is true of a rule whatever the position.
#[derive(Debug, PartialEq, Eq)]
pub struct RuleInfo {
    pub id: RuleId,
    pub name: &'static str,
    /// The idea behind it, in a sentence or two.
    pub why: &'static str,
    /// The options and position of its lesson's worked example. Its drills have these options.
    pub example: &'static str,
}

/// A way to break a rule: "You hold too early", and "at 13, where 21 is right".
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lapse {
    pub habit: &'static str,
    pub instance: String,
}

/// A [`Playbook`](super::game::Playbook) without its code, so that a catalog can list it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contents {
    pub rules: Vec<&'static RuleInfo>,
    pub priced_with: &'static str,
    pub credit: Option<&'static str>,
}

/// What the whole playbook does in a position of any game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    pub rule: &'static RuleInfo,
    pub choice: GameMove,
}

/// Why the playbook makes its move rather than another, in sentences that name the rule.
pub struct Argument {
    pub told: String,
    /// Whether that says anything against the other move.
    pub is_enough: bool,
}

/// Best play over a grid of positions, with the playbook beside it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PlayMap {
    /// What its figures are: "Where best play holds".
    pub title: &'static str,
    pub columns: MapAxis,
    pub rows: MapAxis,
    /// Row by row, from the top. None where no such position arises.
    pub spots: Vec<Option<Spot>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct MapAxis {
    pub name: &'static str,
    /// At most 12 columns of 4 characters, and 13 rows of 8.
    pub labels: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Spot {
    /// What best play does, in at most 4 characters.
    pub figure: String,
    /// From 0 to 1, for its colour.
    pub heat: f64,
    /// The rule that speaks here.
    #[cfg_attr(test, ts(type = "string"))]
    pub rule: RuleId,
    /// Whether the playbook does the same as best play, or near enough.
    pub agrees: bool,
    /// The position, and what each of them does in it, in a sentence or two.
    pub told: String,
}

impl MapAxis {
    pub fn new(name: &'static str, labels: impl IntoIterator<Item = impl ToString>) -> Self {
        Self { name, labels: labels.into_iter().map(|label| label.to_string()).collect() }
    }
}

impl PlayMap {
    /// `spot` is given a column and a row, each counted from 0.
    pub fn new(
        title: &'static str,
        columns: MapAxis,
        rows: MapAxis,
        spot: impl Fn(usize, usize) -> Option<Spot>,
    ) -> Self {
        let across = columns.labels.len();
        let places = 0..across * rows.labels.len();
        let spots = places.map(|place| spot(place % across, place / across)).collect();
        Self { title, columns, rows, spots }
    }

    pub fn spot(&self, column: usize, row: usize) -> Option<&Spot> {
        self.spots.get(row * self.columns.labels.len() + column)?.as_ref()
    }
}

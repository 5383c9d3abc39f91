//! What menus, help and statistics say about a game.

use std::fmt;

use serde::Serialize;

use super::measure::Measure;
use super::medal::Medal;
use super::options::OptionSpec;

/// A game's name in commands, recordings and the key of its dice stream. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GameId(pub &'static str);

impl fmt::Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0)
    }
}

#[derive(Debug)]
pub struct Info {
    pub id: GameId,
    pub name: &'static str,
    pub medal: Medal,
    pub tagline: &'static str,
    /// Paragraphs, one to a line.
    pub rules: &'static str,
    pub pieces: PieceKind,
    pub nature: Nature,
    pub measure: Measure,
    /// What the score counts.
    pub score: &'static str,
    /// None where no result is a feat.
    pub best: Option<Best>,
    /// What `tossup odds` reports.
    pub value: &'static str,
    pub options: &'static [OptionSpec],
    /// The options that only say how a match opens, and so are untrue of one from a position.
    pub opening: &'static [OptionSpec],
    /// The keys that describe a position.
    pub position: &'static [&'static str],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PieceKind {
    Coins,
    Dice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nature {
    /// No move changes the odds, so there is nothing to coach or grade.
    Luck,
    /// Moves whose worths are within `tie` of each other are equally good.
    Skill { tie: f64 },
}

impl Nature {
    pub const SKILL: Self = Self::Skill { tie: 1e-9 };

    pub fn tie(self) -> f64 {
        match self {
            Self::Luck => f64::INFINITY,
            Self::Skill { tie } => tie,
        }
    }
}

/// Which way a personal best lies, and what it counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Best {
    Highest(&'static str),
    Lowest(&'static str),
}

impl Best {
    pub fn counts(self) -> &'static str {
        let (Self::Highest(what) | Self::Lowest(what)) = self;
        what
    }

    pub fn better(self, a: i32, b: i32) -> i32 {
        match self {
            Self::Highest(_) => a.max(b),
            Self::Lowest(_) => a.min(b),
        }
    }
}

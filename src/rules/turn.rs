//! Whose turn it is, and what can happen in one: throws, moves and results.

use std::cmp::Ordering;

use rand::Rng;
use rand::rngs::ChaCha20Rng;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

use super::game_move::GameMove;
use super::seat::{Opponent, Seat};

/// The most dice in one throw.
pub const MOST_DICE: usize = 20;

/// A handful of faces, each from 1. Inline, so that positions stay `Copy`.
pub type Faces = ArrayVec<[u8; MOST_DICE]>;

/// The side of a coin that is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    Heads,
    Tails,
}

impl Side {
    /// Reads a two-sided draw.
    pub fn drawn(face: u8) -> Self {
        if face == 1 { Self::Heads } else { Self::Tails }
    }

    pub fn other(self) -> Self {
        match self {
            Self::Heads => Self::Tails,
            Self::Tails => Self::Heads,
        }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Heads => 'H',
            Self::Tails => 'T',
        }
    }
}

/// What chance is asked for: so many dice of so many sides, from the stream of a seat and turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    pub seat: Seat,
    pub turn: u32,
    pub count: u8,
    pub sides: u8,
}

/// A source of luck.
pub trait Chance {
    /// A number below `limit`, all equally likely.
    fn below(&mut self, limit: u32) -> u32;

    #[inline]
    fn faces(&mut self, throw: Throw) -> Faces {
        (0..throw.count).map(|_| self.below(throw.sides.into()) as u8 + 1).collect()
    }
}

/// The source that every seed leads to.
pub type Stream = ChaCha20Rng;

impl Chance for Stream {
    /// Words that would favour the low numbers are skipped.
    #[inline]
    fn below(&mut self, limit: u32) -> u32 {
        let excess = limit.wrapping_neg() % limit;
        loop {
            let word = self.next_u32();
            if word <= u32::MAX - excess {
                return word % limit;
            }
        }
    }
}

pub fn shuffle<T>(items: &mut [T], chance: &mut dyn Chance) {
    for last in (1..items.len()).rev() {
        items.swap(last, chance.below(last as u32 + 1) as usize);
    }
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Win,
    Loss,
    Draw,
}

impl Outcome {
    pub fn won_if(won: bool) -> Self {
        if won { Self::Win } else { Self::Loss }
    }

    /// The higher number wins, and equal numbers draw.
    pub fn of_higher<T: Ord>(yours: T, theirs: T) -> Self {
        match yours.cmp(&theirs) {
            Ordering::Greater => Self::Win,
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
        }
    }

    /// "You win", with no stop after it.
    pub fn headline(self, opponent: Opponent) -> &'static str {
        match (self, opponent) {
            (Self::Draw, _) => "A draw",
            (Self::Win, Opponent::Person) => "Player 1 wins",
            (Self::Loss, Opponent::Person) => "Player 2 wins",
            (Self::Win, _) => "You win",
            (Self::Loss, _) => "You lose",
        }
    }

    pub fn past_tense(self) -> &'static str {
        match self {
            Self::Win => "won",
            Self::Loss => "lost",
            Self::Draw => "drew",
        }
    }
}

/// How a match ended for [`Seat::You`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub outcome: Outcome,
    pub score: i32,
}

impl Verdict {
    pub fn is_win(self) -> bool {
        self.outcome == Outcome::Win
    }
}

/// Whose turn it is: a seat's, chance's, or nobody's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    Seat(Seat),
    Chance(Throw),
    Over(Verdict),
}

impl Turn {
    pub fn throw(seat: Seat, turn: u32, count: u8, sides: u8) -> Self {
        Self::Chance(Throw { seat, turn, count, sides })
    }

    pub fn over(outcome: Outcome, score: impl Into<i32>) -> Self {
        Self::Over(Verdict { outcome, score: score.into() })
    }

    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Over(verdict) => Some(verdict),
            _ => None,
        }
    }
}

/// One thing that happened in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step<Move = GameMove> {
    Move(Seat, Move),
    Throw(Seat, Faces),
}

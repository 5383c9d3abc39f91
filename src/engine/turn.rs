//! The vocabulary of play: seats, throws, steps and results.

use std::fmt;
use std::ops::{Deref, Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::words::capital;

/// A place at the table. Results are always told from [`Seat::You`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "u8", try_from = "u8")]
pub enum Seat {
    You,
    Them,
}

impl Seat {
    pub const BOTH: [Self; 2] = [Self::You, Self::Them];

    pub fn other(self) -> Self {
        match self {
            Self::You => Self::Them,
            Self::Them => Self::You,
        }
    }
}

impl From<Seat> for u8 {
    fn from(seat: Seat) -> Self {
        seat as Self
    }
}

impl TryFrom<u8> for Seat {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        let seat = Self::BOTH.get(usize::from(number)).copied();
        seat.ok_or_else(|| format!("expected seat 0 or 1, found {number}"))
    }
}

impl<T> Index<Seat> for [T; 2] {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self[seat as usize]
    }
}

impl<T> IndexMut<Seat> for [T; 2] {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self[seat as usize]
    }
}

/// Who sits in [`Seat::Them`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rival {
    Nobody,
    Person,
    /// Named for its strategy.
    Computer(&'static str),
}

impl Rival {
    /// Reads the value of a `vs` option.
    pub fn named(choice: &'static str) -> Self {
        match choice {
            "none" => Self::Nobody,
            "human" => Self::Person,
            strategy => Self::Computer(strategy),
        }
    }

    /// What to call a seat at a table with this rival.
    pub fn name(self, seat: Seat) -> String {
        match (self, seat) {
            (Self::Person, _) => format!("Player {}", u8::from(seat) + 1),
            (Self::Computer(strategy), Seat::Them) => capital(strategy),
            _ => "You".into(),
        }
    }

    /// "You have 3, Computer has 5". A bare number would run into "Player 1".
    pub fn holdings(self, amounts: [impl fmt::Display; 2]) -> String {
        let have = if self == Self::Person { "has" } else { "have" };
        let ([you, them], [yours, theirs]) = (Seat::BOTH.map(|seat| self.name(seat)), amounts);
        format!("{you} {have} {yours}, {them} has {theirs}")
    }

    /// Whether a person makes this seat's moves.
    pub fn asks(self, seat: Seat) -> bool {
        seat == Seat::You || self == Self::Person
    }

    /// The seat that advice is for: whoever has the keyboard.
    pub fn advised(self, mover: Seat) -> Seat {
        if self.asks(mover) { mover } else { Seat::You }
    }

    pub fn announce(self, outcome: Outcome) -> String {
        match (self, outcome) {
            (_, Outcome::Draw) => "A draw.".into(),
            (Self::Person, Outcome::Win) => "Player 1 wins!".into(),
            (Self::Person, Outcome::Loss) => "Player 2 wins!".into(),
            (_, Outcome::Win) => "You win!".into(),
            (_, Outcome::Loss) => "You lose.".into(),
        }
    }
}

/// The side of a coin that is up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Heads => "heads",
            Self::Tails => "tails",
        })
    }
}

/// What chance is asked for: so many dice of so many sides, from the stream of a seat and turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Throw {
    pub seat: Seat,
    pub turn: u32,
    pub count: u8,
    pub sides: u8,
}

/// A handful of faces, each from 1. Inline, so that positions stay `Copy`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Faces {
    count: u8,
    faces: [u8; Self::MOST as usize],
}

impl Faces {
    pub const MOST: u8 = 20;
}

impl FromIterator<u8> for Faces {
    fn from_iter<I: IntoIterator<Item = u8>>(faces: I) -> Self {
        let mut all = Self::default();
        for (slot, face) in all.faces.iter_mut().zip(faces) {
            *slot = face;
            all.count += 1;
        }
        all
    }
}

impl Deref for Faces {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.faces[..usize::from(self.count)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
        if yours == theirs { Self::Draw } else { Self::won_if(yours > theirs) }
    }

    pub fn letter(self) -> char {
        match self {
            Self::Win => 'W',
            Self::Loss => 'L',
            Self::Draw => 'D',
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Win => "win",
            Self::Loss => "loss",
            Self::Draw => "draw",
        })
    }
}

/// How a match ended for [`Seat::You`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Verdict {
    pub outcome: Outcome,
    pub score: i32,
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
pub enum Step<Move> {
    Move(Seat, Move),
    Throw(Throw, Faces),
}

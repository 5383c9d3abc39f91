//! The two places at a table, and who can sit in the second.

use std::fmt::Display;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::medal::{Art, Enamel, Medal};

/// Results are always told from [`Seat::You`].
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

/// A computer player with a name and a habit, in rising order of strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
pub enum Rival {
    Mouse,
    Goat,
    Fox,
    Owl,
}

/// Who sits in [`Seat::Them`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Opponent {
    Nobody,
    Person,
    /// The house, in a game where it has no choices.
    Computer,
    Rival(Rival),
}

impl Opponent {
    pub fn medal(self) -> Option<Medal> {
        let Self::Rival(rival) = self else { return None };
        Some(match rival {
            Rival::Mouse => Medal(Art::Mouse, Enamel::Teal),
            Rival::Goat => Medal(Art::Goat, Enamel::Blue),
            Rival::Fox => Medal(Art::FoxHead, Enamel::Orange),
            Rival::Owl => Medal(Art::BarnOwl, Enamel::Violet),
        })
    }

    /// What to call a seat at a table with this opponent.
    pub fn name(self, seat: Seat) -> String {
        match (self, seat) {
            (Self::Person, _) => format!("Player {}", u8::from(seat) + 1),
            (Self::Rival(rival), Seat::Them) => rival.to_string(),
            (Self::Computer, Seat::Them) => "Computer".into(),
            _ => "You".into(),
        }
    }

    /// As a list of opponents shows it.
    pub fn label(self) -> String {
        match self {
            Self::Nobody => "Alone".into(),
            Self::Person => "A friend".into(),
            _ => self.name(Seat::Them),
        }
    }

    /// "You have 3, Fox has 5". A bare number would run into "Player 1".
    pub fn holdings(self, [yours, theirs]: [impl Display; 2]) -> String {
        let have = if self == Self::Person { "has" } else { "have" };
        let you = self.name(Seat::You);
        let them = self.name(Seat::Them);
        format!("{you} {have} {yours}, {them} has {theirs}")
    }

    /// Whether a person makes this seat's moves.
    pub fn is_person(self, seat: Seat) -> bool {
        seat == Seat::You || self == Self::Person
    }
}

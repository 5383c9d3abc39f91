//! The editions of the Kiln. One that has been released never changes, so its seeds keep their runs.

use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edition {
    First = 1,
    /// It brought growth, glazes, the flame, feats and twists.
    Second = 2,
}

impl Edition {
    pub const LATEST: Self = Self::Second;

    pub fn numbered(number: u16) -> Option<Self> {
        [Self::First, Self::Second].into_iter().find(|&edition| edition as u16 == number)
    }
}

impl fmt::Display for Edition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u16).fmt(f)
    }
}

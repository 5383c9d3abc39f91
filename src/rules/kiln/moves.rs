//! Moves, and how they are written.

use std::fmt;

use super::dice::{FACE_NAMES, KilnDice, KilnDie};
use super::upgrades::Upgrade;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    /// Set these aside, and throw the rest.
    Keep(KilnDice),
    /// Set aside whichever dice bank the most.
    Bank,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::Keep(kept) => {
                f.write_str("keep")?;
                kept.iter().try_for_each(|die| write!(f, " {die}"))
            }
            Self::Bank => f.write_str("bank"),
        }
    }
}

/// Reads `1 5 gold 5`, `15 gold5` or `wild *`. A kind goes with the one face after it.
pub fn read_dice(text: &str) -> Option<KilnDice> {
    let spaced = text.replace('*', " star ").replace(',', " ");
    let spaced =
        spaced.chars().map(|c| if c.is_ascii_digit() { format!(" {c} ") } else { c.into() });
    let mut dice = KilnDice::new();
    let mut kind = None;
    for word in String::from_iter(spaced).split_whitespace() {
        match FACE_NAMES.iter().position(|&name| name == word) {
            Some(face) => {
                let die = KilnDie { kind: kind.take().unwrap_or_default(), face: face as u8 };
                dice.try_push(die).is_none().then_some(())?;
            }
            None if kind.is_none() => kind = Some(Upgrade::with_id(word)?),
            None => return None,
        }
    }
    dice.sort_unstable();
    kind.is_none().then_some(dice)
}

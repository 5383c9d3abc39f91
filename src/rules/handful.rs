//! Some six-sided dice in no order.

use std::fmt;
use std::iter::repeat_n;
use std::ops::Range;

pub const SIDES: u8 = 6;

/// How many dice show each face.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Handful(pub [u8; SIDES as usize]);

/// One die. Counting in the bytes of one number keeps it in a register, which simulations feel.
fn packed(face: u8) -> u64 {
    1 << (8 * (face - 1))
}

impl Handful {
    /// Reads up to `most` digits, with or without spaces and commas between them.
    pub fn parse(text: &str, most: u8) -> Option<Self> {
        let add = |dice: Self, digit: char| {
            let face = digit.to_digit(10)? as u8;
            ((1..=SIDES).contains(&face) && dice.size() < most).then(|| dice.with(face))
        };
        text.chars().filter(|&c| c != ',' && !c.is_whitespace()).try_fold(Self::default(), add)
    }

    pub fn with(self, face: u8) -> Self {
        let [a, b, c, d, e, f] = self.0;
        Self::unpacked(u64::from_le_bytes([a, b, c, d, e, f, 0, 0]) + packed(face))
    }

    fn unpacked(counts: u64) -> Self {
        let [counts @ .., _, _] = counts.to_le_bytes();
        Self(counts)
    }

    pub fn showing(self, face: u8) -> u8 {
        self.0[usize::from(face) - 1]
    }

    pub fn size(self) -> u8 {
        self.0.iter().sum()
    }

    /// Ascending.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (1..=SIDES).flat_map(move |face| repeat_n(face, self.showing(face).into()))
    }

    /// Just the dice that show this face.
    pub fn only(self, face: u8) -> Self {
        repeat_n(face, self.showing(face).into()).collect()
    }

    /// One die of each of these faces that it has.
    pub fn one_each(self, faces: Range<u8>) -> Self {
        faces.filter(|&face| self.showing(face) > 0).collect()
    }

    pub fn holds(self, part: Self) -> bool {
        self.0.iter().zip(part.0).all(|(&have, wanted)| have >= wanted)
    }

    /// Marks where these dice lie in a row, trying its slots in the order given.
    pub fn among<const N: usize>(
        mut self,
        row: [u8; N],
        order: impl Iterator<Item = usize>,
    ) -> [bool; N] {
        let mut slots = [false; N];
        for slot in order {
            if row[slot] > 0 && self.showing(row[slot]) > 0 {
                self.0[usize::from(row[slot]) - 1] -= 1;
                slots[slot] = true;
            }
        }
        slots
    }

    /// Every different handful that can be taken from this one, itself included.
    pub fn parts(self) -> Vec<Self> {
        let mut parts =
            Vec::with_capacity(self.0.iter().map(|&alike| usize::from(alike) + 1).product());
        parts.push(Self::default());
        for face in 1..=SIDES {
            let without = parts.len();
            for index in 0..without * usize::from(self.showing(face)) {
                parts.push(parts[index].with(face));
            }
        }
        parts
    }

    /// The face that most dice show. The higher wins a tie.
    pub fn commonest(self) -> u8 {
        (1..=SIDES).max_by_key(|&face| self.showing(face)).unwrap_or(SIDES)
    }

    pub fn alike(self) -> u8 {
        self.0.into_iter().fold(0, u8::max)
    }

    pub fn has_straight(self, length: usize) -> bool {
        self.0.windows(length).any(|faces| !faces.contains(&0))
    }

    /// Every roll of so many dice, with its chance.
    pub fn rolls(dice: usize) -> Vec<(Self, f64)> {
        let factorial = |number: usize| (1..=number).product::<usize>() as f64;
        let orders = |roll: Self| {
            factorial(dice) / roll.0.iter().map(|&alike| factorial(alike.into())).product::<f64>()
        };
        let mut rolls = vec![Self::default()];
        for _ in 0..dice {
            let ascending = |roll: Self| {
                (roll.faces().last().unwrap_or(1)..=SIDES).map(move |face| roll.with(face))
            };
            rolls = rolls.into_iter().flat_map(ascending).collect();
        }
        let outcomes = f64::from(SIDES).powi(dice as i32);
        rolls.into_iter().map(|roll| (roll, orders(roll) / outcomes)).collect()
    }
}

/// Ascending: "1 5 5".
impl fmt::Display for Handful {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let faces = Vec::from_iter(self.faces().map(|face| face.to_string()));
        f.pad(&faces.join(" "))
    }
}

impl FromIterator<u8> for Handful {
    fn from_iter<Faces: IntoIterator<Item = u8>>(faces: Faces) -> Self {
        Self::unpacked(faces.into_iter().map(packed).sum())
    }
}

//! What dice are worth.

use std::collections::BTreeSet;

use crate::rules::handful::{Handful, SIDES};

pub const DICE: usize = 6;
/// Every score is a multiple of this.
pub const STEP: u16 = 50;
const STRAIGHT_OR_PAIRS: u16 = 1500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Scoring {
    Simple,
    Full,
}

/// Points in units of [`STEP`], which is how the solver counts them.
pub fn steps(points: u16) -> usize {
    (points / STEP).into()
}

/// How many dice are rolled next, once so many of a roll have been set aside.
pub fn dice_left(rolled: usize, set_aside: usize) -> usize {
    if set_aside == rolled { DICE } else { rolled - set_aside }
}

impl Scoring {
    /// None unless there are dice, and every one of them counts.
    pub fn points(self, dice: Handful) -> Option<u16> {
        let each_face: Option<u16> =
            (1..=SIDES).map(|face| self.alike(face, dice.showing(face).into())).sum();
        let is_pattern = usize::from(dice.size()) == DICE
            && [1, 2].iter().any(|alike| dice.0.iter().all(|count| [0, *alike].contains(count)));
        let as_pattern = (self == Self::Full && is_pattern).then_some(STRAIGHT_OR_PAIRS);
        each_face.max(as_pattern).filter(|&points| points > 0)
    }

    fn alike(self, face: u8, count: u16) -> Option<u16> {
        let (single, triple) = match face {
            1 => (Some(100), 1000),
            5 => (Some(50), 500),
            _ => (None, 100 * u16::from(face)),
        };
        match (self, count / 3, count % 3) {
            (Self::Full, 1.., _) => Some(triple << (count - 3)),
            (_, triples, 0) => Some(triples * triple),
            (_, triples, singles) => single.map(|single| triples * triple + singles * single),
        }
    }

    /// Every part of a roll that may be set aside, with its points.
    pub fn keeps(self, roll: Handful) -> Vec<(Handful, u16)> {
        let mut parts = vec![Handful::default()];
        for face in 1..=SIDES {
            for index in 0..parts.len() {
                let mut part = parts[index];
                for count in 1..=roll.showing(face) {
                    part = part.with(face);
                    if self.alike(face, count.into()).is_some() {
                        parts.push(part);
                    }
                }
            }
        }
        // A straight or three pairs may score although its faces do not.
        if !parts.contains(&roll) {
            parts.push(roll);
        }
        parts.into_iter().filter_map(|part| Some((part, self.points(part)?))).collect()
    }

    /// Each number of dice that can be set aside together, with the points that they can make.
    pub fn every_keep(self) -> BTreeSet<(usize, u16)> {
        let rolls = (1..=DICE).flat_map(Handful::rolls);
        rolls.filter_map(|(roll, _)| Some((usize::from(roll.size()), self.points(roll)?))).collect()
    }

    /// The chance that nothing scores in a roll of so many dice.
    pub fn miss_chance(self, dice: usize) -> f64 {
        let misses =
            Handful::rolls(dice).into_iter().filter(|&(roll, _)| self.richest(roll).is_none());
        misses.map(|(_, chance)| chance).sum()
    }

    /// The part of a roll that scores most. None if nothing scores.
    pub fn richest(self, roll: Handful) -> Option<(Handful, u16)> {
        // Of a face that does not score as it stands, only whole triples are taken.
        let kept = |face: u8| match roll.showing(face) {
            count if self.alike(face, count.into()).is_some() => count,
            count => count / 3 * 3,
        };
        let by_face = Handful(std::array::from_fn(|index| kept(index as u8 + 1)));
        [roll, by_face].into_iter().find_map(|part| Some((part, self.points(part)?)))
    }
}

//! What faces are worth, before any upgrade adds to that.

use super::dice::KilnDie;
use super::list::{BLANK, STAR};
use crate::rules::words::{all_of, capital};

const THREE_PAIRS: u32 = 750;
const ONE_TO_SIX: u32 = 1500;

/// How many dice show each number. The first is unused.
pub type Numbers = [u8; 7];

#[derive(Clone, Copy)]
pub struct FaceValues {
    pub lone_one: u32,
    pub lone_five: Option<u32>,
    pub two_alike: Option<u32>,
    /// By how many are in the row.
    pub runs: [Option<u32>; 6],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    FaceByFace,
    ThreePairs,
    Run { first: usize, length: usize },
}

/// Dice that all score.
#[derive(Clone, Copy)]
pub struct Combination {
    pub points: u32,
    pub counts: Numbers,
    pub shape: Shape,
}

impl Combination {
    /// "Three 4s and a 1"
    pub fn name(mut self) -> String {
        const WORDS: [&str; 7] = ["no", "a", "two", "three", "four", "five", "six"];
        let mut parts = Vec::new();
        match self.shape {
            Shape::FaceByFace => {}
            Shape::ThreePairs => return "Three pairs".into(),
            Shape::Run { first, length } => {
                parts.push(format!("{} in a row", WORDS[length]));
                (first..first + length).for_each(|face| self.counts[face] -= 1);
            }
        }
        let mut faces = Vec::from_iter((1..=6).filter(|&face| self.counts[face] > 0));
        faces.sort_by_key(|&face| std::cmp::Reverse(self.counts[face]));
        parts.extend(faces.into_iter().map(|face| match self.counts[face] {
            1 => format!("a {face}"),
            count => format!("{} {face}s", WORDS[usize::from(count)]),
        }));
        capital(&all_of(parts))
    }
}

impl FaceValues {
    /// None unless every die scores. Stars are counted as the numbers that score most.
    pub fn of(self, dice: impl IntoIterator<Item = KilnDie>) -> Option<Combination> {
        let (mut counts, mut stars) = (Numbers::default(), 0);
        for die in dice {
            match die.face {
                BLANK => return None,
                STAR => stars += 1,
                face => counts[usize::from(face)] += 1,
            }
        }
        self.with_stars(counts, stars, 1)
    }

    fn with_stars(self, counts: Numbers, stars: u8, lowest: usize) -> Option<Combination> {
        if stars == 0 {
            return self.numbers(counts);
        }
        let standing_for = |face: usize| {
            let mut counts = counts;
            counts[face] += 1;
            self.with_stars(counts, stars - 1, face)
        };
        (lowest..=6).filter_map(standing_for).max_by_key(|combination| combination.points)
    }

    fn numbers(self, counts: Numbers) -> Option<Combination> {
        let mut best: Option<Combination> = None;
        let mut consider = |points: Option<u32>, shape| {
            if let Some(points) = points.filter(|&points| best.is_none_or(|it| points > it.points))
            {
                best = Some(Combination { points, counts, shape });
            }
        };
        let pairs = counts.iter().filter(|&&count| count == 2).count();
        consider((counts[1..] == [1; 6]).then_some(ONE_TO_SIX), Shape::Run { first: 1, length: 6 });
        consider((pairs == 3).then_some(THREE_PAIRS), Shape::ThreePairs);
        consider(self.face_by_face(counts), Shape::FaceByFace);
        for (length, points) in self.runs.into_iter().enumerate() {
            let Some(points) = points else { continue };
            for first in
                (1..=7 - length).filter(|&first| !counts[first..first + length].contains(&0))
            {
                let mut rest = counts;
                (first..first + length).for_each(|face| rest[face] -= 1);
                let total = self.face_by_face(rest).map(|more| points + more);
                consider(total, Shape::Run { first, length });
            }
        }
        best
    }

    fn face_by_face(self, counts: Numbers) -> Option<u32> {
        let score = |face: u32| {
            let count = u32::from(counts[face as usize]);
            let usual = match (face, count) {
                (_, 0) => Some(0),
                (1, 3..) => Some(1000 << (count - 3)),
                (_, 3..) => Some((100 * face) << (count - 3)),
                (1, _) => Some(self.lone_one * count),
                (5, _) => self.lone_five.map(|points| points * count),
                _ => None,
            };
            usual.max(self.two_alike.filter(|_| count >= 2))
        };
        (1..=6).map(score).sum()
    }
}

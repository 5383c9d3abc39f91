//! What faces are worth, before any upgrade adds to that.

use super::dice::KilnDie;
use super::upgrades::{BLANK, STAR};

const THREE_PAIRS: u32 = 750;
const ONE_TO_SIX: u32 = 1500;

/// How many dice show each number. The first is unused.
pub type Numbers = [u8; 7];

#[derive(Clone, Copy)]
pub struct FaceValues {
    pub lone_five: Option<u32>,
    /// What four and five in a row score, if they do.
    pub runs: Option<[u32; 2]>,
}

impl FaceValues {
    /// None unless every die scores. Stars are counted as the numbers that score most.
    pub fn of(self, dice: impl IntoIterator<Item = KilnDie>) -> Option<(u32, Numbers)> {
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

    fn with_stars(self, counts: Numbers, stars: u8, lowest: usize) -> Option<(u32, Numbers)> {
        if stars == 0 {
            return Some((self.numbers(counts)?, counts));
        }
        let standing_for = |face: usize| {
            let mut counts = counts;
            counts[face] += 1;
            self.with_stars(counts, stars - 1, face)
        };
        (lowest..=6).filter_map(standing_for).max_by_key(|&(points, _)| points)
    }

    fn numbers(self, counts: Numbers) -> Option<u32> {
        if counts[1..] == [1; 6] {
            return Some(ONE_TO_SIX);
        }
        let pairs = counts.iter().filter(|&&count| count == 2).count();
        let mut best = self.face_by_face(counts).max((pairs == 3).then_some(THREE_PAIRS));
        let Some([four, five]) = self.runs else { return best };
        for (run, points) in [(1..5, four), (2..6, four), (3..7, four), (1..6, five), (2..7, five)]
        {
            if !counts[run.clone()].contains(&0) {
                let mut rest = counts;
                run.for_each(|face| rest[face] -= 1);
                best = best.max(self.face_by_face(rest).map(|more| points + more));
            }
        }
        best
    }

    fn face_by_face(self, counts: Numbers) -> Option<u32> {
        let score = |face: u32| match (face, u32::from(counts[face as usize])) {
            (_, 0) => Some(0),
            (1, count @ 3..) => Some(1000 << (count - 3)),
            (_, count @ 3..) => Some((100 * face) << (count - 3)),
            (1, count) => Some(100 * count),
            (5, count) => self.lone_five.map(|points| points * count),
            _ => None,
        };
        (1..=6).map(score).sum()
    }
}

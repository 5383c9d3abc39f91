//! "Are the dice fair?": counts of the faces thrown, and a test of them.

use std::collections::HashMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};
use statrs::distribution::{Binomial, ChiSquared, ContinuousCDF, DiscreteCDF};

use crate::rules::info::GameId;
use crate::rules::turn::Throw;
use crate::session::referee::Current;

/// Twice the usual five, so that the chi-squared curve is a close fit.
const EXPECTED_PER_FACE: u64 = 10;

/// How often each face of an ordinary die, and each side of a fair coin, came up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FaceCounts {
    pub dice: [u64; 6],
    pub coins: [u64; 2],
}

impl FaceCounts {
    pub fn add(&mut self, sides: u8, faces: &[u8]) {
        let counts: &mut [u64] = match sides {
            6 => &mut self.dice,
            2 => &mut self.coins,
            _ => return,
        };
        for &face in faces {
            counts[usize::from(face) - 1] += 1;
        }
    }

    pub fn merge(&mut self, other: Self) {
        let ours = self.dice.iter_mut().chain(&mut self.coins);
        for (count, more) in ours.zip(other.dice.iter().chain(&other.coins)) {
            *count += more;
        }
    }
}

/// Which of its seed's dice a session threw. Two that have one seed and one of these threw the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ThrownHash(u64);

impl ThrownHash {
    pub fn add(&mut self, current: &Current, throw: Throw) {
        let place = (current.setup.game(), current.number, current.dice.place_of(throw));
        self.0 = FxBuildHasher.hash_one((self.0, place, throw));
    }
}

/// Counts the faces of several sessions with one seed, and each face of its streams only once.
#[derive(Default)]
pub struct SharedSeed {
    pub counts: FaceCounts,
    /// For each game and match number, how far into each seat's and turn's stream it has counted.
    counted: HashMap<(GameId, u32), Vec<[u16; 2]>>,
    /// For each game, how far the session being read is into each seat's latest stream.
    reading: HashMap<GameId, [(u32, u16); 2]>,
}

impl SharedSeed {
    pub fn start(&mut self, game: GameId) {
        self.reading.remove(&game);
    }

    pub fn add(&mut self, game: GameId, number: u32, throw: Throw, faces: &[u8]) {
        let (turn, read) = &mut self.reading.entry(game).or_default()[throw.seat];
        if *turn != throw.turn {
            *turn = throw.turn;
            *read = 0;
        }
        let turns = self.counted.entry((game, number)).or_default();
        turns.resize(turns.len().max(throw.turn as usize + 1), [0; 2]);
        let counted = &mut turns[throw.turn as usize][throw.seat];
        let repeated = usize::from(counted.saturating_sub(*read)).min(faces.len());
        self.counts.add(throw.sides, &faces[repeated..]);
        *read = read.saturating_add(faces.len() as u16);
        *counted = (*read).max(*counted);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fairness {
    /// How often each face came up.
    pub counts: Vec<u64>,
    /// How often fair pieces would look at least this uneven. None if the sample is too small.
    pub chance: Option<f64>,
}

impl Fairness {
    pub fn of(counts: &[u64]) -> Self {
        let mut fairness = Self { counts: counts.into(), chance: None };
        if fairness.throws() >= fairness.needed() {
            fairness.chance = match *counts {
                [heads, tails] => binomial_test(heads, tails),
                _ => fairness.chi_squared_test(),
            };
        }
        fairness
    }

    fn chi_squared_test(&self) -> Option<f64> {
        let expected = self.expected();
        let term = |&count: &u64| (count as f64 - expected).powi(2) / expected;
        let curve = ChiSquared::new(self.counts.len() as f64 - 1.0).ok()?;
        Some(curve.sf(self.counts.iter().map(term).sum()))
    }

    pub fn throws(&self) -> u64 {
        self.counts.iter().sum()
    }

    pub fn expected(&self) -> f64 {
        self.throws() as f64 / self.counts.len() as f64
    }

    fn needed(&self) -> u64 {
        EXPECTED_PER_FACE * self.counts.len() as u64
    }

    /// The finding in plain words. `pieces` is "dice" or "coins".
    pub fn verdict(&self, pieces: &str) -> String {
        let Some(chance) = self.chance else {
            let (throws, needed) = (self.throws(), self.needed());
            return format!("Too few throws to judge: {throws} of the {needed} needed.");
        };
        let (often, meaning) = match chance {
            0.095.. => (format!("{:.0} times in 100", 100.0 * chance), "Nothing unusual."),
            0.001.. => (format!("once in {:.0}", 1.0 / chance), "Uncommon, but it happens."),
            _ => ("less than once in 1,000".into(), "That is very unusual."),
        };
        format!("Fair {pieces} look at least this uneven {often}. {meaning}")
    }
}

/// Exact and two-sided. With only two faces, the chi-squared curve is too coarse.
fn binomial_test(heads: u64, tails: u64) -> Option<f64> {
    let tosses = Binomial::new(0.5, heads + tails).ok()?;
    Some((2.0 * tosses.cdf(heads.min(tails))).min(1.0))
}

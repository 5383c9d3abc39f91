//! The dice stream: how a seed becomes faces, the same on every machine and in every version.
//!
//! `docs/recordings.md` specifies it. rand's `StdRng` and `random_range` may change between
//! releases, so nothing here uses them.

use rand::SeedableRng;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::seed::Seed;
use crate::rules::info::GameId;
pub use crate::rules::turn::Stream;
use crate::rules::turn::{Chance, Faces, Throw};

/// The key to a family of ChaCha20 streams.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StreamKey([u8; 32]);

impl StreamKey {
    /// For the session's `number`th match of a game, counted from 1.
    pub fn of_match(seed: &Seed, game: GameId, number: u32) -> Self {
        Self(Sha256::digest(format!("tossup/1/{game}/{number}/{}", seed.as_str())).into())
    }

    /// For what a mode draws, such as its deals or puzzles. No game has the id of a mode.
    pub fn of_mode(seed: &Seed, mode: &'static str) -> Self {
        Self::of_match(seed, GameId(mode), 1)
    }

    pub fn of_simulation(seed: &Seed, game: GameId) -> Self {
        Self(Sha256::digest(format!("tossup/sim/{game}/{}", seed.as_str())).into())
    }

    /// For a computer player's choices, which must leave the dice alone.
    pub fn for_choices(self) -> Self {
        Self(Sha256::new().chain_update("tossup/computer/").chain_update(self.0).finalize().into())
    }

    pub fn stream(self, number: u64) -> Stream {
        let mut words = Stream::from_seed(self.0);
        words.set_stream(number);
        words
    }
}

/// How far one seat has got through a match's dice. Turns never go back, so later is greater.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct DicePlace {
    turn: u32,
    /// Drawn in that turn.
    words: u32,
}

impl DicePlace {
    /// Past every die of a match.
    pub const END: Self = Self { turn: u32::MAX, words: u32::MAX };
}

/// The dice of one match. Each seat and turn has its own stream, so one different choice does not
/// shift the dice of later turns.
#[derive(Clone, Debug)]
pub struct Dice {
    key: StreamKey,
    /// For each seat.
    pub used: [DicePlace; 2],
}

impl Dice {
    pub fn new(key: StreamKey) -> Self {
        Self { key, used: Default::default() }
    }

    /// Where a throw would begin to draw.
    pub fn place_of(&self, throw: Throw) -> DicePlace {
        let used = self.used[throw.seat];
        if used.turn == throw.turn { used } else { DicePlace { turn: throw.turn, words: 0 } }
    }

    pub fn throw(&mut self, throw: Throw) -> Faces {
        let number = u64::from(u8::from(throw.seat)) << 32 | u64::from(throw.turn);
        let mut stream = self.key.stream(number);
        let DicePlace { turn, words } = self.place_of(throw);
        if words > 0 {
            stream.set_word_pos(words.into());
        }
        let faces = stream.faces(throw);
        self.used[throw.seat] = DicePlace { turn, words: stream.get_word_pos() as u32 };
        faces
    }
}

#[cfg(test)]
mod tests;

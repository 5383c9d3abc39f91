//! Keeps a position from coming back in the day's puzzles. Each has one day in a cycle, by a hash
//! of its text, and a day takes only its own. So no day needs to know what the others had.

use jiff::civil::{Date, date};
use sha2::{Digest, Sha256};

use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::session::day::Day;
use crate::session::seed::Seed;

/// The first day that keeps to the cycle.
pub const START: Date = date(2027, 2, 1);
const DAYS: i32 = 91;
/// The positions that sit out the first cycle, since one of the 90 days before it had them. Finding
/// those again would take minutes, so they are listed, and a test checks that no other returns.
const TOO_SOON: &str = include_str!("too_soon.txt");

/// A day, as the number of days since [`START`].
#[derive(Clone, Copy, PartialEq)]
pub struct CycleDay(i32);

impl CycleDay {
    pub fn of_seed(seed: &Seed) -> Option<Self> {
        let date = Day::of(seed)?.date;
        (date >= START).then(|| Self((date - START).get_days()))
    }

    pub fn owns(self, position: &GamePosition) -> bool {
        let text = text_of(position);
        let sits_out = || self.0 < DAYS && TOO_SOON.lines().any(|line| line == text);
        day_of(&text) == self.0 % DAYS && !sits_out()
    }
}

fn text_of(position: &GamePosition) -> String {
    let info = position.info();
    format!("{} {}", info.id, Pairs::from(position.describe()).in_order(info.position))
}

fn day_of(text: &str) -> i32 {
    let hash = Sha256::digest(text);
    i32::from(u16::from_be_bytes([hash[0], hash[1]])) % DAYS
}

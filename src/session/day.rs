//! Seeds that are made from a date, such as `daily-2026-12-25`.

use jiff::civil::Date;

use super::seed::Seed;
use crate::rules::info::GameId;
use crate::rules::setup::Catalog;

/// The series whose dice are ordinary matches', which any mode can meet.
pub const DAILY_RUN: &str = "daily";

/// One day of a series that has a seed a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Day<'a> {
    pub series: &'a str,
    pub date: Date,
}

impl<'a> Day<'a> {
    pub fn of(seed: &'a Seed) -> Option<Self> {
        let (series, date) = seed.as_str().split_once('-')?;
        let day = Self { series, date: date.parse().ok()? };
        (day.seed() == *seed).then_some(day)
    }

    pub fn seed(self) -> Seed {
        format!("{}-{}", self.series, self.date).parse().expect("a date is short and printable")
    }

    /// Whether the `number`th match of a game, on this day's seed, has dice of the day's own run.
    pub fn shares_dice(self, game: GameId, number: u32, catalog: &Catalog) -> bool {
        let is_the_game = |line: &&str| line.split(' ').next() == Some(game.0);
        self.series == game.0
            || self.series == DAILY_RUN && number == 1 && catalog.daily_run.iter().any(is_the_game)
    }
}

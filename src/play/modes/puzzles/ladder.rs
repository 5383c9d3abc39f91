//! Which five puzzles a day has.

use std::cmp::Reverse;
use std::sync::Arc;

use jiff::civil::Date;

use super::cycle::CycleDay;
use super::search::{Generator, Puzzle, PuzzleSearch, Source, Wanted};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::request::ModeId;
use crate::rules::setup::{Catalog, Setup};
use crate::rules::turn::shuffle;
use crate::session::day::Day;
use crate::session::dice::StreamKey;
use crate::session::seed::Seed;

pub const ID: ModeId = ModeId("puzzles");
/// For each of the day's puzzles, its difficulty, and whether the rule of thumb must fail.
pub const LADDER: [(u16, bool); 5] =
    [(900, false), (1250, true), (1450, true), (1650, false), (1950, true)];
/// The simplest games come first, since their solvers are quick too.
const SIMPLE_GAMES: usize = 3;
/// An early puzzle that is so much harder than was wanted leaves the rest too little room to climb.
const LEEWAY: u16 = 250;

#[derive(Clone, PartialEq)]
pub struct Ladder {
    key: StreamKey,
    pub games: Vec<Source>,
    day: Option<CycleDay>,
}

impl Ladder {
    pub fn new(seed: &Seed, generator: Generator, catalog: &Catalog) -> Self {
        let key = StreamKey::of_mode(seed, ID.0);
        let mut games = Source::all(catalog);
        let mut order = key.stream(0);
        let (simple, others) = games.split_at_mut(SIMPLE_GAMES);
        shuffle(simple, &mut order);
        shuffle(others, &mut order);
        games.truncate(LADDER.len());
        let day = if generator == Generator::Second { CycleDay::of_seed(seed) } else { None };
        Self { key, games, day }
    }

    pub fn on(date: Date, catalog: &Catalog) -> Self {
        Self::new(&Day { series: ID.0, date }.seed(), Generator::Second, catalog)
    }

    /// Its puzzles, as far as any that come from this game.
    pub fn as_far_as(&self, game: Source, known: &Knowledge) -> Result<Vec<Setup>, Missing> {
        let rung = self.games.iter().position(|&source| source == game).unwrap_or_default();
        let (mut found, mut at_least) = (Vec::new(), 0);
        while found.len() < SIMPLE_GAMES.max(rung + 1) {
            let puzzle = self.after(&found, at_least, known)?;
            at_least = puzzle.difficulty;
            found.push(puzzle.setup);
        }
        Ok(found)
    }

    /// Where the rung's own game has nothing that suits it on this day, a simple one stands in.
    pub fn after(
        &self,
        earlier: &[Setup],
        at_least: u16,
        known: &Knowledge,
    ) -> Result<Puzzle, Missing> {
        let rung = earlier.len();
        let (difficulty, trap) = LADDER[rung];
        let search = |game: usize| PuzzleSearch {
            source: self.games[game],
            wanted: Wanted { difficulty, at_least, trap, unlike: earlier.to_vec() },
            chance: self.key.stream(rung as u64 + 1),
        };
        let anywhere = || search(rung).anywhere(known).map(Arc::unwrap_or_clone);
        let Some(day) = self.day else { return anywhere() };
        let mut stand_ins = Vec::from_iter((0..SIMPLE_GAMES).filter(|&game| game != rung));
        stand_ins.sort_by_key(|game| Reverse(game.abs_diff(rung)));
        let suits = at_least..=difficulty + LEEWAY;
        let mut misfits = Vec::new();
        for game in [rung].into_iter().chain(stand_ins) {
            match search(game).on(day, known)? {
                Some(puzzle) if suits.contains(&puzzle.difficulty) || rung >= SIMPLE_GAMES => {
                    return Ok(puzzle);
                }
                found => misfits.extend(found),
            }
        }
        let how_far_off = |puzzle: &Puzzle| {
            (puzzle.difficulty < at_least, puzzle.difficulty.abs_diff(difficulty))
        };
        misfits.into_iter().min_by_key(how_far_off).map_or_else(anywhere, Ok)
    }
}

//! A player's puzzle rating: Elo's system, with each puzzle as an opponent of its difficulty.

use std::collections::{BTreeMap, HashSet};

use crate::analysis::digest::PuzzleTry;

const START: f64 = 1200.0;
/// The most that one puzzle can move it.
const STEP: f64 = 40.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Tries {
    pub tried: u32,
    pub solved: u32,
    /// How many the rating expected to be solved.
    expected: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Rating {
    /// At the start, and after each puzzle.
    pub history: Vec<f64>,
    /// By the game's id.
    pub by_game: BTreeMap<String, Tries>,
}

impl Rating {
    /// Only the first try at a position counts.
    pub fn of<'a>(answers: impl IntoIterator<Item = &'a PuzzleTry>) -> Self {
        let mut seen = HashSet::new();
        let mut rating = Self { history: vec![START], by_game: BTreeMap::new() };
        for answer in answers.into_iter().filter(|answer| seen.insert(&answer.puzzle)) {
            let before = rating.history[rating.history.len() - 1];
            let expected =
                1.0 / (1.0 + 10_f64.powf((f64::from(answer.difficulty) - before) / 400.0));
            rating.history.push(before + STEP * (f64::from(answer.right) - expected));
            let tries = rating.by_game.entry(answer.puzzle.game().into()).or_default();
            tries.tried += 1;
            tries.solved += u32::from(answer.right);
            tries.expected += expected;
        }
        rating
    }

    /// None before the first puzzle.
    pub fn now(&self) -> Option<i32> {
        self.history[1..].last().map(|rating| rating.round() as i32)
    }

    /// Of the games with a puzzle missed, the one that falls furthest short of what was expected.
    pub fn weakest(&self) -> Option<&str> {
        let lead =
            |tries: &Tries| (f64::from(tries.solved) - tries.expected) / f64::from(tries.tried);
        let missed = self.by_game.iter().filter(|(_, tries)| tries.solved < tries.tried);
        missed.min_by(|a, b| lead(a.1).total_cmp(&lead(b.1))).map(|(game, _)| game.as_str())
    }
}

//! A match, with every position that it has passed through.
//!
//! Keeping them all makes going back, reviewing and animating a matter of indexing.

use super::event::MatchId;
use crate::rules::game::Harder;
use crate::rules::game_move::GameMove;
use crate::rules::position::GamePosition;
use crate::rules::seat::Seat;
use crate::rules::setup::Setup;
use crate::rules::turn::{Step, Verdict};

#[derive(Clone, Debug)]
pub struct Match {
    pub id: MatchId,
    /// Which of the seed's matches of this game it is. That picks its dice.
    pub number: u32,
    pub setup: Setup,
    pub hinted: bool,
    /// The player had met its dice in another session.
    pub knew_dice: bool,
    /// `positions[i]` came before `steps[i]`, and there is one more position than there are steps.
    positions: Vec<GamePosition>,
    steps: Vec<Step>,
}

impl PartialEq for Match {
    fn eq(&self, other: &Self) -> bool {
        (self.number, &self.setup, &self.steps) == (other.number, &other.setup, &other.steps)
    }
}

impl Match {
    pub fn new(id: MatchId, number: u32, setup: Setup) -> Self {
        let positions = vec![setup.begin()];
        Self { id, number, setup, hinted: false, knew_dice: false, positions, steps: Vec::new() }
    }

    /// Whether a hint or known dice make it practice.
    pub fn is_aided(&self) -> bool {
        self.hinted || self.knew_dice
    }

    pub fn push(&mut self, step: Step, reached: GamePosition) {
        self.steps.push(step);
        self.positions.push(reached);
    }

    pub fn positions(&self) -> &[GamePosition] {
        &self.positions
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn now(&self) -> &GamePosition {
        &self.positions[self.steps.len()]
    }

    /// What the game offers next after a whole match, and the setup for that.
    pub fn harder(&self) -> Option<(Harder, Setup)> {
        if self.setup.position().is_some() {
            return None;
        }
        let harder = self.now().harder()?;
        let mut setup = self.setup.clone();
        setup
            .options
            .set(harder.option.key, &harder.value)
            .expect("a game's own options are valid");
        Some((harder, setup))
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.now().verdict()
    }

    /// "won, 100 to 74"
    pub fn told(&self) -> String {
        let outcome = self.verdict().map_or("unfinished", |verdict| verdict.outcome.past_tense());
        format!("{outcome}, {}", self.now().standing())
    }

    /// Seat 0's moves, each with how many steps came before it.
    pub fn your_moves(&self) -> impl Iterator<Item = (usize, &GameMove)> {
        self.steps.iter().enumerate().filter_map(|(at, step)| match step {
            Step::Move(Seat::You, choice) => Some((at, choice)),
            _ => None,
        })
    }

    /// Tells the step taken after `at` others.
    pub fn narrate(&self, at: usize) -> Vec<String> {
        self.positions[at + 1].narrate(&*self.positions[at], &self.steps[at])
    }
}

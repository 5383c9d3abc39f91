//! Every position that a match has passed through, and the view of it that hides the game's type.
//!
//! Keeping them all makes going back, reviewing and animating a matter of indexing.

use std::any::Any;

use super::advice::Advice;
use super::dice::Stream;
use super::game::{Complete, Game, Gauge, Reason};
use super::review::Review;
use super::setup::Solver;
use super::strategy::Player;
use super::turn::{Faces, Rival, Step, Throw, Turn};

/// `positions[i]` came before `steps[i]`, and there is one more position than there are steps.
#[derive(Clone)]
pub struct Trail<G: Game> {
    pub positions: Vec<G>,
    pub steps: Vec<Step<G::Move>>,
}

impl<G: Game> Trail<G> {
    pub fn from(start: G) -> Self {
        Self { positions: vec![start], steps: Vec::new() }
    }

    fn last(&self) -> G {
        self.positions[self.steps.len()]
    }
}

/// A [`Trail`] of any game. Moves cross this boundary as text, and `at` counts steps taken.
pub trait AnyTrail: Any + Send + Sync {
    fn end(&self) -> usize;
    fn turn(&self, at: usize) -> Turn;
    fn rival(&self) -> Rival;
    fn purse(&self, at: usize) -> Option<i32>;
    fn step(&self, at: usize) -> Step<String>;
    fn throws(&self) -> Vec<(Throw, Faces)>;
    /// Tells the step taken from `at`.
    fn narrate(&self, at: usize) -> Vec<String>;
    fn gauges(&self, at: usize, solver: &Solver) -> Vec<Gauge>;
    fn review(&self, at: usize, solver: &Solver) -> Review;
    fn duplicate(&self) -> Box<dyn AnyTrail>;

    // The rest concern the last position.
    fn moves(&self) -> Vec<String>;
    fn situation(&self) -> String;
    fn choices(&self) -> String;
    fn advice(&self, solver: &Solver) -> Advice;
    /// The move that a strategy would make, unless it must wait for the solver.
    fn suggest(
        &self,
        strategy: &str,
        solver: Option<&Solver>,
        whims: &mut Stream,
    ) -> Option<String>;
    /// Plays a move in any letter case and spacing. A refused move changes nothing.
    fn play(&mut self, text: &str) -> Result<(), Reason>;
    fn land(&mut self, faces: Faces);

    /// Whether a person is to move.
    fn asks(&self, at: usize) -> bool {
        matches!(self.turn(at), Turn::Seat(seat) if self.rival().asks(seat))
    }

    fn next(&self) -> Turn {
        self.turn(self.end())
    }
}

impl<G: Complete> AnyTrail for Trail<G> {
    fn end(&self) -> usize {
        self.steps.len()
    }

    fn turn(&self, at: usize) -> Turn {
        self.positions[at].turn()
    }

    fn rival(&self) -> Rival {
        self.positions[0].rival()
    }

    fn purse(&self, at: usize) -> Option<i32> {
        self.positions[at].purse()
    }

    fn step(&self, at: usize) -> Step<String> {
        match self.steps[at] {
            Step::Move(seat, choice) => Step::Move(seat, choice.to_string()),
            Step::Throw(throw, faces) => Step::Throw(throw, faces),
        }
    }

    fn throws(&self) -> Vec<(Throw, Faces)> {
        let thrown = |step: &Step<G::Move>| match *step {
            Step::Throw(throw, faces) => Some((throw, faces)),
            Step::Move(..) => None,
        };
        self.steps.iter().filter_map(thrown).collect()
    }

    fn narrate(&self, at: usize) -> Vec<String> {
        self.positions[at + 1].narrate(&self.positions[at], self.steps[at])
    }

    fn gauges(&self, at: usize, solver: &Solver) -> Vec<Gauge> {
        self.positions[at].gauges(solver.of::<G>())
    }

    fn review(&self, at: usize, solver: &Solver) -> Review {
        Review::of(&self.positions[..=at], &self.steps[..at], solver.of::<G>())
    }

    fn duplicate(&self) -> Box<dyn AnyTrail> {
        Box::new(self.clone())
    }

    fn moves(&self) -> Vec<String> {
        self.last().moves().iter().map(G::Move::to_string).collect()
    }

    fn situation(&self) -> String {
        self.last().situation()
    }

    fn choices(&self) -> String {
        self.last().choices()
    }

    fn advice(&self, solver: &Solver) -> Advice {
        Advice::of(&self.last(), solver.of::<G>())
    }

    fn suggest(
        &self,
        strategy: &str,
        solver: Option<&Solver>,
        whims: &mut Stream,
    ) -> Option<String> {
        let Turn::Seat(seat) = self.next() else { return None };
        let player = Player::<G>::named(strategy).ok()?;
        Some(player.choose(&self.last(), seat, solver.map(Solver::of::<G>), whims)?.to_string())
    }

    fn play(&mut self, text: &str) -> Result<(), Reason> {
        let game = self.last();
        let Turn::Seat(seat) = game.turn() else { return Err("no move is due") };
        let text = text.trim().to_ascii_lowercase();
        let (verb, rest) =
            text.split_at(text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len()));
        let choice = G::parse(verb, rest.trim()).ok_or("it is not one of the choices")?;
        game.check(choice)?;
        self.positions.push(game.after(choice));
        self.steps.push(Step::Move(seat, choice));
        Ok(())
    }

    fn land(&mut self, faces: Faces) {
        let mut game = self.last();
        if let Turn::Chance(throw) = game.turn() {
            game.land(&faces);
            self.positions.push(game);
            self.steps.push(Step::Throw(throw, faces));
        }
    }
}

impl Clone for Box<dyn AnyTrail> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

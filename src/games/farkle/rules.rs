use std::array::from_fn;
use std::fmt;

use super::scoring::{DICE, Scoring, dice_left};
use crate::rules::game::{Game, Refusal};
use crate::rules::goal_race::GoalRace;
use crate::rules::handful::Handful;
use crate::rules::options::{Contender, OptionKind, OptionSpec, Options};
use crate::rules::seat::{Opponent, Rival, Seat};
use crate::rules::turn::Turn;

pub const GOAL: OptionSpec = OptionSpec {
    key: "goal",
    label: "Goal",
    kind: OptionKind::Number { min: 1000, max: 10_000, step: 500, default: 4000 },
};
pub const SCORING: OptionSpec = OptionSpec::choice("scoring", "Scoring", &["full", "simple"]);
pub const VS: OptionSpec = OptionSpec::opponent(&[
    Contender::rival(Rival::Fox, "steady", "Keeps its dice rolling, and banks when few are left."),
    Contender::rival(Rival::Mouse, "bank-at-50", "Timid: banks its first roll, whatever it is."),
    Contender::rival(Rival::Goat, "bank-at-700", "Reckless: rolls on until it has 700."),
    Contender::OWL,
    Contender::HUMAN,
]);

/// A turn stops counting here, far past any goal.
pub const MOST_AT_RISK: u16 = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Keep(Handful),
    Bank,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::Keep(kept) => f.write_str(format!("keep {kept}").trim_end()),
            Self::Bank => f.write_str("bank"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// A turn is about to begin.
    Ready,
    Rolling,
    Choosing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Farkle {
    pub race: GoalRace,
    pub scoring: Scoring,
    pub phase: Phase,
    /// Each in its own slot. One that is yet to land, or is not known, is 0.
    pub dice: [u8; DICE],
    pub aside: [bool; DICE],
}

impl Farkle {
    /// How many dice are being rolled, or have just been.
    pub fn in_play(&self) -> usize {
        self.aside.iter().filter(|&&aside| !aside).count()
    }

    pub fn roll(&self) -> Handful {
        let landed = (0..DICE).filter(|&slot| !self.aside[slot] && self.dice[slot] > 0);
        landed.map(|slot| self.dice[slot]).collect()
    }

    /// What banking would add to the mover's score.
    pub fn bankable(&self) -> u16 {
        self.race.at_risk + self.scoring.richest(self.roll()).map_or(0, |(_, points)| points)
    }

    pub fn can_win(&self) -> bool {
        self.bankable() >= self.race.needed()
    }

    /// How many dice are rolled next, if these are kept.
    pub fn left_by(&self, kept: Handful) -> usize {
        dice_left(self.in_play(), kept.size().into())
    }

    pub fn all_that_scores(&self) -> Handful {
        self.scoring.richest(self.roll()).map(|(kept, _)| kept).unwrap_or_default()
    }

    /// The slots of this roll that hold these dice.
    pub fn slots_of(&self, wanted: Handful) -> [bool; DICE] {
        wanted.among(self.dice, (0..DICE).filter(|&slot| !self.aside[slot]))
    }

    fn end_turn(&mut self, banking: u16) {
        self.race.end_turn(banking);
        self.phase = Phase::Ready;
    }

    /// Throws every die that is not aside.
    fn throw(&mut self, aside: [bool; DICE]) {
        self.aside = aside;
        self.dice = from_fn(|slot| if aside[slot] { self.dice[slot] } else { 0 });
        self.phase = Phase::Rolling;
    }
}

impl Game for Farkle {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self {
            race: GoalRace::new(options.number(&GOAL), options),
            scoring: if options.is(&SCORING, "full") { Scoring::Full } else { Scoring::Simple },
            phase: Phase::Ready,
            dice: [0; DICE],
            aside: [false; DICE],
        }
    }

    fn turn(&self) -> Turn {
        self.race.turn((self.phase == Phase::Rolling).then(|| self.in_play() as u8))
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("roll" | "r", "") => Some(Move::Roll),
            ("bank" | "b", "") => Some(Move::Bank),
            ("keep" | "k", faces) => Handful::parse(faces, DICE as u8).map(Move::Keep),
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        let keeps = self.scoring.keeps(self.roll()).into_iter().map(|(kept, _)| Move::Keep(kept));
        [Move::Roll, Move::Bank].into_iter().chain(keeps).collect()
    }

    fn check(&self, choice: Move) -> Result<(), Refusal> {
        match (self.phase, choice) {
            (Phase::Ready, Move::Roll) | (Phase::Choosing, Move::Bank) => Ok(()),
            (Phase::Ready | Phase::Rolling, _) => Err("roll first"),
            (_, Move::Keep(kept)) if !self.roll().holds(kept) => {
                Err("those dice are not in this roll")
            }
            (_, Move::Keep(kept)) if kept.size() > 0 => {
                self.scoring.points(kept).map(drop).ok_or("every die that is set aside must score")
            }
            _ => Err("to roll again, first set aside some dice that score"),
        }
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Roll => self.throw([false; DICE]),
            Move::Keep(kept) => {
                let points = self.scoring.points(kept).unwrap_or(0);
                self.race.at_risk = (self.race.at_risk + points).min(MOST_AT_RISK);
                let all_again = self.left_by(kept) == DICE;
                let chosen = self.slots_of(kept);
                self.throw(from_fn(|slot| !all_again && (self.aside[slot] || chosen[slot])));
            }
            Move::Bank => self.end_turn(self.bankable()),
        }
    }

    fn land(&mut self, faces: &[u8]) {
        for (slot, &face) in (0..DICE).filter(|&slot| !self.aside[slot]).zip(faces) {
            self.dice[slot] = face;
        }
        self.phase = Phase::Choosing;
        if self.scoring.richest(self.roll()).is_none() {
            self.end_turn(0);
        }
    }

    fn round(&self) -> u32 {
        self.race.turns[Seat::You]
    }

    fn opponent(&self) -> Opponent {
        self.race.opponent
    }

    fn feat(&self) -> Option<i32> {
        self.race.turns_to_win()
    }
}

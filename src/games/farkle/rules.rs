use std::fmt;

use super::scoring::{DICE, Scoring, dice_left};
use crate::rules::game::{Game, Refusal};
use crate::rules::handful::{Handful, SIDES};
use crate::rules::options::{Contender, Kind, OptionSpec, Options};
use crate::rules::seat::{Opponent, Rival, Seat};
use crate::rules::turn::{Outcome, Turn};

pub const GOAL: OptionSpec = OptionSpec {
    key: "goal",
    label: "Goal",
    kind: Kind::Number { min: 1000, max: 10_000, step: 500, default: 4000 },
};
pub const SCORING: OptionSpec = OptionSpec::choice("scoring", "Scoring", &["full", "simple"]);
pub const FIRST: OptionSpec = OptionSpec::choice("first", "First to roll", &["you", "them"]);
pub const VS: OptionSpec = OptionSpec::opponent(&[
    Contender::rival(
        "fox",
        Rival::Fox,
        "steady",
        "Keeps its dice rolling, and banks when few are left.",
    ),
    Contender::rival(
        "mouse",
        Rival::Mouse,
        "bank-at-50",
        "Timid: banks its first roll, whatever it is.",
    ),
    Contender::rival("goat", Rival::Goat, "bank-at-700", "Reckless: rolls on until it has 700."),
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
            Self::Keep(kept) => kept.write_keep(f),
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
    pub goal: u16,
    pub scoring: Scoring,
    pub banked: [u16; 2],
    /// The points set aside before this roll.
    pub at_risk: u16,
    pub mover: Seat,
    pub turns: [u32; 2],
    pub phase: Phase,
    /// Each in its own slot. One that is yet to land, or is not known, is 0.
    pub dice: [u8; DICE],
    pub aside: [bool; DICE],
    opponent: Opponent,
}

impl Farkle {
    pub fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.banked[seat] >= self.goal)
    }

    /// How many dice are being rolled, or have just been.
    pub fn in_play(&self) -> usize {
        self.aside.iter().filter(|&&aside| !aside).count()
    }

    pub fn roll(&self) -> Handful {
        (0..DICE)
            .filter(|&slot| !self.aside[slot] && self.dice[slot] > 0)
            .map(|slot| self.dice[slot])
            .collect()
    }

    /// What banking would add to the mover's score.
    pub fn bankable(&self) -> u16 {
        self.at_risk + self.scoring.richest(self.roll()).map_or(0, |(_, points)| points)
    }

    pub fn needed(&self, seat: Seat) -> u16 {
        self.goal.saturating_sub(self.banked[seat])
    }

    /// The slots of this roll that hold these dice.
    pub fn slots_of(&self, wanted: Handful) -> [bool; DICE] {
        let mut slots = [false; DICE];
        for face in wanted.faces() {
            if let Some(slot) =
                (0..DICE).find(|&slot| self.dice[slot] == face && !self.aside[slot] && !slots[slot])
            {
                slots[slot] = true;
            }
        }
        slots
    }

    /// Throws every die that is not aside.
    fn throw(&mut self, aside: [bool; DICE]) {
        self.aside = aside;
        self.dice = std::array::from_fn(|slot| if aside[slot] { self.dice[slot] } else { 0 });
        self.phase = Phase::Rolling;
    }

    fn end_turn(&mut self, banking: u16) {
        self.banked[self.mover] += banking;
        self.turns[self.mover] += 1;
        self.at_risk = 0;
        self.mover = self.mover.other();
        self.phase = Phase::Ready;
    }
}

impl Game for Farkle {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self {
            goal: options.number(&GOAL),
            scoring: if options.is(&SCORING, "full") { Scoring::Full } else { Scoring::Simple },
            banked: [0; 2],
            at_risk: 0,
            mover: options.seat(&FIRST),
            turns: [0; 2],
            phase: Phase::Ready,
            dice: [0; DICE],
            aside: [false; DICE],
            opponent: options.opponent(),
        }
    }

    fn turn(&self) -> Turn {
        match (self.winner(), self.phase) {
            (Some(seat), _) => {
                Turn::over(Outcome::won_if(seat == Seat::You), self.banked[Seat::You])
            }
            (None, Phase::Rolling) => {
                Turn::throw(self.mover, self.turns[self.mover], self.in_play() as u8, SIDES)
            }
            (None, _) => Turn::Seat(self.mover),
        }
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
            (_, Move::Keep(kept)) if usize::from(kept.size()) > 0 => {
                self.scoring.points(kept).map(drop).ok_or("every die that is set aside must score")
            }
            _ => Err("to roll again, first set aside some dice that score"),
        }
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Roll => self.throw([false; DICE]),
            Move::Keep(kept) => {
                self.at_risk =
                    (self.at_risk + self.scoring.points(kept).unwrap_or(0)).min(MOST_AT_RISK);
                let all_again = dice_left(self.in_play(), usize::from(kept.size())) == DICE;
                let chosen = self.slots_of(kept);
                self.throw(std::array::from_fn(|slot| {
                    !all_again && (self.aside[slot] || chosen[slot])
                }));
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
        self.turns[Seat::You]
    }

    fn opponent(&self) -> Opponent {
        self.opponent
    }

    fn feat(&self) -> Option<i32> {
        (self.winner() == Some(Seat::You)).then_some(self.round() as i32)
    }
}

use std::fmt;

use crate::rules::game::{Game, Refusal};
use crate::rules::options::{Contender, OptionSpec, Options};
use crate::rules::seat::{Opponent, Rival, Seat};
use crate::rules::turn::{Outcome, Turn};

pub const GOAL: OptionSpec = OptionSpec::number("goal", "Goal", 10..=200, 100);
pub const FIRST: OptionSpec = OptionSpec::choice("first", "First to roll", &["you", "them"]);
const MOUSE: Contender =
    Contender::rival("mouse", Rival::Mouse, "hold-at-10", "Timid: holds as soon as it has 10.");
const GOAT: Contender =
    Contender::rival("goat", Rival::Goat, "hold-at-45", "Reckless: rolls on until it has 45.");
const FOX: Contender =
    Contender::rival("fox", Rival::Fox, "hold-at-20", "Holds at 20, whatever the scores.");
pub const VS: OptionSpec = OptionSpec::opponent(&[
    FOX.called("hold-at-20"),
    MOUSE.called("hold-at-10"),
    Contender::OWL.called("optimal"),
    Contender::HUMAN,
    MOUSE,
    GOAT,
    FOX,
    Contender::OWL,
]);
/// The face that loses the turn total.
pub const BUST: u8 = 1;
pub const SIDES: u8 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Hold,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Self::Roll => "roll",
            Self::Hold => "hold",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pig {
    pub goal: u16,
    pub banked: [u16; 2],
    /// The mover's turn total.
    pub at_risk: u16,
    pub mover: Seat,
    pub turns: [u32; 2],
    pub rolling: bool,
    /// The face on the table, and who rolled it.
    pub die: Option<(Seat, u8)>,
    opponent: Opponent,
}

impl Pig {
    pub fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.banked[seat] >= self.goal)
    }

    fn end_turn(&mut self, banking: u16) {
        self.banked[self.mover] += banking;
        self.turns[self.mover] += 1;
        self.at_risk = 0;
        self.mover = self.mover.other();
    }
}

impl Game for Pig {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self {
            goal: options.number(&GOAL),
            banked: [0; 2],
            at_risk: 0,
            mover: options.seat(&FIRST),
            turns: [0; 2],
            rolling: false,
            die: None,
            opponent: options.opponent(),
        }
    }

    fn turn(&self) -> Turn {
        match self.winner() {
            Some(seat) => Turn::over(Outcome::won_if(seat == Seat::You), self.banked[Seat::You]),
            None if self.rolling => Turn::throw(self.mover, self.turns[self.mover], 1, SIDES),
            None => Turn::Seat(self.mover),
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("roll" | "r", "") => Some(Move::Roll),
            ("hold" | "h", "") => Some(Move::Hold),
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        vec![Move::Roll, Move::Hold]
    }

    fn check(&self, choice: Move) -> Result<(), Refusal> {
        if choice == Move::Hold && self.at_risk == 0 {
            Err("there is nothing to hold yet")
        } else {
            Ok(())
        }
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Roll => self.rolling = true,
            Move::Hold => self.end_turn(self.at_risk),
        }
    }

    fn land(&mut self, faces: &[u8]) {
        self.rolling = false;
        self.die = Some((self.mover, faces[0]));
        self.at_risk += u16::from(faces[0]);
        if faces[0] == BUST {
            self.end_turn(0);
        } else if self.banked[self.mover] + self.at_risk >= self.goal {
            self.end_turn(self.at_risk);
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

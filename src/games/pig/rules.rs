use std::fmt;

use super::text::INFO;
use crate::engine::game::{Game, Info, Reason};
use crate::engine::options::{Options, Spec};
use crate::engine::turn::{Outcome, Rival, Seat, Turn};

pub const GOAL: Spec = Spec::number("goal", "Goal", 10..=200, 100);
pub const FIRST: Spec = Spec::choice("first", "First to roll", &["you", "them"]);
pub const VS: Spec =
    Spec::choice("vs", "Opponent", &["hold-at-20", "hold-at-10", "optimal", "human"]);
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
    rival: Rival,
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

    const INFO: &'static Info = &INFO;

    fn start(options: &Options) -> Self {
        Self {
            goal: options.number(&GOAL),
            banked: [0; 2],
            at_risk: 0,
            mover: if options.choice(&FIRST) == "you" { Seat::You } else { Seat::Them },
            turns: [0; 2],
            rolling: false,
            die: None,
            rival: Rival::named(options.choice(&VS)),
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
            ("roll", "") => Some(Move::Roll),
            ("hold", "") => Some(Move::Hold),
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        vec![Move::Roll, Move::Hold]
    }

    fn check(&self, choice: Move) -> Result<(), Reason> {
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

    fn rival(&self) -> Rival {
        self.rival
    }
}

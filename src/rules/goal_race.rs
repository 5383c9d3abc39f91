//! A race to a goal, in which each turn's points are at risk until they are banked.

use serde_json::{Map, Value, json};

use super::game::fields;
use super::options::{OptionSpec, Options};
use super::seat::{Opponent, Seat};
use super::turn::{Outcome, Turn};

pub const FIRST: OptionSpec = OptionSpec::choice("first", "First to roll", &["you", "them"]);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GoalRace {
    pub goal: u16,
    pub banked: [u16; 2],
    /// The mover's points so far this turn.
    pub at_risk: u16,
    pub mover: Seat,
    pub turns: [u32; 2],
    pub opponent: Opponent,
}

/// A chance of winning as `fixed + slope * (that chance after a turn that banks nothing)`.
#[derive(Clone, Copy)]
pub struct Linear {
    pub fixed: f64,
    pub slope: f64,
}

impl Linear {
    pub fn at(self, after_nothing: f64) -> f64 {
        self.fixed + self.slope * after_nothing
    }
}

impl GoalRace {
    pub fn new(goal: u16, options: &Options) -> Self {
        let mover = options.seat(&FIRST);
        let opponent = options.opponent();
        Self { goal, banked: [0; 2], at_risk: 0, mover, turns: [0; 2], opponent }
    }

    pub fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.banked[seat] >= self.goal)
    }

    /// The mover's score, and the other's.
    pub fn scores(&self) -> [u16; 2] {
        [self.banked[self.mover], self.banked[self.mover.other()]]
    }

    /// What the mover has still to bank.
    pub fn needed(&self) -> u16 {
        self.goal.saturating_sub(self.banked[self.mover])
    }

    /// With so many six-sided dice in the air, if any are.
    pub fn turn(&self, in_the_air: Option<u8>) -> Turn {
        match (self.winner(), in_the_air) {
            (Some(seat), _) => {
                Turn::over(Outcome::won_if(seat == Seat::You), self.banked[Seat::You])
            }
            (None, Some(dice)) => Turn::throw(self.mover, self.turns[self.mover], dice, 6),
            (None, None) => Turn::Seat(self.mover),
        }
    }

    pub fn end_turn(&mut self, banking: u16) {
        self.banked[self.mover] += banking;
        self.turns[self.mover] += 1;
        self.at_risk = 0;
        self.mover = self.mover.other();
    }

    pub fn turns_to_win(&self) -> Option<i32> {
        (self.winner() == Some(Seat::You)).then_some(self.turns[Seat::You] as i32)
    }

    /// A seat's chance, given the mover's while the race is on.
    pub fn worth(&self, seat: Seat, movers: impl FnOnce() -> f64) -> f64 {
        match self.winner() {
            Some(winner) => f64::from(winner == seat),
            None if seat == self.mover => movers(),
            None => 1.0 - movers(),
        }
    }

    pub fn describe(&self) -> Map<String, Value> {
        let [me, them] = self.scores();
        fields(json!({ "me": me, "them": them, "turn": self.at_risk }))
    }

    pub fn standing(&self) -> String {
        format!("{} to {}", self.banked[Seat::You], self.banked[Seat::Them])
    }

    pub fn situation(&self) -> String {
        format!("{}, goal {}.", self.opponent.holdings(self.banked), self.goal)
    }

    /// Your chance from the start, with scores in steps up to `goal`. `turn` gives it over one turn,
    /// from the mover, both scores, and your chance after banking each number of steps.
    pub fn expect(
        &self,
        goal: usize,
        turn: impl Fn(Seat, [usize; 2], &dyn Fn(usize) -> f64) -> Option<Linear>,
    ) -> Option<f64> {
        // Your chance at the start of each seat's turn, by your score and theirs.
        let mut opening = vec![[0.0; 2]; goal * goal];
        for index in (0..goal * goal).rev() {
            let scores = [index / goal, index % goal];
            let line = |mover: Seat, stride: usize| {
                turn(mover, scores, &|steps| match scores[mover] + steps >= goal {
                    true => f64::from(mover == Seat::You),
                    false => opening[index + stride * steps][mover.other()],
                })
            };
            let [yours, theirs] = [line(Seat::You, goal)?, line(Seat::Them, 1)?];
            // After two turns that bank nothing, the same turn comes round again.
            let you_to_move = yours.at(theirs.fixed) / (1.0 - yours.slope * theirs.slope);
            opening[index] = [you_to_move, theirs.at(you_to_move)];
        }
        Some(opening[0][self.mover])
    }
}

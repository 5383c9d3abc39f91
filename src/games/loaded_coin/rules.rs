use std::fmt;

use crate::rules::game::{Game, Refusal};
use crate::rules::options::{OptionSpec, Options};
use crate::rules::seat::Seat;
use crate::rules::turn::{Outcome, Side, Turn};

pub const FLIPS: OptionSpec = OptionSpec::number("flips", "Flips", 1..=300, 30);
pub const BIAS: OptionSpec = OptionSpec::number("bias", "Heads, in 100", 10..=90, 60);
pub const START: u16 = 25;
pub const CAP: u16 = 250;
/// The bias is a number of these.
pub const SIDES: u8 = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bet(pub u16);

impl fmt::Display for Bet {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "bet {}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LoadedCoin {
    pub flips: u16,
    pub bias: u16,
    pub purse: u16,
    pub left: u16,
    /// Set while the coin is in the air.
    pub bet: Option<Bet>,
    /// How the last flip landed.
    pub side: Option<Side>,
}

impl LoadedCoin {
    /// How many more flips in 100 are heads than tails, if any are.
    pub fn edge(&self) -> u16 {
        (2 * self.bias).saturating_sub(SIDES.into())
    }

    /// The share of the purse that makes it grow fastest: the edge, to the nearest coin. With no
    /// edge, that is nothing.
    pub fn kelly(&self) -> Bet {
        let sides = u16::from(SIDES);
        Bet((self.purse * self.edge() + sides / 2) / sides)
    }

    /// The most that can be staked, and all won. A stake past the cap wins no more and loses more.
    pub fn useful(&self) -> u16 {
        self.purse.min(CAP - self.purse)
    }

    pub fn flipped(&self) -> u16 {
        self.flips - self.left
    }
}

impl Game for LoadedCoin {
    type Move = Bet;

    fn start(options: &Options) -> Self {
        let flips = options.number(&FLIPS);
        let bias = options.number(&BIAS);
        Self { flips, bias, purse: START, left: flips, bet: None, side: None }
    }

    fn turn(&self) -> Turn {
        match self.bet {
            Some(_) => Turn::throw(Seat::You, self.flipped().into(), 1, SIDES),
            None if self.left > 0 && (1..CAP).contains(&self.purse) => Turn::Seat(Seat::You),
            None => Turn::over(Outcome::won_if(self.purse > START), self.purse),
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Bet> {
        match verb {
            "bet" | "" => rest.parse().ok().map(Bet),
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Bet> {
        (0..=self.purse).map(Bet).collect()
    }

    fn check(&self, Bet(stake): Bet) -> Result<(), Refusal> {
        if stake > self.purse { Err("that is more than you have") } else { Ok(()) }
    }

    fn play(&mut self, bet: Bet) {
        self.bet = Some(bet);
    }

    fn land(&mut self, faces: &[u8]) {
        let stake = self.bet.take().map_or(0, |bet| bet.0);
        let is_heads = u16::from(faces[0]) <= self.bias;
        self.side = Some(if is_heads { Side::Heads } else { Side::Tails });
        self.purse = if is_heads { CAP.min(self.purse + stake) } else { self.purse - stake };
        self.left -= 1;
    }

    fn round(&self) -> u32 {
        self.flipped().into()
    }

    fn purse(&self) -> Option<i32> {
        Some(self.purse.into())
    }
}

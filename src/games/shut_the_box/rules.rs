use std::fmt;

use super::text::INFO;
use crate::engine::game::{Game, Info, Reason};
use crate::engine::options::{Options, Spec};
use crate::engine::turn::{Faces, Outcome, Seat, Turn};
use crate::engine::words::{joined, numbers};

pub const MOST_TILES: u8 = 12;
pub const TILES: Spec = Spec::number("tiles", "Tiles", 9..=MOST_TILES as u16, 9);
pub const ONE_DIE: Spec = Spec::choice("one-die", "One die at 6", &["yes", "no"]);
pub const SIDES: u8 = 6;

/// A set of tiles. Bit 0 is tile 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tiles(pub u16);

impl Tiles {
    pub fn up_to(highest: u8) -> Self {
        Self((1 << highest) - 1)
    }

    /// None if a tile is named twice or does not exist.
    pub fn of(tiles: &[u8]) -> Option<Self> {
        let add = |set: Self, &tile: &u8| {
            ((1..=MOST_TILES).contains(&tile) && !set.has(tile)).then(|| set.toggled(tile))
        };
        tiles.iter().try_fold(Self::default(), add)
    }

    pub fn has(self, tile: u8) -> bool {
        self.0 >> (tile - 1) & 1 == 1
    }

    pub fn toggled(self, tile: u8) -> Self {
        Self(self.0 ^ 1 << (tile - 1))
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn iter(self) -> impl Iterator<Item = u8> {
        (1..=MOST_TILES).filter(move |&tile| self.has(tile))
    }

    pub fn sum(self) -> u8 {
        self.iter().sum()
    }

    /// Every way to make `sum` from these tiles, those with the highest tile first.
    pub fn ways(self, sum: u8) -> Vec<Self> {
        let mut ways = Vec::new();
        self.gather(sum, sum.min(MOST_TILES), Self::default(), &mut ways);
        ways
    }

    fn gather(self, needed: u8, highest: u8, taken: Self, ways: &mut Vec<Self>) {
        if needed == 0 {
            ways.push(taken);
        }
        for tile in (1..=highest.min(needed)).rev().filter(|&tile| self.has(tile)) {
            self.gather(needed - tile, tile - 1, taken.toggled(tile), ways);
        }
    }

    /// Whether there is any way to make `sum`.
    pub fn can_make(self, sum: u8) -> bool {
        self.iter().fold(1_u32, |sums, tile| sums | sums << tile) >> sum & 1 == 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Shut(Tiles),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Roll => f.pad("roll"),
            Self::Shut(tiles) => write!(f, "shut {}", joined(tiles.iter(), " ")),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Ready,
    Rolling,
    /// With the sum of the dice.
    Rolled(u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShutTheBox {
    pub tiles: u8,
    pub open: Tiles,
    pub phase: Phase,
    /// The last roll.
    pub dice: Faces,
    rolls: u32,
    one_die: bool,
}

impl ShutTheBox {
    pub fn dice_for(&self, open: Tiles) -> u8 {
        if self.one_die && open.sum() <= SIDES { 1 } else { 2 }
    }
}

impl Game for ShutTheBox {
    type Move = Move;

    const INFO: &'static Info = &INFO;

    fn start(options: &Options) -> Self {
        let (tiles, one_die) = (options.number(&TILES) as u8, options.choice(&ONE_DIE) == "yes");
        Self {
            tiles,
            open: Tiles::up_to(tiles),
            phase: Phase::Ready,
            dice: Faces::default(),
            rolls: 0,
            one_die,
        }
    }

    fn turn(&self) -> Turn {
        match self.phase {
            _ if self.open.is_empty() => Turn::over(Outcome::Win, 0),
            Phase::Rolling => Turn::throw(Seat::You, self.rolls, self.dice_for(self.open), SIDES),
            Phase::Rolled(sum) if !self.open.can_make(sum) => {
                Turn::over(Outcome::Loss, self.open.sum())
            }
            Phase::Ready | Phase::Rolled(_) => Turn::Seat(Seat::You),
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("roll", "") => Some(Move::Roll),
            ("shut", tiles) => Tiles::of(&numbers(tiles)?).map(Move::Shut),
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        match self.phase {
            Phase::Rolled(sum) => self.open.ways(sum).into_iter().map(Move::Shut).collect(),
            _ => vec![Move::Roll],
        }
    }

    fn check(&self, choice: Move) -> Result<(), Reason> {
        match (self.phase, choice) {
            (Phase::Rolled(_), Move::Roll) => Err("shut tiles that add up to the roll first"),
            (_, Move::Roll) => Ok(()),
            (_, Move::Shut(tiles)) if !tiles.without(self.open).is_empty() => {
                Err("only open tiles can be shut")
            }
            (Phase::Rolled(sum), Move::Shut(tiles)) if tiles.sum() == sum => Ok(()),
            (Phase::Rolled(_), _) => Err("the tiles must add up to the roll"),
            _ => Err("roll first"),
        }
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Roll => (self.phase, self.dice) = (Phase::Rolling, Faces::default()),
            Move::Shut(tiles) => (self.phase, self.open) = (Phase::Ready, self.open.without(tiles)),
        }
    }

    fn land(&mut self, faces: &[u8]) {
        self.dice = faces.iter().copied().collect();
        self.phase = Phase::Rolled(faces.iter().sum());
        self.rolls += 1;
    }
}

use std::fmt;

use crate::rules::game::{Game, Refusal};
use crate::rules::input::numbers;
use crate::rules::options::{OptionSpec, Options};
use crate::rules::seat::Seat;
use crate::rules::turn::{Faces, Outcome, Turn};
use crate::rules::words::joined;

pub const MOST_TILES: u8 = 12;
pub const TILES: OptionSpec = OptionSpec::number("tiles", "Tiles", 9..=MOST_TILES as u16, 9);
pub const ONE_DIE: OptionSpec = OptionSpec::choice("one-die", "One die at 6", &["yes", "no"]);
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

    pub fn size(self) -> u32 {
        self.0.count_ones()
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

    /// The same in dictionary order, for showing. The highest tile first is usually the best move.
    pub fn ways_listed(self, sum: u8) -> Vec<Self> {
        let mut ways = self.ways(sum);
        ways.sort_by(|a, b| a.iter().cmp(b.iter()));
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

/// As a sum: "3+4".
impl fmt::Display for Tiles {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&joined(self.iter(), "+"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Shut(Tiles),
}

impl Move {
    /// The tiles that it shuts.
    pub fn tiles(self) -> Tiles {
        if let Self::Shut(tiles) = self { tiles } else { Tiles::default() }
    }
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
    pub rolls: u32,
    one_die: bool,
}

impl ShutTheBox {
    pub fn dice_for(&self, open: Tiles) -> u8 {
        if self.one_die && open.sum() <= SIDES { 1 } else { 2 }
    }
}

impl Game for ShutTheBox {
    type Move = Move;

    fn start(options: &Options) -> Self {
        let tiles = options.number(&TILES) as u8;
        Self {
            tiles,
            open: Tiles::up_to(tiles),
            phase: Phase::Ready,
            dice: Faces::default(),
            rolls: 0,
            one_die: options.is(&ONE_DIE, "yes"),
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
            ("roll" | "r", "") => Some(Move::Roll),
            ("", "") => None,
            ("shut" | "", tiles) => Tiles::of(&numbers(tiles)?).map(Move::Shut),
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        match self.phase {
            Phase::Rolled(sum) => self.open.ways(sum).into_iter().map(Move::Shut).collect(),
            _ => vec![Move::Roll],
        }
    }

    fn check(&self, choice: Move) -> Result<(), Refusal> {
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
            Move::Roll => {
                self.phase = Phase::Rolling;
                self.dice.clear();
            }
            Move::Shut(tiles) => {
                self.phase = Phase::Ready;
                self.open = self.open.without(tiles);
            }
        }
    }

    fn land(&mut self, faces: &[u8]) {
        self.dice = faces.iter().copied().collect();
        self.phase = Phase::Rolled(faces.iter().sum());
        self.rolls += 1;
    }

    fn round(&self) -> u32 {
        self.rolls - u32::from(matches!(self.phase, Phase::Rolled(_)) && self.rolls > 0)
    }
}

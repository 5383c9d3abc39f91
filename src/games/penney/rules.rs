use std::fmt;

use crate::rules::game::{Game, Refusal};
use crate::rules::options::{Contender, OptionSpec, Options};
use crate::rules::policy::{OPTIMAL, RANDOM};
use crate::rules::seat::{Opponent, Rival, Seat};
use crate::rules::turn::{Outcome, Side, Turn};

const LONGEST: u8 = 5;
pub const LENGTH: OptionSpec = OptionSpec::number("length", "Run length", 2..=LONGEST as u16, 3);
pub const FIRST: OptionSpec = OptionSpec::choice("first", "First to pick", &["them", "you"]);
const GOAT: Contender = Contender::rival(Rival::Goat, RANDOM, "Reckless: picks any run at all.");
pub const VS: OptionSpec = OptionSpec::opponent(&[
    Contender::OWL.called(OPTIMAL),
    GOAT.called(RANDOM),
    Contender::HUMAN,
    GOAT,
    Contender::OWL,
]);

/// Up to five tosses in order. The newest is bit 0, and a set bit is tails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Run {
    bits: u8,
    pub length: u8,
}

impl Run {
    pub fn all(length: u8) -> impl Iterator<Item = Self> {
        (0..1 << length).map(move |bits| Self { bits, length })
    }

    /// From lower-case letters, with or without spaces.
    pub fn parse(text: &str) -> Option<Self> {
        text.chars().filter(|c| !c.is_whitespace()).try_fold(Self::default(), |run, letter| {
            match letter {
                _ if run.length == LONGEST => None,
                'h' => Some(run.then(Side::Heads)),
                't' => Some(run.then(Side::Tails)),
                _ => None,
            }
        })
    }

    pub fn then(self, side: Side) -> Self {
        Self { bits: self.bits << 1 | u8::from(side == Side::Tails), length: self.length + 1 }
    }

    pub fn first(self, length: u8) -> Self {
        let length = length.min(self.length);
        Self { bits: self.bits >> (self.length - length), length }
    }

    pub fn last(self, length: u8) -> Self {
        let length = length.min(self.length);
        Self { bits: self.bits & ((1 << length) - 1), length }
    }

    pub fn sides(self) -> impl Iterator<Item = Side> {
        (0..self.length)
            .rev()
            .map(move |bit| if self.bits >> bit & 1 == 1 { Side::Tails } else { Side::Heads })
    }

    /// This run without its last toss, and with the opposite of one of its tosses in front.
    pub fn cut_in_on(self, toss: usize) -> Self {
        let front = self.sides().nth(toss).map_or(Side::Heads, Side::other);
        self.first(self.length - 1).sides().fold(Self::default().then(front), Self::then)
    }

    /// Each length at which the end of this run is the beginning of `other`.
    pub fn overlaps(self, other: Self) -> impl Iterator<Item = u8> {
        (1..=self.length.min(other.length))
            .filter(move |&length| self.last(length) == other.first(length))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.sides().map(Side::letter).collect::<String>())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pick(pub Run);

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "pick {}", self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Penney {
    pub length: u8,
    pub first: Seat,
    pub picks: [Option<Run>; 2],
    /// The latest tosses, as many as make a run.
    pub recent: Run,
    pub tosses: i32,
    opponent: Opponent,
}

impl Penney {
    pub fn picker(&self) -> Option<Seat> {
        [self.first, self.first.other()].into_iter().find(|&seat| self.picks[seat].is_none())
    }

    pub fn first_pick(&self) -> Option<Run> {
        self.picks.into_iter().flatten().next()
    }

    /// How many tosses of a seat's run have just come up.
    pub fn progress(&self, seat: Seat) -> u8 {
        self.picks[seat].and_then(|run| self.recent.overlaps(run).last()).unwrap_or(0)
    }

    pub fn winner(&self) -> Option<Seat> {
        Seat::BOTH.into_iter().find(|&seat| self.picks[seat] == Some(self.recent))
    }
}

impl Game for Penney {
    type Move = Pick;

    fn start(options: &Options) -> Self {
        Self {
            length: options.number(&LENGTH) as u8,
            first: options.seat(&FIRST),
            picks: [None; 2],
            recent: Run::default(),
            tosses: 0,
            opponent: options.opponent(),
        }
    }

    fn turn(&self) -> Turn {
        match (self.picker(), self.winner()) {
            (Some(seat), _) => Turn::Seat(seat),
            (None, Some(seat)) => Turn::over(Outcome::won_if(seat == Seat::You), self.tosses),
            (None, None) => Turn::throw(Seat::You, 0, 1, 2),
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Pick> {
        let letters = format!("{}{rest}", verb.strip_prefix("pick").unwrap_or(verb));
        Run::parse(&letters).filter(|run| run.length > 0).map(Pick)
    }

    fn candidates(&self) -> Vec<Pick> {
        Run::all(self.length).map(Pick).collect()
    }

    fn check(&self, Pick(run): Pick) -> Result<(), Refusal> {
        match run.length.cmp(&self.length) {
            std::cmp::Ordering::Less => Err("that run is too short"),
            std::cmp::Ordering::Greater => Err("that run is too long"),
            _ if self.picks.contains(&Some(run)) => Err("that run is taken"),
            _ => Ok(()),
        }
    }

    fn play(&mut self, Pick(run): Pick) {
        if let Some(seat) = self.picker() {
            self.picks[seat] = Some(run);
        }
    }

    fn land(&mut self, faces: &[u8]) {
        self.recent = self.recent.then(Side::drawn(faces[0])).last(self.length);
        self.tosses += 1;
    }

    fn is_left_to_chance(&self) -> bool {
        !self.picks.contains(&None)
    }

    fn round(&self) -> u32 {
        u32::from(self.picks[Seat::You].is_some()) + self.tosses.unsigned_abs()
    }

    fn opponent(&self) -> Opponent {
        self.opponent
    }

    fn feat(&self) -> Option<i32> {
        (self.winner() == Some(Seat::You)).then_some(self.tosses)
    }
}

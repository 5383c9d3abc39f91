//! The three traits that a game implements: its rules, its odds and its words.

use std::fmt::{self, Debug, Display};

use num_rational::Ratio;
use serde::Serialize;

use super::measure::Measure;
use super::options::{Keys, Options, Spec};
use super::strategy::Strategy;
use super::turn::{Rival, Seat, Step, Turn};
use super::words::{BadInput, either};

/// A game's name in commands, recordings and the key of its dice stream. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct GameId(pub &'static str);

impl Display for GameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    Coins,
    Dice,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nature {
    /// No move changes the odds, so there is nothing to coach or grade.
    Luck,
    /// Moves whose worths are within `tie` of each other are equally good.
    Skill { tie: f64 },
}

impl Nature {
    pub const SKILL: Self = Self::Skill { tie: 1e-9 };

    pub fn tie(self) -> f64 {
        match self {
            Self::Luck => f64::INFINITY,
            Self::Skill { tie } => tie,
        }
    }
}

/// Which score is a personal best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Best {
    Highest,
    Lowest,
    LowestWin,
}

/// What menus, help and statistics say about a game.
#[derive(Debug)]
pub struct Info {
    pub id: GameId,
    pub name: &'static str,
    pub tagline: &'static str,
    /// Paragraphs, one to a line.
    pub rules: &'static str,
    pub pieces: Pieces,
    pub nature: Nature,
    pub measure: Measure,
    /// What the score counts.
    pub score: &'static str,
    pub best: Best,
    /// What `tossup odds` reports.
    pub value: &'static str,
    pub options: &'static [Spec],
    /// The keys that describe a position.
    pub position: &'static [&'static str],
}

/// Why a move is not allowed, as the end of a sentence.
pub type Reason = &'static str;

/// The rules, as a position that moves and faces carry forward. A position holds no generator
/// and no history: the session draws the dice, and keeps every position that it passes through.
pub trait Game: Copy + Debug + PartialEq + Send + Sync + 'static {
    type Move: Copy + Debug + PartialEq + Display + Send + Sync;

    const INFO: &'static Info;

    fn start(options: &Options) -> Self;

    fn turn(&self) -> Turn;

    /// Reads a move from its first word and the rest, both trimmed and in lower case.
    fn parse(verb: &str, rest: &str) -> Option<Self::Move>;

    /// Moves to put through [`Game::check`], which must include every legal one.
    fn candidates(&self) -> Vec<Self::Move>;

    /// Whether the seat to move may play this.
    fn check(&self, choice: Self::Move) -> Result<(), Reason>;

    /// Plays a move that passed [`Game::check`].
    fn play(&mut self, choice: Self::Move);

    /// Takes the faces that [`Turn::Chance`] asked for.
    fn land(&mut self, faces: &[u8]);

    fn rival(&self) -> Rival {
        Rival::Nobody
    }

    /// The coin count, in a game that is played for coins.
    fn purse(&self) -> Option<i32> {
        None
    }

    /// Every legal move. There are none unless it is a seat's turn.
    fn moves(&self) -> Vec<Self::Move> {
        let Turn::Seat(_) = self.turn() else { return Vec::new() };
        let mut moves = self.candidates();
        moves.retain(|&choice| self.check(choice).is_ok());
        moves
    }

    fn after(mut self, choice: Self::Move) -> Self {
        self.play(choice);
        self
    }
}

pub type Fraction = Ratio<u128>;

pub fn decimal(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}

/// A line of the coach's panel: a label and a figure.
pub type Gauge = (String, String);

/// The moves that the players' strategies pick from in a position, all equally likely.
pub type Habit<'a, G> = &'a dyn Fn(&G) -> Vec<<G as Game>::Move>;

/// The exact worth of every position.
pub trait Odds: Game {
    /// Whatever is worked out once for a set of options.
    type Solver: Send + Sync + 'static;

    /// Strategies besides `optimal` and `random`, which every game of skill gets for free.
    const STRATEGIES: &'static [Strategy<Self>] = &[];

    fn solve(&self) -> Self::Solver;

    /// The game's [`Measure`] for a seat, if everyone plays best from here. Higher is better.
    /// It is defined on chance's turn and after the end too.
    fn worth(&self, solver: &Self::Solver, seat: Seat) -> f64;

    /// The worth of each legal move. A game overrides this when the moves share their work.
    fn worths(&self, solver: &Self::Solver, seat: Seat) -> Vec<(Self::Move, f64)> {
        let weigh = |choice| (choice, self.after(choice).worth(solver, seat));
        self.moves().into_iter().map(weigh).collect()
    }

    /// Turns a worth into the value that `tossup odds` reports from this position.
    fn quote(&self, worth: f64) -> f64 {
        worth
    }

    /// This position's value as a fraction, where one is known.
    fn fraction(&self, _solver: &Self::Solver) -> Option<Fraction> {
        None
    }

    /// Builds the position that `keys` describe, or says why it cannot arise.
    fn position(options: &Options, _keys: &Keys) -> Result<Self, BadInput> {
        Ok(Self::start(options))
    }

    fn gauges(&self, solver: &Self::Solver) -> Vec<Gauge>;

    /// The exact mean result from the start when the players follow `habit`, where it can be
    /// worked out.
    fn expect(&self, _solver: &Self::Solver, _habit: Habit<Self>) -> Option<f64> {
        None
    }
}

/// A game in sentences, for plain mode and the caption under the table.
pub trait Text: Game {
    /// Tells the step that led from `before` to this position. The table shows the last sentence.
    fn narrate(&self, before: &Self, step: Step<Self::Move>) -> Vec<String>;

    /// What the seat to move needs to know.
    fn situation(&self) -> String;

    fn choices(&self) -> String {
        either(self.moves())
    }
}

/// A game with all three parts.
pub trait Complete: Odds + Text {}

impl<G: Odds + Text> Complete for G {}

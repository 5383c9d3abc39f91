use std::fmt;

use super::card::{Card, Category, DICE, Hand, SIDES};
use super::text::INFO;
use crate::engine::game::{Game, Info, Reason};
use crate::engine::options::{Options, Spec};
use crate::engine::turn::{Faces, Outcome, Rival, Seat, Turn};

pub const VS: Spec = Spec::choice("vs", "Opponent", &["none", "greedy", "optimal", "human"]);
/// The score that wins when playing alone.
pub const TARGET: u16 = 250;
pub const REROLLS: u8 = 2;
pub const ROUNDS: u32 = Category::ALL.len() as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Keep(Hand),
    Score(Category),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::Keep(hand) => f
                .write_str("keep")
                .and_then(|()| hand.faces().try_for_each(|face| write!(f, " {face}"))),
            Self::Score(category) => write!(f, "score {category}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// A round is about to begin.
    Ready,
    Rolling,
    Choosing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FiveDice {
    pub cards: [Card; 2],
    pub mover: Seat,
    pub phase: Phase,
    /// The dice on the table, with those that were kept first.
    pub dice: Faces,
    pub kept: u8,
    /// Not counting a roll that is under way.
    pub rerolls: u8,
    rival: Rival,
}

impl FiveDice {
    pub fn card(&self) -> &Card {
        &self.cards[self.mover]
    }

    pub fn hand(&self) -> Hand {
        self.dice.iter().copied().collect()
    }

    /// What the dice would pay in a box, if they may go there now.
    pub fn offer(&self, category: Category) -> Option<u8> {
        (self.phase == Phase::Choosing).then(|| self.card().filled.offer(self.hand(), category))?
    }

    fn throw_all_but(&mut self, kept: Hand, rerolls: u8) {
        (self.dice, self.kept) = (kept.faces().collect(), kept.size());
        (self.phase, self.rerolls) = (Phase::Rolling, rerolls);
    }
}

impl Game for FiveDice {
    type Move = Move;

    const INFO: &'static Info = &INFO;

    fn start(options: &Options) -> Self {
        Self {
            cards: [Card::default(); 2],
            mover: Seat::You,
            phase: Phase::Ready,
            dice: Faces::default(),
            kept: 0,
            rerolls: REROLLS,
            rival: Rival::named(options.choice(&VS)),
        }
    }

    fn turn(&self) -> Turn {
        let [yours, theirs] = self.cards.map(|card| card.total);
        match self.phase {
            Phase::Rolling => {
                Turn::throw(self.mover, self.card().rounds(), DICE - self.kept, SIDES)
            }
            _ if self.card().rounds() < ROUNDS => Turn::Seat(self.mover),
            _ if self.rival == Rival::Nobody => Turn::over(Outcome::won_if(yours >= TARGET), yours),
            _ => Turn::over(Outcome::of_higher(yours, theirs), yours),
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("roll", "") => Some(Move::Roll),
            ("score", name) => Category::parse(name).map(Move::Score),
            ("keep", faces) => {
                let add = |hand: Hand, digit: char| {
                    let face = digit.to_digit(10)? as u8;
                    ((1..=SIDES).contains(&face) && hand.size() < DICE).then(|| hand.with(face))
                };
                faces
                    .chars()
                    .filter(|&c| c != ',' && !c.is_whitespace())
                    .try_fold(Hand::default(), add)
                    .map(Move::Keep)
            }
            _ => None,
        }
    }

    fn candidates(&self) -> Vec<Move> {
        let keeps = self.hand().parts().into_iter().map(Move::Keep);
        [Move::Roll].into_iter().chain(Category::ALL.map(Move::Score)).chain(keeps).collect()
    }

    fn check(&self, choice: Move) -> Result<(), Reason> {
        match (self.phase, choice) {
            (Phase::Ready, Move::Roll) => Ok(()),
            (Phase::Ready | Phase::Rolling, _) => Err("roll first"),
            (_, Move::Roll | Move::Keep(_)) if self.rerolls == 0 => {
                Err("there are no rolls left, so choose a box")
            }
            (_, Move::Roll) => Err("to roll again, say which dice to keep"),
            (_, Move::Keep(kept)) if kept.size() == DICE => {
                Err("keeping all five leaves none to roll, so choose a box")
            }
            (_, Move::Keep(kept)) if !self.hand().holds(kept) => Err("those are not your dice"),
            (_, Move::Score(category)) if self.card().filled.has(category) => {
                Err("that box is filled")
            }
            (_, Move::Score(category)) if self.offer(category).is_none() => {
                Err("a joker goes in its own upper box, or else in a lower one")
            }
            _ => Ok(()),
        }
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Roll => self.throw_all_but(Hand::default(), REROLLS),
            Move::Keep(kept) => self.throw_all_but(kept, self.rerolls - 1),
            Move::Score(category) => {
                let hand = self.hand();
                self.cards[self.mover].score(hand, category);
                (self.phase, self.kept) = (Phase::Ready, 0);
                if self.rival != Rival::Nobody {
                    self.mover = self.mover.other();
                }
            }
        }
    }

    fn land(&mut self, faces: &[u8]) {
        self.dice = self.dice.iter().chain(faces).copied().collect();
        self.phase = Phase::Choosing;
    }

    fn rival(&self) -> Rival {
        self.rival
    }
}

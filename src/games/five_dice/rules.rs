use std::fmt;

use super::card::{Card, Category, DICE};
use crate::rules::game::{Game, Refusal};
use crate::rules::handful::{Handful, SIDES};
use crate::rules::options::{Contender, OptionSpec, Options};
use crate::rules::seat::{Opponent, Rival, Seat};
use crate::rules::turn::{Outcome, Turn};

const GOAT: Contender = Contender::rival(
    Rival::Goat,
    "greedy",
    "Reckless: chases five alike, whatever the card needs.",
);
pub const VS: OptionSpec = OptionSpec::opponent(&[
    Contender {
        id: "none",
        opponent: Opponent::Nobody,
        strategy: None,
        habit: "You against the card: 250 points wins.",
    },
    GOAT.called("greedy"),
    Contender::OWL.called("optimal"),
    Contender::HUMAN,
    Contender::rival(Rival::Mouse, "timid", "Timid: takes any 10 points rather than roll again."),
    GOAT,
    Contender::rival(Rival::Fox, "steady", "Plays for the bonus and the straights."),
    Contender::OWL,
]);
/// The score that wins when playing alone.
pub const TARGET: u16 = 250;
pub const REROLLS: u8 = 2;
pub const ROUNDS: u32 = Category::ALL.len() as u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Roll,
    Keep(Handful),
    Score(Category),
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Roll => f.write_str("roll"),
            Self::Keep(kept) => f.write_str(format!("keep {kept}").trim_end()),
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
    /// Each in its own slot. One that is yet to land is 0.
    pub dice: [u8; DICE as usize],
    /// The slots that the last roll left alone.
    pub kept: [bool; DICE as usize],
    /// Not counting a roll that is under way.
    pub rerolls: u8,
    /// It started from dice that were given, as a puzzle does.
    pub is_posed: bool,
    opponent: Opponent,
}

impl FiveDice {
    pub fn card(&self) -> &Card {
        &self.cards[self.mover]
    }

    pub fn hand(&self) -> Handful {
        self.dice.into_iter().filter(|&face| face > 0).collect()
    }

    /// The slots that hold these dice, taking those that were kept before first.
    pub fn slots_of(&self, wanted: Handful) -> [bool; DICE as usize] {
        let slots = |kept| (0..self.dice.len()).filter(move |&slot| self.kept[slot] == kept);
        wanted.among(self.dice, slots(true).chain(slots(false)))
    }

    /// What the dice would pay in a box, if they may go there now.
    pub fn offer(&self, category: Category) -> Option<u8> {
        (self.phase == Phase::Choosing).then(|| self.card().filled.offer(self.hand(), category))?
    }

    /// Each box that the dice may go in now, and what they would pay there.
    pub fn offers(&self) -> impl DoubleEndedIterator<Item = (Category, u8)> {
        Category::ALL.into_iter().filter_map(|category| Some((category, self.offer(category)?)))
    }

    /// The offer that pays most, the first in a tie.
    pub fn richest(&self) -> Option<(Category, u8)> {
        self.offers().rev().max_by_key(|&(_, points)| points)
    }

    pub fn is_open(&self, category: Category) -> bool {
        !self.card().filled.has(category)
    }

    fn throw_all_but(&mut self, kept: Handful, rerolls: u8) {
        self.kept = self.slots_of(kept);
        self.dice = std::array::from_fn(|slot| if self.kept[slot] { self.dice[slot] } else { 0 });
        self.phase = Phase::Rolling;
        self.rerolls = rerolls;
    }
}

impl Game for FiveDice {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self {
            cards: [Card::default(); 2],
            mover: Seat::You,
            phase: Phase::Ready,
            dice: [0; _],
            kept: [false; _],
            rerolls: REROLLS,
            is_posed: false,
            opponent: options.opponent(),
        }
    }

    fn turn(&self) -> Turn {
        let [yours, theirs] = self.cards.map(|card| card.total);
        match self.phase {
            Phase::Rolling => {
                Turn::throw(self.mover, self.card().rounds(), DICE - self.hand().size(), SIDES)
            }
            _ if self.card().rounds() < ROUNDS => Turn::Seat(self.mover),
            _ if self.opponent == Opponent::Nobody => {
                Turn::over(Outcome::won_if(yours >= TARGET), yours)
            }
            _ => Turn::over(Outcome::of_higher(yours, theirs), yours),
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("roll" | "r", "") => Some(Move::Roll),
            ("score" | "s", name) => Category::parse(name).map(Move::Score),
            ("keep" | "k", faces) => Handful::parse(faces, DICE).map(Move::Keep),
            _ => Category::parse(&format!("{verb}{rest}")).map(Move::Score),
        }
    }

    fn candidates(&self) -> Vec<Move> {
        let keeps = self.hand().parts().into_iter().map(Move::Keep);
        [Move::Roll].into_iter().chain(Category::ALL.map(Move::Score)).chain(keeps).collect()
    }

    fn check(&self, choice: Move) -> Result<(), Refusal> {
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
            (_, Move::Score(category)) if !self.is_open(category) => Err("that box is filled"),
            (_, Move::Score(category)) if self.offer(category).is_none() => {
                Err("a joker goes in its own upper box, or else in a lower one")
            }
            _ => Ok(()),
        }
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Roll => self.throw_all_but(Handful::default(), REROLLS),
            Move::Keep(kept) => self.throw_all_but(kept, self.rerolls - 1),
            Move::Score(category) => {
                let hand = self.hand();
                self.cards[self.mover].score(hand, category);
                self.phase = Phase::Ready;
                self.kept = [false; _];
                if self.opponent != Opponent::Nobody {
                    self.mover = self.mover.other();
                }
            }
        }
    }

    fn land(&mut self, faces: &[u8]) {
        for (slot, &face) in self.dice.iter_mut().filter(|slot| **slot == 0).zip(faces) {
            *slot = face;
        }
        self.phase = Phase::Choosing;
    }

    fn round(&self) -> u32 {
        self.cards[Seat::You].rounds()
    }

    fn opponent(&self) -> Opponent {
        self.opponent
    }
}

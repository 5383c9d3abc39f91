use std::array::from_fn;

use super::moves::{Move, read_dice};
use super::options;
use crate::rules::game::{Game, Refusal};
use crate::rules::kiln::dice::{DICE, KilnDice, KilnDie};
use crate::rules::kiln::table::{Haul, Keep, KilnTable};
use crate::rules::kiln::throws::OutcomeCache;
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::options::Options;
use crate::rules::seat::Seat;
use crate::rules::turn::{Outcome, Turn};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// A turn is about to begin, or the table is over.
    Ready,
    Rolling,
    Choosing,
    /// There is nothing to throw on for: the target is met or out of reach, or no throw is left.
    Banking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kiln {
    pub table: KilnTable,
    pub banked: u32,
    /// From 1. It is one past the last once the turns have run out.
    pub turn: u8,
    /// Which of the turn's throws is in the air or on the table, from 1.
    pub throw: u8,
    /// Of the dice that are aside.
    pub haul: Haul,
    pub phase: Phase,
    /// Each in its own slot. One that is yet to land is 0.
    pub faces: [u8; DICE],
    pub aside: [bool; DICE],
}

impl Kiln {
    pub fn needed(&self) -> u32 {
        self.table.target.saturating_sub(self.banked)
    }

    pub fn is_last_turn(&self) -> bool {
        self.turn == self.table.turns()
    }

    /// By slot.
    pub fn dice(&self) -> [KilnDie; DICE] {
        let kinds = self.table.kinds();
        from_fn(|slot| KilnDie { kind: kinds[slot], face: self.faces[slot] })
    }

    fn loose(&self) -> impl Iterator<Item = usize> + use<> {
        let aside = self.aside;
        (0..DICE).filter(move |&slot| !aside[slot])
    }

    pub fn roll(&self) -> KilnDice {
        let mut roll: KilnDice = self.loose().map(|slot| self.dice()[slot]).collect();
        roll.sort_unstable();
        roll
    }

    pub fn keeps(&self) -> Vec<Keep> {
        match self.phase {
            Phase::Choosing | Phase::Banking => self.table.keeps(self.roll(), self.throw),
            Phase::Ready | Phase::Rolling => Vec::new(),
        }
    }

    pub fn keep_of(&self, dice: KilnDice) -> Option<Keep> {
        self.keeps().into_iter().find(|keep| keep.dice == dice)
    }

    /// What the turn would bank with this keep.
    pub fn banked_with(&self, keep: &Keep) -> u32 {
        let amount = self.table.banked(self.haul.plus(keep.haul), &keep.left, self.throw);
        amount.saturating_mul(self.table.turn_factor(self.turn))
    }

    /// The keep that banks the most, and how much.
    pub fn richest(&self) -> Option<(Keep, u32)> {
        let keeps = self.keeps().into_iter().map(|keep| (keep, self.banked_with(&keep)));
        keeps.max_by_key(|&(_, amount)| amount)
    }

    pub fn bankable(&self) -> u32 {
        self.richest().map_or(0, |(_, amount)| amount)
    }

    /// The points and heat of a bank now, with all that banking adds.
    pub fn as_banked(&self) -> Haul {
        let Some((keep, _)) = self.richest() else { return Haul::default() };
        self.table.final_haul(self.haul.plus(keep.haul), &keep.left, self.throw, self.turn)
    }

    /// The slots of this roll that hold these dice, in their order.
    pub fn slots_of(&self, wanted: &[KilnDie]) -> Vec<usize> {
        let mut slots = Vec::new();
        for &die in wanted {
            slots.extend(
                self.loose().find(|slot| self.dice()[*slot] == die && !slots.contains(slot)),
            );
        }
        slots
    }

    /// Settles what a roll that is on the table leaves to decide.
    pub fn size_up(&mut self) {
        self.phase = Phase::Choosing;
        if self.keeps().is_empty() {
            self.end_turn(0);
        } else if self.bankable() >= self.needed() || !self.can_go_on() {
            self.phase = Phase::Banking;
        }
    }

    fn can_go_on(&self) -> bool {
        let mut cache = OutcomeCache::new(self.table);
        let needed = self.needed().div_ceil(self.table.turn_factor(self.turn));
        let mut keeps = self.keeps();
        keeps.retain(|keep| !keep.left.is_empty() && self.throw < self.table.throws());
        // A small hand is the quickest to look into.
        keeps.sort_by_key(|keep| keep.left.len());
        keeps.iter().any(|keep| {
            !self.is_last_turn()
                || cache.can_reach(needed, self.haul.plus(keep.haul), keep.left, self.throw)
        })
    }

    fn set_aside(&mut self, keep: &Keep) {
        self.slots_of(&keep.dice).into_iter().for_each(|slot| self.aside[slot] = true);
        self.haul = self.haul.plus(keep.haul);
    }

    fn throw_the_rest(&mut self) {
        self.loose().for_each(|slot| self.faces[slot] = 0);
        self.throw += 1;
        self.phase = Phase::Rolling;
    }

    fn end_turn(&mut self, banking: u32) {
        self.banked = self.banked.saturating_add(banking);
        self.turn += 1;
        self.throw = 0;
        self.haul = Haul::default();
        self.phase = Phase::Ready;
    }
}

impl Game for Kiln {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self {
            table: options::table(options),
            banked: 0,
            turn: 1,
            throw: 0,
            haul: Haul::default(),
            phase: Phase::Ready,
            faces: [0; DICE],
            aside: [false; DICE],
        }
    }

    fn turn(&self) -> Turn {
        if self.needed() == 0 || self.turn > self.table.turns() {
            let score = i32::try_from(self.banked).unwrap_or(i32::MAX);
            Turn::over(Outcome::won_if(self.needed() == 0), score)
        } else if self.phase == Phase::Rolling {
            Turn::throw(Seat::You, self.round(), self.loose().count() as u8, 6)
        } else {
            Turn::Seat(Seat::You)
        }
    }

    fn parse(verb: &str, rest: &str) -> Option<Move> {
        match (verb, rest) {
            ("roll" | "r", "") => Some(Move::Roll),
            ("bank" | "b", "") => Some(Move::Bank),
            ("keep" | "k", dice) => read_dice(dice).map(Move::Keep),
            _ => None,
        }
    }

    /// A bare face is a plain die if one shows it, and otherwise any die, unless that is a choice.
    fn meant(&self, typed: Move) -> Move {
        let Move::Keep(typed_dice) = typed else { return typed };
        let mut rest = self.roll();
        let (mut meant, mut bare) = (KilnDice::new(), Vec::new());
        for die in typed_dice {
            match rest.iter().position(|&other| other == die) {
                Some(place) => meant.push(rest.remove(place)),
                None if die.kind == Upgrade::PLAIN => bare.push(die.face),
                None => return typed,
            }
        }
        for faces in bare.chunk_by(|a, b| a == b) {
            let showing = Vec::from_iter(rest.into_iter().filter(|die| die.face == faces[0]));
            let is_clear =
                showing.len() == faces.len() || showing.iter().all(|die| *die == showing[0]);
            if !is_clear || showing.len() < faces.len() {
                return typed;
            }
            meant.extend(showing.into_iter().take(faces.len()));
        }
        meant.sort_unstable();
        Move::Keep(meant)
    }

    fn candidates(&self) -> Vec<Move> {
        let keeps = self.keeps().into_iter().map(|keep| Move::Keep(keep.dice));
        [Move::Roll, Move::Bank].into_iter().chain(keeps).collect()
    }

    fn check(&self, choice: Move) -> Result<(), Refusal> {
        match (self.phase, choice) {
            (Phase::Ready, Move::Roll) | (Phase::Banking, Move::Bank) => Ok(()),
            (Phase::Ready | Phase::Rolling, _) => Err("roll first"),
            (Phase::Banking, _) => Err("there is nothing to throw on for, so bank"),
            (_, Move::Bank) if self.is_last_turn() => {
                Err("banking would leave your last turn short")
            }
            (_, Move::Bank) => Ok(()),
            (_, Move::Keep(kept)) if !kept.is_empty() => self.check_keep(kept),
            _ => Err("to throw again, first set aside some dice that score"),
        }
    }

    fn is_a_formality(&self) -> bool {
        self.phase != Phase::Ready
    }

    fn play(&mut self, choice: Move) {
        match choice {
            Move::Roll => {
                self.aside = [false; DICE];
                self.throw_the_rest();
            }
            Move::Keep(kept) => {
                self.keep_of(kept).inspect(|keep| self.set_aside(keep));
                self.throw_the_rest();
            }
            Move::Bank => {
                let richest = self.richest().inspect(|(keep, _)| self.set_aside(keep));
                self.end_turn(richest.map_or(0, |(_, amount)| amount));
            }
        }
    }

    fn land(&mut self, drawn: &[u8]) {
        let kinds = self.table.kinds();
        let mut mirrored = None;
        for (slot, &drawn) in self.loose().zip(drawn) {
            let face = kinds[slot].face(drawn);
            self.faces[slot] =
                if kinds[slot].lands_alike() { *mirrored.get_or_insert(face) } else { face };
        }
        self.size_up();
    }

    fn round(&self) -> u32 {
        u32::from(self.turn - 1)
    }
}

impl Kiln {
    fn check_keep(&self, kept: KilnDice) -> Result<(), Refusal> {
        if self.slots_of(&kept).len() < kept.len() {
            return Err("name dice of this roll, and a special one by its kind, as in gold 5");
        }
        match self.keep_of(kept) {
            Some(keep) if keep.left.is_empty() => Err("that leaves no dice to throw, so bank"),
            Some(_) => Ok(()),
            None if self.table.keep(kept, Default::default(), self.throw).is_some() => {
                Err("the Glutton makes you keep every die that scores")
            }
            None => Err("every die that is set aside must score"),
        }
    }
}

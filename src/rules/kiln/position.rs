//! A table in play: the dice that lie there, and what may be done with them.

use std::array::from_fn;
use std::cmp::Reverse;

use super::dice::{DICE, KilnDice, KilnDie};
use super::edition::Edition;
use super::list::{BLANK, STAR};
use super::moves::{Move, read_dice};
use super::powers::Boost;
use super::solver::KilnSolver;
use super::table::{Cause, Haul, Keep, KilnTable};
use super::throws::{OutcomeCache, outdoes};
use super::turn_tree::{NextThrow, TurnTree};
use super::upgrades::Upgrade;
use crate::rules::game::{Game, Refusal, top};
use crate::rules::options::Options;
use crate::rules::seat::Seat;
use crate::rules::turn::{Outcome, Turn};

/// Chances this near are the same, but for the solver's rounding.
pub const TIE: f64 = 1e-6;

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
    pub fn at(table: KilnTable) -> Self {
        Self {
            table,
            banked: 0,
            turn: 1,
            throw: 0,
            haul: Haul::default(),
            phase: Phase::Ready,
            faces: [0; DICE],
            aside: [false; DICE],
        }
    }

    pub fn is_lit(&self) -> bool {
        self.table.is_lit(self.needed())
    }

    /// What all that this turn banks is multiplied by.
    pub fn factor(&self) -> u32 {
        self.table.turn_factor(self.turn, self.needed())
    }

    pub fn least_bank(&self) -> u32 {
        if self.is_last_turn() { self.needed() } else { self.table.least_bank(self.needed()) }
    }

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

    /// The keeps that may be thrown on with, less those that another outdoes with the same dice left.
    pub fn real_keeps(&self) -> Vec<Keep> {
        let mut keeps = self.keeps();
        keeps.retain(|keep| self.phase == Phase::Choosing && !keep.left.is_empty());
        keeps.sort_by_key(|keep| Reverse(keep.haul));
        let mut real: Vec<Keep> = Vec::new();
        for keep in keeps {
            if !real.iter().any(|other| outdoes((other.haul, other.left), (keep.haul, keep.left))) {
                real.push(keep);
            }
        }
        real
    }

    /// What the turn would bank with this keep.
    pub fn banked_with(&self, keep: &Keep) -> u32 {
        let amount = self.table.banked(self.haul.plus(keep.haul), &keep.left, self.throw);
        amount.saturating_mul(self.factor())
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
        let mut haul = self.haul.plus(keep.haul);
        self.score_bank(&keep, |_, boost| haul = haul.boosted(boost));
        haul
    }

    /// With what multiplies all of this turn, such as the flame.
    pub fn in_this_turn(&self, mut haul: Haul) -> Haul {
        self.table.score_turn(self.turn, self.needed(), |_, boost| haul = haul.boosted(boost));
        haul
    }

    /// Tells all that banking with a keep adds.
    pub fn score_bank(&self, keep: &Keep, mut tell: impl FnMut(Cause, Boost)) {
        self.table.score_bank(&keep.left, self.throw, &mut tell);
        self.table.score_turn(self.turn, self.needed(), tell);
    }

    /// What was set aside on the way to the next position, if anything was.
    pub fn kept_before(&self, after: &Self) -> Option<Keep> {
        let is_kept = |slot: &usize| after.aside[*slot] && !self.aside[*slot];
        let mut kept: KilnDice = (0..DICE).filter(is_kept).map(|slot| self.dice()[slot]).collect();
        kept.sort_unstable();
        self.keep_of(kept)
    }

    /// The throw that is in the air.
    pub fn next_throw(&self) -> NextThrow {
        NextThrow {
            haul: self.haul,
            hand: self.roll().iter().map(|die| die.kind).collect(),
            throw: self.throw,
        }
    }

    pub fn chance(&self, solver: &KilnSolver) -> f64 {
        match self.phase {
            Phase::Ready => solver.at_start(self.turn, self.needed()).into(),
            Phase::Rolling => {
                solver.at_next_throws(self.turn, self.needed(), &[self.next_throw()])[0].into()
            }
            Phase::Choosing | Phase::Banking => top(&self.chances(solver)),
        }
    }

    /// After each move. The turn is weighed once for all the keeps.
    pub fn chances(&self, solver: &KilnSolver) -> Vec<(Move, f64)> {
        let (banks, throws): (Vec<Move>, Vec<Move>) =
            self.moves().into_iter().partition(|&choice| choice == Move::Bank);
        let next_throws =
            Vec::from_iter(throws.iter().map(|&choice| self.after(choice).next_throw()));
        let chances = solver.at_next_throws(self.turn, self.needed(), &next_throws);
        let banking = banks.into_iter().map(|bank| (bank, self.after(bank).chance(solver)));
        banking.chain(throws.into_iter().zip(chances.into_iter().map(f64::from))).collect()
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
        let needed = self.needed().div_ceil(self.factor());
        let mut keeps = self.keeps();
        keeps.retain(|keep| !keep.left.is_empty() && self.throw < self.table.throws());
        // A small hand is the quickest to look into.
        keeps.sort_by_key(|keep| keep.left.len());
        keeps.iter().any(|keep| {
            !self.is_last_turn()
                || cache.can_reach(needed, self.haul.plus(keep.haul), keep.left, self.throw)
        })
    }

    fn check_keep(&self, kept: KilnDice) -> Result<(), Refusal> {
        if self.slots_of(&kept).len() < kept.len() {
            return Err("name dice of this roll, and a special one by its kind, as in gold 5");
        }
        match self.keep_of(kept) {
            Some(keep) if keep.left.is_empty() => Err("that leaves no dice to throw, so bank"),
            Some(_) => Ok(()),
            None if self.table.combination(&kept).is_some() => {
                Err("the Glutton makes you keep every die that scores")
            }
            None => Err("every die that is set aside must score"),
        }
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
        if self.table.edition >= Edition::Second && !self.is_over() && !self.has_hope() {
            self.turn = self.table.turns() + 1;
        }
    }

    fn is_over(&self) -> bool {
        self.needed() == 0 || self.turn > self.table.turns()
    }

    /// Whether any luck could clear the table in the turns that are left.
    fn has_hope(&self) -> bool {
        let table = self.table;
        let is_enough = |amount: u32| {
            let bank = |need: u32, turn| {
                need.saturating_sub(amount.saturating_mul(table.turn_factor(turn, need)))
            };
            (self.turn..=table.turns()).fold(self.needed(), bank) == 0
        };
        // A throw of as many alike as there can be nearly always shows it, and is far quicker.
        let all_showing = |wanted: u8| {
            let die = |kind: Upgrade| {
                let faces = (1..=6).map(|drawn| kind.face(drawn));
                let face = faces.max_by_key(|&face| (face == wanted, face == STAR, face != BLANK));
                KilnDie { kind, face: face.unwrap_or(wanted) }
            };
            table.keeps(table.full_hand().into_iter().map(die).collect(), 1)
        };
        let mut keeps = [1, 6, 4].into_iter().flat_map(all_showing);
        keeps.any(|keep| is_enough(table.banked(keep.haul, &keep.left, 1)))
            || TurnTree::new(table, NextThrow::first(&table)).amounts().pop().is_some_and(is_enough)
    }
}

impl Game for Kiln {
    type Move = Move;

    fn start(options: &Options) -> Self {
        Self::at(KilnTable::of(options))
    }

    fn turn(&self) -> Turn {
        if self.is_over() {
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
            (_, Move::Bank) if self.bankable() < self.least_bank() => {
                Err("that is too little to bank")
            }
            (_, Move::Bank) => Ok(()),
            (_, Move::Keep(kept)) if !kept.is_empty() => self.check_keep(kept),
            _ => Err("to throw again, first set aside some dice that score"),
        }
    }

    /// A throw can lose the turn, so it waits for the player even where there is no other move.
    fn is_a_formality(&self) -> bool {
        self.phase == Phase::Banking
            || self.table.edition == Edition::First && self.phase != Phase::Ready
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

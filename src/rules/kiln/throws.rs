//! What a throw can offer, with throws that offer the same counted as one.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::dice::{Hand, KilnDice, KilnDie, landings, splits};
use super::powers::Boost;
use super::scoring::Combination;
use super::table::{Haul, KilnTable};

/// All that can come of one hand on one throw of a turn.
pub struct Outcomes {
    /// What each different keep adds, and leaves.
    pub keeps: Vec<(Haul, Hand)>,
    /// For each of those, what banking would then add.
    pub banking: Vec<Vec<Boost>>,
    /// The sensible keeps that a throw offers, by their places in that list, and its chance.
    /// A bust offers none.
    pub throws: Vec<(Vec<u16>, f64)>,
}

/// Whether a keep makes another pointless, by leaving the same dice for no less.
pub fn outdoes((haul, left): (Haul, Hand), (other, other_left): (Haul, Hand)) -> bool {
    left == other_left && haul.points >= other.points && haul.heat >= other.heat
}

/// Dice as one number, so that putting two lots together is adding.
type DiceCode = u128;

struct Roll {
    dice: KilnDice,
    code: DiceCode,
    chance: f64,
    /// None unless every die scores.
    combination: Option<Combination>,
}

/// Works out each hand's outcomes once.
pub struct OutcomeCache {
    pub table: KilnTable,
    rolls: FxHashMap<Hand, Rc<[Roll]>>,
    outcomes: FxHashMap<(Hand, u8), Rc<Outcomes>>,
}

impl OutcomeCache {
    pub fn new(table: KilnTable) -> Self {
        Self { table, rolls: FxHashMap::default(), outcomes: FxHashMap::default() }
    }

    pub fn of(&mut self, hand: Hand, throw: u8) -> Rc<Outcomes> {
        if !self.outcomes.contains_key(&(hand, throw)) {
            let outcomes = self.work_out(hand, throw);
            self.outcomes.insert((hand, throw), Rc::new(outcomes));
        }
        Rc::clone(&self.outcomes[&(hand, throw)])
    }

    fn rolls(&mut self, hand: Hand) -> Rc<[Roll]> {
        let (kinds, values) = (self.table.kinds(), self.table.face_values());
        // Three bits count the dice of each kind and face.
        let bit = |die: &KilnDie| {
            let pair = kinds.iter().position(|&kind| kind == die.kind).unwrap_or(0) / 2;
            1 << (3 * (8 * pair + usize::from(die.face - 1)))
        };
        let roll = |(dice, chance): (KilnDice, f64)| Roll {
            dice,
            code: dice.iter().map(bit).sum(),
            chance,
            combination: values.of(dice),
        };
        Rc::clone(
            self.rolls
                .entry(hand)
                .or_insert_with(|| landings(hand).into_iter().map(roll).collect()),
        )
    }

    /// Most ways to pick from a roll do not score. So it scores each keep once, and then finds the
    /// rolls that hold it, which is several times quicker than trying every pick of every roll.
    fn work_out(&mut self, hand: Hand, throw: u8) -> Outcomes {
        let mut keeps: Vec<(Haul, Hand)> = Vec::new();
        let mut offers: FxHashMap<DiceCode, Vec<u16>> = FxHashMap::default();
        for (picked, left) in splits(hand) {
            let (picks, rests) = (self.rolls(picked), self.rolls(left));
            let scored = |pick: &Roll| {
                Some((self.table.haul(&pick.dice, pick.combination?, left.len(), throw), pick.code))
            };
            let mut scoring: Vec<(Haul, DiceCode)> = picks.iter().filter_map(scored).collect();
            scoring.sort_unstable_by_key(|&keep| Reverse(keep));
            for (haul, code) in scoring {
                if keeps.last() != Some(&(haul, left)) {
                    keeps.push((haul, left));
                }
                for rest in rests.iter() {
                    let offer = offers.entry(code + rest.code).or_default();
                    if !offer
                        .last()
                        .is_some_and(|&kept| outdoes(keeps[usize::from(kept)], (haul, left)))
                    {
                        offer.push(keeps.len() as u16 - 1);
                    }
                }
            }
        }
        let mut throws: FxHashMap<Vec<u16>, f64> = FxHashMap::default();
        for roll in self.rolls(hand).iter() {
            let mut offer = offers.remove(&roll.code).unwrap_or_default();
            self.table.allow(&mut offer, |&keep| keeps[usize::from(keep)].1.len());
            *throws.entry(offer).or_default() += roll.chance;
        }
        let mut throws = Vec::from_iter(throws);
        throws.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        let banking = |(_, left): &(Haul, Hand)| {
            let mut boosts = Vec::new();
            self.table.score_bank(left, throw, |_, boost| boosts.push(boost));
            boosts
        };
        Outcomes { banking: keeps.iter().map(banking).collect(), keeps, throws }
    }

    /// Whether any luck at all could bring a turn to so much, from just after a keep.
    pub fn can_reach(&mut self, needed: u32, haul: Haul, left: Hand, throw: u8) -> bool {
        if self.table.banked(haul, &left, throw) >= needed {
            return true;
        }
        !left.is_empty() && throw < self.table.throws() && {
            let next = self.of(left, throw + 1);
            let offered = BTreeSet::from_iter(next.throws.iter().flat_map(|(keeps, _)| keeps));
            let mut keeps = offered.into_iter().rev().map(|&keep| next.keeps[usize::from(keep)]);
            keeps.any(|(more, left)| self.can_reach(needed, haul.plus(more), left, throw + 1))
        }
    }
}

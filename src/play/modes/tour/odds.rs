//! The chance of finishing, from any table with any purse and charms.

use std::collections::HashMap;
use std::sync::Arc;

use super::best_of::{self, Weighed};
use super::charm::{Charm, Held, Payout};
use super::deal::Deal;
use super::deck::Deck;
use super::state::{CHARMS_OFFERED, FIRST_PURSE, TABLES, buy_in, is_at_a_door, outcome};
use crate::rules::input::{BadInput, same_name};
use crate::rules::turn::{Chance, Outcome, Verdict};

/// How deals and charms are chosen. The matches are always played best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Picker {
    Optimal,
    Random,
    TopPrize,
    Safest,
}

impl Picker {
    pub fn named(name: &str) -> Result<Self, BadInput> {
        let all = <Self as strum::VariantArray>::VARIANTS;
        let names: Vec<String> = all.iter().map(Self::to_string).collect();
        let index = names.iter().position(|known| same_name(known, name));
        index.map(|index| all[index]).ok_or_else(|| BadInput::unknown("strategy", name, &names))
    }
}

pub struct TourOdds {
    deck: Arc<Deck>,
    goal: u16,
    picker: Picker,
    /// On the way to a table with some charms, the chance with each purse.
    chances: HashMap<(usize, Held), Vec<f64>>,
}

impl TourOdds {
    pub fn new(deck: Arc<Deck>, goal: u16, picker: Picker) -> Self {
        let mut odds = Self { deck, goal, picker, chances: HashMap::new() };
        odds.solve(0, Held::default());
        odds
    }

    pub fn at_the_start(&self) -> f64 {
        self.chance(0, Held::default(), FIRST_PURSE)
    }

    /// Before the deals or charms are drawn.
    pub(super) fn chance(&self, table: usize, held: Held, purse: u16) -> f64 {
        self.by_purse(table, held)(purse)
    }

    fn by_purse(&self, table: usize, held: Held) -> impl Fn(u16) -> f64 {
        let chances = &self.chances[&(table, held)];
        |purse| chances.get(usize::from(purse)).copied().unwrap_or(1.0)
    }

    pub(super) fn with_charm(&self, table: usize, held: Held, purse: u16, charm: Charm) -> f64 {
        self.chance(table, held.with(charm), purse + charm.gift())
    }

    /// After losing a deal, and after winning it.
    pub(super) fn either_way(
        &self,
        table: usize,
        held: Held,
        purse: u16,
        payout: Payout,
    ) -> [f64; 2] {
        [payout.refund, payout.prize]
            .map(|coins| self.chance(table + 1, held, purse - buy_in(table) + coins))
    }

    fn solve(&mut self, table: usize, held: Held) {
        if self.chances.contains_key(&(table, held)) {
            return;
        }
        let chances = if table == TABLES {
            vec![0.0; self.goal.into()]
        } else if is_at_a_door(table, held.charms().count()) {
            let charms = held.left();
            charms.iter().for_each(|&charm| self.solve(table, held.with(charm)));
            let at_the_door = |purse| {
                let worths = charms.iter().map(|&charm| self.with_charm(table, held, purse, charm));
                let weighed = worths.map(|worth| Weighed { liking: self.liking(worth), worth });
                best_of::one_pile(weighed.collect(), CHARMS_OFFERED)
            };
            self.tabulate(table, at_the_door)
        } else {
            self.solve(table + 1, held);
            let next = self.by_purse(table + 1, held);
            let deal = |&index: &usize| self.deck.deal(index, table, held);
            let piles =
                self.deck.piles.each_ref().map(|pile| Vec::from_iter(pile.iter().map(deal)));
            let at_the_table = |purse: u16| {
                let weigh = |&(bet, payout): &(&Deal, Payout)| {
                    self.weigh(bet.chance, payout, |coins| next(purse - buy_in(table) + coins))
                };
                best_of::three_piles(piles.each_ref().map(|pile| pile.iter().map(weigh).collect()))
            };
            self.tabulate(table, at_the_table)
        };
        self.chances.insert((table, held), chances);
    }

    /// The chance with each purse, below one that can lose at every table from here and still
    /// finish. `in_play` gives it where the run is not yet decided.
    fn tabulate(&self, table: usize, in_play: impl Fn(u16) -> f64) -> Vec<f64> {
        let safe_purse = self.goal + (table..TABLES).map(buy_in).sum::<u16>();
        let decided = |purse| outcome(table, purse, self.goal).map(f64::from);
        (0..safe_purse).map(|purse| decided(purse).unwrap_or_else(|| in_play(purse))).collect()
    }

    /// Only best play tells one charm from another.
    fn liking(&self, worth: f64) -> f64 {
        if self.picker == Picker::Optimal { worth } else { 0.0 }
    }

    /// `after` is the chance of finishing with so many coins back.
    fn weigh(&self, chance: f64, payout: Payout, after: impl Fn(u16) -> f64) -> Weighed {
        let worth = chance * after(payout.prize) + (1.0 - chance) * after(payout.refund);
        let liking = match self.picker {
            Picker::TopPrize => payout.prize.into(),
            Picker::Safest => chance,
            Picker::Optimal | Picker::Random => self.liking(worth),
        };
        Weighed { liking, worth }
    }

    /// Plays one run. Each match is one draw, with the chance that best play has in it.
    pub fn play(&self, chance: &mut dyn Chance) -> Verdict {
        const FINENESS: u32 = 1 << 31;
        let mut held = Held::default();
        let mut purse = FIRST_PURSE;
        let mut table = 0;
        loop {
            if let Some(won) = outcome(table, purse, self.goal) {
                return Verdict { outcome: Outcome::won_if(won), score: purse.into() };
            }
            if is_at_a_door(table, held.charms().count()) {
                let charm = favourite(self.deck.draw_charms(held, chance), |charm| {
                    self.liking(self.with_charm(table, held, purse, charm))
                });
                held = held.with(charm);
                purse += charm.gift();
            }
            purse -= buy_in(table);
            let next = self.by_purse(table + 1, held);
            let deals =
                self.deck.draw_deals(chance).map(|index| self.deck.deal(index, table, held));
            let (bet, payout) = favourite(deals, |(bet, payout)| {
                self.weigh(bet.chance, payout, |coins| next(purse + coins)).liking
            });
            let won = f64::from(chance.below(FINENESS)) < bet.chance * f64::from(FINENESS);
            purse += if won { payout.prize } else { payout.refund };
            table += 1;
        }
    }
}

fn favourite<T: Copy, const N: usize>(offered: [T; N], liking: impl Fn(T) -> f64) -> T {
    let best = offered.into_iter().max_by(|&a, &b| liking(a).total_cmp(&liking(b)));
    best.expect("something is on offer")
}

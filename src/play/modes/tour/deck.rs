//! The deals in their piles, and their prizes.

use super::charm::{Charm, Held, Payout};
use super::deal::Deal;
use super::state::{CHARMS_OFFERED, DEALS_OFFERED, buy_in};
use crate::rules::setup::Catalog;
use crate::rules::turn::{Chance, shuffle};

/// Raise it with any change to the deals, the prizes, the charms or how they are drawn. A run from
/// another deck still opens, since its recording holds all that it was offered.
pub const VERSION: u16 = 2;

/// What a coin paid can be expected to return, in hundredths. Each deal meets a different one at
/// each table, so knowing a deal does not tell whether it is a good bet.
const RETURNS: [u16; 13] = [50, 125, 65, 155, 80, 50, 105, 200, 65, 90, 55, 140, 80];

pub struct Deck {
    deals: Vec<Deal>,
    /// A table offers one deal from each. No game is in two, so its three games always differ.
    pub piles: [Vec<usize>; DEALS_OFFERED],
}

impl Deck {
    /// Slow, since it solves a few short games.
    pub fn new(catalog: &Catalog) -> Self {
        let deals = Deal::all(catalog);
        let places = Vec::from_iter(0..deals.len());
        let games = places.chunk_by(|&a, &b| deals[a].setup.game() == deals[b].setup.game());
        let mut piles = <[Vec<usize>; DEALS_OFFERED]>::default();
        for (game, places) in games.enumerate() {
            piles[game % DEALS_OFFERED].extend(places);
        }
        Self { deals, piles }
    }

    /// A deal as it stands at a table, for a player with these charms.
    pub fn deal(&self, index: usize, table: usize, held: Held) -> (&Deal, Payout) {
        let usual = &self.deals[index];
        let buy_in = buy_in(table);
        let returns = RETURNS[(index + 5 * table) % RETURNS.len()];
        // Whole hundredths, so that a solver's last digits cannot change a prize.
        let hundredths = (100.0 * usual.chance + 1e-6).round() as u16;
        let prize = ((buy_in * returns + hundredths / 2) / hundredths).max(buy_in + 1);
        let mut deal = usual;
        let mut payout = Payout { prize, refund: 0 };
        for charm in held.charms() {
            if let Some((_, easier)) = usual.easier.as_ref().filter(|(with, _)| *with == charm) {
                deal = easier;
            }
            let bonus = charm.bonus(prize, buy_in, usual.setup.info().pieces);
            payout.prize += bonus.prize;
            payout.refund += bonus.refund;
        }
        (deal, payout)
    }

    /// Those of the charms that make a deal easier, or make it pay more.
    pub fn helpers(&self, index: usize, table: usize, held: Held) -> Vec<Charm> {
        let terms = |held| {
            let (deal, payout) = self.deal(index, table, held);
            (&deal.setup, payout)
        };
        let helps = |&charm: &Charm| terms(Held::default().with(charm)) != terms(Held::default());
        held.charms().filter(helps).collect()
    }

    pub fn draw_deals(&self, chance: &mut dyn Chance) -> [usize; DEALS_OFFERED] {
        let mut deals = self.piles.each_ref().map(|pile| pile[any_place(pile, chance)]);
        shuffle(&mut deals, chance);
        deals
    }

    pub fn draw_charms(&self, held: Held, chance: &mut dyn Chance) -> [Charm; CHARMS_OFFERED] {
        let mut left = held.left();
        [(); CHARMS_OFFERED].map(|()| left.remove(any_place(&left, chance)))
    }
}

fn any_place<T>(pile: &[T], chance: &mut dyn Chance) -> usize {
    chance.below(pile.len() as u32) as usize
}

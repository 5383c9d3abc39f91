//! What each card would make of a player's chance.

use std::convert::Infallible;

use super::cards::{Card, Fitting};
use super::climb::{CARDS, Climb};
use crate::rules::kiln::solver::KilnSolver;
use crate::rules::kiln::table::KilnTable;

/// In the first edition, at a boss's table, some card gives at least this chance, if any upgrade can.
pub const FAIR_CHANCE: f64 = 0.3;

pub fn solve(table: &KilnTable) -> f64 {
    KilnSolver::new(*table).chance()
}

/// A way to take a card, and its chance against the coming boss.
#[derive(Clone, Copy)]
pub struct WeighedCard {
    pub card: Card,
    pub fitting: Fitting,
    pub chance: f64,
}

/// The first of the best.
pub fn best(weighed_cards: impl IntoIterator<Item = WeighedCard>) -> WeighedCard {
    let better =
        |best: WeighedCard, next: WeighedCard| if next.chance > best.chance { next } else { best };
    weighed_cards.into_iter().reduce(better).expect("something is on offer")
}

/// The best way to take a card, by whatever gives a table's chance.
pub fn weigh_card<E>(
    climb: &Climb,
    card: Card,
    chance: impl Fn(KilnTable) -> Result<f64, E>,
) -> Result<WeighedCard, E> {
    let weigh = |fitting: Fitting| {
        Ok(WeighedCard { card, fitting, chance: chance(climb.boss_table(fitting.build))? })
    };
    Ok(best(climb.fittings(card).into_iter().map(weigh).collect::<Result<Vec<_>, E>>()?))
}

/// Slow.
pub fn weigh_card_now(climb: &Climb, card: Card) -> WeighedCard {
    let Ok(weighed) = weigh_card(climb, card, |table| Ok::<f64, Infallible>(solve(&table)));
    weighed
}

pub fn is_slow_to_deal(climb: &Climb) -> bool {
    climb.is_first_edition() && climb.is_at_the_boss()
}

/// The top cards of a deck. Where one must be fair and none is, the last gives
/// way to the first in the deck that is, or else to the best.
pub fn deal(climb: &Climb, deck: &[Card]) -> [Card; CARDS] {
    let mut cards = std::array::from_fn(|card| deck[card]);
    if !is_slow_to_deal(climb) {
        return cards;
    }
    let mut tried = Vec::new();
    for &card in deck {
        let weighed = weigh_card_now(climb, card);
        tried.push(weighed);
        if weighed.chance >= FAIR_CHANCE {
            break;
        }
    }
    let rescue = best(tried).card;
    if !cards.contains(&rescue) {
        cards[CARDS - 1] = rescue;
    }
    cards
}

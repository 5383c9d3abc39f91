//! What each card would make of a player's chance.

use std::convert::Infallible;

use super::climb::{CARDS, Climb, Fitting};
use crate::play::knowledge::{Knowledge, Missing};
use crate::rules::kiln::solver::KilnSolver;
use crate::rules::kiln::table::KilnTable;
use crate::rules::kiln::upgrades::Upgrade;

/// At a boss's table, some card gives at least this chance, if any upgrade can.
pub const FAIR_CHANCE: f64 = 0.3;

fn solve(table: &KilnTable) -> f64 {
    KilnSolver::new(*table).chance()
}

/// Each table is a job of its own, so that a host with one thread is never held up for long.
pub fn chance(table: KilnTable, known: &Knowledge) -> Result<f64, Missing> {
    known.result_of(table, solve).map(|chance| *chance)
}

/// A way to take a card, and its chance against the coming boss.
#[derive(Clone, Copy)]
pub struct WeighedCard {
    pub card: Upgrade,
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
    card: Upgrade,
    chance: impl Fn(KilnTable) -> Result<f64, E>,
) -> Result<WeighedCard, E> {
    let weigh = |fitting: Fitting| {
        Ok(WeighedCard { card, fitting, chance: chance(climb.boss_table(fitting.build))? })
    };
    Ok(best(climb.fittings(card).into_iter().map(weigh).collect::<Result<Vec<_>, E>>()?))
}

/// Slow.
pub fn weigh_card_now(climb: &Climb, card: Upgrade) -> WeighedCard {
    let Ok(weighed) = weigh_card(climb, card, |table| Ok::<f64, Infallible>(solve(&table)));
    weighed
}

/// The top cards of a deck. It is slow at a boss's table. There, if none is fair, the last gives
/// way to the first in the deck that is, or else to the best.
pub fn deal(climb: &Climb, deck: &[Upgrade]) -> [Upgrade; CARDS] {
    let mut cards = std::array::from_fn(|card| deck[card]);
    if !climb.is_at_the_boss() {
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

//! What the Tour asks: a charm at each door, and a deal at each table.

use num_rational::Ratio;

use super::charm::{Charm, Payout};
use super::deck::Deck;
use super::run::{OfferedCharm, OfferedDeal, Tour, TourNote};
use super::state::{TABLES, buy_in, is_lost_after};
use crate::play::report::{Choice, Emblem, Offer};
use crate::session::event::Note;

pub fn charms(tour: &Tour, deck: &Deck) -> Offer {
    let charms = tour.charms(deck);
    let offered =
        charms.map(|charm| OfferedCharm { name: charm.name().into(), gift: charm.gift() });
    let choice = |(take, charm): (usize, Charm)| {
        let note = Note::of(&TourNote::Charm { offered: offered.clone(), take });
        Choice { medal: Some(charm.medal()), ..Choice::new(note, charm.name(), charm.about()) }
    };
    let (room, cost) = (tour.doors.len() + 1, buy_in(tour.table()));
    let question = format!("Room {room}, where a table costs {cost}. Take a charm.");
    Offer { question, choices: (1..).zip(charms).map(choice).collect(), ..Offer::default() }
}

pub fn deals(tour: &Tour, deck: &Deck) -> Offer {
    let table = tour.table();
    let number = table + 1;
    let cost = buy_in(table);
    let deals = tour.deals(deck);
    // A refund is the same whichever deal is lost.
    let (_, payout) = deck.deal(deals[0], table, tour.held);
    let question = if number == TABLES {
        format!("Last table: pay {cost}, and leave with {}.", tour.goal)
    } else if is_lost_after(table, tour.purse, payout.refund, tour.goal) {
        format!("Table {number}: pay {cost}, and you must win.")
    } else {
        format!("Table {number} of {TABLES}. Pay {cost} for a deal.")
    };
    let offered = deals.map(|index| {
        let (deal, Payout { prize, refund }) = deck.deal(index, table, tour.held);
        OfferedDeal { deal: deal.setup.text(), prize, refund }
    });
    let taking = |take| Note::of(&TourNote::Deal { offered: offered.clone(), take });
    let choices = (1..).zip(deals).map(|(take, index)| deal(tour, deck, index, taking(take)));
    Offer { question, choices: choices.collect(), ..Offer::default() }
}

fn deal(tour: &Tour, deck: &Deck, index: usize, note: Note) -> Choice {
    let table = tour.table();
    let (bet, payout) = deck.deal(index, table, tour.held);
    let helped = match deck.helpers(index, table, tour.held)[..] {
        [] => None,
        [charm] => Some(format!("with {}", charm.name())),
        ref several => Some(format!("with {} charms", several.len())),
    };
    let needed = if !is_lost_after(table, tour.purse, payout.prize, tour.goal) {
        format!("breaks even {}", in_round_numbers(payout.break_even(buy_in(table))))
    } else if table + 1 == TABLES {
        format!("too little to reach {}", tour.goal)
    } else {
        "too little to go on".into()
    };
    Choice {
        figure: format!("wins {}", payout.prize),
        notes: helped.into_iter().chain([needed]).collect(),
        pieces: Some(Emblem::Match(Box::new(bet.setup.clone()))),
        rules: Some(bet.setup.how_to_play()),
        ..Choice::new(note, bet.setup.info().name, &bet.title)
    }
}

/// It is never a percentage, which would be taken for the deal's own hidden chance.
fn in_round_numbers(chance: Ratio<u16>) -> String {
    if *chance.denom() <= 10 || *chance.numer() == 1 {
        format!("at {} in {}", chance.numer(), chance.denom())
    } else if chance < Ratio::new(3, 8) {
        format!("near 1 in {}", chance.recip().round())
    } else {
        format!("near {} in 10", (chance * 10).round())
    }
}

#[cfg(test)]
mod tests;

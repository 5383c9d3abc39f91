//! A run as its recording tells it: what was offered, what was taken, and how each match went.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::charm::{Charm, Held, Payout};
use super::deck::{Deck, VERSION};
use super::state::{
    CHARMS_OFFERED, DEALS_OFFERED, FIRST_PURSE, TABLES, buy_in, goal_among, is_at_a_door, outcome,
};
use crate::play::knowledge::{Knowledge, Missing};
use crate::rules::input::BadInput;
use crate::rules::setup::{Catalog, Setup, SetupText};
use crate::session::dice::StreamKey;
use crate::session::event::{Event, MatchId};
use crate::session::header::Header;

/// Far above any that the deck offers.
const MOST_COINS: u16 = 2000;

/// The line of a recording that makes a choice. `take` counts from 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum TourNote {
    Charm { offered: [OfferedCharm; CHARMS_OFFERED], take: usize },
    Deal { offered: [OfferedDeal; DEALS_OFFERED], take: usize },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfferedCharm {
    pub name: String,
    pub gift: u16,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OfferedDeal {
    pub deal: SetupText,
    pub prize: u16,
    pub refund: u16,
}

/// A table that the player has sat down at.
#[derive(Clone)]
pub struct Visit {
    /// Before paying.
    pub purse: u16,
    pub held: Held,
    pub offered: [(Setup, Payout); DEALS_OFFERED],
    pub taken: usize,
    pub played: Option<MatchId>,
    pub won: Option<bool>,
}

/// A door that the player has been through.
#[derive(Clone)]
pub struct Door {
    pub purse: u16,
    pub held: Held,
    pub offered: [OfferedCharm; CHARMS_OFFERED],
    pub taken: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    Door,
    Deals,
    Match,
    Over { won: bool },
}

#[derive(Clone)]
pub struct Tour {
    pub catalog: &'static Catalog,
    key: StreamKey,
    /// Otherwise its offers cannot be checked, nor its choices judged.
    pub has_this_deck: bool,
    pub goal: u16,
    pub purse: u16,
    pub held: Held,
    pub doors: Vec<Door>,
    pub visits: Vec<Visit>,
}

impl Tour {
    pub fn new(header: &Header, catalog: &'static Catalog) -> Result<Self, BadInput> {
        Ok(Self {
            catalog,
            key: StreamKey::of_mode(&header.seed, "tour"),
            has_this_deck: header.settings.number("deck", 1..=u16::MAX)? == Some(VERSION),
            goal: goal_among(&header.settings)?,
            purse: FIRST_PURSE,
            held: Held::default(),
            doors: Vec::new(),
            visits: Vec::new(),
        })
    }

    pub fn deck(&self, known: &Knowledge) -> Result<Arc<Deck>, Missing> {
        let catalog = self.catalog;
        known.result_of((), |()| Deck::new(catalog))
    }

    /// The table that is being played, or else the next. They are counted from 0.
    pub fn table(&self) -> usize {
        self.visits.iter().filter(|visit| visit.won.is_some()).count()
    }

    pub fn stage(&self) -> Stage {
        match outcome(self.table(), self.purse, self.goal) {
            _ if self.table() < self.visits.len() => Stage::Match,
            Some(won) => Stage::Over { won },
            None if is_at_a_door(self.table(), self.doors.len()) => Stage::Door,
            None => Stage::Deals,
        }
    }

    /// The deck's deals for the next table, which has the stream of its own number.
    pub fn deals(&self, deck: &Deck) -> [usize; DEALS_OFFERED] {
        deck.draw_deals(&mut self.key.stream(self.table() as u64))
    }

    /// The deck's charms for the next door. The doors' streams follow the tables'.
    pub fn charms(&self, deck: &Deck) -> [Charm; CHARMS_OFFERED] {
        deck.draw_charms(self.held, &mut self.key.stream((TABLES + self.doors.len()) as u64))
    }

    /// Takes an event, or says what was expected instead. It never uses the deck, which is slow to
    /// make: `verify` holds the offers to that.
    pub fn follow(&mut self, event: &Event) -> Result<(), String> {
        let Self { purse, held, .. } = *self;
        match (self.stage(), event.note::<TourNote>()) {
            (Stage::Over { .. }, _) => Err("the end of the run".into()),
            (Stage::Match, _) => self.follow_match(event),
            (Stage::Door, Some(TourNote::Charm { offered, take: take @ 1..=CHARMS_OFFERED })) => {
                let is_left = |charm: &OfferedCharm| {
                    Charm::named(&charm.name).is_some_and(|charm| !held.has(charm))
                };
                if self.has_this_deck && !offered.iter().all(is_left) {
                    return Err("charms that are left in the deck".into());
                }
                let charm = offered[take - 1].clone();
                self.doors.push(Door { purse, held, offered, taken: take - 1 });
                self.held = Charm::named(&charm.name).map_or(held, |charm| held.with(charm));
                self.purse += charm.gift.min(MOST_COINS);
                Ok(())
            }
            (Stage::Deals, Some(TourNote::Deal { offered, take: take @ 1..=DEALS_OFFERED })) => {
                let read = |offer: &OfferedDeal| match offer.deal.read(self.catalog) {
                    Ok(setup) if offer.prize.max(offer.refund) <= MOST_COINS => {
                        Ok((setup, Payout { prize: offer.prize, refund: offer.refund }))
                    }
                    Ok(_) => Err(format!("a prize of at most {MOST_COINS}")),
                    Err(why) => Err(format!("a deal that can be played ({why})")),
                };
                let offered = [read(&offered[0])?, read(&offered[1])?, read(&offered[2])?];
                let taken = take - 1;
                self.visits.push(Visit { purse, held, offered, taken, played: None, won: None });
                self.purse -= buy_in(self.table());
                Ok(())
            }
            (Stage::Door, _) => Err("a choice between the charms that the seed draws".into()),
            (Stage::Deals, _) => Err("a choice among the deals that the seed draws".into()),
        }
    }

    fn follow_match(&mut self, event: &Event) -> Result<(), String> {
        let visit = self.visits.last_mut().expect("a match is played at a table");
        let (setup, payout) = &visit.offered[visit.taken];
        match (event, visit.played) {
            (Event::Start { id, setup: started, number: None }, None) if **started == *setup => {
                visit.played = Some(*id)
            }
            (Event::Step(..), Some(_)) => {}
            (Event::Result(_, verdict), Some(_)) => {
                self.purse += if verdict.is_win() { payout.prize } else { payout.refund };
                visit.won = Some(verdict.is_win());
            }
            _ => return Err(format!("the match that was paid for, {setup:?}")),
        }
        Ok(())
    }
}

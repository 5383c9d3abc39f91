//! A run as its recording tells it: what was offered, what was taken, and how each table went.

use serde::{Deserialize, Serialize};

use super::climb::{CARDS, Climb, Fitting, Raise, Stake, StartingSet};
use crate::rules::input::BadInput;
use crate::rules::kiln::table::{ID, KilnTable};
use crate::rules::kiln::upgrades::{Upgrade, VERSION};
use crate::rules::setup::{Catalog, Setup};
use crate::session::dice::StreamKey;
use crate::session::event::{Event, MatchId};
use crate::session::header::{Header, Origin};

/// A line of the recording that is the run's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum KilnNote {
    Set {
        take: StartingSet,
    },
    /// `take` counts from 1.
    Upgrade {
        offered: [Upgrade; CARDS],
        take: usize,
    },
    Swap {
        give_up: Upgrade,
    },
    Raise {
        by: Raise,
    },
    /// Written once the table is over, so that no choice waits for it.
    Regret(Regret),
}

/// The best card, and how many thousandths more it gave against the boss than the pick did.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regret {
    pub best: Upgrade,
    pub thousandths: u16,
}

/// One try at a table, from the pick of its upgrade on.
#[derive(Clone)]
pub struct TableTry {
    /// Before the pick.
    pub climb: Climb,
    pub offered: [Upgrade; CARDS],
    pub taken: Upgrade,
    pub fitting: Option<Fitting>,
    pub raise: Option<Raise>,
    pub played: Option<MatchId>,
    pub won: Option<bool>,
    pub regret: Option<Regret>,
}

/// What the run is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Set,
    Upgrade,
    Swap(Upgrade),
    Raise,
    Table(KilnTable),
    Regret,
    Nothing,
}

#[derive(Clone)]
pub struct KilnRun {
    pub catalog: &'static Catalog,
    key: StreamKey,
    pub is_daily: bool,
    has_set: bool,
    pub climb: Climb,
    pub attempts: Vec<TableTry>,
}

pub fn setup(table: KilnTable, catalog: &Catalog) -> Setup {
    let rules = catalog.get(ID).expect("the catalog has the Kiln's table");
    Setup::with_options(rules, &table.options())
        .expect("a run's tables are within the game's limits")
}

impl KilnRun {
    pub fn new(header: &Header, catalog: &'static Catalog) -> Result<Self, BadInput> {
        if header.settings.number("upgrades", 1..=u16::MAX)? != Some(VERSION) {
            return Err(BadInput(
                "a newer version of Tossup is needed for this run's upgrades".into(),
            ));
        }
        let key = StreamKey::of_mode(&header.seed, "kiln-run");
        let stake = Stake::among(&header.settings)?.unwrap_or(Stake::FIRST);
        Ok(Self {
            catalog,
            key,
            is_daily: header.origin == Origin::Daily,
            has_set: false,
            climb: Climb::new(stake, StartingSet::Potter, &mut key.stream(0)),
            attempts: Vec::new(),
        })
    }

    /// The deck for the next pick, which has a stream of its own. The bosses have the first.
    pub fn deck(&self) -> Vec<Upgrade> {
        self.climb.shuffled(&mut self.key.stream(1 + self.attempts.len() as u64))
    }

    pub fn waiting_for(&self) -> Due {
        match self.attempts.last() {
            _ if !self.has_set => Due::Set,
            Some(TableTry { fitting: None, taken, .. }) => Due::Swap(*taken),
            Some(TableTry { raise: None, .. }) => Due::Raise,
            Some(TableTry { won: None, raise: Some(raise), .. }) => {
                Due::Table(self.climb.here(self.climb.build, *raise))
            }
            Some(TableTry { regret: None, .. }) => Due::Regret,
            _ if self.climb.outcome().is_some() => Due::Nothing,
            _ => Due::Upgrade,
        }
    }

    fn attempt(&mut self) -> &mut TableTry {
        self.attempts.last_mut().expect("an upgrade has been picked")
    }

    fn fit(&mut self, fitting: Fitting) {
        self.attempt().fitting = Some(fitting);
        self.climb.build = fitting.build;
    }

    /// Takes an event, or says what was expected instead. It never solves a table: `verify` holds
    /// the cards to those that the seed and the solver deal.
    pub fn follow(&mut self, event: &Event) -> Result<(), String> {
        match (self.waiting_for(), event.note()) {
            (Due::Set, Some(KilnNote::Set { take })) => {
                self.climb = Climb::new(self.climb.stake, take, &mut self.key.stream(0));
                self.has_set = true;
            }
            (Due::Upgrade, Some(KilnNote::Upgrade { offered, take: take @ 1..=CARDS }))
                if offered.iter().all(|&card| card != Upgrade::PLAIN && !self.climb.owns(card)) =>
            {
                let (climb, taken) = (self.climb, offered[take - 1]);
                self.attempts.push(TableTry {
                    climb,
                    offered,
                    taken,
                    fitting: None,
                    raise: None,
                    played: None,
                    won: None,
                    regret: None,
                });
                if let [only] = climb.fittings(taken)[..] {
                    self.fit(only);
                }
            }
            (Due::Swap(taken), Some(KilnNote::Swap { give_up })) => {
                let fitting = self
                    .climb
                    .fittings(taken)
                    .into_iter()
                    .find(|fitting| fitting.given_up == Some(give_up));
                self.fit(fitting.ok_or("an upgrade that can be given up")?);
            }
            (Due::Raise, Some(KilnNote::Raise { by })) => self.attempt().raise = Some(by),
            (Due::Table(table), _) => self.follow_table(table, event)?,
            (Due::Regret, Some(KilnNote::Regret(regret))) => self.attempt().regret = Some(regret),
            (Due::Set, _) => return Err("a starting set".into()),
            (Due::Upgrade, _) => return Err("a pick among upgrades that are not owned".into()),
            (Due::Swap(_), _) => return Err("an upgrade to give up".into()),
            (Due::Raise, _) => return Err("a choice of target".into()),
            (Due::Regret, _) => return Err("what the pick gave up".into()),
            (Due::Nothing, _) => return Err("the end of the run".into()),
        }
        Ok(())
    }

    fn follow_table(&mut self, table: KilnTable, event: &Event) -> Result<(), String> {
        let expected = || setup(table, self.catalog);
        match (event, self.attempts.last().and_then(|attempt| attempt.played)) {
            (Event::Start { id, setup, number: None }, None) if **setup == expected() => {
                self.attempt().played = Some(*id)
            }
            (Event::Step(..), Some(_)) => {}
            (Event::Hint(_), Some(_)) if !self.is_daily => {}
            (Event::Result(_, verdict), Some(_)) => {
                self.attempt().won = Some(verdict.is_win());
                let raise = self.attempt().raise.unwrap_or(Raise::None);
                self.climb.settle(raise, verdict.is_win());
            }
            _ => return Err(format!("the table {:?}", expected())),
        }
        Ok(())
    }
}

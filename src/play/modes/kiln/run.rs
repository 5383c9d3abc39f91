//! A run as its recording tells it: what was offered, what was taken, and how each table went.

use serde::{Deserialize, Serialize};

use super::cards::{Card, Fitting};
use super::climb::{CARDS, Climb, Raise, TABLES, TABLES_IN_A_ROOM};
use super::sets::StartingSet;
use super::terms::Terms;
use crate::rules::game::Game;
use crate::rules::input::BadInput;
use crate::rules::kiln::build::Build;
use crate::rules::kiln::deeds::Deeds;
use crate::rules::kiln::feats::{Feat, Feats};
use crate::rules::kiln::position::Kiln;
use crate::rules::kiln::powers::Deed;
use crate::rules::kiln::table::{ID, KilnTable};
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::setup::{Catalog, Setup};
use crate::rules::turn::Step;
use crate::session::dice::StreamKey;
use crate::session::event::{Event, MatchId};
use crate::session::header::{Header, Origin};
use crate::session::seed::Seed;

/// The table that a newcomer begins on, where nothing is at stake.
const LESSON_TARGET: u32 = 9000;

/// A line of the recording that is the run's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum KilnNote {
    Set {
        take: StartingSet,
    },
    /// `take` counts from 1, and 0 takes none.
    Upgrade {
        offered: [Card; CARDS],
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
    pub best: Card,
    pub thousandths: u16,
}

#[derive(Clone)]
pub struct Pick {
    /// Before it.
    pub climb: Climb,
    pub offered: [Card; CARDS],
    pub taken: Option<Card>,
    /// None until the player has said what to give up.
    pub fitting: Option<Fitting>,
    pub regret: Option<Regret>,
}

#[derive(Clone)]
pub struct TableTry {
    /// Before it.
    pub climb: Climb,
    pub raise: Raise,
    pub played: Option<MatchId>,
    pub deeds: Deeds,
    pub won: Option<bool>,
}

/// What the run is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Due {
    Set,
    Upgrade,
    Swap(Card),
    Raise,
    /// With the number of the match whose dice it has, if that is not the next.
    Table(KilnTable, Option<u32>),
    /// For the pick in this place.
    Regret(usize),
    Nothing,
}

#[derive(Clone)]
pub struct KilnRun {
    pub catalog: &'static Catalog,
    pub seed: Seed,
    pub is_daily: bool,
    pub is_in_its_lesson: bool,
    has_set: bool,
    pub climb: Climb,
    pub picks: Vec<Pick>,
    pub tries: Vec<TableTry>,
    in_play: Option<Kiln>,
}

pub fn setup(table: KilnTable, catalog: &Catalog) -> Setup {
    let rules = catalog.get(ID).expect("the catalog has the Kiln's table");
    Setup::with_options(rules, &table.options())
        .expect("a run's tables are within the game's limits")
}

/// The bosses have its first stream, and each pick the next.
pub fn cards_key(seed: &Seed) -> StreamKey {
    StreamKey::of_mode(seed, "kiln-run")
}

/// For a try, counted from 1. The first match's dice are the lesson's, whether or not it is played.
pub fn match_number(tries: usize) -> u32 {
    tries as u32 + 1
}

impl KilnRun {
    pub fn new(header: &Header, catalog: &'static Catalog) -> Result<Self, BadInput> {
        let terms = Terms::recorded(&header.settings)?;
        Ok(Self {
            catalog,
            seed: header.seed.clone(),
            is_daily: header.origin == Origin::Daily,
            is_in_its_lesson: header.settings.flag("lesson")? == Some(true),
            has_set: false,
            climb: Climb::new(terms, StartingSet::Potter, &mut cards_key(&header.seed).stream(0)),
            picks: Vec::new(),
            tries: Vec::new(),
            in_play: None,
        })
    }

    /// For the next pick.
    pub fn deck(&self) -> Vec<Card> {
        self.climb.shuffled(&mut cards_key(&self.seed).stream(1 + self.picks.len() as u64))
    }

    pub fn waiting_for(&self) -> Due {
        let climb = &self.climb;
        if self.is_in_its_lesson {
            let table = climb.here(Build::default(), Raise::None);
            return Due::Table(KilnTable { target: LESSON_TARGET, ..table }, None);
        }
        let tables_done = self.tries.iter().filter(|attempt| attempt.won.is_some()).count();
        let first_picks = if climb.is_first_edition() { 0 } else { 1 };
        let unjudged = self.picks.iter().position(|pick| pick.regret.is_none());
        let unjudged =
            unjudged.filter(|&place| tables_done > 0 && place < first_picks + tables_done);
        match (self.picks.last(), self.tries.last(), unjudged) {
            _ if !self.has_set => Due::Set,
            (Some(&Pick { fitting: None, taken: Some(card), .. }), ..) => Due::Swap(card),
            (_, Some(TableTry { won: None, raise, .. }), _) => {
                let number = (!climb.is_first_edition()).then(|| match_number(self.tries.len()));
                Due::Table(climb.here(climb.build, *raise), number)
            }
            (.., Some(place)) => Due::Regret(place),
            _ if climb.outcome().is_some() => Due::Nothing,
            _ if climb.picks_due > 0 => Due::Upgrade,
            _ => Due::Raise,
        }
    }

    pub fn latest_pick(&self) -> &Pick {
        self.picks.last().expect("an upgrade has been picked")
    }

    fn fit(&mut self, fitting: Fitting) {
        self.picks.last_mut().expect("an upgrade has been picked").fitting = Some(fitting);
        self.climb.take(fitting.build);
    }

    /// Takes an event, or says what was expected instead. It never solves a table: `verify` holds
    /// the cards to those that the seed and the solver deal.
    pub fn follow(&mut self, event: &Event) -> Result<(), String> {
        let climb = self.climb;
        match (self.waiting_for(), event.note()) {
            (Due::Set, Some(KilnNote::Set { take }))
                if StartingSet::open_in(climb.terms).any(|set| set == take) =>
            {
                self.climb = Climb::new(climb.terms, take, &mut cards_key(&self.seed).stream(0));
                self.has_set = true;
            }
            (Due::Upgrade, Some(KilnNote::Upgrade { offered, take: take @ ..=CARDS }))
                if offered.iter().all(|&card| climb.could_offer(card))
                    && (take > 0 || climb.offers_a_glaze()) =>
            {
                let taken = take.checked_sub(1).map(|place| offered[place]);
                self.picks.push(Pick { climb, offered, taken, fitting: None, regret: None });
                let unchanged = vec![Fitting { given_up: None, build: climb.build }];
                if let [only] = taken.map_or(unchanged, |card| climb.fittings(card))[..] {
                    self.fit(only);
                }
            }
            (Due::Swap(taken), Some(KilnNote::Swap { give_up })) => {
                let mut fittings = climb.fittings(taken).into_iter();
                let fitting = fittings.find(|fitting| fitting.given_up == Some(give_up));
                self.fit(fitting.ok_or("an upgrade that can be given up")?);
            }
            (Due::Raise, Some(KilnNote::Raise { by: raise })) => {
                let deeds = Deeds::default();
                self.tries.push(TableTry { climb, raise, played: None, deeds, won: None })
            }
            (Due::Table(table, number), _) => self.follow_table(table, number, event)?,
            (Due::Regret(place), Some(KilnNote::Regret(regret))) => {
                self.picks[place].regret = Some(regret)
            }
            (Due::Set, _) => return Err("a starting set that is open".into()),
            (Due::Upgrade, _) => return Err("a pick among upgrades that are not owned".into()),
            (Due::Swap(_), _) => return Err("an upgrade to give up".into()),
            (Due::Raise, _) => return Err("a choice of target".into()),
            (Due::Regret(_), _) => return Err("what the pick gave up".into()),
            (Due::Nothing, _) => return Err("the end of the run".into()),
        }
        Ok(())
    }

    fn follow_table(
        &mut self,
        table: KilnTable,
        due: Option<u32>,
        event: &Event,
    ) -> Result<(), String> {
        let expected = || setup(table, self.catalog);
        // There is none in the lesson.
        let attempt = self.tries.last_mut();
        match (event, &mut self.in_play) {
            (Event::Start { id, setup, number }, None)
                if **setup == expected() && *number == due =>
            {
                self.in_play = Some(Kiln::at(table));
                attempt.into_iter().for_each(|attempt| attempt.played = Some(*id));
            }
            (Event::Step(_, step), Some(game)) => {
                let before = *game;
                match step {
                    Step::Move(_, choice) => game.play(choice.of().ok_or("a move of the Kiln")?),
                    Step::Throw(_, faces) => game.land(faces),
                }
                attempt.into_iter().for_each(|attempt| attempt.deeds.note(&before, game));
            }
            (Event::Hint(_), Some(_)) if !self.is_daily => {}
            (Event::Result(_, verdict), Some(game)) => {
                if let Some(attempt) = attempt {
                    attempt.won = Some(verdict.is_win());
                    self.climb.settle(attempt.raise, game.banked, attempt.deeds);
                }
                (self.in_play, self.is_in_its_lesson) = (None, false);
            }
            _ => return Err(format!("the table {:?}", expected())),
        }
        Ok(())
    }

    /// Those that have been done in this run.
    pub fn feats(&self) -> Feats {
        let times = |deed| self.tries.iter().map(|attempt| attempt.deeds.times(deed)).sum::<u8>();
        let is_done = |feat: &Feat| match feat {
            Feat::Boss => self.climb.cleared >= TABLES_IN_A_ROOM,
            Feat::Six => times(Deed::AllSix) >= 3,
            Feat::Busts => times(Deed::Bust) >= 5,
            Feat::Raise => {
                self.tries.iter().any(|it| it.raise != Raise::None && it.won == Some(true))
            }
            Feat::Far => self.climb.cleared >= TABLES - TABLES_IN_A_ROOM,
            Feat::Win => self.climb.outcome() == Some(true),
        };
        Feats::ALL.iter().filter(is_done).collect()
    }
}

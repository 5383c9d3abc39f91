//! How a run goes from table to table: its targets, bosses, lives and prizes.

use serde::{Deserialize, Serialize};

use super::sets::{SetRow, StartingSet};
use super::terms::{Stake, Terms, Twist};
use crate::rules::kiln::boss::Boss;
use crate::rules::kiln::build::{Build, MOST_CHARMS};
use crate::rules::kiln::deeds::Deeds;
use crate::rules::kiln::edition::Edition;
use crate::rules::kiln::table::{KilnTable, USUAL_FLAME};
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::turn::{Chance, shuffle};

pub const TABLES: usize = 9;
pub const TABLES_IN_A_ROOM: usize = 3;
pub const CARDS: usize = 3;
/// Banking so many times an unraised target earns a rare card.
pub const OVERSHOOT: u32 = 2;

/// At the first stake, before a boss takes some off.
fn targets(edition: Edition) -> [u32; TABLES] {
    match edition {
        Edition::First => [6_500, 11_500, 19_000, 30_000, 45_000, 63_000, 86_000, 112_000, 140_000],
        Edition::Second => {
            [22_000, 55_000, 120_000, 215_000, 360_000, 580_000, 760_000, 1_050_000, 1_500_000]
        }
    }
}

/// How many times its target a table is played for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Raise {
    None,
    Double,
    Quadruple,
}

impl Raise {
    pub fn times(self) -> u32 {
        1 << self as u32
    }
}

/// What the second edition's bosses give up when they fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prize {
    Slot,
    Glaze(Upgrade),
}

/// How a run stands between tables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Climb {
    pub terms: Terms,
    pub set: SetRow,
    bosses: [Boss; TABLES / TABLES_IN_A_ROOM],
    pub build: Build,
    /// For charms.
    pub room: usize,
    pub lives: u8,
    pub cleared: usize,
    /// The sum of the targets that have been cleared.
    pub score: u32,
    /// Before the next table.
    pub picks_due: u8,
    /// How many of the next cards are sure to be rare.
    pub rare_cards: usize,
}

impl Climb {
    pub fn new(terms: Terms, set: StartingSet, chance: &mut dyn Chance) -> Self {
        let mut bosses = Vec::from_iter(Boss::all(terms.edition));
        shuffle(&mut bosses, chance);
        let set = set.row(terms.edition);
        Self {
            terms,
            set,
            bosses: std::array::from_fn(|room| bosses[room]),
            build: set.build(),
            room: set.room + usize::from(terms.twist == Some(Twist::Roomy)),
            lives: set.lives,
            cleared: 0,
            score: 0,
            picks_due: if terms.edition == Edition::First { 1 } else { 2 },
            rare_cards: 0,
        }
    }

    pub fn is_first_edition(&self) -> bool {
        self.terms.edition == Edition::First
    }

    /// Whether it is won, once it is over.
    pub fn outcome(&self) -> Option<bool> {
        (self.lives == 0 || self.cleared == TABLES).then_some(self.lives > 0)
    }

    /// Tables are counted from 0.
    fn boss_at(&self, number: usize) -> Option<Boss> {
        let room = number / TABLES_IN_A_ROOM;
        match number % TABLES_IN_A_ROOM {
            2 => Some(self.bosses[room]),
            1 if room > 0 && self.terms.has(Stake::BossesReturn) => Some(self.bosses[room - 1]),
            _ => None,
        }
    }

    fn target(&self, number: usize) -> u32 {
        const ROUNDED_TO: u32 = 500;
        let by_stake = match self.terms.stake {
            stake if self.is_first_edition() => stake.hundredths(),
            Stake::Inferno if number >= TABLES - TABLES_IN_A_ROOM => 150,
            _ => 100,
        };
        let ends_a_room = (number + 1).is_multiple_of(TABLES_IN_A_ROOM);
        let by_boss = self.boss_at(number).filter(|_| ends_a_room).map_or(100, Boss::hundredths);
        let target = targets(self.terms.edition)[number] * by_stake / 100 * by_boss / 100
            * self.set.hundredths
            / 100;
        let target = (target + ROUNDED_TO / 2) / ROUNDED_TO * ROUNDED_TO;
        if self.is_first_edition() || number == 0 {
            return target;
        }
        target.max(self.target(number - 1))
    }

    fn table(&self, number: usize, build: Build) -> KilnTable {
        let flame = match self.terms.twist {
            Some(Twist::NearFlame) => 1,
            _ if self.terms.has(Stake::FarFlame) => 15,
            _ => USUAL_FLAME,
        };
        let (boss, target) = (self.boss_at(number), self.target(number));
        KilnTable { edition: self.terms.edition, build, boss, target, flame }
    }

    /// The next table, if it were played with this build.
    pub fn here(&self, build: Build, raise: Raise) -> KilnTable {
        let table = self.table(self.cleared, build);
        KilnTable { target: table.target * raise.times(), ..table }
    }

    /// The place of the table that ends this room.
    pub fn boss_number(&self) -> usize {
        self.cleared / TABLES_IN_A_ROOM * TABLES_IN_A_ROOM + TABLES_IN_A_ROOM - 1
    }

    /// The build is as it will be by then, with only the growth that is sure.
    pub fn boss_table(&self, build: Build) -> KilnTable {
        let tables = self.cleared..self.boss_number();
        self.table(self.boss_number(), tables.fold(build, |build, _| Deeds::default().grow(build)))
    }

    pub fn boss(&self) -> Boss {
        self.bosses[self.cleared / TABLES_IN_A_ROOM]
    }

    pub fn is_at_the_boss(&self) -> bool {
        self.cleared == self.boss_number()
    }

    /// For beating this room's boss.
    pub fn prize(&self) -> Option<Prize> {
        let glaze = self.build.first_charm().map(|charm| Prize::Glaze(charm.upgrade));
        match self.cleared / TABLES_IN_A_ROOM {
            _ if self.is_first_edition() => None,
            0 => glaze,
            1 if self.room < MOST_CHARMS => Some(Prize::Slot),
            1 => glaze,
            _ => None,
        }
    }

    pub fn glazing(&self, upgrade: Upgrade) -> Build {
        (0..self.set.coats).fold(self.build, |build, _| build.glazing(upgrade))
    }

    pub fn take(&mut self, build: Build) {
        self.build = build;
        self.picks_due -= 1;
        self.rare_cards = 0;
    }

    /// After a table, with what was banked there.
    pub fn settle(&mut self, raise: Raise, banked: u32, deeds: Deeds) {
        self.picks_due = 1;
        let target = self.here(self.build, raise).target;
        if banked < target {
            self.lives -= 1;
            return;
        }
        self.build = deeds.grow(self.build);
        match self.prize().filter(|_| self.is_at_the_boss()) {
            Some(Prize::Slot) => self.room += 1,
            Some(Prize::Glaze(charm)) => self.build = self.glazing(charm),
            None => {}
        }
        self.score += target;
        self.cleared += 1;
        self.rare_cards = match raise {
            Raise::None => usize::from(!self.is_first_edition() && banked >= OVERSHOOT * target),
            Raise::Double => 2,
            Raise::Quadruple => CARDS,
        };
        if raise == Raise::Quadruple && !self.is_first_edition() {
            self.lives += 1;
        }
    }
}

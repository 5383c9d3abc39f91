//! The rules of a run: its targets, bosses and lives, and the cards that it offers.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::input::{BadInput, same_name};
use crate::rules::kiln::boss::Boss;
use crate::rules::kiln::table::{Build, KilnTable, MOST_CHARMS};
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::pairs::Pairs;
use crate::rules::turn::{Chance, shuffle};

/// At the first stake, before a boss takes some off.
const TARGETS: [u32; 9] = [6_500, 11_500, 19_000, 30_000, 45_000, 63_000, 86_000, 112_000, 140_000];
pub const TABLES: usize = TARGETS.len();
pub const TABLES_IN_A_ROOM: usize = 3;
pub const CARDS: usize = 3;
/// One card in so many is rare, where no raise has earned that.
const RARITY: u32 = 6;

/// How high the targets are. A win at one opens the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stake(u16);

impl fmt::Display for Stake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Stake {
    pub const FIRST: Self = Self(1);
    /// Of the first stake's targets.
    const HUNDREDTHS: [u32; 5] = [100, 115, 135, 160, 190];

    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=Self::HUNDREDTHS.len() as u16).map(Self)
    }

    /// From a player's options, of which it is the only one.
    pub fn only_option(options: &Pairs) -> Result<Option<Self>, BadInput> {
        match options.iter().find(|(key, _)| !same_name(key, "stake")) {
            Some((key, _)) => Err(BadInput::unknown("kiln option", key, &["stake"])),
            None => Self::among(options),
        }
    }

    pub fn among(settings: &Pairs) -> Result<Option<Self>, BadInput> {
        Ok(settings.number("stake", 1..=Self::HUNDREDTHS.len() as u16)?.map(Self))
    }

    pub fn hundredths(self) -> u32 {
        Self::HUNDREDTHS[usize::from(self.0 - 1)]
    }
}

/// What a run starts with.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, strum::VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum StartingSet {
    Potter,
    Glazier,
    Stoker,
}

impl StartingSet {
    /// Its words, its first pair, its lives, and how many charms it has room for.
    fn row(self) -> (&'static str, &'static str, u8, usize) {
        match self {
            Self::Potter => {
                ("Six plain dice, three lives, and room for four charms.", "plain", 3, MOST_CHARMS)
            }
            Self::Glazier => (
                "Start with Glass, which doubles a keep, but only two lives.",
                "glass",
                2,
                MOST_CHARMS,
            ),
            Self::Stoker => (
                "Start with Ember, which adds heat, but room for only three charms.",
                "ember",
                3,
                3,
            ),
        }
    }

    pub fn text(self) -> &'static str {
        self.row().0
    }

    pub fn build(self) -> Build {
        let first = Upgrade::with_id(self.row().1).expect("a set starts with a listed pair");
        Build { pairs: [first, Upgrade::PLAIN, Upgrade::PLAIN], ..Build::default() }
    }

    pub fn lives(self) -> u8 {
        self.row().2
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

    /// How many of the next cards are sure to be rare, once it is cleared.
    pub fn rare_cards(self) -> usize {
        [0, 2, CARDS][self as usize]
    }
}

/// One way to take an upgrade. Giving up the upgrade itself leaves the build as it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fitting {
    pub given_up: Option<Upgrade>,
    pub build: Build,
}

/// How a run stands between tables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Climb {
    pub stake: Stake,
    pub set: StartingSet,
    bosses: [Boss; TABLES / TABLES_IN_A_ROOM],
    pub build: Build,
    pub lives: u8,
    pub cleared: usize,
    /// The sum of the targets that have been cleared.
    pub score: u32,
    rare_cards: usize,
}

impl Climb {
    pub fn new(stake: Stake, set: StartingSet, chance: &mut dyn Chance) -> Self {
        let mut bosses = Boss::ALL;
        shuffle(&mut bosses, chance);
        let bosses = std::array::from_fn(|room| bosses[room]);
        Self {
            stake,
            set,
            bosses,
            build: set.build(),
            lives: set.lives(),
            cleared: 0,
            score: 0,
            rare_cards: 0,
        }
    }

    /// Whether it is won, once it is over.
    pub fn outcome(&self) -> Option<bool> {
        (self.lives == 0 || self.cleared == TABLES).then_some(self.lives > 0)
    }

    /// Tables are counted from 0.
    fn table(&self, number: usize, build: Build) -> KilnTable {
        let is_last_of_room = (number + 1).is_multiple_of(TABLES_IN_A_ROOM);
        let boss = is_last_of_room.then(|| self.bosses[number / TABLES_IN_A_ROOM]);
        let target = TARGETS[number] * self.stake.hundredths() / 100
            * boss.map_or(100, Boss::hundredths)
            / 100;
        KilnTable { build, boss, target: (target + 250) / 500 * 500 }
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

    pub fn boss_table(&self, build: Build) -> KilnTable {
        self.table(self.boss_number(), build)
    }

    pub fn boss(&self) -> Boss {
        self.bosses[self.cleared / TABLES_IN_A_ROOM]
    }

    pub fn is_at_the_boss(&self) -> bool {
        self.cleared == self.boss_number()
    }

    pub fn owns(&self, upgrade: Upgrade) -> bool {
        self.build.upgrades().any(|owned| owned == upgrade)
    }

    /// Every upgrade that is not owned, with the cards to offer on top. All are shuffled first, so
    /// that two players on one seed see much the same cards, whatever each has taken.
    pub fn shuffled(&self, chance: &mut dyn Chance) -> Vec<Upgrade> {
        let mut deck = Vec::from_iter(Upgrade::all());
        shuffle(&mut deck, chance);
        deck.retain(|&upgrade| !self.owns(upgrade));
        for card in 0..CARDS {
            let is_rare = chance.below(RARITY) == 0 || card < self.rare_cards;
            let next = deck[card..].iter().position(|upgrade| upgrade.row().is_rare == is_rare);
            deck[card..=card + next.unwrap_or(0)].rotate_right(1);
        }
        deck
    }

    /// There is only one while the build has room.
    pub fn fittings(&self, upgrade: Upgrade) -> Vec<Fitting> {
        let put = |slot: usize| {
            let mut build = self.build;
            let slots =
                if upgrade.is_pair() { &mut build.pairs[..] } else { &mut build.charms[..] };
            let old = std::mem::replace(&mut slots[slot], upgrade);
            Fitting { given_up: Some(old).filter(|&old| old != Upgrade::PLAIN), build }
        };
        let Build { pairs, mut charms } = self.build;
        let slots = match pairs.iter().position(|&pair| pair == Upgrade::PLAIN) {
            Some(free) if upgrade.is_pair() => return vec![put(free)],
            None if upgrade.is_pair() => pairs.len(),
            _ if charms.len() < self.set.row().3 => {
                charms.push(upgrade);
                return vec![Fitting { given_up: None, build: Build { pairs, charms } }];
            }
            _ => charms.len(),
        };
        (0..slots)
            .map(put)
            .chain([Fitting { given_up: Some(upgrade), build: self.build }])
            .collect()
    }

    pub fn settle(&mut self, raise: Raise, won: bool) {
        if won {
            self.score += self.here(self.build, raise).target;
            self.cleared += 1;
        } else {
            self.lives -= 1;
        }
        self.rare_cards = if won { raise.rare_cards() } else { 0 };
    }
}

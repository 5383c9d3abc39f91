//! A table's target, build and boss, as options.

use super::boss::Boss;
use super::build::{Build, MOST_CHARMS, PAIRS};
use super::edition::Edition;
use super::list::{KINDS_OF_PAIR, UPGRADES};
use super::powers::STEP;
use super::table::{KilnTable, LARGEST_TARGET, USUAL_FLAME};
use super::upgrades::{GREATEST_VALUE, Owned, Upgrade};
use crate::rules::options::{OptionKind, OptionSpec, Options, Value};
use crate::rules::pairs::Pairs;

/// The ids and units of the upgrades that follow one row, with `first` in that row's place.
const fn listed_after<const N: usize>(row: usize, first: &'static str) -> [(&'static str, u16); N] {
    let mut listed = [(first, 0); N];
    let mut place = 1;
    while place < N {
        listed[place] = (UPGRADES[row + place].id, UPGRADES[row + place].power.unit());
        place += 1;
    }
    listed
}

const PAIR: OptionKind =
    OptionKind::Graded { listed: &listed_after::<KINDS_OF_PAIR>(0, "plain"), max: GREATEST_VALUE };
const CHARM: OptionKind = OptionKind::Graded {
    listed: &listed_after::<{ 1 + UPGRADES.len() - KINDS_OF_PAIR }>(KINDS_OF_PAIR - 1, "none"),
    max: GREATEST_VALUE,
};

pub const OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        key: "target",
        label: "Target",
        kind: OptionKind::Number { min: STEP, max: LARGEST_TARGET, step: STEP, default: 5500 },
    },
    OptionSpec { key: "pair1", label: "First pair", kind: PAIR },
    OptionSpec { key: "pair2", label: "Second pair", kind: PAIR },
    OptionSpec { key: "pair3", label: "Third pair", kind: PAIR },
    OptionSpec { key: "charm1", label: "First charm", kind: CHARM },
    OptionSpec { key: "charm2", label: "Second charm", kind: CHARM },
    OptionSpec { key: "charm3", label: "Third charm", kind: CHARM },
    OptionSpec { key: "charm4", label: "Fourth charm", kind: CHARM },
    OptionSpec { key: "charm5", label: "Fifth charm", kind: CHARM },
    OptionSpec::choice("boss", "Boss", &Boss::IDS),
    OptionSpec::number("edition", "Edition", 1..=Edition::LATEST as u16, Edition::First as u16),
    OptionSpec::number("flame", "Flame, in hundredths", 1..=100, USUAL_FLAME as u16),
];

impl KilnTable {
    pub fn of(options: &Options) -> Self {
        let [target, slots @ .., boss, edition, flame] = OPTIONS else {
            unreachable!("the options are listed above")
        };
        let owned = |spec| match *options.value(spec) {
            Value::Graded(id, value) => Some(Owned { upgrade: Upgrade::listed(id), value }),
            ref other => Upgrade::with_id(&other.to_string()).map(Owned::from),
        };
        let build = Build {
            pairs: std::array::from_fn(|pair| owned(&slots[pair]).unwrap_or_default()),
            charms: slots[PAIRS..PAIRS + MOST_CHARMS].iter().filter_map(owned).collect(),
        };
        Self {
            edition: Edition::numbered(options.number(edition)).expect("the option has that range"),
            build,
            boss: Boss::all(Edition::LATEST).find(|one| options.is(boss, one.id())),
            target: options.large_number(target),
            flame: options.number(flame) as u8,
        }
    }

    pub fn options(&self) -> Pairs {
        let pairs = Pairs::default()
            .with("target", self.target)
            .with("boss", self.boss.map_or("none", Boss::id))
            .with("edition", self.edition)
            .with("flame", self.flame);
        let build = OPTIONS[1..].iter().zip(self.build.pairs.into_iter().chain(self.build.charms));
        build.fold(pairs, |pairs, (spec, owned)| pairs.with(spec.key, owned))
    }
}

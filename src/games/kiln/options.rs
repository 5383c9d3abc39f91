//! A table's target, build and boss, as options.

use crate::rules::kiln::boss::Boss;
use crate::rules::kiln::table::{Build, CHARM_KEYS, KilnTable, LARGEST_TARGET, PAIR_KEYS, STEP};
use crate::rules::kiln::upgrades::{KINDS_OF_PAIR, UPGRADES, Upgrade};
use crate::rules::options::{OptionKind, OptionSpec, Options};

/// The ids of the upgrades that follow one row, with `first` in that row's place.
const fn ids_after<const N: usize>(row: usize, first: &'static str) -> [&'static str; N] {
    let mut ids = [first; N];
    let mut place = 1;
    while place < N {
        ids[place] = UPGRADES[row + place].id;
        place += 1;
    }
    ids
}

const PAIR_IDS: [&str; KINDS_OF_PAIR] = ids_after(0, "plain");
const CHARM_IDS: [&str; 1 + UPGRADES.len() - KINDS_OF_PAIR] = ids_after(KINDS_OF_PAIR - 1, "none");

pub const OPTIONS: &[OptionSpec] = &[
    OptionSpec {
        key: "target",
        label: "Target",
        kind: OptionKind::Number { min: STEP, max: LARGEST_TARGET, step: STEP, default: 5500 },
    },
    OptionSpec::choice(PAIR_KEYS[0], "First pair", &PAIR_IDS),
    OptionSpec::choice(PAIR_KEYS[1], "Second pair", &PAIR_IDS),
    OptionSpec::choice(PAIR_KEYS[2], "Third pair", &PAIR_IDS),
    OptionSpec::choice(CHARM_KEYS[0], "First charm", &CHARM_IDS),
    OptionSpec::choice(CHARM_KEYS[1], "Second charm", &CHARM_IDS),
    OptionSpec::choice(CHARM_KEYS[2], "Third charm", &CHARM_IDS),
    OptionSpec::choice(CHARM_KEYS[3], "Fourth charm", &CHARM_IDS),
    OptionSpec::choice("boss", "Boss", &Boss::IDS),
];

pub fn table(options: &Options) -> KilnTable {
    let [target, first, second, third, charms @ .., boss] = OPTIONS else {
        unreachable!("the options are listed above")
    };
    let upgrade = |spec| Upgrade::with_id(&options.value(spec).to_string());
    let build = Build {
        pairs: [first, second, third].map(|spec| upgrade(spec).unwrap_or_default()),
        charms: charms.iter().filter_map(upgrade).collect(),
    };
    let boss = Boss::ALL.into_iter().find(|one| options.is(boss, one.id()));
    KilnTable { build, boss, target: options.large_number(target) }
}

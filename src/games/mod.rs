//! The catalog: the one place that names the games.
//!
//! Each game's folder has its `rules`, `odds`, `text` and `screen`. The menu, help, options,
//! completions, statistics and the shared tests all walk [`CATALOG`].

mod exact_change;
mod five_dice;
mod loaded_coin;
mod match_coins;
mod penney;
mod pig;
mod shut_the_box;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;
mod versus_dice;

use std::time::Duration;

use crate::engine::daily::Course;
use crate::engine::game::{GameId, Info};
use crate::engine::setup::{Rules, Setup};
use crate::engine::trail::AnyTrail;
use crate::engine::words::BadInput;
use crate::ui::emblem::Token;
use crate::ui::key::Own;
use crate::ui::keymap::Keymap;
use crate::ui::table::{self, AnyTable, Table};

/// In menu order.
pub static CATALOG: &[Entry] = &[
    match_coins::ENTRY,
    exact_change::ENTRY,
    versus_dice::ENTRY,
    pig::ENTRY,
    shut_the_box::ENTRY,
    five_dice::ENTRY,
    penney::ENTRY,
    loaded_coin::ENTRY,
];

/// A game's rules and its screen, with their types erased.
pub struct Entry {
    pub rules: Rules,
    pub table: fn() -> Box<dyn AnyTable>,
    pub pace: fn(&dyn AnyTrail, usize) -> Duration,
    pub emblem: &'static [Token],
    pub brisk: bool,
    keys: &'static [Own],
}

impl Entry {
    const fn of<T: Table>() -> Self {
        Self {
            rules: Rules::of::<T::Game>(),
            table: || Box::new(T::default()),
            pace: table::pace::<T>,
            emblem: T::EMBLEM,
            brisk: T::BRISK,
            keys: T::KEYS,
        }
    }
}

pub fn entry(game: GameId) -> &'static Entry {
    CATALOG
        .iter()
        .find(|entry| entry.rules.info.id == game)
        .expect("every id comes from the catalog")
}

pub fn lookup(id: &str) -> Option<&'static Rules> {
    CATALOG.iter().map(|entry| &entry.rules).find(|rules| rules.info.id.0 == id)
}

/// Looks up a name that someone typed.
pub fn named(name: &str) -> Result<&'static Rules, BadInput> {
    let ids: Vec<&str> = infos().iter().map(|info| info.id.0).collect();
    lookup(&name.to_lowercase()).ok_or_else(|| BadInput::unknown("game", name, &ids))
}

pub fn infos() -> Vec<&'static Info> {
    CATALOG.iter().map(|entry| entry.rules.info).collect()
}

/// The default keys, every game's own included.
pub fn keymap() -> Keymap {
    Keymap::new(
        CATALOG.iter().flat_map(|entry| entry.keys.iter().map(|&own| (entry.rules.info.id, own))),
    )
}

/// The daily run. Every option is spelled out, so that a changed default cannot change a day.
pub fn daily_course() -> Course {
    [
        "exact-change coins=1,5,10,25 total=shown",
        "penney length=3 first=them vs=optimal",
        "shut-the-box tiles=9 one-die=yes",
        "pig goal=50 first=you vs=hold-at-20",
        "loaded-coin flips=10 bias=60",
    ]
    .map(|line| {
        let words: Vec<&str> = line.split(' ').collect();
        named(words[0])
            .and_then(|rules| Setup::parse(rules, &words[1..], &[]))
            .expect("the course is in the catalog")
            .0
    })
}

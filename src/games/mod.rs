//! The catalog: the one place that names the games.
//!
//! Each game's folder has its `rules`, `odds`, `text` and `screen`. The menu, help, options,
//! completions, statistics, modes and shared tests all walk [`GAMES`].

mod cabinet;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
mod tests;

mod exact_change;
mod farkle;
mod five_dice;
mod kiln;
mod loaded_coin;
mod match_coins;
mod penney;
mod pig;
mod shut_the_box;
mod versus_dice;

use std::sync::LazyLock;

pub use self::cabinet::Cabinet;
use crate::play::modes;
use crate::play::report::Emblem;
use crate::play::request::ModeId;
use crate::rules::info::GameId;
use crate::rules::setup::Catalog;
use crate::ui::keymap::Keymap;
use crate::ui::pieces::Token;

/// In menu order.
pub static GAMES: &[Cabinet] = &[
    Cabinet::of::<match_coins::MatchCoinsScreen>(),
    Cabinet::of::<exact_change::ExactChangeScreen>(),
    Cabinet::of::<versus_dice::VersusDiceScreen>(),
    Cabinet::of::<pig::PigScreen>(),
    Cabinet::of::<shut_the_box::ShutTheBoxScreen>(),
    Cabinet::of::<five_dice::FiveDiceScreen>(),
    Cabinet::of::<penney::PenneyScreen>(),
    Cabinet::of::<loaded_coin::LoadedCoinScreen>(),
    Cabinet::of::<farkle::FarkleScreen>(),
    Cabinet::of::<kiln::KilnScreen>(),
];

/// Every option is spelled out, so that a changed default cannot change a day.
const DAILY_RUN: &[&str] = &[
    "exact-change coins=1,5,10,25 total=shown",
    "penney length=3 first=them vs=optimal",
    "shut-the-box tiles=9 one-die=yes",
    "pig goal=50 first=you vs=hold-at-20",
    "loaded-coin flips=10 bias=60",
];

const FIRST_MINUTE: &[&str] = &[
    "match-coins coins=1 vs=computer stop=no",
    "pig goal=100 first=you vs=owl me=71 them=88 turn=21",
];

/// The games without their screens, for the layers below this one.
pub static CATALOG: LazyLock<Catalog> = LazyLock::new(|| Catalog {
    games: GAMES.iter().map(|cabinet| &cabinet.rules).collect(),
    daily_run: DAILY_RUN,
    first_minute: FIRST_MINUTE,
    first_for_a_class: GameId("pig"),
});

/// The games that menus number.
pub fn numbered() -> impl Iterator<Item = &'static Cabinet> {
    GAMES.iter().filter(|cabinet| !modes::is_a_table_of_one(cabinet.rules.info.id))
}

pub fn cabinet(game: GameId) -> &'static Cabinet {
    GAMES
        .iter()
        .find(|cabinet| cabinet.rules.info.id == game)
        .expect("every id comes from the catalog")
}

/// Whether a mode has a table of its own, and that is of embers.
pub fn glows(mode: ModeId) -> bool {
    GAMES.iter().any(|cabinet| cabinet.glows && cabinet.rules.info.id.0 == mode.0)
}

/// The pieces that stand for something.
pub fn tokens(emblem: &Emblem) -> Vec<Token> {
    match emblem {
        Emblem::Match(setup) => (cabinet(setup.game()).tokens)(&setup.begin()),
        Emblem::Upgrades(upgrades) => kiln::tokens(upgrades),
    }
}

/// The default keys, every game's own included.
pub fn keymap() -> Keymap {
    Keymap::new(
        GAMES
            .iter()
            .flat_map(|cabinet| cabinet.keys.iter().map(|&key| (cabinet.rules.info.id, key))),
    )
}

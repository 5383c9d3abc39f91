//! The small picture that stands for a game, a mode, a rival or a charm.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Medal(pub Art, pub Enamel);

impl Medal {
    pub const WIN: Self = Self(Art::TrophyCup, Enamel::Gold);
    pub const LOSS: Self = Self(Art::BrokenHeart, Enamel::Red);
    pub const DRAW: Self = Self(Art::Scales, Enamel::Blue);
    pub const CALENDAR: Self = Self(Art::Calendar, Enamel::Orange);
    pub const PLAYBOOK: Self = Self(Art::OpenBook, Enamel::Violet);
    pub const HISTORY: Self = Self(Art::BackwardTime, Enamel::Blue);
    pub const SETTINGS: Self = Self(Art::SettingsKnobs, Enamel::Teal);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Enamel {
    Gold,
    Orange,
    Red,
    Pink,
    Violet,
    Blue,
    Teal,
    Green,
}

/// By its name at game-icons.net. `web/pack.ts` puts these in the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Art {
    ArcheryTarget, BackwardTime, BarnOwl, Bellows, BrokenHeart, Calendar, CandleLight,
    CheckedShield, Chest, ClosedDoors, Coinflip, CrossedSwords, Crown, Cubes, DevilMask, DiceFire,
    Electric, FallingRocks, FireBowl, Fist, Flame, FlyingFlag, FoxHead, Furnace, Goat, GraduateCap,
    Hand, HighShot, Injustice, JigsawPiece, Key, LinkedRings, LuciferCannon, MagnifyingGlass, Mouse,
    NestEggs, OpenBook, Parachute, PayMoney, Pig, Progression, RollingDiceCup, RoundBottomFlask,
    Scales, SettingsKnobs, ShinyPurse, SittingDog, Snail, Snake, Sparrow, SplitArrows, Sprint,
    Sprout, Stairs, Stopwatch, Sunrise, Tightrope, TopHat, TreasureMap, TrophyCup, TwoCoins,
}

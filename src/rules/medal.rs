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
    Grey,
}

/// By its name at game-icons.net. `web/pack.ts` puts these in the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, strum::IntoStaticStr)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[rustfmt::skip]
pub enum Art {
    Acorn, AlarmClock, Amphora, Anvil, ArcheryTarget, BackwardTime, BarnOwl, BeerStein, Bellows,
    BrokenHeart, BurningMeteor, Calendar, CandleLight, Cauldron, CheckedShield, Chest, ClosedDoors,
    Coinflip, CrossedSwords, Crown, Cubes, DevilMask, DiceFire, EchoRipples, Electric, FallingRocks,
    FireBowl, FireworkRocket, Fist, Flame, FlyingFlag, Footsteps, FoxHead, Furnace, Gemini,
    Gluttony, Goat, GraduateCap, Hand, HighShot, Injustice, JigsawPiece, Key, Ladder, LinkedRings,
    Log, LuciferCannon, MagnifyingGlass, MoneyStack, Mouse, NestEggs, OpenBook, Padlock,
    Parachute, PayMoney, Pig, Progression, RainbowStar, Raining, Raven, RoastChicken, Robber,
    RollingDiceCup, RoundBottomFlask, Scales, ScarWound, SettingsKnobs, SewingNeedle, ShinyPurse,
    SittingDog, Snail, Snake, Sparrow, SplitArrows, Sprint, Sprout, Stairs, Stopwatch, Sunrise,
    ThunderStruck, Tightrope, TopHat, Tornado, TreasureMap, Triforce, TrophyCup, TwoCoins,
    WaveCrest,
    #[serde(rename = "snowflake-2")]
    Snowflake,
}

//! The bosses. Each bends one rule of the table.

use strum::VariantArray;

use super::build::Build;
use super::edition::Edition;
use super::upgrades::Upgrade;
use crate::rules::medal::{Art, Enamel, Medal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, VariantArray)]
pub enum Boss {
    Miser,
    Clock,
    Frost,
    Thief,
    Glutton,
    Gale,
    Magpie,
    Damp,
}

impl Boss {
    /// The values of the game's option, in the same order after the first.
    pub const IDS: [&str; 9] =
        ["none", "miser", "clock", "frost", "thief", "glutton", "gale", "magpie", "damp"];

    pub fn all(edition: Edition) -> impl Iterator<Item = Self> {
        let since = |boss| if boss == Self::Damp { Edition::Second } else { Edition::First };
        Self::VARIANTS.iter().copied().filter(move |&boss| since(boss) <= edition)
    }

    pub fn id(self) -> &'static str {
        Self::IDS[1 + self as usize]
    }

    /// Its name, its medal, and its target in hundredths of the usual: the harsher its rule, the less.
    const fn row(self) -> (&'static str, Medal, u32) {
        match self {
            Self::Miser => ("The Miser", Medal(Art::MoneyStack, Enamel::Green), 80),
            Self::Clock => ("The Clock", Medal(Art::AlarmClock, Enamel::Gold), 65),
            Self::Frost => ("The Frost", Medal(Art::Snowflake, Enamel::Blue), 60),
            Self::Thief => ("The Thief", Medal(Art::Robber, Enamel::Red), 80),
            Self::Glutton => ("The Glutton", Medal(Art::Gluttony, Enamel::Pink), 95),
            Self::Gale => ("The Gale", Medal(Art::Tornado, Enamel::Teal), 95),
            Self::Magpie => ("The Magpie", Medal(Art::Raven, Enamel::Violet), 80),
            Self::Damp => ("The Damp", Medal(Art::Raining, Enamel::Blue), 80),
        }
    }

    pub fn name(self) -> &'static str {
        self.row().0
    }

    pub fn medal(self) -> Medal {
        self.row().1
    }

    pub fn hundredths(self) -> u32 {
        self.row().2
    }

    /// What it does to a build. The second edition's bosses take nothing away altogether.
    pub fn rule(self, edition: Edition, build: &Build) -> String {
        let charm = build.first_charm().map_or("your first charm", |charm| charm.upgrade.name());
        match (self, edition) {
            (Self::Miser, Edition::First) => "lone 5s score nothing".into(),
            (Self::Miser, Edition::Second) => "a 1 scores only 50".into(),
            (Self::Clock, _) => "two turns, not three".into(),
            (Self::Frost, _) => "heat is halved".into(),
            (Self::Thief, _) => match build.pairs[0].upgrade {
                Upgrade::PLAIN => "your first dice turn plain".into(),
                pair => format!("{} dice turn plain", pair.name()),
            },
            (Self::Glutton, _) => "keep all that scores".into(),
            (Self::Gale, _) => "two throws a turn".into(),
            (Self::Magpie, Edition::First) => format!("{charm} does nothing"),
            (Self::Magpie, Edition::Second) => format!("{charm} is halved"),
            (Self::Damp, _) => "the flame takes 25% of the target".into(),
        }
    }
}

//! Charms, which are kept for a run and push the player toward different deals.

use num_rational::Ratio;
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use crate::rules::info::PieceKind;
use crate::rules::medal::{Art, Enamel, Medal};

const WINDFALL: u16 = 3;

/// In the deck's order. The first three make deals easier, and the rest bring coins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, EnumString, IntoStaticStr)]
pub enum Charm {
    #[strum(serialize = "Spare coin")]
    SpareCoin,
    #[strum(serialize = "Head start")]
    HeadStart,
    #[strum(serialize = "Loose tile")]
    LooseTile,
    #[strum(serialize = "Safety net")]
    SafetyNet,
    #[strum(serialize = "Long shot")]
    LongShot,
    #[strum(serialize = "Sure thing")]
    SureThing,
    Collector,
    Windfall,
}

/// A set of charms, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Held(u32);

impl Held {
    pub fn with(self, charm: Charm) -> Self {
        Self(self.0 | 1 << charm as u32)
    }

    pub fn has(self, charm: Charm) -> bool {
        self.with(charm) == self
    }

    pub fn charms(self) -> impl Iterator<Item = Charm> {
        Charm::iter().filter(move |&charm| self.has(charm))
    }

    /// Those that are still in the deck.
    pub fn left(self) -> Vec<Charm> {
        Charm::iter().filter(|&charm| !self.has(charm)).collect()
    }
}

/// What a deal pays, once the buy-in has been paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Payout {
    pub prize: u16,
    pub refund: u16,
}

impl Payout {
    /// What comes back on average, with this chance of winning.
    pub fn worth(self, chance: f64) -> f64 {
        chance * f64::from(self.prize) + (1.0 - chance) * f64::from(self.refund)
    }

    /// The chance at which it is worth just what it costs.
    pub fn break_even(self, buy_in: u16) -> Ratio<u16> {
        Ratio::new(buy_in - self.refund, self.prize - self.refund)
    }
}

impl Charm {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Self> {
        name.parse().ok()
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::SpareCoin => "In Match Coins, one of their coins starts in your purse.",
            Self::HeadStart => "You start a little further on in every race to a goal.",
            Self::LooseTile => "In Shut the Box, the most awkward tile is already shut.",
            Self::SafetyNet => "When you lose, 1 coin comes back for every 8 that you paid.",
            Self::LongShot => "Prizes of three buy-ins or more grow by a quarter.",
            Self::SureThing => "Prizes under two buy-ins grow by a tenth.",
            Self::Collector => "Prizes in games played with coins grow by a tenth.",
            Self::Windfall => "Three coins, here and now.",
        }
    }

    pub fn medal(self) -> Medal {
        match self {
            Self::SpareCoin => Medal(Art::TwoCoins, Enamel::Blue),
            Self::HeadStart => Medal(Art::Sprint, Enamel::Teal),
            Self::LooseTile => Medal(Art::Chest, Enamel::Violet),
            Self::SafetyNet => Medal(Art::Parachute, Enamel::Green),
            Self::LongShot => Medal(Art::HighShot, Enamel::Red),
            Self::SureThing => Medal(Art::CheckedShield, Enamel::Blue),
            Self::Collector => Medal(Art::ShinyPurse, Enamel::Orange),
            Self::Windfall => Medal(Art::PayMoney, Enamel::Gold),
        }
    }

    /// The coins that come with choosing it.
    pub fn gift(self) -> u16 {
        if self == Self::Windfall { WINDFALL } else { 0 }
    }

    /// What it adds to a deal with this prize, before any other charm.
    pub fn bonus(self, prize: u16, buy_in: u16, pieces: PieceKind) -> Payout {
        let share = |parts: u16| (prize + parts / 2) / parts;
        let prize = match self {
            Self::LongShot if prize >= 3 * buy_in => share(4),
            Self::SureThing if prize < 2 * buy_in => share(10),
            Self::Collector if pieces == PieceKind::Coins => share(10),
            _ => 0,
        };
        Payout { prize, refund: if self == Self::SafetyNet { buy_in / 8 } else { 0 } }
    }
}

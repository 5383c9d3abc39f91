//! What a run starts with.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::terms::Terms;
use crate::rules::kiln::build::Build;
use crate::rules::kiln::edition::Edition;
use crate::rules::kiln::feats::Feat;
use crate::rules::kiln::upgrades::Upgrade;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display, VariantArray,
)]
#[serde(rename_all = "lowercase")]
pub enum StartingSet {
    Potter,
    Glazier,
    Stoker,
    Mason,
    Gambler,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SetRow {
    pub text: &'static str,
    upgrade: Option<&'static str>,
    pub lives: u8,
    /// For charms.
    pub room: usize,
    /// How many times over a glaze counts.
    pub coats: usize,
    /// Of the usual targets.
    pub hundredths: u32,
}

const POTTER: SetRow = SetRow {
    text: "Six plain dice, three lives, and room for four charms.",
    upgrade: None,
    lives: 3,
    room: 4,
    coats: 1,
    hundredths: 100,
};

impl StartingSet {
    pub fn row(self, edition: Edition) -> SetRow {
        let with = |upgrade, text| SetRow { upgrade: Some(upgrade), text, ..POTTER };
        match (self, edition) {
            (Self::Potter, _) => POTTER,
            (Self::Glazier, Edition::First) => SetRow {
                lives: 2,
                ..with("glass", "Glass dice, which double a keep, but only two lives.")
            },
            (Self::Glazier, _) => SetRow {
                text: "Cards that strengthen what you own count twice, but you have two lives.",
                lives: 2,
                coats: 2,
                ..POTTER
            },
            (Self::Stoker, _) => SetRow {
                room: 3,
                ..with("ember", "Ember dice, which add heat, but room for only three charms.")
            },
            (Self::Mason, _) => SetRow {
                hundredths: 110,
                ..with(
                    "brimful",
                    "Brimful, which pays for keeping nearly all. Targets are 10% higher.",
                )
            },
            (Self::Gambler, _) => SetRow {
                hundredths: 105,
                ..with("scar", "Scar, which grows with each bust. Targets are 5% higher.")
            },
        }
    }

    /// One that needs a feat came with the second edition.
    pub fn feat(self) -> Option<Feat> {
        match self {
            Self::Potter | Self::Glazier | Self::Stoker => None,
            Self::Mason => Some(Feat::Far),
            Self::Gambler => Some(Feat::Win),
        }
    }

    pub fn open_in(terms: Terms) -> impl Iterator<Item = Self> {
        let is_done = move |feat| terms.edition >= Edition::Second && terms.feats.has(feat);
        Self::VARIANTS.iter().copied().filter(move |set| set.feat().is_none_or(is_done))
    }
}

impl SetRow {
    pub fn build(self) -> Build {
        let mut build = Build::default();
        match self.upgrade.map(Upgrade::listed) {
            Some(pair) if pair.is_pair() => build.pairs[0] = pair.into(),
            charm => build.charms.extend(charm.map(Into::into)),
        }
        build
    }
}

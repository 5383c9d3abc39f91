//! Feats, each of which opens an upgrade or a starting set for later runs.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use strum::{VariantArray, VariantNames};

use super::upgrades::Upgrade;
use crate::rules::input::{BadInput, items, same_name};
use crate::rules::words::joined;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Feat {
    Boss,
    Six,
    Busts,
    Raise,
    Far,
    Win,
}

impl Feat {
    /// What to do for it.
    pub fn task(self) -> &'static str {
        match self {
            Self::Boss => "Beat a boss.",
            Self::Six => "Use all six dice three times in a run.",
            Self::Busts => "Bust five times in a run.",
            Self::Raise => "Clear a table that you raised.",
            Self::Far => "Reach table 7.",
            Self::Win => "Win a run.",
        }
    }

    /// None for one that opens a starting set.
    pub fn upgrade(self) -> Option<Upgrade> {
        match self {
            Self::Boss => Some(Upgrade::listed("echo")),
            Self::Six => Some(Upgrade::listed("crucible")),
            Self::Busts => Some(Upgrade::listed("scar")),
            Self::Raise => Some(Upgrade::listed("comet")),
            Self::Far | Self::Win => None,
        }
    }
}

/// A bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Feats(u8);

impl Feats {
    pub const ALL: Self = Self((1 << <Feat as VariantArray>::VARIANTS.len()) - 1);

    pub fn has(self, feat: Feat) -> bool {
        self.0 >> feat as u8 & 1 == 1
    }

    pub fn iter(self) -> impl Iterator<Item = Feat> {
        <Feat as VariantArray>::VARIANTS.iter().copied().filter(move |&feat| self.has(feat))
    }

    /// The feat that an upgrade is still waiting for.
    pub fn lacking_for(self, upgrade: Upgrade) -> Option<Feat> {
        Self::ALL.iter().find(|&feat| !self.has(feat) && feat.upgrade() == Some(upgrade))
    }
}

impl FromIterator<Feat> for Feats {
    fn from_iter<All: IntoIterator<Item = Feat>>(feats: All) -> Self {
        Self(feats.into_iter().fold(0, |bits, feat| bits | 1 << feat as u8))
    }
}

/// "all", "none" or "boss,six"
impl fmt::Display for Feats {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::ALL => f.pad("all"),
            Self(0) => f.pad("none"),
            _ => f.pad(&joined(self.iter(), ",")),
        }
    }
}

impl FromStr for Feats {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let feat = |name: &str| {
            let found = Self::ALL.iter().find(|feat| same_name(&feat.to_string(), name));
            found.ok_or_else(|| BadInput::unknown("feat", name, <Feat as VariantNames>::VARIANTS))
        };
        let whole = [Self::ALL, Self(0)].into_iter().find(|it| same_name(&it.to_string(), text));
        whole.map_or_else(|| items(text).map(feat).collect(), Ok)
    }
}

//! The dice and charms that a player owns.

use tinyvec::ArrayVec;

use super::upgrades::{Owned, Upgrade};

pub const PAIRS: usize = 3;
pub const MOST_CHARMS: usize = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Build {
    pub pairs: [Owned; PAIRS],
    pub charms: ArrayVec<[Owned; MOST_CHARMS]>,
}

impl Build {
    /// Its special pairs, and then its charms.
    pub fn owned(&self) -> impl Iterator<Item = Owned> + use<> {
        self.pairs.into_iter().chain(self.charms).filter(|owned| owned.upgrade != Upgrade::PLAIN)
    }

    pub fn upgrades(&self) -> impl Iterator<Item = Upgrade> + use<> {
        self.owned().map(|owned| owned.upgrade)
    }

    pub fn get(&self, upgrade: Upgrade) -> Option<Owned> {
        self.owned().find(|owned| owned.upgrade == upgrade)
    }

    pub fn map(self, change: impl Fn(Owned) -> Owned) -> Self {
        Self {
            pairs: self.pairs.map(&change),
            charms: self.charms.into_iter().map(change).collect(),
        }
    }

    pub fn glazing(self, upgrade: Upgrade) -> Self {
        self.map(|owned| owned.glazed().filter(|_| owned.upgrade == upgrade).unwrap_or(owned))
    }

    /// The one that Echo repeats, and that the Magpie pecks at.
    pub fn first_charm(&self) -> Option<Owned> {
        self.charms.into_iter().find(|charm| charm.boost().is_some())
    }
}

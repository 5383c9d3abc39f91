//! What a player has done at a table, which is what upgrades grow by.

use strum::EnumCount;

use super::build::Build;
use super::position::{Kiln, Phase};
use super::powers::Deed;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Deeds([u8; Deed::COUNT]);

impl Deeds {
    /// Counts whatever one step did.
    pub fn note(&mut self, before: &Kiln, after: &Kiln) {
        let mut count = |deed: Deed, is_done: bool| self.0[deed as usize] += u8::from(is_done);
        count(Deed::Bust, (before.phase, after.phase) == (Phase::Rolling, Phase::Ready));
        let Some(keep) = before.kept_before(after) else { return };
        let Some(combination) = before.table.combination(&keep.dice) else { return };
        let kept = before.table.facts(combination, keep.left.len(), before.throw);
        count(Deed::ThreeAlike, kept.has_three_alike());
        count(Deed::Run, kept.is_a_run);
        count(Deed::AllSix, keep.left.is_empty());
        count(Deed::BigKeep, kept.dice >= 4);
        count(Deed::LastDice, kept.thrown <= 2);
    }

    pub fn times(self, deed: Deed) -> u8 {
        if deed == Deed::Table { 1 } else { self.0[deed as usize] }
    }

    /// A build, once the table is cleared.
    pub fn grow(self, build: Build) -> Build {
        build.map(|owned| owned.grown(|growth| self.times(growth.on)))
    }
}

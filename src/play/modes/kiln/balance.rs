//! The figures by which the Kiln is kept in balance.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::autoplay::Picking;
use super::climb::Climb;
use super::sets::StartingSet;
use super::terms::Terms;
use crate::rules::game::Game;
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::position::{Kiln, Phase};
use crate::rules::turn::Stream;

/// How often each thing happened.
#[derive(Default)]
pub struct Counts(pub BTreeMap<String, usize>);

impl Counts {
    fn add(&mut self, what: impl ToString, times: impl Into<usize>) {
        *self.0.entry(what.to_string()).or_default() += times.into();
    }

    pub fn plus(mut self, other: Self) -> Self {
        other.0.into_iter().for_each(|(what, times)| self.add(what, times));
        self
    }

    pub fn share(&self, part: &str, whole: &str) -> f64 {
        self.0.get(part).copied().unwrap_or(0) as f64 / self.0[whole] as f64
    }

    fn step(&mut self, before: &Kiln, after: &Kiln, has_decided: &mut bool) {
        let keeps = before.real_keeps();
        if keeps.len() + usize::from(before.check(Move::Bank).is_ok()) > 1 {
            let smallest = keeps.iter().map(|keep| keep.dice.len()).min();
            let kept = before.kept_before(after).map(|keep| keep.dice.len());
            let is_a_bank = after.phase == Phase::Ready;
            self.add("decisions", true);
            self.add("banks", is_a_bank);
            self.add("smallest keeps", !is_a_bank && kept == smallest);
            *has_decided = true;
        }
        if after.turn().verdict().is_some() {
            self.add("tables", true);
            self.add("tables with no decision", !std::mem::take(has_decided));
        }
    }

    fn run(&mut self, end: &Climb) {
        self.add("runs", true);
        if end.outcome() == Some(true) {
            self.add("wins", true);
            let families = Vec::from_iter(end.build.upgrades().map(|upgrade| upgrade.row().family));
            let size = |family: &&_| families.iter().filter(|other| other == family).count();
            self.add(format!("family {}", families.iter().max_by_key(size).unwrap()), true);
            let taken =
                end.build.upgrades().filter(|&upgrade| end.set.build().get(upgrade).is_none());
            taken.for_each(|upgrade| self.add(format!("upgrade {}", upgrade.name()), true));
        }
    }

    pub fn of(terms: Terms, set: StartingSet, picking: Picking, streams: Vec<Stream>) -> Self {
        let run = |mut chance: Stream| {
            let (mut counts, mut has_decided) = (Self::default(), false);
            let climb = Climb::new(terms, set, &mut chance);
            let end = picking.play(climb, &mut chance, |before, after| {
                counts.step(before, after, &mut has_decided)
            });
            counts.run(&end);
            counts
        };
        streams.into_par_iter().map(run).reduce(Self::default, Self::plus)
    }
}

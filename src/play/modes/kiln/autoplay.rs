//! Whole runs for `tossup sim`, with the first set of dice, perfect play at the tables, and no raise.

use strum::VariantNames;

use super::climb::{CARDS, Climb, Raise, Stake, StartingSet};
use super::odds::{best, deal, weigh_card_now};
use super::run::setup;
use crate::rules::input::BadInput;
use crate::rules::policy::Policy;
use crate::rules::setup::Catalog;
use crate::rules::turn::{Chance, Outcome, Verdict};

/// How the upgrades are picked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Picking {
    /// By the chance against the coming boss.
    Best,
    Random,
}

impl Picking {
    pub fn named(name: &str) -> Result<Self, BadInput> {
        name.parse().map_err(|_| BadInput::unknown("strategy", name, Self::VARIANTS))
    }

    pub fn play(self, stake: Stake, catalog: &Catalog, chance: &mut dyn Chance) -> Verdict {
        let mut climb = Climb::new(stake, StartingSet::Potter, chance);
        loop {
            if let Some(won) = climb.outcome() {
                return Verdict { outcome: Outcome::won_if(won), score: climb.score as i32 };
            }
            let cards = deal(&climb, &climb.shuffled(chance));
            let fitting = match self {
                Self::Best => best(cards.map(|card| weigh_card_now(&climb, card))).fitting,
                Self::Random => {
                    let fittings = climb.fittings(cards[chance.below(CARDS as u32) as usize]);
                    fittings[chance.below(fittings.len() as u32) as usize]
                }
            };
            climb.build = fitting.build;
            let table = setup(climb.here(climb.build, Raise::None), catalog);
            let mut position = table.begin();
            position.play_on([Some(Policy::Optimal); 2], &table.solve(), chance, u32::MAX);
            climb.settle(Raise::None, position.verdict().is_some_and(Verdict::is_win));
        }
    }
}

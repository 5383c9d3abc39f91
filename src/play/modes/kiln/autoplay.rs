//! Whole runs with perfect play at the tables, for `tossup sim` and for a day's par.

use strum::{VariantArray, VariantNames};

use super::cards::Card;
use super::climb::{CARDS, Climb, Raise};
use super::odds::{best, deal, solve, weigh_card_now};
use super::sets::StartingSet;
use super::terms::Terms;
use crate::rules::game::{Game, top};
use crate::rules::input::BadInput;
use crate::rules::kiln::deeds::Deeds;
use crate::rules::kiln::position::{Kiln, TIE};
use crate::rules::kiln::solver::KilnSolver;
use crate::rules::turn::{Chance, Faces, Outcome, Throw, Turn, Verdict};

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

    /// Takes one of the top cards of a deck.
    pub fn pick(self, climb: &mut Climb, deck: &[Card], chance: &mut dyn Chance) {
        let cards = deal(climb, deck);
        let fitting = match self {
            Self::Best => best(cards.map(|card| weigh_card_now(climb, card))).fitting,
            Self::Random => {
                let fittings = climb.fittings(cards[chance.below(CARDS as u32) as usize]);
                fittings[chance.below(fittings.len() as u32) as usize]
            }
        };
        climb.take(fitting.build);
    }

    /// A whole run with the first starting set.
    pub fn verdict(self, terms: Terms, chance: &mut dyn Chance) -> Verdict {
        let end = self.play(Climb::new(terms, StartingSet::Potter, chance), chance, |_, _| ());
        Verdict { outcome: Outcome::won_if(end.lives > 0), score: end.score as i32 }
    }

    /// To the end of a run, with no raise. `watch` sees every position and what follows it.
    pub fn play(
        self,
        mut climb: Climb,
        chance: &mut dyn Chance,
        mut watch: impl FnMut(&Kiln, &Kiln),
    ) -> Climb {
        while climb.outcome().is_none() {
            while climb.picks_due > 0 {
                let deck = climb.shuffled(chance);
                self.pick(&mut climb, &deck, chance);
            }
            play_table(&mut climb, Raise::None, |throw| chance.faces(throw), &mut watch);
        }
        climb
    }
}

/// The highest raise that still leaves so good a chance.
pub fn raise_at(climb: &Climb, least_chance: f64) -> Raise {
    let is_safe = |&raise: &Raise| solve(&climb.here(climb.build, raise)) >= least_chance;
    Raise::VARIANTS[1..].iter().copied().take_while(is_safe).last().unwrap_or(Raise::None)
}

pub fn play_table(
    climb: &mut Climb,
    raise: Raise,
    mut faces: impl FnMut(Throw) -> Faces,
    mut watch: impl FnMut(&Kiln, &Kiln),
) {
    let table = climb.here(climb.build, raise);
    let (mut game, solver, mut deeds) = (Kiln::at(table), KilnSolver::new(table), Deeds::default());
    loop {
        let before = game;
        if let Turn::Chance(throw) = game.turn() {
            game.land(&faces(throw));
        } else {
            let chances = game.chances(&solver);
            let best = chances.iter().find(|&&(_, chance)| chance >= top(&chances) - TIE);
            let Some(&(choice, _)) = best else { break };
            game.play(choice);
        }
        deeds.note(&before, &game);
        watch(&before, &game);
    }
    climb.settle(raise, game.banked, deeds);
}

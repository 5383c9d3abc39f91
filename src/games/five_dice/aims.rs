//! What a keep is aiming at: the boxes that best play goes on to score in.

use std::collections::BTreeMap;

use super::card::{Category, DICE};
use super::rules::{FiveDice, Move, Phase};
use super::solver::Solver;
use crate::rules::game::Odds;
use crate::rules::handful::{Handful, SIDES};

/// For dice that are about to land: each box, and the chance of ending the round by scoring
/// something in it. The likeliest comes first.
pub fn aims(rolling: &FiveDice, solver: &&'static Solver) -> Vec<(Category, f64)> {
    let mut chances = Category::ALL.map(|category| (category, 0.0));
    let mut keeps = BTreeMap::from([(rolling.hand(), 1.0)]);
    for rerolls in (0..=rolling.rerolls).rev() {
        for (hand, chance) in landed(std::mem::take(&mut keeps)) {
            let mut game = *rolling;
            game.dice.iter_mut().zip(hand.faces()).for_each(|(slot, face)| *slot = face);
            game.phase = Phase::Choosing;
            game.rerolls = rerolls;
            let best =
                game.worths(solver, game.mover).into_iter().max_by(|a, b| a.1.total_cmp(&b.1));
            match best.map(|(choice, _)| choice) {
                Some(Move::Keep(kept)) => *keeps.entry(kept).or_default() += chance,
                Some(Move::Score(category)) if game.offer(category) > Some(0) => {
                    chances[category.index()].1 += chance
                }
                _ => {}
            }
        }
    }
    let mut aims: Vec<_> = chances.into_iter().filter(|&(_, chance)| chance > 0.0).collect();
    aims.sort_by(|a, b| b.1.total_cmp(&a.1));
    aims
}

/// The chance of each hand of five, once these hands are topped up.
fn landed(mut hands: BTreeMap<Handful, f64>) -> BTreeMap<Handful, f64> {
    while let Some(&hand) = hands.keys().find(|hand| hand.size() < DICE) {
        let chance = hands.remove(&hand).unwrap_or_default();
        for face in 1..=SIDES {
            *hands.entry(hand.with(face)).or_default() += chance / f64::from(SIDES);
        }
    }
    hands
}

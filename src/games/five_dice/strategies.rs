//! Rules of thumb, which need no solver.

use super::card::Category::{self, *};
use super::card::DICE;
use super::rules::{FiveDice, Move};
use crate::rules::game::Strategy;
use crate::rules::handful::SIDES;

pub const STRATEGIES: &[Strategy<FiveDice>] = &[
    Strategy {
        name: "greedy",
        about: "Keeps its commonest face, and takes the box that pays most now.",
        examples: &[],
        choose: |game, _| chase_commonest(game, 25),
    },
    Strategy {
        name: "timid",
        about: "Takes any box that pays 10, instead of rolling again.",
        examples: &[],
        choose: |game, _| chase_commonest(game, 10),
    },
    Strategy {
        name: "steady",
        about: "Plays for the bonus and the straights, and spares its best boxes.",
        examples: &[],
        choose: |game, _| steady(game),
    },
];

/// It takes any box that pays `enough`, instead of rolling again.
fn chase_commonest(game: &FiveDice, enough: u8) -> Move {
    let Some((category, points)) = game.richest() else { return Move::Roll };
    let hand = game.hand();
    if game.rerolls == 0 || points >= enough || hand.alike() == DICE {
        return Move::Score(category);
    }
    Move::Keep(hand.only(hand.commonest()))
}

/// How far some points are above what a box is usually worth. In an upper box each die counts
/// double, since it counts toward the bonus too.
fn above_usual(category: Category, points: u8) -> i32 {
    let points = i32::from(points);
    match category {
        Upper(face) => 2 * points - 5 * i32::from(face) + 1,
        ThreeOfAKind => points - 19,
        FourOfAKind => points - 12,
        FullHouse => points - 16,
        SmallStraight | LargeStraight | Chance => points - 24,
        FiveOfAKind => points - 11,
    }
}

fn steady(game: &FiveDice) -> Move {
    let fittest = game.offers().max_by_key(|&(category, points)| above_usual(category, points));
    let Some((category, points)) = fittest else { return Move::Roll };
    let hand = game.hand();
    let is_made = points > 0 && matches!(category, FullHouse | LargeStraight)
        || category == SmallStraight && points > 0 && !game.is_open(LargeStraight);
    if game.rerolls == 0 || is_made || hand.alike() == DICE {
        return Move::Score(category);
    }
    let stretches = [2, 3, 1].map(|low| hand.one_each(low..low + 4));
    let stretch =
        stretches.into_iter().rev().max_by_key(|stretch| stretch.size()).unwrap_or_default();
    let is_wanted = |face| game.is_open(Upper(face));
    let face = (1..=SIDES)
        .max_by_key(|&face| 2 * hand.showing(face) + if is_wanted(face) { 3 } else { 0 })
        .unwrap_or(SIDES);
    let has_a_start = hand.showing(face) >= 2 && is_wanted(face) || hand.alike() >= 3;
    let wants_a_straight = game.is_open(SmallStraight) || game.is_open(LargeStraight);
    if wants_a_straight && (stretch.size() == 4 || stretch.size() == 3 && !has_a_start) {
        return Move::Keep(stretch);
    }
    Move::Keep(hand.only(face))
}

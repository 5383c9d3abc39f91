//! Rules of thumb. They bank a win, and otherwise look at neither score.

use super::rules::{Farkle, Move, Phase};
use super::scoring::DICE;
use crate::rules::game::Strategy;
use crate::rules::handful::Handful;

pub const ALL: &[Strategy<Farkle>] = &[
    Strategy {
        name: "bank-at-N",
        about: "Sets aside all that scores, and banks once the turn is worth {N}.",
        examples: &[50, 350, 700],
        choose: bank_at,
    },
    Strategy {
        name: "steady",
        about: "Keeps one die of a poor roll, and banks sooner the fewer dice are left.",
        examples: &[],
        choose: steady,
    },
];

fn richest(game: &Farkle) -> Option<(Handful, u16)> {
    if game.phase == Phase::Choosing { game.scoring.richest(game.roll()) } else { None }
}

fn bank_at(game: &Farkle, enough: u16) -> Move {
    let Some((kept, points)) = richest(game) else { return Move::Roll };
    let has_enough = game.race.at_risk + points >= enough.min(game.race.needed());
    if has_enough { Move::Bank } else { Move::Keep(kept) }
}

fn steady(game: &Farkle, _: u16) -> Move {
    /// By the number of dice that would be rolled next.
    const ENOUGH: [u16; DICE + 1] = [0, 250, 250, 400, 1000, 2500, u16::MAX];
    let Some((kept, points)) = richest(game) else { return Move::Roll };
    let left = game.left_by(kept);
    if game.race.at_risk + points >= ENOUGH[left].min(game.race.needed()) {
        return Move::Bank;
    }
    let is_poor = points < 300 && left < DICE && game.in_play() >= 4;
    match [1, 5].into_iter().find(|&face| kept.showing(face) > 0) {
        Some(face) if is_poor => Move::Keep([face].into_iter().collect()),
        _ => Move::Keep(kept),
    }
}

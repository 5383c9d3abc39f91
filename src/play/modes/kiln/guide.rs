//! What a run says at its tables: a newcomer's lesson, and how the flame stands.

use crate::rules::game::Game;
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::position::{Kiln, Phase};
use crate::rules::kiln::table::FLAME;
use crate::rules::words::thousands;

pub fn flame(game: &Kiln) -> Option<String> {
    let mark = game.table.flame_at().filter(|_| game.turn().verdict().is_none())?;
    Some(if game.is_lit() {
        format!("The flame is lit: heat ×{FLAME}.")
    } else if game.is_last_turn() {
        "Last turn: bank it all, or nothing.".into()
    } else {
        format!("Bank {} to light the flame: ×{FLAME}.", thousands(mark - game.banked))
    })
}

/// One thing at a time, as it comes up.
pub fn lesson(game: &Kiln) -> String {
    let haul = game.as_banked();
    let sum = format!("{} points × {} heat", thousands(haul.points), haul.heat);
    match (game.phase, game.throw) {
        _ if game.turn().verdict().is_some() => "Next, you build your own dice.".into(),
        (Phase::Ready, _) | (Phase::Rolling, 1) if game.turn == 1 => {
            "A warm-up. Throw: a 1, a 5 or three alike will score.".into()
        }
        (Phase::Ready, _) | (Phase::Rolling, 1) if game.is_lit() => {
            format!("You banked past the flame, so your heat is now ×{FLAME}.")
        }
        (Phase::Ready, _) | (Phase::Rolling, 1) => flame(game).unwrap_or_default(),
        (Phase::Rolling, _) => "If none of these scores, the turn is lost.".into(),
        (Phase::Banking, _) => format!("A turn banks its points times its heat: {sum}."),
        _ if game.check(Move::Bank).is_ok() => {
            format!("Bank {sum}, or keep some dice and throw the rest.")
        }
        _ => {
            let least = thousands(game.least_bank());
            format!("A bank must be {least} or more. Keep dice that score, and throw on.")
        }
    }
}

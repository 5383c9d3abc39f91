//! Why one move beats another. Each figure that is given favours the better move.

use crate::rules::game::Game;
use crate::rules::kiln::moves::Move;
use crate::rules::kiln::position::Kiln;
use crate::rules::kiln::solver::KilnSolver;
use crate::rules::kiln::table::{FLAME, Keep};
use crate::rules::words::{count, thousands};

/// What can be made of the rest of a turn, after a keep. The figures are rounded as they are told.
struct ThrowingOn {
    keep: Keep,
    /// What the turn banks on average, if it is played for that. Any more than is needed is left out.
    average: u32,
    /// How many times in 100 it clears the table, if it is played for that.
    clears: u32,
    /// How many times in 100 the next throw busts.
    busts: u32,
}

impl ThrowingOn {
    fn after(game: &Kiln, solver: &KilnSolver, choice: Move) -> Option<Self> {
        let Move::Keep(dice) = choice else { return None };
        let keep = game.keep_of(dice)?;
        let next_throw = [game.after(choice).next_throw()];
        let (need, factor) = (game.needed(), game.factor());
        let useful = |amount: u32| amount.saturating_mul(factor).min(need);
        let average = solver.expect(&next_throw, |bank| useful(bank.amount) as f32)[0];
        let clears = solver.expect(&next_throw, |bank| f32::from(useful(bank.amount) == need))[0];
        Some(Self {
            keep,
            average: 10 * (average / 10.0).round() as u32,
            clears: (100.0 * clears).round() as u32,
            busts: (100.0 * game.bust_chance(keep.left)).round() as u32,
        })
    }
}

pub fn reason(game: &Kiln, solver: &KilnSolver, best: Move, other: Move) -> String {
    match [best, other].map(|choice| ThrowingOn::after(game, solver, choice)) {
        [Some(ours), Some(theirs)] => why_these_dice(game, &ours, &theirs),
        [Some(ours), None] => why_throw_on(game, &ours),
        [None, Some(theirs)] => why_bank(game, &theirs),
        [None, None] => String::new(),
    }
}

/// "3,100 in 2 turns"
fn left_by_a_bank(game: &Kiln) -> String {
    let turns = count(game.table.turns() - game.turn, "turn");
    format!("{} in {turns}", thousands(game.needed() - game.bankable()))
}

fn why_throw_on(game: &Kiln, ours: &ThrowingOn) -> String {
    let sure = thousands(game.bankable());
    let left = left_by_a_bank(game);
    if ours.average > game.bankable() {
        format!(
            "even with busts, throwing on averages {}, and a bank only {sure}",
            thousands(ours.average)
        )
    } else if ours.clears > 0 {
        format!(
            "after a bank you need {left}, but throwing on wins now {}% of the time",
            ours.clears
        )
    } else {
        format!("after a bank you still need {left}, so this turn must make more")
    }
}

fn why_bank(game: &Kiln, theirs: &ThrowingOn) -> String {
    let sure = thousands(game.bankable());
    if !game.is_lit() && game.after(Move::Bank).is_lit() {
        format!("a sure {sure} lights the flame, for ×{FLAME} heat in every later turn")
    } else if theirs.average < game.bankable() {
        format!(
            "a bank is a sure {sure}, and throwing on averages only {}",
            thousands(theirs.average)
        )
    } else {
        format!("after a sure {sure} you need only {}, so do not risk it", left_by_a_bank(game))
    }
}

fn why_these_dice(game: &Kiln, ours: &ThrowingOn, theirs: &ThrowingOn) -> String {
    let means = advantage(game, &ours.keep, &theirs.keep);
    // In the last turn, nothing counts but clearing the table.
    if ours.average > theirs.average && !game.is_last_turn() {
        let [more, less] = [ours.average, theirs.average].map(thousands);
        format!("with {means}, the turn averages {more}, not {less}")
    } else if ours.clears > theirs.clears {
        format!("with {means}, this turn wins {}% of the time, not {}%", ours.clears, theirs.clears)
    } else if ours.busts < theirs.busts {
        format!("with {means}, you bust {}% of the time, not {}%", ours.busts, theirs.busts)
    } else {
        format!("with {means}, the turn is likelier to bank what you need")
    }
}

/// What one keep has that another lacks: "2 more dice to throw".
fn advantage(game: &Kiln, ours: &Keep, theirs: &Keep) -> String {
    let [haul, other] = [ours, theirs].map(|keep| game.haul.plus(keep.haul));
    let points = haul.points.saturating_sub(other.points);
    let heat = haul.heat.saturating_sub(other.heat);
    if ours.left.len() > theirs.left.len() {
        return format!("{} to throw", count(ours.left.len(), "die"));
    }
    match (points, heat) {
        (0, 0) => {
            let left = |keep: &Keep, kind| keep.left.iter().filter(|&&left| left == kind).count();
            match ours.left.iter().find(|&&kind| left(ours, kind) > left(theirs, kind)) {
                Some(kind) => format!("more {} dice to throw", kind.name()),
                None => "fewer dice still to score".into(),
            }
        }
        (_, 0) => format!("{} more points", thousands(points)),
        (0, _) => format!("{heat} more heat"),
        _ => "more points and heat".into(),
    }
}

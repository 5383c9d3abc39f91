//! `tossup review`

use std::io::Write;

use color_eyre::Result;
use serde_json::{Value, json};

use super::output;
use crate::analysis::advice::rank;
use crate::analysis::review::{Mistake, Review};
use crate::plain::lists;
use crate::play::controller::Controller;
use crate::rules::solver::{Solver, Solvers};
use crate::session::played::Match;

pub fn run(controller: &Controller, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let session = controller.session();
    let (matches, note) = lists::to_review(controller);
    note.into_iter().for_each(|note| output::remark("note", note));
    let mut solvers = Solvers::default();
    let mut solved = matches.iter().map(|&played| (played, played.setup.solve_with(&mut solvers)));
    if as_json {
        let matches: Vec<Value> = solved.map(|(played, solver)| listed(played, &solver)).collect();
        return Ok(output::json(out, &json!({ "seed": session.header.seed, "matches": matches }))?);
    }
    if matches.is_empty() {
        writeln!(out, "{}", lists::NOTHING_TO_REVIEW)?;
    }
    Ok(solved
        .try_for_each(|(played, solver)| output::lines(out, lists::review(played, &solver)))?)
}

fn listed(played: &Match, solver: &Solver) -> Value {
    let review = Review::of(played, solver);
    let mistake = |Mistake { at, mark }: &Mistake| {
        json!({
            "played": mark.played,
            // Among equals, the one that `tossup odds` lists first.
            "best": rank(&played.positions()[*at], solver)[0].choice,
            "cost": mark.cost,
            "rule": mark.rule.map(|rule| rule.id),
            "step": at,
            "mark": mark.quality().to_string().to_lowercase(),
            "position": played.positions()[*at].describe(),
        })
    };
    json!({
        "game": played.setup.game(),
        "outcome": output::outcome(played.verdict()),
        "start": review.start(),
        "luck": review.luck,
        "skill": review.skill,
        "opponent": review.opponent,
        "end": review.end(),
        "decisions": review.accuracy.decisions,
        "mistakes": review.mistakes.iter().map(mistake).collect::<Vec<_>>(),
        "close_decisions": review.close.decisions,
        "close_best": review.close.best,
        "grade": review.grade().map(|grade| grade.to_string()),
        "habit": review.costliest_habit().and_then(|habit| habit.sentence()),
        "summary": review.sentence(),
    })
}

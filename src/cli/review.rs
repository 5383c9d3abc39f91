//! `tossup review`

use std::io::{self, Write};

use color_eyre::Result;
use serde_json::{Value, json};

use super::output;
use crate::analysis::advice::Advice;
use crate::analysis::review::{Mistake, Review};
use crate::play::controller::Controller;
use crate::play::mode::Coach;
use crate::rules::solver::{Solver, Solvers};
use crate::rules::words::joined;
use crate::session::played::Match;

pub fn run(controller: &Controller, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let session = controller.session();
    let mut matches: Vec<&Match> = session.matches().iter().collect();
    if let Coach::Silent(why) = controller.mode().coach()
        && matches.pop_if(|last| !controller.mode().is_done(last)).is_some()
    {
        output::remark("note", format_args!("the match in play is left out: {why}"));
    }
    let mut solvers = Solvers::default();
    let mut solved = matches.iter().map(|&played| (played, played.setup.solve_with(&mut solvers)));
    if as_json {
        let matches: Vec<Value> =
            solved.map(|(played, solver)| listed(played, &Review::of(played, &solver))).collect();
        return Ok(output::json(out, &json!({ "seed": session.header.seed, "matches": matches }))?);
    }
    if matches.is_empty() {
        writeln!(out, "No matches to review.")?;
    }
    Ok(solved.try_for_each(|(played, solver)| tell(played, &solver, out))?)
}

fn listed(played: &Match, review: &Review) -> Value {
    let mistake = |Mistake { at, mark }: &Mistake| {
        json!({
            "played": mark.played,
            "best": mark.best,
            "cost": mark.cost,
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
        "grade": review.grade().map(|grade| grade.to_string()),
        "summary": review.sentence(),
    })
}

fn tell(played: &Match, solver: &Solver, out: &mut dyn Write) -> io::Result<()> {
    let review = Review::of(played, solver);
    let info = played.setup.info();
    writeln!(out, "Match {}, {}. {}", played.id, info.name, review.sentence())?;
    let sum = review
        .sum()
        .into_iter()
        .map(|(label, figure)| format!("{} {figure}", label.to_lowercase()));
    writeln!(out, "  In {}: {}.", info.measure.title(), joined(sum, ", "))?;
    for (label, verb, swing) in
        [("Luckiest", "gave", &review.luckiest), ("Unluckiest", "cost", &review.unluckiest)]
    {
        if let Some(swing) = swing {
            writeln!(
                out,
                "  {label}: {} That {verb} you {}.",
                swing.told,
                info.measure.amount(swing.change)
            )?;
        }
    }
    for Mistake { at, mark } in &review.mistakes {
        let position = &played.positions()[*at];
        let reason =
            Advice::of(position, solver).map(|advice| advice.reason(solver, Some(&mark.played)));
        writeln!(out, "  {} {}", position.situation(), position.details().join(" "))?;
        writeln!(out, "    {} {}", mark.sentence(), reason.unwrap_or_default())?;
    }
    writeln!(out, "  {}", review.grade_sentence())
}

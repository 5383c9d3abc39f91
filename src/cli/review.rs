//! `tossup review`

use std::io::{self, Write};

use color_eyre::Result;
use serde_json::{Value, json};

use super::{output, verify};
use crate::engine::review::{Mistake, Review};
use crate::engine::session::{Match, Origin, Session};
use crate::engine::setup::Solvers;
use crate::engine::words::joined;

pub fn run(session: &Session, as_json: bool, out: &mut dyn Write) -> Result<()> {
    let mut solvers = Solvers::default();
    let mut matches: Vec<&Match> = session.matches().iter().collect();
    if session.origin == Origin::Daily && matches.pop_if(|last| last.verdict().is_none()).is_some()
    {
        output::remark("note", "a daily run has no coach, so its match in play is left out");
    }
    let mut reviews = matches.iter().map(|played| {
        (played, played.trail.review(played.trail.end(), solvers.get(&played.setup)))
    });
    if as_json {
        let matches: Vec<Value> = reviews.map(|(played, review)| listed(played, &review)).collect();
        return Ok(output::json(out, &json!({ "seed": session.seed, "matches": matches }))?);
    }
    if matches.is_empty() {
        writeln!(out, "No matches to review.")?;
    }
    Ok(reviews.try_for_each(|(played, review)| tell(played, &review, out))?)
}

fn listed(played: &Match, review: &Review) -> Value {
    let mistake = |mistake: &Mistake| json!({ "played": mistake.played, "best": mistake.best, "cost": mistake.cost, "step": mistake.at });
    json!({
        "game": played.setup.game(),
        "outcome": verify::outcome(played),
        "start": review.start(),
        "luck": review.luck,
        "skill": review.skill,
        "opponent": review.opponent,
        "end": review.end(),
        "decisions": review.accuracy.decisions,
        "mistakes": review.mistakes.iter().map(mistake).collect::<Vec<_>>(),
        "summary": review.sentence(),
    })
}

fn tell(played: &Match, review: &Review, out: &mut dyn Write) -> io::Result<()> {
    let measure = review.info.measure;
    writeln!(out, "Match {}, {}. {}", played.id, review.info.name, review.sentence())?;
    writeln!(
        out,
        "  In {}: {}.",
        measure.title(),
        joined(
            review.sum().iter().map(|(label, figure)| format!("{} {figure}", label.to_lowercase())),
            ", "
        )
    )?;
    for (label, verb, swing) in
        [("Luckiest", "gave", &review.luckiest), ("Unluckiest", "cost", &review.unluckiest)]
    {
        if let Some(swing) = swing {
            writeln!(
                out,
                "  {label}: {} That {verb} you {}.",
                swing.told,
                measure.amount(swing.change)
            )?;
        }
    }
    for Mistake { played, best, cost_in_words, .. } in review.costliest() {
        writeln!(out, "  You played {played}, where {best} was best. It cost {cost_in_words}.")?;
    }
    writeln!(out, "  {}", review.grade())
}

//! What the Kiln says of each table, and of a run in a few words.

use super::climb::{Prize, Raise};
use super::run::{KilnRun, TableTry};
use crate::play::card;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::report::{Part, Report, Tone};
use crate::rules::kiln::position::Kiln;
use crate::rules::words::{count, joined, thousands};
use crate::session::played::Match;

pub fn table_card(run: &KilnRun, played: &Match, known: &Knowledge) -> Result<Report, Missing> {
    let mut report = card::bare(played);
    let standing = played.now().standing();
    let Some(attempt) = run.tries.iter().find(|attempt| attempt.played == Some(played.id)) else {
        report.title = format!("Warmed up, {standing}");
        report.tone = Tone::Good;
        report
            .parts
            .push(Part::plain("Now build your own dice. Cards add points or heat, and some grow."));
        return Ok(report);
    };
    let won = attempt.won == Some(true);
    let climb = &attempt.climb;
    report.title = match (won, climb.is_at_the_boss()) {
        (true, true) => format!("{} falls, {standing}", climb.boss().name()),
        (true, false) => format!("Cleared, {standing}"),
        (false, _) => format!("Short, {standing}"),
    };
    report.parts.extend(how_it_ended(played).map(Part::plain));
    let review = known.review(played)?;
    let is_by_a_hair = review.worths.iter().any(|&chance| chance < 0.15);
    report.triumph |=
        won && (climb.is_at_the_boss() || attempt.raise != Raise::None || is_by_a_hair);
    let news = match run.climb.outcome() {
        Some(true) => vec!["That was the last table!".into()],
        Some(false) => vec!["That was your last life.".into()],
        None if won => gains(run, attempt),
        None => vec![format!(
            "{} left. Take another card, and try again.",
            count(run.climb.lives, "life")
        )],
    };
    report.parts.extend(news.into_iter().map(|news| Part::Sentence(report.tone, news)));
    report.parts.push(Part::Sentence(
        Tone::Quiet,
        format!("Your chance was {:.0}%.", (100.0 * review.start()).min(99.0)),
    ));
    Ok(report)
}

/// The bank that cleared it, or why it ended with a turn to go.
fn how_it_ended(played: &Match) -> Option<String> {
    let at = played.steps().len().checked_sub(1)?;
    let before: &Kiln = played.positions()[at].downcast()?;
    if played.verdict()?.is_win() {
        return played.narrate(at).pop();
    }
    (!before.is_last_turn()).then(|| "No throws could have made up the rest.".into())
}

/// What clearing a table has brought.
fn gains(run: &KilnRun, attempt: &TableTry) -> Vec<String> {
    let (before, after) = (&attempt.climb, &run.climb);
    let changed = before.build.owned().zip(after.build.owned()).filter(|(old, new)| old != new);
    let grown = joined(changed.map(|(old, new)| old.becoming(new)), ", ");
    let prize = before.prize().filter(|_| before.is_at_the_boss()).map(|prize| match prize {
        Prize::Slot => "You have room for another charm.".into(),
        Prize::Glaze(charm) => format!("{} is glazed, and so stronger.", charm.name()),
    });
    let rare = match (attempt.raise, after.rare_cards) {
        (_, 0) => None,
        (Raise::None, _) => Some("Past twice the target: a rare card is next.".into()),
        _ if after.lives > before.lives => Some("A life, and rare cards next!".into()),
        _ => Some("Rare cards are next!".into()),
    };
    [(!grown.is_empty()).then_some(grown), prize, rare].into_iter().flatten().collect()
}

/// "won, 640,500", "out at 5 with 67,000" or "table 5"
pub fn told(run: &KilnRun) -> String {
    let score = thousands(run.climb.score);
    match run.climb.outcome() {
        Some(true) => format!("won, {score}"),
        Some(false) => format!("out at {} with {score}", run.climb.cleared + 1),
        None => format!("table {}", run.climb.cleared + 1),
    }
}

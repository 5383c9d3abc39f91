//! The card that an ordinary match ends on.

use super::knowledge::{Knowledge, Missing};
use super::report::{ChangeBar, Part, Report, Tone};
use crate::analysis::records::Records;
use crate::analysis::review::Review;
use crate::rules::game::Highlight;
use crate::rules::info::Nature;
use crate::rules::measure::Measure;
use crate::rules::options::Value;
use crate::rules::seat::{Opponent, Rival};
use crate::rules::setup::{Setup, SetupText};
use crate::rules::turn::Verdict;
use crate::rules::words::{capital, percent};
use crate::session::played::Match;
use crate::session::session::Session;

/// A win from a chance as small as this is a comeback.
const COMEBACK: f64 = 0.05;

/// The result alone: "You win, 100 to 74".
pub fn bare(played: &Match) -> Report {
    let last = played.now();
    let Some(Verdict { outcome, .. }) = played.verdict() else { return Report::default() };
    let before = played.positions().iter().rev().nth(1);
    let highlight = before.and_then(|before| last.highlight(&**before));
    Report {
        title: format!("{}, {}", outcome.headline(last.opponent()), last.standing()),
        tone: outcome.into(),
        triumph: matches!(highlight, Some(Highlight::Triumph(_))),
        ..Report::default()
    }
}

/// The result, split into luck and skill.
pub fn reviewed(played: &Match, known: &Knowledge) -> Result<Report, Missing> {
    let review = known.review(played)?;
    let info = played.setup.info();
    let mut card = bare(played);
    let lowest = review.worths.iter().copied().fold(f64::INFINITY, f64::min);
    if info.measure.is_share() && card.tone == Tone::Good && lowest <= COMEBACK {
        celebrate(&mut card, format!("A comeback from {}!", percent(lowest)));
    }
    if info.nature == Nature::Luck || info.measure == Measure::Par {
        card.parts.push(Part::plain(review.sentence()));
    } else {
        card.parts.push(Part::Bars(bars(&review), review.sentence()));
    }
    card.grade = review.grade();
    if card.grade.is_some() {
        card.parts.push(Part::Sentence(Tone::Notable, review.grade_sentence()));
    }
    // One mistake is no habit.
    if let Some(told) =
        review.costliest_habit().filter(|habit| habit.broken > 1).and_then(|habit| habit.told)
    {
        card.parts.push(Part::Sentence(Tone::Quiet, told + "."));
    } else if let Some(worst) = review.mistakes.first() {
        let place = played.positions()[worst.at].brief();
        let text = format!("Costliest: {}, at {place}.", worst.mark.played_name);
        card.parts.push(Part::Sentence(Tone::Quiet, text));
    }
    Ok(card)
}

pub fn bars(review: &Review) -> Vec<ChangeBar> {
    let measure = review.last.info().measure;
    let mut changes = vec![("Luck", review.luck), ("Skill", review.skill)];
    if review.opponent > 0.0 {
        changes.push(("Their slips", review.opponent));
    }
    let least = review.start().abs() / 4.0 + f64::EPSILON;
    let mut bars = ChangeBar::scaled(&changes, least, |change| measure.signed(change));
    // "Skill 0" would be read as having none.
    if review.mistakes.is_empty() {
        bars[1].figure = "no slip".into();
    }
    bars
}

fn celebrate(card: &mut Report, news: String) {
    card.triumph = true;
    card.parts.insert(0, Part::Sentence(Tone::Good, news));
}

/// Adds what the match means for the player's records: a new best, or a rival beaten at last.
pub fn add_feats(
    card: &mut Report,
    session: &Session,
    played: &Match,
    known: &Knowledge,
) -> Result<(), Missing> {
    // Free play is never a try at a day, so this needs no other session.
    if Records::default().practice(&session.header, played.is_aided()).is_some() {
        return Ok(());
    }
    let earlier =
        session.matches().iter().filter(|other| other.id < played.id && !other.is_aided());
    let elsewhere = || Ok(known.records()?.without(session));
    let alike = earlier.clone().rev().filter(|other| other.setup == played.setup);
    let here = alike.filter_map(|other| other.now().feat());
    // Most matches are soon found not to be the session's best, and need look no further.
    if let Some((order, feat)) = played.setup.info().best.zip(played.now().feat())
        && here.clone().all(|other| order.better(other, feat) != other)
    {
        let stored = elsewhere()?.best(&played.setup);
        let old = stored.into_iter().chain(here).reduce(|a, b| order.better(a, b));
        if let Some(old) = old.filter(|&old| order.better(old, feat) != old) {
            let news = format!("A new best! {}: {feat}, from {old}.", capital(order.counts()));
            card.triumph |= card.tone == Tone::Good;
            card.parts.insert(0, Part::Sentence(Tone::Good, news));
        }
    }
    if let Opponent::Rival(rival) = played.now().opponent()
        && card.tone == Tone::Good
    {
        let is_rival = |other: &&Match| {
            other.setup.game() == played.setup.game()
                && other.now().opponent() == Opponent::Rival(rival)
        };
        let won_here = earlier.filter(is_rival).filter_map(Match::verdict).any(Verdict::is_win);
        let is_against = against(&played.setup, Opponent::Rival(rival));
        if !won_here && elsewhere()?.rows(is_against).iter().all(|row| row.tally.wins == 0) {
            celebrate(card, first_win(&played.setup, rival));
        }
    }
    Ok(())
}

/// Picks the whole matches of a game against one opponent, whatever their other options.
pub fn against(setup: &Setup, opponent: Opponent) -> impl Fn(&SetupText) -> bool + use<> {
    let rules = setup.rules;
    move |text| match text.read_as(rules) {
        Some(setup) => setup.position().is_none() && setup.options.opponent() == opponent,
        None => false,
    }
}

fn first_win(setup: &Setup, beaten: Rival) -> String {
    let offered = setup.info().options.iter().flat_map(|spec| spec.offered());
    let mut rivals = offered.filter_map(|value| match value {
        Value::Opponent(contender) => Some(contender.opponent),
        _ => None,
    });
    match rivals.find(|&opponent| matches!(opponent, Opponent::Rival(rival) if rival > beaten)) {
        Some(next) => {
            format!("Your first win over {beaten}! Try {} next, in the options.", next.label())
        }
        None => format!("Your first win over {beaten}! Nobody plays better."),
    }
}

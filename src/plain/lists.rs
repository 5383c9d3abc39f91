//! History, statistics and reviews in sentences, for plain mode and for their commands.

use crate::analysis::advice::Advice;
use crate::analysis::habits::Habit;
use crate::analysis::records::Records;
use crate::analysis::review::{Mistake, Review, Swing};
use crate::analysis::statistics::{GameStatistics, Statistics};
use crate::games::CATALOG;
use crate::play::controller::Controller;
use crate::play::mode::Coach;
use crate::play::mode::ModeInfo;
use crate::play::modes::kiln::collection::{Collection, Standing};
use crate::play::modes::{self, puzzles};
use crate::rules::info::Info;
use crate::rules::solver::Solver;
use crate::rules::words::{capital, count, joined, percent};
use crate::session::played::Match;
use crate::session::scoreboard::Results;

pub const NOTHING_TO_REVIEW: &str = "No matches to review.";

pub fn history(records: &Records) -> Vec<String> {
    let mut lines = Vec::from_iter(records.digests.is_empty().then(|| "No sessions yet.".into()));
    for digest in records.by_recency() {
        let header = &digest.header;
        let name = modes::name_of(digest, &CATALOG);
        let result = capital(&digest.result());
        lines.push(format!("{}. Seed {}. {name}. {result}.", records.time_of(digest), header.seed));
        lines.push(format!("  {}", digest.file));
    }
    lines
}

fn results(results: Results) -> String {
    format!("{results} Most wins in a row {}.", results.longest_streak)
}

pub fn statistics(all: &Statistics) -> Vec<String> {
    let mut lines = vec![match all.total.tally.games {
        0 => "No finished matches yet.".into(),
        _ => format!("In all: {}", results(all.total)),
    }];
    for (ModeInfo { name, .. }, detail) in modes::standings(&all.records) {
        lines.push(format!("{name}: {detail}"));
    }
    if let Some(rules) = puzzles::rating(&all.records).weakest().and_then(|id| CATALOG.get(id)) {
        let Info { name, id, .. } = rules.info;
        lines.push(format!(
            "Your weakest puzzles: {name}. Drill them: tossup puzzles --rush --game {id}"
        ));
    }
    lines.extend(all.records.reviews.costliest_habit().and_then(habit));
    for game in all.by_game.iter().filter(|game| game.results.tally.games > 0) {
        lines.push(format!("\n{}: {}", game.info.name, results(game.results)));
        lines.extend(facts(game).map(|fact| format!("  {fact}")));
    }
    lines.push("\nAre the dice fair?".into());
    for (pieces, faces, fairness) in
        [("dice", "Faces 1 to 6", &all.dice), ("coins", "Heads and tails", &all.coins)]
    {
        let counts = joined(&fairness.counts, ", ");
        lines.push(format!("  {faces}: {counts}. Expected: {:.1} each.", fairness.expected()));
        lines.push(format!("  {}", fairness.verdict(pieces)));
    }
    lines
}

fn habit(habit: &Habit) -> Option<String> {
    Some(format!(
        "Your costliest habit, in {}: {} Drill it: tossup puzzles --rule {}",
        habit.game.name,
        habit.sentence()?,
        habit.rule.id
    ))
}

fn facts(game: &GameStatistics) -> impl Iterator<Item = String> {
    let close_calls = game.skill.best_moves();
    let facts = [
        game.expected.map(|share| format!("Best play expects to win {}.", percent(share))),
        game.net_coins.map(|coins| format!("Net coins: {coins}.")),
        close_calls
            .map(|share| format!("Lately, you got {} of close calls right.", percent(share))),
        (game.practice > 0).then(|| format!("Practice: {}.", count(game.practice, "match"))),
    ];
    let counts = capital(game.info.best.map_or("", |best| best.counts()));
    let bests = game.bests.iter();
    let bests = bests
        .map(move |(setup, score)| format!("{counts}, at best: {score}, with {}.", setup.options));
    facts.into_iter().flatten().chain(bests)
}

/// The matches that may be looked into, and why if one is left out.
pub fn to_review(controller: &Controller) -> (Vec<&Match>, Option<String>) {
    let mut matches = Vec::from_iter(controller.session().matches());
    let Coach::Silent(why) = controller.coach() else { return (matches, None) };
    let in_play = matches.pop_if(|last| !controller.info.is_done(last));
    (matches, in_play.map(|_| format!("the match in play is left out: {why}")))
}

pub fn review(played: &Match, solver: &Solver) -> Vec<String> {
    let review = Review::of(played, solver);
    let info = played.setup.info();
    let sum = review.sum().into_iter();
    let sum = sum.map(|(label, figure)| format!("{} {figure}", label.to_lowercase()));
    let mut lines = vec![
        format!("Match {}, {}. {}", played.id, info.name, review.sentence()),
        format!("  In {}: {}.", info.measure.title(), joined(sum, ", ")),
    ];
    for (label, verb, swing) in
        [("Luckiest", "gave", &review.luckiest), ("Unluckiest", "cost", &review.unluckiest)]
    {
        let Some(Swing { told, change, .. }) = swing else { continue };
        lines.push(format!("  {label}: {told} That {verb} you {}.", info.measure.amount(*change)));
    }
    for Mistake { at, mark } in &review.mistakes {
        let position = &played.positions()[*at];
        let reason =
            Advice::of(position, solver).map(|advice| advice.reason(solver, Some(&mark.played)));
        lines.push(format!("  {} {}", position.situation(), position.details().join(" ")));
        lines.push(format!("    {} {}", mark.sentence(), reason.unwrap_or_default()));
    }
    lines.push(format!("  {}", review.grade_sentence()));
    lines.extend(
        review.costliest_habit().and_then(|costliest| Some(format!("  {}", habit(&costliest)?))),
    );
    lines
}

/// The Kiln's feats, and the upgrades that have been found.
pub fn collection(records: &Records) -> Vec<String> {
    let Collection { shelves, found, won_with, upgrades } = Collection::of(records);
    let mut lines = vec![format!(
        "Of the Kiln's {upgrades} upgrades, you have found {found} and won with {won_with}."
    )];
    for (shelf, entries) in shelves {
        let seen = entries.iter().filter(|entry| entry.standing != Standing::Unseen);
        lines.extend(
            seen.map(|entry| {
                format!("{shelf}. {}, {}. {}", entry.name, entry.standing, entry.text)
            }),
        );
    }
    lines
}

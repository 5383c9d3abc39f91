//! `tossup stats`

use std::io::{self, Write};

use color_eyre::Result;
use serde_json::{Map, Value, json};

use super::output::{self, Format, cell};
use super::progress;
use crate::analysis::simulation::Progress;
use crate::analysis::statistics::GameStatistics;
use crate::games::CATALOG;
use crate::play::modes::{self, daily, puzzles, tour};
use crate::rules::game::fields;
use crate::rules::words::{capital, count, joined, percent};
use crate::session::scoreboard::Form;
use crate::store::findings::{self, Lifetime};
use crate::store::home::Home;

pub fn run(home: &Home, format: Format, out: &mut dyn Write) -> Result<()> {
    let working = Progress::default();
    let lifetime = progress::show(
        "{spinner} Reading the recordings, and solving their games: {pos} solved",
        0,
        &working,
        || findings::lifetime(home, &working),
    )?;
    lifetime.damaged.iter().for_each(|error| output::remark("skipped", error));
    match format {
        Format::Json => output::json(out, &as_json(&lifetime))?,
        Format::Csv => output::csv(out, lifetime.statistics.by_game.iter().map(as_csv))?,
        Format::Sentences => as_sentences(&lifetime, out)?,
    }
    Ok(())
}

fn with_form(form: Form, more: Value) -> Map<String, Value> {
    let order = json!({ "longest_streak": form.longest_streak, "win_share": form.tally.share(), "streak": form.streak });
    [json!(form.tally), order, more].into_iter().flat_map(fields).collect()
}

fn as_json(Lifetime { statistics, records, .. }: &Lifetime) -> Map<String, Value> {
    let rating = puzzles::rating(records);
    let game = |game: &GameStatistics| {
        let counts = game.info.best.map(|best| best.counts());
        let bests = game.bests.iter().map(
            |(setup, score)| json!({ "options": setup.options, "score": score, "counts": counts }),
        );
        let more = json!({
            "practice": game.practice,
            "expected": game.expected,
            "net_coins": game.net_coins,
            "bests": bests.collect::<Vec<_>>(),
            "best_moves": game.best_moves(),
            "best_moves_trend": game.trend(),
        });
        (game.info.id.to_string(), with_form(game.form, more).into())
    };
    let more = json!({
            "by_game": statistics.by_game.iter().map(game).collect::<Map<_, _>>(),
            "daily_streak": daily::streak(records),
    "puzzles": {
        "rating": rating.now(),
        "rating_trend": Vec::from_iter(rating.history.iter().map(|rating| rating.round())),
        "weakest_game": rating.weakest(),
        "by_game": Map::from_iter(rating.by_game.iter().map(|(game, tries)| (game.clone(), json!({ "tried": tries.tried, "solved": tries.solved })))),
        "streak": puzzles::day::streak(records),
        "rush_best": records.runs(puzzles::rush::ENTRY.id.0).best,
    },
    "tour": records.runs(tour::ENTRY.id.0),
            "fairness": { "dice": statistics.dice, "coins": statistics.coins },
        });
    with_form(statistics.total, more)
}

fn as_csv(game: &GameStatistics) -> Vec<(&'static str, String)> {
    let tally = game.form.tally;
    vec![
        ("game", game.info.id.to_string()),
        ("games", tally.games.to_string()),
        ("wins", tally.wins.to_string()),
        ("losses", tally.losses.to_string()),
        ("draws", tally.draws.to_string()),
        ("practice", game.practice.to_string()),
        ("win_share", cell(tally.share())),
        ("expected", cell(game.expected)),
        ("longest_streak", game.form.longest_streak.to_string()),
        ("net_coins", cell(game.net_coins)),
        ("best_moves", cell(game.best_moves())),
        (
            "bests",
            joined(
                game.bests.iter().map(|(setup, score)| format!("{score} with {}", setup.options)),
                "; ",
            ),
        ),
    ]
}

fn as_sentences(
    Lifetime { statistics, records, .. }: &Lifetime,
    out: &mut dyn Write,
) -> io::Result<()> {
    let form = |form: Form| format!("{form} Most wins in a row {}.", form.longest_streak);
    match statistics.total.tally.games {
        0 => writeln!(out, "No finished matches yet.")?,
        _ => writeln!(out, "In all: {}", form(statistics.total))?,
    }
    for (name, status) in modes::listed().filter_map(|mode| Some((mode.name, mode.status?))) {
        writeln!(out, "{name}: {}", status(records).detail)?;
    }
    if let Some(rules) = puzzles::rating(records).weakest().and_then(|game| CATALOG.get(game)) {
        writeln!(out, "Your weakest puzzles: {}.", rules.info.name)?;
    }
    for game in statistics.by_game.iter().filter(|game| game.form.tally.games > 0) {
        writeln!(out, "\n{}: {}", game.info.name, form(game.form))?;
        let facts = [
            game.expected.map(|share| format!("Best play expects to win {}.", percent(share))),
            game.net_coins.map(|coins| format!("Net coins: {coins}.")),
            game.best_moves()
                .map(|share| format!("Lately, {} of your decisions were best.", percent(share))),
            (game.practice > 0).then(|| format!("Practice: {}.", count(game.practice, "match"))),
        ];
        let counts = capital(game.info.best.map_or("", |best| best.counts()));
        let bests = game
            .bests
            .iter()
            .map(|(setup, score)| format!("{counts}, at best: {score}, with {}.", setup.options));
        facts.into_iter().flatten().chain(bests).try_for_each(|fact| writeln!(out, "  {fact}"))?;
    }
    writeln!(out, "\nAre the dice fair?")?;
    for (pieces, faces, fairness) in [
        ("dice", "Faces 1 to 6", &statistics.dice),
        ("coins", "Heads and tails", &statistics.coins),
    ] {
        writeln!(
            out,
            "  {faces}: {}. Expected: {:.1} each.",
            joined(&fairness.counts, ", "),
            fairness.expected()
        )?;
        writeln!(out, "  {}", fairness.verdict(pieces))?;
    }
    Ok(())
}

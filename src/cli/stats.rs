//! `tossup stats`

use std::io::Write;

use color_eyre::Result;
use serde_json::{Map, Value, json};

use super::output::{self, Format};
use super::{history, progress};
use crate::analysis::habits::Habit;
use crate::analysis::statistics::{GameStatistics, Statistics};
use crate::plain::lists;
use crate::play::modes::puzzles::rating::Tries;
use crate::play::modes::{daily, kiln, puzzles, tour};
use crate::rules::game::fields;
use crate::rules::progress::finish;
use crate::rules::words::joined;
use crate::session::scoreboard::Results;
use crate::store::library::Library;
use crate::store::spreadsheet::{self, cell};
use crate::store::statistics::lifetime;

pub fn run(library: &Library, format: Format, out: &mut dyn Write) -> Result<()> {
    let doing = "Reading the recordings, and solving their games: {pos} solved";
    let statistics = progress::spin(doing, |done| finish(lifetime(library, done)));
    history::report_trouble(&statistics.records)?;
    match format {
        Format::Json => output::json(out, &as_json(&statistics))?,
        Format::Csv | Format::Excel => {
            spreadsheet::csv(out, statistics.by_game.iter().map(as_csv))?
        }
        Format::Sentences => output::lines(out, lists::statistics(&statistics))?,
    }
    Ok(())
}

fn with_results(results: Results, more: Value) -> Map<String, Value> {
    let order = json!({ "longest_streak": results.longest_streak, "win_share": results.tally.share(), "streak": results.streak });
    [json!(results.tally), order, more].into_iter().flat_map(fields).collect()
}

fn as_json(statistics: &Statistics) -> Map<String, Value> {
    let records = &statistics.records;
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
            "best_moves": game.skill.best_moves(),
            "best_moves_trend": game.skill.trend(),
        });
        (game.info.id.to_string(), with_results(game.results, more).into())
    };
    let habit = |habit: &Habit| {
        json!({
            "game": habit.game.id,
            "rule": habit.rule.id,
            "kept": habit.kept,
            "broken": habit.broken,
            "cost": habit.cost,
            "text": habit.sentence(),
        })
    };
    let tries = |(game, tries): (&String, &Tries)| {
        (game.clone(), json!({ "tried": tries.tried, "solved": tries.solved }))
    };
    let more = json!({
        "by_game": Map::from_iter(statistics.by_game.iter().map(game)),
        "daily_streak": records.streak(daily::INFO.id.0),
        "puzzles": {
            "rating": rating.now(),
            "rating_trend": Vec::from_iter(rating.history.iter().map(|rating| rating.round())),
            "weakest_game": rating.weakest(),
            "by_game": Map::from_iter(rating.by_game.iter().map(tries)),
            "streak": records.streak(puzzles::day::INFO.id.0),
            "rush_best": puzzles::rush::of_game(records, None).runs(puzzles::rush::INFO.id.0).best,
        },
        "tour": records.runs(tour::INFO.id.0),
        "kiln": records.runs(kiln::INFO.id.0),
        "fairness": { "dice": statistics.dice, "coins": statistics.coins },
        "habits": Vec::from_iter(records.reviews.habits.iter().map(habit)),
    });
    with_results(statistics.total, more)
}

fn as_csv(game: &GameStatistics) -> Vec<(&'static str, String)> {
    let tally = game.results.tally;
    let bests = game.bests.iter().map(|(setup, score)| format!("{score} with {}", setup.options));
    vec![
        ("game", game.info.id.to_string()),
        ("games", tally.games.to_string()),
        ("wins", tally.wins.to_string()),
        ("losses", tally.losses.to_string()),
        ("draws", tally.draws.to_string()),
        ("practice", game.practice.to_string()),
        ("win_share", cell(tally.share())),
        ("expected", cell(game.expected)),
        ("longest_streak", game.results.longest_streak.to_string()),
        ("net_coins", cell(game.net_coins)),
        ("best_moves", cell(game.skill.best_moves())),
        ("bests", joined(bests, "; ")),
    ]
}

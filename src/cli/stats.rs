//! `tossup stats`

use std::io::{self, Write};

use color_eyre::Result;
use serde_json::{Map, Value, json};

use super::args::Table;
use super::output::{self, cell};
use crate::engine::review::Accuracy;
use crate::engine::scoreboard::Form;
use crate::engine::statistics::{GameStatistics, Statistics};
use crate::engine::words::{count, joined, percent};
use crate::games;
use crate::store::archive::{self, Archive};
use crate::store::home::Home;

pub fn run(home: &Home, format: &Table, out: &mut dyn Write) -> Result<()> {
    let (statistics, damaged) = Archive::open(home, games::lookup)?.statistics(
        &games::infos(),
        games::lookup,
        archive::today(),
    );
    damaged.iter().for_each(|error| output::remark("skipped", error));
    match format {
        Table { json: true, .. } => output::json(out, &as_json(&statistics))?,
        Table { csv: true, .. } => as_csv(&statistics, out)?,
        _ => as_sentences(&statistics, out)?,
    }
    Ok(())
}

fn best_moves(game: &GameStatistics) -> Option<f64> {
    Accuracy::sum(game.skill.iter().copied()).share()
}

fn as_json(statistics: &Statistics) -> Value {
    let with = |form: Form, more: Value| {
        let mut all = json!(form);
        all["win_share"] = json!(form.tally.share());
        all["streak"] = json!(
            form.streak.0.map(|(outcome, length)| json!({ "outcome": outcome, "length": length }))
        );
        for (key, value) in more.as_object().into_iter().flatten() {
            all[key] = value.clone();
        }
        all
    };
    let game = |game: &GameStatistics| {
        let bests = game
            .bests
            .iter()
            .map(|(setup, score)| json!({ "options": setup.options, "score": score }));
        let more = json!({
            "practice": game.practice,
            "expected": game.expected,
            "net_coins": game.net_coins,
            "bests": bests.collect::<Vec<_>>(),
            "best_moves": best_moves(game),
            "best_moves_trend": game.trend(),
        });
        (game.info.id.to_string(), with(game.form, more))
    };
    let more = json!({
        "by_game": statistics.by_game.iter().map(game).collect::<Map<_, _>>(),
        "daily_streak": statistics.daily_streak,
        "fairness": { "dice": statistics.dice, "coins": statistics.coins },
    });
    with(statistics.total, more)
}

fn as_csv(statistics: &Statistics, out: &mut dyn Write) -> io::Result<()> {
    let heading = [
        "game",
        "games",
        "wins",
        "losses",
        "draws",
        "practice",
        "win_share",
        "expected",
        "longest_streak",
        "net_coins",
        "best_moves",
        "bests",
    ];
    let row = |game: &GameStatistics| {
        let Form { tally, longest_streak, .. } = game.form;
        [
            game.info.id.to_string(),
            tally.games.to_string(),
            tally.wins.to_string(),
            tally.losses.to_string(),
            tally.draws.to_string(),
            game.practice.to_string(),
            cell(tally.share()),
            cell(game.expected),
            longest_streak.to_string(),
            cell(game.net_coins),
            cell(best_moves(game)),
            joined(
                game.bests.iter().map(|(setup, score)| format!("{score} with {}", setup.options)),
                "; ",
            ),
        ]
    };
    output::csv(out, heading, &statistics.by_game.iter().map(row).collect::<Vec<_>>())
}

fn form_sentence(Form { tally, streak, longest_streak }: Form) -> String {
    let won = format!("won {} of {}, {}", tally.wins, count(tally.games, "match"), tally.percent());
    format!("{won}. Streak {streak}. Most wins in a row {longest_streak}.")
}

fn as_sentences(statistics: &Statistics, out: &mut dyn Write) -> io::Result<()> {
    if statistics.total.tally.games == 0 {
        return writeln!(out, "No finished matches yet.");
    }
    writeln!(out, "In all: {}", form_sentence(statistics.total))?;
    writeln!(out, "Daily streak: {}.", count(statistics.daily_streak, "day"))?;
    for game in statistics.by_game.iter().filter(|game| game.form.tally.games > 0) {
        writeln!(out, "\n{}: {}", game.info.name, form_sentence(game.form))?;
        let facts = [
            game.expected.map(|share| format!("Best play expects to win {}.", percent(share))),
            game.net_coins.map(|coins| format!("Net coins: {coins}.")),
            best_moves(game)
                .map(|share| format!("Lately, {} of your decisions were best.", percent(share))),
            (game.practice > 0).then(|| format!("Practice: {}.", count(game.practice, "match"))),
        ];
        let bests = game.bests.iter().map(|(setup, score)| {
            format!("Best {}: {score}, with {}.", game.info.score, setup.options)
        });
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

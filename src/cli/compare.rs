//! `tossup compare`

use std::collections::BTreeMap;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, ensure};
use ratatui::text::Span;
use serde::Serialize;
use serde_json::{Value, json};

use super::gather::files_at;
use super::output::{self, Format};
use crate::analysis::class::{Assignment, Class, Placed};
use crate::marking::picture::{DotPlot, Stack};
use crate::marking::runs::{Runner, Runs};
use crate::marking::sheet::{Sheet, TWINS_LISTED};
use crate::marking::table::{MarkRow, MarkTable};
use crate::marking::{Delivery, Pile};
use crate::play::challenge::Challenge;
use crate::rules::kiln;
use crate::rules::pairs::Pairs;
use crate::rules::solver::Solvers;
use crate::rules::turn::Verdict;
use crate::session::file_id::FileId;
use crate::session::played::Match;
use crate::store::library::Library;
use crate::store::lines::MEGABYTE;
use crate::store::recording::MOST_MEGABYTES;

pub fn run(
    library: &Library,
    wanted: &[PathBuf],
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    let mut pile = Pile::of(&deliveries(wanted, library)?, library);
    let has_marks = !pile.groups.is_empty() || !pile.runs.is_empty();
    if matches!(format, Format::Json) {
        let doubts = Vec::from_iter(pile.doubts().map(|(_, told)| told));
        pile.notes.extend(doubts);
    }
    let mut solvers = Solvers::default();
    let classes = pile.mark(&mut solvers);
    match format {
        Format::Json => {
            let classes = classes.map(|class| json!(ClassJson::of(&class)));
            for (index, group) in classes.chain(pile.runs.iter().map(runs_json)).enumerate() {
                write!(out, "{}", if index == 0 { '[' } else { ',' })?;
                output::json_value(out, &group)?;
            }
            write!(out, "{}", if has_marks { "]\n" } else { "" })?;
        }
        Format::Csv | Format::Excel => {
            let mut sheet = Sheet::default();
            classes.for_each(|class| sheet.add(&class));
            sheet.write(&pile, out)?;
        }
        Format::Sentences => {
            for class in classes {
                tell(&MarkTable::of(&class), out)?;
                let is_a_crowd = !class.is_ranked && class.players.len() > 1;
                DotPlot::of(&class).filter(|_| is_a_crowd).map_or(Ok(()), |it| draw(&it, out))?;
            }
            pile.runs.iter().try_for_each(|runs| tell(&MarkTable::of_runs(runs), out))?;
        }
    }
    // These come last, so that a long table does not push them off the screen.
    out.flush()?;
    let [troubles, harmless] = pile.unmarked_told();
    pile.notes.iter().chain(&harmless).for_each(|note| output::remark("note", note));
    troubles.iter().for_each(|trouble| output::remark("skipped", trouble));
    ensure!(has_marks, "there is no finished match to compare");
    Ok(())
}

fn deliveries(wanted: &[PathBuf], library: &Library) -> Result<Vec<Delivery>> {
    let given =
        |name, bytes: Vec<u8>| Delivery { file: FileId::new(name), bytes: Some(bytes.into()) };
    // A shell cuts a line that has no quotes round it into words.
    let is_a_line = |word: &Path| {
        let word = word.to_string_lossy().to_lowercase();
        word.contains("tossup compare") || word == "tossup" || Challenge::is_in(&word)
    };
    let has_lines = wanted.iter().any(|word| !word.exists() && is_a_line(word));
    let (mut files, mut lines, mut all) = (BTreeMap::new(), String::new(), Vec::new());
    for path in wanted {
        if path == Path::new("-") {
            let mut bytes = Vec::new();
            io::stdin().take(MOST_MEGABYTES * MEGABYTE + 1).read_to_end(&mut bytes)?;
            all.push(given("standard input", bytes));
            continue;
        }
        let word = path.to_string_lossy();
        match files_at(path, library) {
            // A file that is named twice is still one player.
            Ok(found) => files.extend(found.into_iter().map(|file| {
                (Path::new(&file.0).canonicalize().unwrap_or(file.0.clone().into()), file)
            })),
            Err(_) if is_a_line(path) && word.contains(' ') => lines += &format!("{word}\n"),
            Err(_) if is_a_line(path) || has_lines && !word.contains(['.', '/', '\\']) => {
                lines += &format!("{word} ")
            }
            Err(error) => output::remark("skipped", error),
        }
    }
    all.extend((!lines.is_empty()).then(|| given("arguments", lines.into())));
    all.extend(files.into_values().map(|file| Delivery { file, bytes: None }));
    Ok(all)
}

fn score(verdict: Option<Verdict>) -> Option<i32> {
    verdict.map(|verdict| verdict.score)
}

#[derive(Serialize)]
struct ClassJson<'a> {
    #[serde(flatten)]
    assignment: Value,
    players: Vec<PlayerJson<'a>>,
    best_play: Option<Value>,
    most_missed: Option<Value>,
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    name: &'a str,
    outcome: String,
    score: Option<i32>,
    skill: f64,
    right: u32,
    decisions: u32,
    hinted: bool,
    coached: bool,
    knew_dice: bool,
    same_as: Vec<&'a str>,
    same_count: usize,
}

impl<'a> ClassJson<'a> {
    fn of(class: &'a Class) -> Self {
        let player = |player: &'a Placed| PlayerJson {
            name: &player.entrant.name,
            outcome: player.outcome(),
            score: score(player.attempt.verdict),
            skill: player.attempt.skill,
            right: player.attempt.accuracy.best,
            decisions: player.attempt.accuracy.decisions,
            hinted: player.entrant.aid.hints,
            coached: player.entrant.aid.coach,
            knew_dice: player.entrant.aid.known_dice,
            same_as: player.same_as().take(TWINS_LISTED).collect(),
            same_count: player.same_count(),
        };
        let Assignment { seed, setup, number, .. } = &class.assignment;
        let best = class.best_play.as_ref().map(Match::verdict);
        Self {
            assignment: json!({
                "seed": seed,
                "game": setup.game(),
                "options": setup.options,
                "match": number,
            }),
            players: class.players.iter().map(player).collect(),
            best_play: best
                .map(|best| json!({ "outcome": output::outcome(best), "score": score(best) })),
            most_missed: class.split.as_ref().map(|most_missed| {
                json!({
                    "position": Pairs::from(most_missed.position().describe()).words(),
                    "played": most_missed.mark.played,
                    "best": most_missed.mark.best,
                    "wrong": most_missed.wrong,
                    "faced": most_missed.faced,
                })
            }),
        }
    }
}

fn runs_json(runs: &Runs) -> Value {
    let player = |runner: &Runner| {
        let Runner { name, run, is_aided, .. } = runner;
        json!({ "name": name, "outcome": runner.outcome(), "score": run.score, "hinted": is_aided })
    };
    let players = Vec::from_iter(runs.runners.iter().map(player));
    json!({ "seed": runs.seed, "game": kiln::table::ID, "options": runs.settings, "match": null, "players": players })
}

fn tell(table: &MarkTable, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}", table.title)?;
    let width = |text: &str| Span::raw(text).width();
    let names = table.rows.iter().map(|row| width(&row.name)).max().unwrap_or(0);
    let results = table.rows.iter().map(|row| width(&row.result)).max().unwrap_or(0);
    let plays = table.rows.iter().map(|row| width(&row.play)).max().unwrap_or(0);
    for MarkRow { rank, name, result, play, remarks } in &table.rows {
        let rank = rank.map_or(" ".into(), |rank| format!("{rank:>4}."));
        let gap = " ".repeat(names - width(name));
        let line = format!("{rank} {name}{gap}  {result:results$}  {play:plays$}  {remarks}");
        writeln!(out, "{}", line.trim_end())?;
    }
    table.best_play.iter().try_for_each(|line| writeln!(out, "  {line}"))?;
    for (index, line) in table.most_missed.iter().enumerate() {
        writeln!(out, "{}{line}", if index == 0 { "  " } else { "    " })?;
    }
    writeln!(out)
}

fn draw(plot: &DotPlot, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{}. {} o won, x did not.", plot.title, plot.about)?;
    for &Stack { from, to, won, lost } in &plot.stacks {
        let range = if from == to { from.to_string() } else { format!("{from} to {to}") };
        let line = format!("{range:>12} | {}{}", "o".repeat(won), "x".repeat(lost));
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)
}

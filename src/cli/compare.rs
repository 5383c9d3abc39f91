//! `tossup compare`

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use color_eyre::eyre::{Result, bail};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::gather::recordings_at;
use super::output::{self, Format, cell, text_cell};
use crate::analysis::class::{Assignment, Class, Entrant, Placed, moves_of};
use crate::analysis::progress::Progress;
use crate::play::controller::Controller;
use crate::rules::info::Nature;
use crate::rules::pairs::Pairs;
use crate::rules::solver::Solvers;
use crate::rules::turn::Verdict;
use crate::rules::words::{all_of, count, inert, joined};
use crate::session::file_id::FileId;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::store::library::Library;

/// How many recordings are whole in memory at once.
const FILES_AT_A_TIME: usize = 64;
/// How many of those who made the same moves are named, in a sentence and in JSON or CSV.
const TWINS_TOLD: usize = 4;
const TWINS_LISTED: usize = 30;

/// Matches with one of these had the same dice. Options go by their labels, since one opponent can
/// have two ids.
type SameDice = (Seed, &'static str, u32, String, bool);

pub fn run(
    library: &Library,
    wanted: &[PathBuf],
    format: Format,
    out: &mut dyn Write,
) -> Result<()> {
    let mut paths = BTreeMap::new();
    for path in wanted {
        match recordings_at(path, library) {
            // A file that is named twice is still one player.
            Ok(found) => paths.extend(found.into_iter().map(|file| {
                let path = PathBuf::from(file.0);
                (path.canonicalize().unwrap_or(path.clone()), path)
            })),
            Err(error) => output::remark("skipped", error),
        }
    }
    let paths: Vec<PathBuf> = paths.into_values().collect();
    let mut groups = gather(&paths, library);
    if groups.is_empty() {
        bail!("there is no finished match to compare");
    }
    groups.sort_by_key(|(_, entrants)| std::cmp::Reverse(entrants.len()));
    // Each class is written out before the next is marked.
    let mut solvers = Solvers::default();
    let mut classes = groups.into_iter().map(|(assignment, entrants)| {
        let solver = assignment.setup.solve_with(&mut solvers);
        Class::of(assignment, entrants, &solver)
    });
    match format {
        Format::Json => {
            for (index, class) in classes.enumerate() {
                write!(out, "{}", if index == 0 { '[' } else { ',' })?;
                output::json_value(out, &ClassJson::of(&class))?;
            }
            writeln!(out, "]")?;
        }
        Format::Csv => output::csv(out, classes.flat_map(rows))?,
        Format::Sentences => classes.try_for_each(|class| tell(&class, out))?,
    }
    Ok(())
}

/// Each file's name without its ending, or its whole path where two names are the same.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut seen = BTreeSet::new();
    let shared: BTreeSet<String> =
        paths.iter().map(|path| stem(path)).filter(|name| !seen.insert(name.clone())).collect();
    let name = |path: &PathBuf| match stem(path) {
        stem if shared.contains(&stem) => path.to_string_lossy().into(),
        stem => stem,
    };
    paths.iter().map(name).collect()
}

fn gather(paths: &[PathBuf], library: &Library) -> Vec<(Assignment, Vec<Entrant>)> {
    let load = |path: &PathBuf| library.reader(&FileId::new(path))?.load(&Progress::default());
    let chunks = paths.chunks(FILES_AT_A_TIME);
    let loaded = chunks.flat_map(|chunk| chunk.par_iter().map(load).collect::<Vec<_>>());
    let mut groups: BTreeMap<SameDice, (Assignment, Vec<Entrant>)> = BTreeMap::new();
    for (name, loaded) in names(paths).into_iter().map(Arc::<str>::from).zip(loaded) {
        let Ok((controller, tail)) = loaded.inspect_err(|error| output::remark("skipped", error))
        else {
            continue;
        };
        tail.remark().into_iter().for_each(|remark| output::remark("note", remark));
        let seed = &controller.session().header.seed;
        let is_one_move = !controller.info.counts_matches;
        for played in finished(&controller, &tail.file) {
            let Match { setup, number, hinted, .. } = played;
            let position = setup.position().cloned().unwrap_or_default();
            let options = format!("{} {position}", setup.options.labels(" "));
            let key = (seed.clone(), setup.game().0, *number, options, is_one_move);
            let (_, entrants) = groups.entry(key).or_insert_with(|| {
                let (seed, setup) = (seed.clone(), setup.clone());
                (Assignment { seed, setup, number: *number, is_one_move }, Vec::new())
            });
            let moves = moves_of(played).into();
            entrants.push(Entrant { name: Arc::clone(&name), hinted: *hinted, moves });
        }
    }
    groups.into_values().collect()
}

/// The matches that have no more to play. It tells of any others.
fn finished<'a>(controller: &'a Controller, file: &FileId) -> Vec<&'a Match> {
    let matches = controller.session().matches().iter();
    let (done, open): (Vec<_>, Vec<_>) =
        matches.partition(|played| controller.mode().is_done(played));
    if done.is_empty() {
        output::remark("skipped", format_args!("{file}: it is unfinished"));
    } else if !open.is_empty() {
        let open = count(open.len(), "unfinished match");
        output::remark("note", format_args!("{file}: left out, {open}"));
    }
    done
}

fn score(verdict: Option<Verdict>) -> Option<i32> {
    verdict.map(|verdict| verdict.score)
}

fn outcome(player: &Placed) -> String {
    player.attempt.verdict.map_or("answered".into(), |verdict| verdict.outcome.to_string())
}

#[derive(Serialize)]
struct ClassJson<'a> {
    #[serde(flatten)]
    assignment: Value,
    players: Vec<PlayerJson<'a>>,
    best_play: Value,
    most_missed: Option<Value>,
}

#[derive(Serialize)]
struct PlayerJson<'a> {
    name: &'a str,
    outcome: String,
    score: Option<i32>,
    skill: f64,
    hinted: bool,
    same_as: Vec<&'a str>,
    same_count: usize,
}

impl<'a> ClassJson<'a> {
    fn of(class: &'a Class) -> Self {
        let player = |player: &'a Placed| PlayerJson {
            name: &player.name,
            outcome: outcome(player),
            score: score(player.attempt.verdict),
            skill: player.attempt.skill,
            hinted: player.hinted,
            same_as: player.same_as().take(TWINS_LISTED).collect(),
            same_count: player.same_count(),
        };
        let Assignment { seed, setup, number, .. } = &class.assignment;
        let best = class.best_play.verdict();
        Self {
            assignment: json!({
                "seed": seed,
                "game": setup.game(),
                "options": setup.options,
                "match": number,
            }),
            players: class.players.iter().map(player).collect(),
            best_play: json!({ "outcome": output::outcome(best), "score": score(best) }),
            most_missed: class.stumble.as_ref().map(|stumble| {
                json!({
                    "position": Pairs::from(stumble.position.describe()).words(),
                    "played": stumble.mark.played,
                    "best": stumble.mark.best,
                    "wrong": stumble.wrong,
                    "faced": stumble.faced,
                })
            }),
        }
    }
}

fn rows(class: Class) -> impl Iterator<Item = Vec<(&'static str, String)>> {
    (0..class.players.len()).map(move |index| {
        let Assignment { seed, setup, number, .. } = &class.assignment;
        let player = &class.players[index];
        vec![
            ("seed", text_cell(seed.as_str())),
            ("game", setup.game().to_string()),
            ("options", setup.options.to_string()),
            ("match", number.to_string()),
            ("rank", class.rank(player).to_string()),
            ("name", text_cell(&player.name)),
            ("outcome", outcome(player)),
            ("score", cell(score(player.attempt.verdict))),
            ("skill", player.attempt.skill.to_string()),
            ("hinted", player.hinted.to_string()),
            ("same_as", text_cell(joined(player.same_as().take(TWINS_LISTED), "; "))),
        ]
    })
}

/// "used hints; same moves as ada and bo"
fn remarks(player: &Placed) -> String {
    let mut twins: Vec<String> = player.same_as().take(TWINS_TOLD).map(inert).collect();
    if player.same_count() > TWINS_TOLD {
        twins.push(format!("{} more", player.same_count() - TWINS_TOLD));
    }
    let hinted = player.hinted.then(|| "used hints".into());
    let same = (!twins.is_empty()).then(|| format!("same moves as {}", all_of(twins)));
    joined([hinted, same].into_iter().flatten(), "; ")
}

fn tell(class: &Class, out: &mut dyn Write) -> io::Result<()> {
    let best = &class.best_play;
    let info = best.setup.info();
    let Assignment { seed, setup, number, .. } = &class.assignment;
    let players = count(class.players.len(), "player");
    writeln!(out, "{}, {}. Seed {seed}, match {number}: {players}.", info.name, setup.options)?;
    let width = |text: fn(&Placed) -> String| {
        class.players.iter().map(|player| text(player).chars().count()).max().unwrap_or(0)
    };
    let names = width(|player| inert(&player.name));
    let results = width(|player| player.attempt.told.clone());
    for player in &class.players {
        let skill = info.measure.signed(player.attempt.skill);
        let line = format!(
            "{:>4}. {:names$}  {:results$}  skill {skill:6}  {}",
            class.rank(player),
            inert(&player.name),
            player.attempt.told,
            remarks(player)
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    if info.nature != Nature::Luck && !class.assignment.is_one_move {
        writeln!(out, "  On these dice, best play {}.", best.told())?;
    }
    if let Some(stumble) = &class.stumble {
        let share = format!("{} of the {}", stumble.wrong, stumble.faced);
        writeln!(out, "  Most missed, by {share} who faced it: {}", stumble.position.situation())?;
        stumble.position.details().iter().try_for_each(|line| writeln!(out, "    {line}"))?;
        writeln!(out, "    {} {}", stumble.mark.sentence(), stumble.reason)?;
    }
    writeln!(out)
}

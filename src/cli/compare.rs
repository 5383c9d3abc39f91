//! `tossup compare`

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use color_eyre::eyre::{Result, bail};
use rayon::prelude::*;
use serde_json::{Value, json};

use super::output::{self, Format, cell, text_cell};
use crate::analysis::class::{Class, Placed};
use crate::analysis::simulation::Progress;
use crate::rules::info::Nature;
use crate::rules::pairs::Pairs;
use crate::rules::solver::Solvers;
use crate::rules::words::{all_of, count, inert};
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::store::error::shown;
use crate::store::folder;
use crate::store::home::Home;
use crate::store::recording::Reader;

/// Matches with one of these had the same dice. Options go by their labels, since one opponent can
/// have two ids.
type SameDice = (Seed, &'static str, u32, String);

pub fn run(home: &Home, wanted: &[PathBuf], format: Format, out: &mut dyn Write) -> Result<()> {
    let mut paths = BTreeMap::new();
    for path in wanted {
        match home.find(path).and_then(|path| folder::recordings_at(&path)) {
            // A file that is named twice is still one player.
            Ok(found) => paths.extend(
                found.into_iter().map(|path| (path.canonicalize().unwrap_or(path.clone()), path)),
            ),
            Err(error) => output::remark("skipped", error),
        }
    }
    let paths: Vec<PathBuf> = paths.into_values().collect();
    let mut solvers = Solvers::default();
    let mut classes = Vec::new();
    for ((seed, ..), matches) in gather(&paths, home) {
        let solver = matches[0].1.setup.solve_with(&mut solvers);
        classes.push(Class::of(seed, &matches, &solver));
    }
    if classes.is_empty() {
        bail!("there is no finished match to compare");
    }
    classes.sort_by_key(|class| std::cmp::Reverse(class.players.len()));
    match format {
        Format::Json => output::json(out, &classes.iter().map(as_json).collect::<Vec<_>>())?,
        Format::Csv => output::csv(out, &classes.iter().flat_map(rows).collect::<Vec<_>>())?,
        Format::Sentences => classes.iter().try_for_each(|class| tell(class, out))?,
    }
    Ok(())
}

/// Each file's name without its ending, or its whole path where two names are the same.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut seen = BTreeSet::new();
    let shared: BTreeSet<String> =
        paths.iter().map(|path| stem(path)).filter(|name| !seen.insert(name.clone())).collect();
    paths
        .iter()
        .map(
            |path| {
                if shared.contains(&stem(path)) {
                    path.to_string_lossy().into()
                } else {
                    stem(path)
                }
            },
        )
        .collect()
}

fn gather(paths: &[PathBuf], home: &Home) -> BTreeMap<SameDice, Vec<(String, Match)>> {
    let load = |path: &PathBuf| Reader::open(path, home.catalog)?.load(&Progress::default());
    let loaded: Vec<_> = paths.par_iter().map(load).collect();
    let mut groups: BTreeMap<SameDice, Vec<(String, Match)>> = BTreeMap::new();
    for (name, loaded) in names(paths).into_iter().zip(loaded) {
        let Ok((controller, ending)) = loaded.inspect_err(|error| output::remark("skipped", error))
        else {
            continue;
        };
        ending.remark().into_iter().for_each(|remark| output::remark("note", remark));
        let session = controller.session();
        let (finished, open): (Vec<&Match>, Vec<&Match>) =
            session.matches().iter().partition(|played| played.verdict().is_some());
        match (finished.len(), open.len()) {
            (0, _) => {
                output::remark("skipped", format_args!("{}: it is unfinished", shown(&ending.path)))
            }
            (_, 0) => {}
            (_, open) => output::remark(
                "note",
                format_args!(
                    "{}: left out, {}",
                    shown(&ending.path),
                    count(open, "unfinished match")
                ),
            ),
        }
        for played in finished {
            let setup = &played.setup;
            let options = format!(
                "{} {}",
                setup.options.labels(" "),
                setup.position().cloned().unwrap_or_default()
            );
            let group = groups
                .entry((session.header.seed.clone(), setup.game().0, played.number, options))
                .or_default();
            group.push((name.clone(), played.clone()));
        }
    }
    groups
}

fn score(played: &Match) -> Option<i32> {
    played.verdict().map(|verdict| verdict.score)
}

fn as_json(class: &Class) -> Value {
    let player = |Placed { name, played, skill, same_as }: &Placed| json!({ "name": name, "outcome": output::outcome(played.verdict()), "score": score(played), "skill": skill, "hinted": played.hinted, "same_as": same_as });
    let best = &class.best_play;
    json!({
        "seed": class.seed,
        "game": best.setup.game(),
        "options": best.setup.options,
        "match": best.number,
        "players": class.players.iter().map(player).collect::<Vec<_>>(),
        "best_play": { "outcome": output::outcome(best.verdict()), "score": score(best) },
        "most_missed": class.stumble.as_ref().map(|stumble| json!({
            "position": Pairs::from(stumble.position.describe()).words(),
            "played": stumble.mark.played,
            "best": stumble.mark.best,
            "wrong": stumble.wrong,
            "faced": stumble.faced,
        })),
    })
}

/// Equal skill shares a rank.
fn rank(class: &Class, player: &Placed) -> usize {
    1 + class
        .players
        .iter()
        .filter(|other| other.skill > player.skill + Nature::SKILL.tie())
        .count()
}

fn rows(class: &Class) -> Vec<Vec<(&'static str, String)>> {
    let row = |player: &Placed| {
        vec![
            ("seed", text_cell(class.seed.as_str())),
            ("game", player.played.setup.game().to_string()),
            ("options", player.played.setup.options.to_string()),
            ("match", player.played.number.to_string()),
            ("rank", rank(class, player).to_string()),
            ("name", text_cell(&player.name)),
            ("outcome", output::outcome(player.played.verdict())),
            ("score", cell(score(&player.played))),
            ("skill", player.skill.to_string()),
            ("hinted", player.played.hinted.to_string()),
            ("same_as", text_cell(player.same_as.join("; "))),
        ]
    };
    class.players.iter().map(row).collect()
}

fn tell(class: &Class, out: &mut dyn Write) -> io::Result<()> {
    const MOST_TWINS_NAMED: usize = 4;
    let best = &class.best_play;
    let info = best.setup.info();
    writeln!(
        out,
        "{}, {}. Seed {}, match {}: {}.",
        info.name,
        best.setup.options,
        class.seed,
        best.number,
        count(class.players.len(), "player")
    )?;
    let width = |text: fn(&Placed) -> String| {
        class.players.iter().map(|player| text(player).chars().count()).max().unwrap_or(0)
    };
    let names = width(|player| inert(&player.name));
    let results = width(|player| player.played.told());
    for player in &class.players {
        let mut twins: Vec<String> =
            player.same_as.iter().take(MOST_TWINS_NAMED).map(|name| inert(name)).collect();
        twins.extend(
            player
                .same_as
                .get(MOST_TWINS_NAMED..)
                .filter(|more| !more.is_empty())
                .map(|more| format!("{} more", more.len())),
        );
        let hinted = player.played.hinted.then(|| "used hints".into());
        let remarks: Vec<String> = hinted
            .into_iter()
            .chain((!twins.is_empty()).then(|| format!("same moves as {}", all_of(twins))))
            .collect();
        let skill = info.measure.signed(player.skill);
        let line = format!(
            "{:>4}. {:names$}  {:results$}  skill {skill:6}  {}",
            rank(class, player),
            inert(&player.name),
            player.played.told(),
            remarks.join("; ")
        );
        writeln!(out, "{}", line.trim_end())?;
    }
    if info.nature != Nature::Luck {
        writeln!(out, "  On these dice, best play {}.", best.told())?;
    }
    if let Some(stumble) = &class.stumble {
        writeln!(
            out,
            "  Most missed, by {} of the {} who faced it: {}",
            stumble.wrong,
            stumble.faced,
            stumble.position.situation()
        )?;
        stumble.position.details().iter().try_for_each(|line| writeln!(out, "    {line}"))?;
        writeln!(out, "    {} {}", stumble.mark.sentence(), stumble.reason)?;
    }
    writeln!(out)
}

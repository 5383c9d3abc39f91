//! `tossup verify`

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use color_eyre::Result;
use serde::Serialize;
use serde_json::json;

use super::output;
use crate::engine::game::GameId;
use crate::engine::options::Options;
use crate::engine::seed::Seed;
use crate::engine::session::Match;
use crate::engine::turn::Step;
use crate::engine::words::count;
use crate::store::home::Home;
use crate::store::recording::Recording;
use crate::store::shown;

#[derive(Serialize)]
struct Verified<'a> {
    ok: bool,
    path: String,
    seed: &'a Seed,
    matches: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    game: GameId,
    options: &'a Options,
    moves: Vec<String>,
    draws: Vec<u8>,
    hinted: bool,
    outcome: String,
    score: Option<i32>,
}

/// "win", "loss", "draw" or "unfinished"
pub fn outcome(played: &Match) -> String {
    played.verdict().map_or("unfinished".into(), |verdict| verdict.outcome.to_string())
}

fn listed(played: &Match) -> Listed<'_> {
    let (mut moves, mut draws) = (Vec::new(), Vec::new());
    for at in 0..played.trail.end() {
        match played.trail.step(at) {
            Step::Move(_, text) => moves.push(text),
            Step::Throw(_, faces) => draws.extend(faces.iter()),
        }
    }
    let (setup, score) = (&played.setup, played.verdict().map(|verdict| verdict.score));
    Listed {
        game: setup.game(),
        options: &setup.options,
        moves,
        draws,
        hinted: played.hinted,
        outcome: outcome(played),
        score,
    }
}

fn report(
    Recording { path, session, .. }: &Recording,
    as_json: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let matches = session.matches();
    if as_json {
        let verified = Verified {
            ok: true,
            path: shown(path),
            seed: &session.seed,
            matches: matches.iter().map(listed).collect(),
        };
        return output::json(out, &verified);
    }
    let (path, total) = (shown(path), count(matches.len(), "match"));
    writeln!(
        out,
        "ok: {path}: seed {}, {total}. Every throw follows from the seed, and every move was legal.",
        session.seed
    )
}

pub fn run(
    home: &Home,
    recordings: &[PathBuf],
    as_json: bool,
    out: &mut dyn Write,
) -> Result<ExitCode> {
    let mut status = ExitCode::SUCCESS;
    for wanted in recordings {
        match super::open(home, wanted) {
            Ok(recording) => report(&recording, as_json, out)?,
            Err(error) => {
                output::remark("error", &error);
                status = ExitCode::FAILURE;
                if as_json {
                    output::json(
                        out,
                        &json!({ "ok": false, "path": shown(wanted), "seed": null, "matches": [], "error": error.to_string() }),
                    )?;
                }
            }
        }
        out.flush()?;
    }
    Ok(status)
}

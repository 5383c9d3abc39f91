//! `tossup verify`

use std::collections::VecDeque;
use std::io::{self, Read, Seek, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use color_eyre::{Report, Result};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use tempfile::SpooledTempFile;

use super::{gather, output};
use crate::play::knowledge::Knowledge;
use crate::rules::info::GameId;
use crate::rules::options::Options;
use crate::rules::pairs::Pairs;
use crate::rules::turn::Step;
use crate::rules::words::count;
use crate::session::event::{Event, MatchId};
use crate::session::file_id::FileId;
use crate::store::library::Library;

/// A longer list of matches waits in a temporary file until the recording has proved sound.
const MOST_IN_MEMORY: usize = 4_000_000;

#[derive(Serialize)]
struct ListedMatch {
    #[serde(skip)]
    id: MatchId,
    game: GameId,
    options: Options,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Pairs>,
    /// One to a line, which is far smaller than a list of them.
    #[serde(serialize_with = "as_list")]
    moves: String,
    draws: Vec<u8>,
    hinted: bool,
    knew_dice: bool,
    outcome: String,
    score: Option<i32>,
    /// It has ended, or has been abandoned.
    #[serde(skip)]
    closed: bool,
}

fn as_list<S: Serializer>(lines: &str, to: S) -> Result<S::Ok, S::Error> {
    to.collect_seq(lines.lines())
}

/// The matches as JSON, in starting order. Each is written out once those before it are closed.
struct MatchList {
    waiting: VecDeque<ListedMatch>,
    written: io::BufWriter<SpooledTempFile>,
    failure: io::Result<()>,
}

impl MatchList {
    fn add(&mut self, event: &Event) {
        match event {
            Event::Start { id, setup, .. } => {
                if let Some(abandoned) =
                    self.waiting.iter_mut().rfind(|listed| listed.game == setup.game())
                {
                    abandoned.closed = true;
                }
                self.waiting.push_back(ListedMatch {
                    id: *id,
                    game: setup.game(),
                    options: setup.options.clone(),
                    position: setup.position().cloned(),
                    moves: String::new(),
                    draws: Vec::new(),
                    hinted: false,
                    knew_dice: false,
                    outcome: output::outcome(None),
                    score: None,
                    closed: false,
                });
            }
            Event::Step(id, Step::Move(_, choice)) => self.get(*id).moves += &format!("{choice}\n"),
            Event::Step(id, Step::Throw(_, faces)) => self.get(*id).draws.extend(faces),
            Event::Hint(id) => self.get(*id).hinted = true,
            Event::Known(id) => self.get(*id).knew_dice = true,
            Event::Result(id, verdict) => {
                let listed = self.get(*id);
                listed.outcome = output::outcome(Some(*verdict));
                listed.score = Some(verdict.score);
                listed.closed = true;
            }
            Event::Note(_) => {}
        }
        self.write_while(|listed| listed.closed);
    }

    fn get(&mut self, id: MatchId) -> &mut ListedMatch {
        let first = self.waiting[0].id;
        &mut self.waiting[(id.0 - first.0) as usize]
    }

    fn write_while(&mut self, is_ready: impl Fn(&ListedMatch) -> bool) {
        while self.failure.is_ok() && self.waiting.front().is_some_and(&is_ready) {
            let Some(listed) = self.waiting.pop_front() else { return };
            let comma = if listed.id == MatchId(1) { "" } else { "," };
            self.failure = write!(self.written, "{comma}")
                .and_then(|()| output::json_value(&mut self.written, &listed));
        }
    }

    fn finish(mut self) -> io::Result<impl Read> {
        self.write_while(|_| true);
        self.failure?;
        let mut written = self.written.into_inner()?;
        written.rewind()?;
        Ok(written)
    }
}

fn verify(
    file: &FileId,
    library: &Library,
    known: &mut Knowledge,
    as_json: bool,
    out: &mut dyn Write,
) -> Result<()> {
    let written = io::BufWriter::new(SpooledTempFile::new(MOST_IN_MEMORY));
    let mut listing = MatchList { waiting: VecDeque::new(), written, failure: Ok(()) };
    let mut matches = 0;
    let watch = |event: &Event| {
        matches += u64::from(matches!(event, Event::Start { .. }));
        if as_json {
            listing.add(event);
        }
    };
    let reader = library.reader(file)?;
    let seed = reader.header.seed.clone();
    let (unchecked, tail) = reader.audit(known, watch)?;
    tail.remark().into_iter().for_each(|remark| output::remark("note", remark));
    if !as_json {
        let total = count(matches, "match");
        let but = unchecked.map_or(String::new(), |what| format!(" Not checked: {what}."));
        return Ok(writeln!(
            out,
            "ok: {file}: seed {seed}, {total}. Every throw follows from the seed, and every move was legal.{but}"
        )?);
    }
    let mut opening = Vec::new();
    output::json_value(
        &mut opening,
        &json!({ "ok": true, "path": file.to_string(), "seed": seed, "unchecked": unchecked.as_slice(), "matches": [] }),
    )?;
    let (before, after) = opening.split_at(opening.len() - "]}".len());
    io::copy(&mut before.chain(listing.finish()?).chain(after), out)?;
    Ok(writeln!(out)?)
}

fn failure(file: &FileId, error: &Report) -> Value {
    let (path, error) = (file.to_string(), error.to_string());
    json!({ "ok": false, "path": path, "seed": null, "unchecked": [], "matches": [], "error": error })
}

pub fn run(
    library: &Library,
    wanted: &[PathBuf],
    as_json: bool,
    out: &mut dyn Write,
) -> Result<ExitCode> {
    let mut known = Knowledge::default();
    let mut status = ExitCode::SUCCESS;
    for wanted in wanted {
        let results: Vec<Result<FileId>> = match gather::recordings_at(wanted, library) {
            Ok(paths) => paths.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        };
        for found in results {
            let named = found.as_ref().map_or(FileId::new(wanted), FileId::clone);
            match found.and_then(|path| verify(&path, library, &mut known, as_json, out)) {
                Ok(()) => {}
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => {
                    output::remark("error", &error);
                    status = ExitCode::FAILURE;
                    if as_json {
                        output::json(out, &failure(&named, &error))?;
                    }
                }
            }
            out.flush()?;
        }
    }
    Ok(status)
}

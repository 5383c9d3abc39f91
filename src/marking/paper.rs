//! Reading one file or paste into the hand-ins that it holds.

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::lines::{FindContent, MOST_LINES, find_all};
use super::runs::{Runner, Runs};
use crate::analysis::class::{Assignment, Entrant, moves_of};
use crate::analysis::progress::Progress;
use crate::play::challenge::{Challenge, cut_short};
use crate::rules::words::{count, inert, quoted};
use crate::session::aid::Aid;
use crate::session::file_id::FileId;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::store::error::{FileError, Problem};
use crate::store::library::Library;
use crate::store::lines::{MEGABYTE, decoded};
use crate::store::recording::Reader;

const MOST_MEGABYTES_OF_TEXT: u64 = 20;
/// Enough of a file to tell what kind it is.
const START: u64 = 1024;

/// A file or a paste that a teacher has given.
pub struct Delivery {
    pub file: FileId,
    /// None for a file that the library's storage can read.
    pub bytes: Option<Arc<[u8]>>,
}

/// What one student handed in.
pub struct Paper {
    pub name: Arc<str>,
    /// "responses.csv, line 7"
    pub place: Arc<str>,
    /// It has at least one.
    pub matches: Vec<(Assignment, Entrant)>,
    /// In place of the matches, which depend on what was picked.
    pub run: Option<Runs>,
    /// What the teacher should know, although it is marked.
    pub notes: Vec<String>,
}

/// A hand-in that gets no mark.
pub struct Unmarked {
    pub name: String,
    pub place: String,
    pub flaw: Flaw,
    /// It says what to do.
    pub why: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Flaw {
    #[strum(serialize = "cut short")]
    CutShort,
    #[strum(serialize = "no hand-in")]
    NoHandIn,
    Repeat,
    Unfinished,
    Unreadable,
    Zip,
}

/// By its name, or by its first line if it has been renamed.
pub fn is_a_recording(file: &FileId, start: &[u8]) -> bool {
    let start = String::from_utf8_lossy(start);
    let first_line = start.trim_start().lines().next().unwrap_or_default();
    ending(file) == "jsonl" || first_line.starts_with('{') && first_line.contains("\"tossup\"")
}

fn ending(file: &FileId) -> String {
    file.to_string()
        .rsplit_once('.')
        .map_or(String::new(), |(_, extension)| extension.to_ascii_lowercase())
}

/// Where something was found, and what to call it if it has no name of its own.
struct Label {
    name: String,
    place: String,
}

impl Label {
    fn named(self, name: Option<impl ToString>) -> Self {
        Self { name: name.map_or(self.name, |name| name.to_string()), ..self }
    }

    fn unmarked(&self, flaw: Flaw, why: impl ToString) -> Unmarked {
        let why = inert(&why.to_string());
        Unmarked { name: self.name.clone(), place: self.place.clone(), flaw, why }
    }

    fn paper(self, seed: &Seed, matches: &[(&Match, Aid)], is_one_move: bool) -> Paper {
        let (name, place) = (Arc::from(self.name), Arc::from(self.place));
        let entry = |&(played, aid): &(&Match, Aid)| {
            let (seed, setup, number) = (seed.clone(), played.setup.clone(), played.number);
            let (name, place, moves) = (Arc::clone(&name), Arc::clone(&place), moves_of(played));
            let entrant = Entrant { name, place, aid, moves: moves.into(), doubt: None };
            (Assignment { seed, setup, number, is_one_move }, entrant)
        };
        Paper {
            matches: matches.iter().map(entry).collect(),
            name,
            place,
            run: None,
            notes: Vec::new(),
        }
    }
}

type Papers = Vec<Result<Paper, Unmarked>>;

impl Delivery {
    /// There is at least one. `name` is for a hand-in that gives none.
    pub(super) fn papers(&self, name: &str, library: &Library) -> Papers {
        let label = || Label { name: name.into(), place: self.file.to_string() };
        let papers = self.read(label, library);
        papers.unwrap_or_else(|problem| vec![Err(label().unmarked(Flaw::Unreadable, problem))])
    }

    fn read(&self, label: impl Fn() -> Label, library: &Library) -> Result<Papers, Problem> {
        let mut rest = decoded(match &self.bytes {
            Some(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            None => library.storage.read(&self.file)?,
        });
        let mut bytes = Vec::new();
        (&mut rest).take(START).read_to_end(&mut bytes)?;
        let ending = ending(&self.file);
        let (flaw, why) = match ending.as_str() {
            "xlsx" | "xls" | "ods" | "numbers" => {
                (Flaw::Unreadable, "it is a workbook. Save it as CSV, or paste its lines")
            }
            "docx" | "odt" | "pages" | "pdf" => {
                (Flaw::Unreadable, "it is a document. Open it, and paste its line")
            }
            _ if bytes.starts_with(b"PK\x03\x04") => {
                (Flaw::Zip, "it is a zip. Unpack it, and give the folder")
            }
            _ if is_a_recording(&self.file, &bytes) => {
                let reader =
                    Reader::new(&self.file, Cursor::new(bytes).chain(rest), library.catalog);
                return Ok(vec![recording(reader, label())]);
            }
            _ => {
                let limit = MOST_MEGABYTES_OF_TEXT * MEGABYTE;
                rest.take(limit).read_to_end(&mut bytes)?;
                if bytes.len() as u64 > limit {
                    return Err(Problem::TooBig(MOST_MEGABYTES_OF_TEXT));
                }
                let is_a_table = ["csv", "tsv"].contains(&ending.as_str());
                return lines(&String::from_utf8_lossy(&bytes), is_a_table, label, library);
            }
        };
        Ok(vec![Err(label().unmarked(flaw, why))])
    }
}

fn recording(reader: Result<Reader, FileError>, label: Label) -> Result<Paper, Unmarked> {
    let label =
        label.named(reader.as_ref().ok().and_then(|reader| reader.header.terms.name.as_ref()));
    let loaded = reader.and_then(|reader| reader.load(&Progress::default()));
    let (controller, tail) = loaded.map_err(|FileError { line, problem, .. }| {
        let line = line.map_or(String::new(), |line| format!("line {line}: "));
        label.unmarked(Flaw::Unreadable, format!("{line}{problem}. Ask for it again"))
    })?;
    let session = controller.session();
    let (done, open): (Vec<_>, Vec<_>) =
        session.matches().iter().partition(|played| controller.info.is_done(played));
    if done.is_empty() {
        let why = "it is unfinished. Ask for it again once the match is over";
        return Err(label.unmarked(Flaw::Unfinished, why));
    }
    let left_out = (!open.is_empty())
        .then(|| format!("{}: left out, {}", label.place, count(open.len(), "unfinished match")));
    let with_aid = |played| (played, Aid::of(played, controller.marks_moves()));
    let done = Vec::from_iter(done.into_iter().map(with_aid));
    let mut paper = label.paper(&session.header.seed, &done, controller.info.sets_puzzles());
    if let Some(run) = controller.mode().run().filter(|run| run.upgrades.is_some()) {
        let (name, place) = (Arc::clone(&paper.name), Arc::clone(&paper.place));
        paper.run = Some(Runs {
            seed: session.header.seed.clone(),
            settings: session.header.settings.clone().without("lesson"),
            runners: vec![Runner { name, place, run, is_aided: session.is_aided() }],
        });
    }
    Ok(Paper { notes: tail.remark().into_iter().chain(left_out).collect(), ..paper })
}

fn lines(
    text: &str,
    is_a_table: bool,
    file: impl Fn() -> Label,
    library: &Library,
) -> Result<Papers, Problem> {
    let finds = find_all(text, is_a_table);
    if finds.len() > MOST_LINES {
        let why = format!("it is over the limit of {MOST_LINES} hand-ins. Mark it in parts");
        return Err(Problem::Malformed(why));
    } else if finds.is_empty() {
        let why = match text.contains('\0') {
            true => "it is not text. Ask for the hand-in line, or save it as UTF-8",
            false => "it has no hand-in line. If it is a student's, ask for theirs",
        };
        return Ok(vec![Err(file().unmarked(Flaw::NoHandIn, why))]);
    }
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let (mut counted, mut line) = (0, 1);
    let papers = finds.iter().map(|find| {
        line += text[counted..find.span.start].matches(line_end).count();
        counted = find.span.start;
        let Label { name, place } = file();
        let name = if finds.len() == 1 { name } else { format!("{name}, line {line}") };
        let label = Label { name, place: format!("{place}, line {line}") };
        let challenge = match &find.content {
            FindContent::Whole(code) => Challenge::unpack(code, library.catalog)
                .map_err(|why| label.unmarked(Flaw::Unreadable, why))?,
            FindContent::CutShort(name) => {
                return Err(label.named(name.as_ref()).unmarked(Flaw::CutShort, cut_short()));
            }
            FindContent::Nothing => {
                let row = quoted(&text[find.span.clone()].trim().replace('\t', " "));
                let why = format!("there is no hand-in in {row}. Ask for the line");
                return Err(label.unmarked(Flaw::NoHandIn, why));
            }
        };
        let sender = &challenge.sender;
        let label = label.named(sender.name.as_ref());
        Ok(label.paper(&challenge.seed, &[(&sender.played, sender.aid)], false))
    });
    Ok(papers.collect())
}

//! Reading one file or paste into the hand-ins that it holds.

use std::io::{Cursor, Read};
use std::sync::Arc;

use super::form::{Form, Respondent, Row};
use super::lines::{Find, FindContent, MOST_LINES, codes, find_all};
use super::runs::{Runner, Runs};
use super::zipped::{self, MOST_MEGABYTES, Zipped};
use crate::analysis::class::{Assignment, Entrant, moves_of};
use crate::play::challenge::{Challenge, Purpose, cut_short};
use crate::rules::progress::Progress;
use crate::rules::words::{count, inert, quoted};
use crate::session::aid::Aid;
use crate::session::file_id::FileId;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::store::error::{FileError, Problem};
use crate::store::library::Library;
use crate::store::lines::{MEGABYTE, decoded};
use crate::store::recording::Reader;

/// Enough of a file to tell what kind it is.
const START: u64 = 1024;
const ZIP: &[u8] = b"PK\x03\x04";

/// A file or a paste that a teacher has given.
pub struct Delivery {
    pub file: FileId,
    /// None for a file that the library's storage can read.
    pub bytes: Option<Arc<[u8]>>,
}

/// What one delivery held.
#[derive(Default)]
pub struct Bundle {
    pub source: String,
    pub form: Option<Arc<Form>>,
    pub papers: Vec<Paper>,
    /// What the teacher should know, although it is marked.
    pub notes: Vec<String>,
}

/// One row, line or recording.
pub struct Paper {
    /// What to call whoever it is from.
    pub name: String,
    /// "responses.csv, row 7"
    pub place: String,
    pub respondent: Respondent,
    /// The form that it is a row of, and which.
    pub row: Option<(Arc<Form>, usize)>,
    pub work: Result<Work, Unmarked>,
}

pub struct Work {
    /// The name that was given when it was played.
    pub typed_name: String,
    /// It has at least one.
    pub matches: Vec<(Assignment, Entrant)>,
    /// In place of the matches, which depend on what was picked.
    pub run: Option<Runs>,
    /// It is for a teacher, and not for a friend.
    pub is_a_hand_in: bool,
}

/// Why a paper gets no mark.
pub struct Unmarked {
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
    /// An earlier line of the same student counts.
    Repeat,
    /// It was no good, but another of theirs counts.
    Replaced,
    #[strum(serialize = "another's line")]
    Copied,
    Unfinished,
    Unreadable,
}

impl Flaw {
    pub fn because(self, why: impl ToString) -> Unmarked {
        Unmarked { flaw: self, why: inert(&why.to_string()) }
    }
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
#[derive(Clone)]
struct Label {
    name: String,
    place: String,
}

impl Label {
    fn named(self, name: Option<impl ToString>) -> Self {
        Self { name: name.map_or(self.name, |name| name.to_string()), ..self }
    }

    fn within(&self, unit: &str, number: usize) -> Self {
        let [name, place] = [&self.name, &self.place].map(|it| format!("{it}, {unit} {number}"));
        Self { name, place }
    }

    fn paper(self, work: Result<Work, Unmarked>) -> Paper {
        let Self { name, place } = self;
        Paper { name, place, respondent: Respondent::default(), row: None, work }
    }

    fn work(&self, seed: &Seed, matches: &[(&Match, Aid)], is_one_move: bool) -> Work {
        let entry = |&(played, aid): &(&Match, Aid)| {
            let entrant = Entrant {
                name: self.name.as_str().into(),
                paper: 0,
                number: played.number,
                aid,
                moves: moves_of(played).into(),
                doubt: None,
            };
            (Assignment::of(seed, played, is_one_move), entrant)
        };
        let matches = matches.iter().map(entry).collect();
        Work { typed_name: self.name.clone(), matches, run: None, is_a_hand_in: false }
    }

    fn alone(self, work: Unmarked) -> Bundle {
        Bundle { papers: vec![self.paper(Err(work))], ..Bundle::default() }
    }
}

impl Delivery {
    fn open(&self, library: &Library) -> Result<Box<dyn Read>, Problem> {
        Ok(match &self.bytes {
            Some(bytes) => Box::new(Cursor::new(Arc::clone(bytes))),
            None => library.storage.read(&self.file)?,
        })
    }

    /// The files of a zip, or else itself. One that is no good says so when it is read.
    pub(super) fn unzipped(&self, library: &Library) -> Vec<Self> {
        let itself = || vec![Self { file: self.file.clone(), bytes: self.bytes.clone() }];
        let is_a_zip = ending(&self.file) == "zip";
        let bytes = is_a_zip.then(|| all_of(self.open(library)?, Vec::new())).and_then(Result::ok);
        let Some(Ok(Zipped::Files(files))) = bytes.map(|bytes| zipped::unpack(&bytes)) else {
            return itself();
        };
        let inner = |(path, bytes): (String, Vec<u8>)| Self {
            file: FileId::new(format!("{}/{}", self.file, inert(&path))),
            bytes: Some(bytes.into()),
        };
        if files.is_empty() { itself() } else { files.into_iter().map(inner).collect() }
    }

    /// It has at least one paper. `name` is for a hand-in that gives none.
    pub(super) fn bundle(&self, name: &str, library: &Library) -> Bundle {
        let label = Label { name: name.into(), place: self.file.to_string() };
        let bundle = self.read(label.clone(), library);
        let bundle = bundle.unwrap_or_else(|why| label.alone(Flaw::Unreadable.because(why)));
        Bundle { source: self.file.to_string(), ..bundle }
    }

    fn read(&self, label: Label, library: &Library) -> Result<Bundle, Problem> {
        let mut rest = decoded(self.open(library)?);
        let mut start = Vec::new();
        (&mut rest).take(START).read_to_end(&mut start)?;
        let ending = ending(&self.file);
        let why = match ending.as_str() {
            "xls" | "ods" | "numbers" => "it is another kind of workbook. Save it as .xlsx or CSV",
            "docx" | "odt" | "pages" | "pdf" => "it is a document. Open it, and paste its line",
            _ if start.starts_with(ZIP) => match zipped::unpack(&all_of(rest, start)?)? {
                Zipped::Workbook(sheets) => return workbook(sheets, label, library),
                Zipped::Files(_) => "it is a zip that cannot be read as it is. Unpack it first",
            },
            "xlsx" => "it is damaged, or has a password. Export it again",
            _ if is_a_recording(&self.file, &start) => {
                let reader =
                    Reader::new(&self.file, Cursor::new(start).chain(rest), library.catalog);
                return Ok(recording(reader, label));
            }
            _ => {
                let bytes = all_of(rest, start)?;
                let text = String::from_utf8_lossy(&bytes);
                return match Form::in_text(&text, ["csv", "tsv"].contains(&ending.as_str()))? {
                    Some(form) => Ok(responses(form, &label, library)),
                    None => lines(&text, ending.is_empty(), label, library),
                };
            }
        };
        Err(Problem::Malformed(why.into()))
    }
}

fn all_of(rest: impl Read, mut bytes: Vec<u8>) -> Result<Vec<u8>, Problem> {
    let limit = MOST_MEGABYTES * MEGABYTE;
    rest.take(limit + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > limit { Err(Problem::TooBig(MOST_MEGABYTES)) } else { Ok(bytes) }
}

fn recording(reader: Result<Reader, FileError>, label: Label) -> Bundle {
    let label =
        label.named(reader.as_ref().ok().and_then(|reader| reader.header.terms.name.as_ref()));
    let (controller, tail) = match reader.and_then(|reader| reader.load(&Progress::default())) {
        Ok(loaded) => loaded,
        Err(FileError { line, problem, .. }) => {
            let line = line.map_or(String::new(), |line| format!("line {line}: "));
            let why = format!("{line}{problem}. Ask for it again");
            return label.alone(Flaw::Unreadable.because(why));
        }
    };
    let session = controller.session();
    let (done, open): (Vec<_>, Vec<_>) =
        session.matches().iter().partition(|played| controller.info.is_done(played));
    if done.is_empty() {
        let why = "it is unfinished. Ask for it again once the match is over";
        return label.alone(Flaw::Unfinished.because(why));
    }
    let left_out = (!open.is_empty())
        .then(|| format!("{}: left out, {}", label.place, count(open.len(), "unfinished match")));
    let with_aid = |played| (played, Aid::of(played, controller.marks_moves()));
    let done = Vec::from_iter(done.into_iter().map(with_aid));
    let header = &session.header;
    let mut work = label.work(&header.seed, &done, controller.info.sets_puzzles());
    work.is_a_hand_in = header.terms.name.is_some() && header.terms.no_coach;
    if let Some(run) = controller.mode().run().filter(|run| run.upgrades.is_some()) {
        let Label { name, place } = label.clone();
        work.run = Some(Runs {
            seed: header.seed.clone(),
            settings: header.settings.clone().without("lesson"),
            runners: vec![Runner { name, place, run, is_aided: session.is_aided() }],
        });
    }
    let notes = tail.remark().into_iter().chain(left_out).collect();
    Bundle { papers: vec![label.paper(Ok(work))], notes, ..Bundle::default() }
}

/// `text` is what to quote, if there is no hand-in.
fn found(content: &FindContent, text: &str, label: Label, library: &Library) -> Paper {
    let (flaw, why) = match content {
        FindContent::Whole(code) => match Challenge::unpack(code, library.catalog) {
            Ok(Challenge { seed, sender, purpose }) => {
                let label = label.named(sender.name.as_ref());
                let work = label.work(&seed, &[(&sender.played, sender.aid)], false);
                return label.paper(Ok(Work { is_a_hand_in: purpose == Purpose::HandIn, ..work }));
            }
            Err(why) => (Flaw::Unreadable, why.to_string()),
        },
        FindContent::CutShort(name) => {
            return label.named(name.as_ref()).paper(Err(Flaw::CutShort.because(cut_short())));
        }
        FindContent::Nothing => match text.trim().replace('\t', " ") {
            text if text.is_empty() => (Flaw::NoHandIn, "it is blank. Ask for the line".into()),
            text => {
                let why = format!("there is no hand-in in {}. Ask for the line", quoted(&text));
                (Flaw::NoHandIn, why)
            }
        },
    };
    label.paper(Err(flaw.because(why)))
}

/// Its first sheet that has a hand-in.
fn workbook(sheets: Vec<Vec<Row>>, label: Label, library: &Library) -> Result<Bundle, Problem> {
    let form = sheets.into_iter().find_map(|rows| Form::of(rows, true).transpose()).transpose()?;
    Ok(match form {
        Some(form) => responses(form, &label, library),
        None => label.alone(Flaw::NoHandIn.because("none of its cells has a hand-in line")),
    })
}

fn responses(form: Form, file: &Label, library: &Library) -> Bundle {
    let form = Arc::new(form);
    let is_cut = |(_, find): &(usize, Find)| !matches!(find.content, FindContent::Whole(_));
    let best_in = |row: &Row| {
        let cells = row.cells.iter().enumerate();
        let finds = cells.flat_map(|(at, cell)| codes(cell).into_iter().map(move |it| (at, it)));
        finds.min_by_key(is_cut)
    };
    let finds = Vec::from_iter(form.rows.iter().map(best_in));
    let usual_column = finds.iter().flatten().next().map_or(0, |(column, _)| *column);
    let paper = |(index, (find, respondent)): (usize, (Option<(usize, Find)>, Respondent))| {
        let row = &form.rows[index];
        let content = find.map_or(FindContent::Nothing, |(_, find)| find.content);
        let label = file.within("row", row.number);
        let mut paper = found(&content, &row.cells[usual_column], label.clone(), library);
        if !respondent.name.is_empty() {
            paper.name = respondent.name.clone();
        } else if paper.name == label.name && !respondent.email.is_empty() {
            paper.name = respondent.email.clone();
        }
        paper.work.iter_mut().for_each(|work| work.is_a_hand_in = true);
        Paper { respondent, row: Some((Arc::clone(&form), index)), ..paper }
    };
    let papers = finds.into_iter().zip(form.respondents()).enumerate().map(paper).collect();
    let mut cells = form.rows.iter().flat_map(|row| &row.cells);
    let mangled = cells.any(|cell| cell.contains(char::REPLACEMENT_CHARACTER)).then(|| {
        format!("{}: some letters could not be read. To keep them, save it as UTF-8", file.place)
    });
    Bundle { form: Some(form), papers, notes: Vec::from_iter(mangled), ..Bundle::default() }
}

/// A file with one code may be a student's letter, whose other lines are nobody's rows.
fn lines(text: &str, is_pasted: bool, file: Label, library: &Library) -> Result<Bundle, Problem> {
    let finds = find_all(text, if is_pasted { 1 } else { 2 });
    if finds.len() > MOST_LINES {
        let why = format!("it is over the limit of {MOST_LINES} hand-ins. Mark it in parts");
        return Err(Problem::Malformed(why));
    } else if finds.is_empty() {
        let why = match text.contains('\0') {
            true => "it is not text. Ask for the hand-in line, or save it as UTF-8",
            false => "it has no hand-in line. If it is a student's, ask for theirs",
        };
        return Ok(file.alone(Flaw::NoHandIn.because(why)));
    }
    let line_end = if text.contains('\n') { '\n' } else { '\r' };
    let (mut counted, mut line) = (0, 1);
    let papers = finds.iter().map(|find| {
        line += text[counted..find.span.start].matches(line_end).count();
        counted = find.span.start;
        let label = file.within("line", line).named((finds.len() == 1).then_some(&file.name));
        found(&find.content, &text[find.span.clone()], label, library)
    });
    Ok(Bundle { papers: papers.collect(), ..Bundle::default() })
}

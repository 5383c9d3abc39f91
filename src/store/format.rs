//! The JSON of a recording's lines, as `docs/recordings.md` specifies it.

use std::borrow::Cow;
use std::fmt::Display;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::error::Problem;
use crate::rules::game_move::GameMove;
use crate::rules::info::GameId;
use crate::rules::options::Options;
use crate::rules::pairs::Pairs;
use crate::rules::seat::Seat;
use crate::rules::setup::{Catalog, Setup};
use crate::rules::turn::{Faces, MOST_DICE, Outcome, Step, Verdict};
use crate::rules::words::quoted;
use crate::session::event::{Event, Line, MatchId, Note};
use crate::session::header::Header;

/// A file takes the oldest format that can hold it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Version {
    /// Free play and the daily run.
    Plain = 1,
    /// It names a mode, and may hold that mode's notes and matches that start from a position.
    WithMode = 2,
}

impl Version {
    pub fn of(header: &Header) -> Self {
        if header.mode.is_some() { Self::WithMode } else { Self::Plain }
    }
}

#[derive(Serialize)]
struct FirstLine<'a> {
    tossup: u8,
    #[serde(flatten)]
    header: &'a Header,
}

#[derive(Serialize)]
struct TimedLine<Line> {
    #[serde(flatten)]
    line: Line,
    #[serde(skip_serializing_if = "Option::is_none")]
    at: Option<Timestamp>,
}

#[derive(Serialize)]
struct MatchLine<'a> {
    r#match: MatchId,
    #[serde(flatten)]
    fact: Fact<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Fact<'a> {
    Start {
        game: GameId,
        options: &'a Options,
        #[serde(skip_serializing_if = "Option::is_none")]
        position: Option<&'a Pairs>,
        #[serde(skip_serializing_if = "Option::is_none")]
        number: Option<u32>,
    },
    Move {
        seat: Seat,
        r#move: &'a GameMove,
    },
    Draw {
        seat: Seat,
        faces: &'a [u8],
    },
    Hint,
    Known,
    Result {
        outcome: Outcome,
        score: i32,
    },
}

fn write(value: &impl Serialize, to: &mut Vec<u8>) {
    serde_json::to_writer(&mut *to, value).expect("a line has only text keys");
    to.push(b'\n');
}

pub fn write_header(header: &Header, to: &mut Vec<u8>) {
    write(&FirstLine { tossup: Version::of(header) as u8, header }, to);
}

/// `at` is when it happened, for a line that says so.
pub fn write_event(event: &Event, at: Option<Timestamp>, to: &mut Vec<u8>) {
    let (id, fact) = match *event {
        Event::Start { id, ref setup, number } => {
            let position = setup.position();
            (id, Fact::Start { game: setup.game(), options: &setup.options, position, number })
        }
        Event::Step(id, Step::Move(seat, ref choice)) => (id, Fact::Move { seat, r#move: choice }),
        Event::Step(id, Step::Throw(seat, ref faces)) => (id, Fact::Draw { seat, faces }),
        Event::Hint(id) => (id, Fact::Hint),
        Event::Known(id) => (id, Fact::Known),
        Event::Result(id, Verdict { outcome, score }) => (id, Fact::Result { outcome, score }),
        Event::Note(ref note) => return write(&TimedLine { line: note, at }, to),
    };
    write(&TimedLine { line: MatchLine { r#match: id, fact }, at }, to);
}

pub fn read_header(bytes: &[u8]) -> Result<Header, Problem> {
    let mut first: Value = serde_json::from_slice(bytes).map_err(|error| {
        let why = if error.is_eof() {
            "it has no whole first line"
        } else if bytes.windows(3).any(|between| between == b"}\r{") {
            "its lines end in a bare carriage return, and need LF or CRLF"
        } else {
            "its first line is not JSON"
        };
        Problem::NotARecording(why)
    })?;
    match first.get("tossup").and_then(Value::as_u64) {
        // To the first format these are unknown fields, and so mean nothing.
        Some(1) => first.as_object_mut().into_iter().for_each(|fields| {
            fields.retain(|key, _| key != "mode" && key != "settings");
        }),
        Some(2) => _ = need(first["mode"].as_str(), "mode")?,
        Some(newer @ 3..) => return Err(Problem::Newer(format!("recording format {newer}"))),
        _ => return Err(Problem::NotARecording("its first line has no \"tossup\" format number")),
    }
    Header::deserialize(first).map_err(|error| malformed(&error))
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum LineKind {
    Start,
    Move,
    Draw,
    Hint,
    Known,
    Result,
    #[serde(other)]
    Other,
}

/// Every kind's fields side by side. A tagged enum would buffer each line before reading it.
#[derive(Deserialize)]
struct Fields<'a> {
    kind: Option<LineKind>,
    r#match: Option<MatchId>,
    #[serde(borrow)]
    game: Option<Cow<'a, str>>,
    options: Option<Pairs>,
    position: Option<Box<Value>>,
    number: Option<Box<Value>>,
    seat: Option<Seat>,
    r#move: Option<String>,
    faces: Option<Vec<i64>>,
    outcome: Option<Outcome>,
    score: Option<i32>,
    at: Option<Box<Value>>,
}

pub enum Parsed {
    /// With its time, if the line gives one.
    Line(Line, Option<Timestamp>),
    /// A kind from a later version, which changes no result.
    Unknown,
    /// Not whole JSON: damage, or the last write before a crash.
    Broken { cut_short: bool, problem: Problem },
}

fn expected(what: impl Display, found: impl Display) -> Problem {
    Problem::Malformed(format!("expected {what}, found {found}"))
}

fn need<T>(field: Option<T>, name: &str) -> Result<T, Problem> {
    field.ok_or_else(|| expected(format!("a \"{name}\" field"), "none"))
}

pub fn read_event(bytes: &[u8], format: Version, catalog: &Catalog) -> Result<Parsed, Problem> {
    // Checking the whole line as UTF-8 once is quicker than checking each string in it.
    let parsed = str::from_utf8(bytes)
        .map_or_else(|_| serde_json::from_slice(bytes), serde_json::from_str::<Fields>);
    let mut fields = match parsed {
        Ok(fields) => fields,
        Err(error) => return read_other(bytes, format, Some(&error)),
    };
    let id = need(fields.r#match, "match");
    let at = time(fields.at.take().map(|at| *at));
    let event = match fields.kind {
        None | Some(LineKind::Other) => return read_other(bytes, format, None),
        Some(LineKind::Start) => read_start(id?, fields, format, catalog)?,
        Some(LineKind::Move) => {
            Line::Step(id?, Step::Move(need(fields.seat, "seat")?, need(fields.r#move, "move")?))
        }
        Some(LineKind::Draw) => {
            Line::Step(id?, Step::Throw(need(fields.seat, "seat")?, faces(fields.faces)?))
        }
        Some(LineKind::Hint) => Line::Hint(id?),
        Some(LineKind::Known) => Line::Known(id?),
        Some(LineKind::Result) => {
            let outcome = need(fields.outcome, "outcome")?;
            let score = need(fields.score, "score")?;
            Line::Result(id?, Verdict { outcome, score })
        }
    };
    Ok(Parsed::Line(event, at))
}

/// It changes no result, so one that cannot be read is passed over.
fn time(field: Option<Value>) -> Option<Timestamp> {
    field?.as_str()?.parse().ok()
}

fn faces(field: Option<Vec<i64>>) -> Result<Faces, Problem> {
    let numbers = need(field, "faces")?;
    if numbers.len() > MOST_DICE {
        return Err(expected(format!("at most {MOST_DICE} faces"), numbers.len()));
    }
    let face = |&number: &i64| u8::try_from(number).map_err(|_| expected("a face", number));
    numbers.iter().map(face).collect()
}

/// A line of another kind may use our field names in its own way, so `error` may not matter.
fn read_other(
    bytes: &[u8],
    format: Version,
    error: Option<&serde_json::Error>,
) -> Result<Parsed, Problem> {
    let mut line = match serde_json::from_slice::<Value>(bytes) {
        Ok(Value::Object(fields)) => fields,
        Ok(other) => return Err(expected("a JSON object", quoted(&other.to_string()))),
        Err(broken) => {
            return Ok(Parsed::Broken { cut_short: broken.is_eof(), problem: malformed(&broken) });
        }
    };
    match (line.get("kind").map(LineKind::deserialize), error) {
        (Some(Ok(LineKind::Other)), _) if format == Version::WithMode => {
            let at = time(line.shift_remove("at"));
            Ok(Parsed::Line(Line::Note(Note(Box::new(line.into()))), at))
        }
        (None, _) if line.contains_key("tossup") => Err(Problem::Malformed(
            "this is a second first line. Keep each recording in a file of its own".into(),
        )),
        (None | Some(Ok(LineKind::Other)), _) | (_, None) => Ok(Parsed::Unknown),
        (_, Some(error)) => Err(malformed(error)),
    }
}

/// An option that is left out takes its default, so a game can gain one without breaking a file.
fn read_start(
    id: MatchId,
    fields: Fields,
    format: Version,
    catalog: &Catalog,
) -> Result<Line, Problem> {
    let game = need(fields.game, "game")?;
    let rules =
        catalog.get(&game).ok_or_else(|| Problem::Newer(format!("the game {}", quoted(&game))))?;
    let mut setup = Setup::new(rules);
    for (key, text) in need(fields.options, "options")?.iter() {
        setup.options.set(key, text)?;
    }
    let mut number = None;
    if format == Version::WithMode {
        let position = fields.position.map(|position| Pairs::deserialize(*position)).transpose();
        let position = position.map_err(|error| malformed(&error))?.unwrap_or_default();
        setup = setup.starting_at(position)?;
        let asked = fields.number.map(|number| u32::deserialize(*number)).transpose();
        number = asked.map_err(|error| malformed(&error))?;
    }
    Ok(Line::Start { id, setup: Box::new(setup), number })
}

/// serde_json counts lines within the one line that it was given, which would mislead.
fn malformed(error: &serde_json::Error) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let cause: String = cause.chars().take(200).collect();
    if error.is_data() {
        Problem::Malformed(cause)
    } else {
        expected("a line of JSON", format!("a damaged one ({cause})"))
    }
}

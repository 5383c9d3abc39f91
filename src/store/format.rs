//! The JSON of a recording's lines, as `docs/recordings.md` specifies it.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Problem;
use crate::engine::game::GameId;
use crate::engine::options::Options;
use crate::engine::record::{Fact, Header, Line};
use crate::engine::session::MatchId;
use crate::engine::setup::{Lookup, Setup};
use crate::engine::turn::{Outcome, Seat};
use crate::engine::words::quoted;

const FORMAT: u64 = 1;

#[derive(Serialize)]
struct First<'a> {
    tossup: u64,
    #[serde(flatten)]
    header: &'a Header,
}

#[derive(Serialize)]
struct Written<'a> {
    r#match: MatchId,
    #[serde(flatten)]
    fact: WrittenFact<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum WrittenFact<'a> {
    Start { game: GameId, options: &'a Options },
    Move { seat: Seat, r#move: &'a str },
    Draw { seat: Seat, faces: &'a [i64] },
    Hint,
    Result { outcome: Outcome, score: i64 },
}

fn write(value: &impl Serialize, to: &mut Vec<u8>) {
    serde_json::to_writer(&mut *to, value).expect("a line has only text keys");
    to.push(b'\n');
}

pub fn write_header(header: &Header, to: &mut Vec<u8>) {
    write(&First { tossup: FORMAT, header }, to);
}

pub fn write_line(line: &Line, to: &mut Vec<u8>) {
    let fact = match line.fact {
        Fact::Start(ref setup) => {
            WrittenFact::Start { game: setup.game(), options: &setup.options }
        }
        Fact::Move(seat, ref text) => WrittenFact::Move { seat, r#move: text },
        Fact::Draw(seat, ref faces) => WrittenFact::Draw { seat, faces },
        Fact::Hint => WrittenFact::Hint,
        Fact::Result(outcome, score) => WrittenFact::Result { outcome, score },
    };
    write(&Written { r#match: line.id, fact }, to);
}

pub fn read_header(bytes: &[u8]) -> Result<Header, Problem> {
    let first: Value = serde_json::from_slice(bytes).map_err(|error| {
        Problem::NotARecording(if error.is_eof() {
            "it has no whole first line"
        } else {
            "its first line is not JSON"
        })
    })?;
    match first.get("tossup").and_then(Value::as_u64) {
        Some(FORMAT) => Header::deserialize(first).map_err(|error| malformed(&error)),
        Some(newer @ 2..) => Err(Problem::Newer(format!("recording format {newer}"))),
        _ => Err(Problem::NotARecording("its first line has no \"tossup\" format number")),
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Start,
    Move,
    Draw,
    Hint,
    Result,
    #[serde(other)]
    Unknown,
}

/// Every kind's fields side by side. A tagged enum would buffer each line before reading it.
#[derive(Deserialize)]
struct Fields {
    kind: Option<Kind>,
    r#match: Option<MatchId>,
    game: Option<String>,
    options: Option<Box<Map<String, Value>>>,
    seat: Option<Seat>,
    r#move: Option<String>,
    faces: Option<Vec<i64>>,
    outcome: Option<Outcome>,
    score: Option<i64>,
}

pub enum Parsed {
    Known(Line),
    /// A kind from a later version, which changes no result.
    Unknown,
    /// Not whole JSON: damage, or the last write before a crash.
    Broken {
        cut_short: bool,
        problem: Problem,
    },
}

pub fn read_line(bytes: &[u8], lookup: Lookup) -> Result<Parsed, Problem> {
    // Checking the whole line as UTF-8 once is quicker than checking each string in it.
    let parsed = str::from_utf8(bytes)
        .map_or_else(|_| serde_json::from_slice(bytes), serde_json::from_str::<Fields>);
    let fields = match parsed {
        Ok(fields) => fields,
        Err(error) => return unreadable(bytes, &error),
    };
    fn need<T>(field: Option<T>, name: &str) -> Result<T, Problem> {
        field.ok_or_else(|| Problem::Malformed(format!("expected a \"{name}\" field, found none")))
    }
    let fact = match fields.kind {
        None | Some(Kind::Unknown) => return Ok(Parsed::Unknown),
        Some(Kind::Start) => Fact::Start(setup(
            &need(fields.game, "game")?,
            *need(fields.options, "options")?,
            lookup,
        )?),
        Some(Kind::Move) => Fact::Move(need(fields.seat, "seat")?, need(fields.r#move, "move")?),
        Some(Kind::Draw) => Fact::Draw(need(fields.seat, "seat")?, need(fields.faces, "faces")?),
        Some(Kind::Hint) => Fact::Hint,
        Some(Kind::Result) => {
            Fact::Result(need(fields.outcome, "outcome")?, need(fields.score, "score")?)
        }
    };
    Ok(Parsed::Known(Line { id: need(fields.r#match, "match")?, fact }))
}

/// A line of an unknown kind may use our field names in its own way.
fn unreadable(bytes: &[u8], error: &serde_json::Error) -> Result<Parsed, Problem> {
    match serde_json::from_slice::<Value>(bytes) {
        Err(broken) => {
            Ok(Parsed::Broken { cut_short: broken.is_eof(), problem: malformed(&broken) })
        }
        Ok(Value::Object(line)) => match line.get("kind").map(Kind::deserialize) {
            None | Some(Ok(Kind::Unknown)) => Ok(Parsed::Unknown),
            Some(_) => Err(malformed(error)),
        },
        Ok(other) => Err(Problem::Malformed(format!(
            "expected a JSON object, found {}",
            quoted(&other.to_string())
        ))),
    }
}

/// An option that is left out takes its default, so a game can gain one without breaking a file.
fn setup(game: &str, options: Map<String, Value>, lookup: Lookup) -> Result<Setup, Problem> {
    let mut setup = Setup::new(
        lookup(game).ok_or_else(|| Problem::Newer(format!("the game {}", quoted(game))))?,
    );
    for (key, value) in options {
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        setup.options.set(&key, &text).map_err(|why| Problem::Malformed(why.0))?;
    }
    Ok(setup)
}

/// serde_json counts lines within the one line that it was given, which would mislead.
fn malformed(error: &serde_json::Error) -> Problem {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    let cause: String = cause.chars().take(200).collect();
    Problem::Malformed(if error.is_data() {
        cause
    } else {
        format!("expected a line of JSON, found a damaged one ({cause})")
    })
}

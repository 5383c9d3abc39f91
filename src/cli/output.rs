//! Writing to stdout and stderr. Nothing here panics when the other end has gone.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::rules::turn::Verdict;
use crate::rules::words::is_active;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Sentences,
    Json,
    Csv,
    /// The same, as a spreadsheet opens it rightly.
    Excel,
}

/// "win", "loss", "draw" or "unfinished"
pub fn outcome(verdict: Option<Verdict>) -> String {
    verdict.map_or("unfinished".into(), |verdict| verdict.outcome.to_string())
}

pub fn lines(out: &mut dyn Write, lines: Vec<String>) -> io::Result<()> {
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))
}

/// A line on stderr, such as `note: ...`.
pub fn remark(label: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{label}: {message}");
}

/// JSON itself escapes only the first 32 controls, and a terminal obeys others too.
struct InertJson;

impl Formatter for InertJson {
    fn write_string_fragment<W: Write + ?Sized>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        if !fragment.contains(is_active) {
            return out.write_all(fragment.as_bytes());
        }
        fragment.chars().try_for_each(|c| {
            if is_active(c) { write!(out, "\\u{:04x}", u32::from(c)) } else { write!(out, "{c}") }
        })
    }
}

/// With no line ending.
pub fn json_value(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    Ok(value.serialize(&mut serde_json::Serializer::with_formatter(out, InertJson))?)
}

pub fn json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    json_value(out, value)?;
    writeln!(out)
}

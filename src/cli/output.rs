//! Writing to stdout and stderr. Nothing here panics when the other end has gone.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

use crate::rules::turn::Verdict;
use crate::rules::words::{inert, is_active};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Sentences,
    Json,
    Csv,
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

pub fn csv_row(
    out: &mut dyn Write,
    cells: impl IntoIterator<Item = impl AsRef<[u8]>>,
) -> io::Result<()> {
    // The csv crate hides the kind of an error, and a closed pipe must be told from the others.
    let mut row = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
    row.write_record(cells)?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Rows whose cells each come with their column's heading.
pub fn csv(
    out: &mut dyn Write,
    rows: impl Iterator<Item = Vec<(&'static str, String)>>,
) -> io::Result<()> {
    for (index, row) in rows.enumerate() {
        if index == 0 {
            csv_row(out, row.iter().map(|(heading, _)| heading))?;
        }
        csv_row(out, row.iter().map(|(_, cell)| cell))?;
    }
    Ok(())
}

/// Someone's text as a CSV cell that no spreadsheet will run as a formula.
pub fn text_cell(text: impl Display) -> String {
    let text = inert(&text.to_string());
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A figure as a CSV cell, empty where it is unknown.
pub fn cell(figure: Option<impl Display>) -> String {
    figure.map_or(String::new(), |figure| figure.to_string())
}

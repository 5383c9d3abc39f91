//! Writing to stdout and stderr. Nothing here panics when the other end has gone.

use std::fmt::Display;
use std::io::{self, Write};

use serde::Serialize;

/// A line on stderr, such as `note: ...`.
pub fn remark(label: &str, message: impl Display) {
    _ = writeln!(io::stderr(), "{label}: {message}");
}

pub fn json(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

pub fn csv<const N: usize>(
    out: &mut dyn Write,
    heading: [&str; N],
    rows: &[[String; N]],
) -> io::Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(heading)?;
    rows.iter().try_for_each(|row| table.write_record(row))?;
    out.write_all(&table.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// Someone's text as a CSV cell that no spreadsheet will run as a formula.
pub fn text_cell(text: impl Display) -> String {
    let text = text.to_string();
    if text.starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A figure as a CSV cell, empty where it is unknown.
pub fn cell(figure: Option<impl Display>) -> String {
    figure.map_or(String::new(), |figure| figure.to_string())
}

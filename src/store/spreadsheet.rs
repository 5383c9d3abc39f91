//! Rows as CSV, with nothing in them that a spreadsheet would run.

use std::fmt::Display;
use std::io::{self, Write};

use crate::rules::measure::Measure;
use crate::rules::turn::Verdict;
use crate::rules::words::inert;

/// Takes CSV, and passes it on as Excel needs it: after a byte-order mark, and with CRLF.
pub struct ForExcel<W> {
    out: W,
    has_begun: bool,
}

impl<W: Write> ForExcel<W> {
    pub fn new(out: W) -> Self {
        Self { out, has_begun: false }
    }
}

impl<W: Write> Write for ForExcel<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.out.write_all("\u{feff}".as_bytes())?;
        }
        let lines = Vec::from_iter(bytes.split(|&byte| byte == b'\n'));
        self.out.write_all(&lines.join(&b"\r\n"[..])).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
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

/// A row for each player of one simulated match. The first match brings the heading.
pub fn match_rows(
    number: u64,
    players: &[String],
    verdicts: &[Verdict],
    measure: Measure,
    out: &mut dyn Write,
) -> io::Result<()> {
    if number == 1 {
        csv_row(out, ["match", "strategy", "outcome", "score", "result"])?;
    }
    for (name, &verdict) in players.iter().zip(verdicts) {
        let cells = [
            number.to_string(),
            text_cell(name),
            verdict.outcome.to_string(),
            verdict.score.to_string(),
            measure.result(verdict).to_string(),
        ];
        csv_row(out, cells)?;
    }
    Ok(())
}

//! A form's responses, as a teacher exports or pastes them: a heading, and a row for each.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::play::code;
use crate::rules::words::joined;
use crate::store::error::Problem;

pub const MOST_ROWS: usize = 10_000;
pub const MOST_COLUMNS: usize = 200;
const SEPARATORS: [u8; 4] = *b"\t,;|";
/// Pasted cells have a heading only if it has one of these.
const HEADING_WORDS: [&str; 6] = ["name", "mail", "timestamp", "start time", "tossup", "paste"];
const SURNAME_WORDS: [&str; 3] = ["last", "surname", "family"];

pub fn too_large() -> Problem {
    let why = format!("it is over the limit of {MOST_ROWS} rows or {MOST_COLUMNS} columns");
    Problem::Malformed(why)
}

#[derive(Clone, Debug)]
pub struct Row {
    /// As a spreadsheet numbers it.
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.trim()).filter(|cell| !cell.is_empty())
    }

    fn has_a_code(&self) -> bool {
        self.filled().any(|cell| code::find(cell, 0).next().is_some())
    }

    fn could_be_a_heading(&self) -> bool {
        let is_an_answer = |cell: &str| is_an_email(cell) || !cell.contains(char::is_alphabetic);
        !self.has_a_code() && !self.filled().any(is_an_answer)
    }
}

fn is_an_email(cell: &str) -> bool {
    let parts = cell.split_once('@');
    !cell.contains(char::is_whitespace)
        && parts.is_some_and(|(who, host)| !who.is_empty() && host.contains('.'))
}

fn has_any(heading: &str, words: &[&str]) -> bool {
    words.iter().any(|word| heading.to_lowercase().contains(word))
}

/// Who a form says that a row is from. Either may be empty.
#[derive(Clone, Debug, Default)]
pub struct Respondent {
    pub name: String,
    pub email: String,
}

#[derive(Debug)]
pub struct Form {
    /// One for each column.
    pub headings: Vec<String>,
    pub rows: Vec<Row>,
}

/// Empty lines count, and a cell that has several lines is still on one row.
fn rows_of(text: &str, separator: u8) -> Vec<Row> {
    let mut options = csv::ReaderBuilder::new();
    options.delimiter(separator).has_headers(false).flexible(true);
    let mut reader = options.from_reader(text.as_bytes());
    let (mut record, mut breaks_in_cells) = (csv::StringRecord::new(), 0);
    let mut rows = Vec::new();
    while rows.len() <= 2 * MOST_ROWS && reader.read_record(&mut record).unwrap_or(false) {
        breaks_in_cells += record.as_slice().matches('\n').count();
        let number = reader.position().line() as usize - 1 - breaks_in_cells;
        let cells = record.iter().take(MOST_COLUMNS + 1).map(String::from).collect();
        rows.push(Row { number, cells });
    }
    rows
}

impl Form {
    /// None for text that is not in columns. `is_a_sheet` is whether its file's name says that it is.
    pub fn in_text(text: &str, is_a_sheet: bool) -> Result<Option<Self>, Problem> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n") + "\n";
        let in_columns = |separator: u8| {
            let rows = rows_of(&text, separator);
            let first = rows.iter().position(Row::has_a_code)?;
            let width = rows[first].cells.len();
            let has_a_row_above = rows[..first].iter().any(|row| row.cells.len() == width);
            let filled = rows.iter().filter(|row| row.filled().next().is_some());
            let (alike, unlike): (Vec<_>, Vec<_>) =
                filled.partition(|row| row.cells.len() == width);
            // A chat has commas too.
            let is_meant = is_a_sheet || separator == b'\t' || has_a_row_above;
            (width > 1 && is_meant && alike.len() >= unlike.len()).then_some((width, rows))
        };
        let widest = SEPARATORS.into_iter().filter_map(in_columns).max_by_key(|(width, _)| *width);
        widest.map_or(Ok(None), |(_, rows)| Self::of(rows, is_a_sheet))
    }

    /// None if no row has a hand-in. Empty rows are left out, and so is any title above the heading.
    pub fn of(mut rows: Vec<Row>, is_a_sheet: bool) -> Result<Option<Self>, Problem> {
        rows.retain(|row| row.filled().next().is_some());
        let Some(first) = rows.iter().position(Row::has_a_code) else { return Ok(None) };
        let last_filled = |row: &Row| row.cells.iter().rposition(|cell| !cell.trim().is_empty());
        let width = 1 + rows.iter().filter_map(last_filled).max().unwrap_or(0);
        let is_the_heading = |row: &Row| {
            let is_worded = is_a_sheet || row.filled().any(|cell| has_any(cell, &HEADING_WORDS));
            row.filled().count() >= width.min(2) && row.could_be_a_heading() && is_worded
        };
        // A row that only groups the headings has fewer cells than they do.
        let headings = (0..first).filter(|&at| is_the_heading(&rows[at]));
        let heading = headings.min_by_key(|&at| Reverse(rows[at].filled().count()));
        let mut headings = match heading {
            Some(heading) => rows.drain(..=heading).next_back().map_or(Vec::new(), |row| row.cells),
            None => (1..=width).map(|column| format!("column {column}")).collect(),
        };
        if rows.len() > MOST_ROWS || width > MOST_COLUMNS {
            return Err(too_large());
        }
        headings.resize(width, String::new());
        rows.iter_mut().for_each(|row| row.cells.resize(width, String::new()));
        Ok(Some(Self { headings, rows }))
    }

    /// Two exports of one form share their heading, and whatever had come in before the first.
    pub fn is_the_same_as(&self, other: &Self) -> bool {
        let rows: HashSet<_> = self.rows.iter().map(|row| &row.cells).collect();
        self.headings == other.headings && other.rows.iter().any(|row| rows.contains(&row.cells))
    }

    /// One for each row.
    pub fn respondents(&self) -> Vec<Respondent> {
        let columns = || 0..self.headings.len();
        let is_of_emails = |&column: &usize| {
            let emails = self.rows.iter().filter(|row| is_an_email(row.cells[column].trim()));
            2 * emails.count() > self.rows.len()
        };
        let emails = columns().find(is_of_emails);
        let is_of_names = |&column: &usize| {
            let has_lines =
                self.rows.iter().any(|row| code::find(&row.cells[column], 0).count() > 0);
            has_any(&self.headings[column], &["name"]) && Some(column) != emails && !has_lines
        };
        let names = Vec::from_iter(columns().filter(is_of_names));
        let is_in_parts =
            names.iter().any(|&column| has_any(&self.headings[column], &SURNAME_WORDS));
        let respondent = |row: &Row| {
            let parts = names.iter().map(|&column| row.cells[column].trim());
            let parts = parts.filter(|part| !part.is_empty()).take(1 + usize::from(is_in_parts));
            let email = emails.map(|column| row.cells[column].trim()).filter(|it| is_an_email(it));
            Respondent { name: joined(parts, " "), email: email.unwrap_or_default().into() }
        };
        self.rows.iter().map(respondent).collect()
    }
}

//! What is in a zip: files, or the cells of a workbook.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use calamine::{Data, Reader, Xlsx};
use zip::ZipArchive;

use super::form::{MOST_COLUMNS, MOST_ROWS, Row, too_large};
use crate::store::error::Problem;
use crate::store::lines::MEGABYTE;

/// Of a text, or of all that a zip unpacks to.
pub const MOST_MEGABYTES: u64 = 20;
const MOST_FILES: usize = 10_000;

pub enum Zipped {
    /// Each with its path.
    Files(Vec<(String, Vec<u8>)>),
    /// The rows of each sheet.
    Workbook(Vec<Vec<Row>>),
}

fn damaged(_: impl std::error::Error) -> Problem {
    Problem::Malformed("it is damaged, or has a password. Export it again".into())
}

/// A zip's own account of its size may be false, so this counts what comes out.
pub fn unpack(bytes: &[u8]) -> Result<Zipped, Problem> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if zip.len() > MOST_FILES {
        return Err(Problem::Malformed(format!("it is over the limit of {MOST_FILES} files")));
    }
    let mut room = MOST_MEGABYTES * MEGABYTE;
    let mut files = Vec::new();
    for index in 0..zip.len() {
        let mut file = zip.by_index(index).map_err(damaged)?;
        let mut content = Vec::new();
        (&mut file).take(room + 1).read_to_end(&mut content).map_err(damaged)?;
        room = room.checked_sub(content.len() as u64).ok_or_else(past_the_limit)?;
        if file.is_file() {
            files.push((file.name().map_err(damaged)?.into_owned(), content));
        }
    }
    if files.iter().any(|(path, _)| path == "xl/workbook.xml") {
        return sheets(bytes).map(Zipped::Workbook);
    }
    // Hidden files are what other programs leave.
    files.retain(|(path, _)| !path.split('/').any(|part| part.starts_with('.')));
    Ok(Zipped::Files(files))
}

fn past_the_limit() -> Problem {
    Problem::Malformed(format!("it unpacks to more than the limit of {MOST_MEGABYTES} MB"))
}

/// Cell by cell, since a whole range would take room for every cell up to the farthest.
fn sheets(bytes: &[u8]) -> Result<Vec<Vec<Row>>, Problem> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    // Any number of cells can share one long text.
    let mut room = (MOST_MEGABYTES * MEGABYTE) as usize;
    let mut sheets = Vec::new();
    for name in workbook.sheet_names() {
        // A sheet that is only a chart has no cells to read.
        let Ok(mut cells) = workbook.worksheet_cells_reader(&name) else { continue };
        let mut rows: BTreeMap<u32, Vec<String>> = BTreeMap::new();
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (text, (row, column)) =
                (shown(cell.get_value().clone().into()), cell.get_position());
            let column = column as usize;
            if text.is_empty() {
                continue;
            } else if column >= MOST_COLUMNS || rows.len() > MOST_ROWS {
                return Err(too_large());
            }
            room = room.checked_sub(text.len()).ok_or_else(past_the_limit)?;
            let row = rows.entry(row).or_default();
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text;
        }
        let row = |(index, cells): (u32, _)| Row { number: index as usize + 1, cells };
        sheets.push(rows.into_iter().map(row).collect());
    }
    Ok(sheets)
}

fn shown(value: Data) -> String {
    let Data::DateTime(time) = value else { return value.to_string() };
    let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
    format!("{year}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
}

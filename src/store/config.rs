//! Reads and edits `config.toml`. What the entries mean is the caller's business.

use std::fs::{self, File};
use std::io::{self, BufReader, Write};
use std::ops::Range;
use std::path::Path;

use toml_edit::{Document, Item, Table, TableLike};

use super::text::Lines;
use super::{FileError, Problem};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    Flag(bool),
    Text(String),
    List(Vec<String>),
}

/// A value, and the tables and key that lead to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub path: Vec<String>,
    pub value: Value,
}

/// Makes sense of the entries, or gives the index of one that is wrong, and why.
pub type Reader<T> = fn(&[Entry]) -> Result<T, (usize, String)>;

/// A file that does not exist reads as an empty one.
fn text(path: &Path) -> Result<String, FileError> {
    let file = match File::open(path) {
        Err(error)
            if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) =>
        {
            return Ok(String::new());
        }
        opened => opened.map_err(|error| FileError::new(path, None, error))?,
    };
    let mut lines = Lines::new(BufReader::new(file), 0, 1)
        .map_err(|problem| FileError::new(path, None, problem))?;
    let mut text = String::new();
    while lines.advance().map_err(|problem| FileError::new(path, Some(lines.number), problem))? {
        let not_text = |_| {
            FileError::new(
                path,
                Some(lines.number),
                Problem::Malformed("the line is not UTF-8 text".into()),
            )
        };
        text += str::from_utf8(&lines.line).map_err(not_text)?;
    }
    Ok(text)
}

type Span = Option<Range<usize>>;

fn flatten(
    table: &dyn TableLike,
    above: &[String],
    into: &mut (Vec<Entry>, Vec<Span>),
) -> Result<(), (Span, String)> {
    for (key, item) in table.iter() {
        let path = [above, &[key.to_owned()]].concat();
        if let Some(inner) = item.as_table_like() {
            flatten(inner, &path, into)?;
            continue;
        }
        // A number is read as its text, so that the reader can say what it wanted instead.
        let text = |value: &toml_edit::Value| {
            value.as_str().map_or_else(|| value.to_string().trim().to_owned(), str::to_owned)
        };
        let value = match item.as_value() {
            Some(toml_edit::Value::Boolean(flag)) => Value::Flag(*flag.value()),
            Some(toml_edit::Value::Array(list)) => Value::List(list.iter().map(text).collect()),
            Some(other) => Value::Text(text(other)),
            None => return Err((item.span(), format!("{key} cannot be an array of tables"))),
        };
        into.0.push(Entry { path, value });
        into.1.push(item.span());
    }
    Ok(())
}

fn parse<T>(path: &Path, reader: Reader<T>) -> Result<(Document<String>, T), FileError> {
    let text = text(path)?;
    let located = |(span, cause): (Span, String)| {
        let line = span
            .map(|span| text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1);
        FileError::new(path, line, Problem::Malformed(cause))
    };
    let document = Document::parse(text.clone())
        .map_err(|error| located((error.span(), error.message().replace('\n', ": "))))?;
    let mut found = (Vec::new(), Vec::new());
    flatten(document.as_table(), &[], &mut found).map_err(located)?;
    let settings =
        reader(&found.0).map_err(|(index, cause)| located((found.1[index].clone(), cause)))?;
    Ok((document, settings))
}

pub fn load<T>(path: &Path, reader: Reader<T>) -> Result<T, FileError> {
    parse(path, reader).map(|(_, settings)| settings)
}

/// Sets one entry, and keeps the rest of the file with its comments. A file that `reader` rejects
/// is never overwritten.
pub fn save<T>(path: &Path, entry: &Entry, reader: Reader<T>) -> Result<(), FileError> {
    let mut document = parse(path, reader)?.0.into_mut();
    let mut item = document.as_item_mut();
    for key in &entry.path {
        if item.is_none() {
            let mut table = Table::new();
            table.set_implicit(true);
            *item = Item::Table(table);
        }
        item = &mut item[key.as_str()];
    }
    let mut value: toml_edit::Value = match &entry.value {
        Value::Flag(flag) => (*flag).into(),
        Value::Text(text) => text.into(),
        Value::List(list) => list.iter().collect(),
    };
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
    replace(path, &document.to_string()).map_err(|error| FileError::new(path, None, error))
}

/// Writes beside the file and renames, so that a crash or a full disk leaves the old one whole.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    let draft = path.with_extension(format!("{}.tmp", std::process::id()));
    let write = || {
        let mut file = File::create(&draft)?;
        file.write_all(text.as_bytes())?;
        file.sync_data()?;
        path.metadata().map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        fs::rename(&draft, &path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft))
}

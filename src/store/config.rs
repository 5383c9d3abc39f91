//! Reads and edits `config.toml`. What the entries mean is the caller's business.
//!
//! A line that is not TOML is set aside as a comment while the rest is read or edited, so one
//! mistake costs one line, and saving leaves that line as it was.

use std::io::Read;

use toml_edit::{Document, Item, Table, TableLike};

use super::error::{FileError, Problem, is_absent};
use super::lines::{MEGABYTE, decoded};
use super::storage::{Storage, WellKnown};
use crate::rules::input::{BadInput, same_name};
use crate::rules::words::quoted;

const SET_ASIDE: &str = "#\u{2060}";
/// A file with more mistakes than this is not a file of settings.
const MOST_MISTAKES: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ConfigValue {
    Flag(bool),
    /// A number is read as its text.
    Text(String),
    List(Vec<String>),
}

/// A value, and the tables and key that lead to it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ConfigEntry {
    pub path: Vec<String>,
    pub value: ConfigValue,
}

impl ConfigEntry {
    pub fn new(path: &[&str], value: ConfigValue) -> Self {
        Self { path: path.iter().map(|&key| key.into()).collect(), value }
    }
}

/// What a file holds, each with its line.
#[derive(Default)]
pub struct Config {
    pub entries: Vec<(usize, ConfigEntry)>,
    pub mistakes: Vec<(usize, String)>,
}

fn line_at(text: &str, offset: usize) -> usize {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1
}

/// `theme = light` has only one meaning, although TOML wants quotes.
fn with_quotes(line: &str) -> Option<String> {
    let (key, rest) = line.split_once('=')?;
    let word = rest.split(" #").next()?.trim();
    let is_word = !word.is_empty() && !word.contains([' ', '"', '\'', '[', '{', '\\']);
    let mended = format!("{key}={}", rest.replacen(word, &format!("\"{word}\""), 1));
    (is_word && Document::parse(line).is_err() && Document::parse(&mended).is_ok())
        .then_some(mended)
}

fn parse(text: &str) -> Result<(Document<String>, Config), BadInput> {
    let mut lines: Vec<String> =
        text.lines().flat_map(|line| line.split('\r')).map(String::from).collect();
    let mut config = Config::default();
    for _ in 0..MOST_MISTAKES {
        let text: String = lines.iter().map(|line| format!("{line}\n")).collect();
        let error = match Document::parse(text.clone()) {
            Ok(document) => return Ok((document, config)),
            Err(error) => error,
        };
        // An error can show itself a few lines after the one that caused it.
        let noticed = line_at(&text, error.span().map_or(0, |span| span.start)).min(lines.len());
        let has_content =
            |line: &String| !line.trim().is_empty() && !line.trim_start().starts_with('#');
        let Some(index) = lines[..noticed].iter().rposition(has_content) else { break };
        let line = &lines[index];
        lines[index] = with_quotes(line).unwrap_or_else(|| {
            let why = match Document::parse(line) {
                Ok(_) => "repeats an earlier line",
                Err(_) => "is not like name = \"value\" or [section]",
            };
            config.mistakes.push((index + 1, format!("{} {why}", quoted(line.trim()))));
            format!("{SET_ASIDE}{line}")
        });
    }
    Err(BadInput("too much of it is not like name = \"value\"".into()))
}

fn flatten(table: &dyn TableLike, above: &[String], text: &str, config: &mut Config) {
    let as_text = |value: &toml_edit::Value| {
        let as_written = || &text[value.span().unwrap_or_default()];
        value.as_str().unwrap_or_else(as_written).to_owned()
    };
    for (key, item) in table.iter() {
        let path = [above, &[key.to_owned()]].concat();
        if let Some(inner) = item.as_table_like() {
            flatten(inner, &path, text, config);
            continue;
        }
        let line = line_at(text, item.span().map_or(0, |span| span.start));
        let value = match item.as_value() {
            Some(toml_edit::Value::Boolean(flag)) => ConfigValue::Flag(*flag.value()),
            Some(toml_edit::Value::Array(list)) => {
                ConfigValue::List(list.iter().map(as_text).collect())
            }
            Some(other) => ConfigValue::Text(as_text(other)),
            None => {
                config.mistakes.push((line, format!("{} takes single brackets", quoted(key))));
                continue;
            }
        };
        config.entries.push((line, ConfigEntry { path, value }));
    }
}

pub fn read(text: &str) -> Result<Config, BadInput> {
    let (document, mut config) = parse(text)?;
    flatten(document.as_table(), &[], document.raw(), &mut config);
    config.entries.sort_by_key(|&(line, _)| line);
    Ok(config)
}

/// Sets some entries, and keeps the rest of the text with its comments and line endings.
pub fn edited(old: &str, entries: &[ConfigEntry]) -> Result<String, BadInput> {
    let mut document = parse(old)?.0.into_mut();
    for ConfigEntry { path, value } in entries {
        let value = match value {
            ConfigValue::Flag(flag) => (*flag).into(),
            ConfigValue::Text(text) => text.into(),
            ConfigValue::List(list) => list.iter().collect(),
        };
        if !overwrite(document.as_table_mut(), path, &value) {
            insert(document.as_table_mut(), path, value)?;
        }
    }
    let new = document.to_string().replace(SET_ASIDE, "");
    Ok(if old.contains("\r\n") { new.replace('\n', "\r\n") } else { new })
}

/// Sets every spelling of an entry that is there already, and says whether there was one.
fn overwrite(table: &mut dyn TableLike, path: &[String], value: &toml_edit::Value) -> bool {
    let mut found = false;
    for (_, item) in table.iter_mut().filter(|(key, _)| same_name(key.get(), &path[0])) {
        if let Some(inner) = item.as_table_like_mut() {
            found |= path.len() > 1 && overwrite(inner, &path[1..], value);
        } else if path.len() == 1
            && let Some(old) = item.as_value_mut()
        {
            let decor = old.decor().clone();
            *old = value.clone();
            *old.decor_mut() = decor;
            found = true;
        }
    }
    found
}

fn insert(
    mut table: &mut dyn TableLike,
    path: &[String],
    value: toml_edit::Value,
) -> Result<(), BadInput> {
    let (name, headings) = path.split_last().expect("an entry has a name");
    for heading in headings {
        let spelled = table.iter().map(|(key, _)| key).find(|key| same_name(key, heading));
        let spelled = spelled.unwrap_or(heading).to_owned();
        let mut new = Table::new();
        new.set_implicit(true);
        let inner = table.entry(&spelled).or_insert(Item::Table(new)).as_table_like_mut();
        table = inner.ok_or_else(|| BadInput(format!("{heading} should be a [section]")))?;
    }
    table.insert(name, Item::Value(value));
    Ok(())
}

/// A file that does not exist reads as an empty one.
pub fn load(storage: &dyn Storage) -> Result<String, FileError> {
    let file = storage.place(WellKnown::Config);
    let mut text = String::new();
    let read = |bytes| Ok(decoded(bytes).take(MEGABYTE + 1).read_to_string(&mut text)?);
    match storage.read(&file).and_then(read) {
        Ok(bytes) if bytes as u64 > MEGABYTE => Err(FileError::new(&file, Problem::TooBig(1))),
        Err(Problem::Io(error)) if is_absent(&error) => Ok(text),
        read => read.map(|_| text).map_err(|problem| FileError::new(&file, problem)),
    }
}

pub fn save(storage: &dyn Storage, entries: &[ConfigEntry]) -> Result<(), FileError> {
    let file = storage.place(WellKnown::Config);
    let new = edited(&load(storage)?, entries).map_err(|why| FileError::new(&file, why))?;
    storage.replace(&file, new.as_bytes()).map_err(|error| FileError::new(&file, error))
}

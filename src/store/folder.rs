//! The recordings in a folder that someone has gathered, among whatever else is there.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::home::FindError;
use super::lines::decoded;

/// How many folders down it looks, and for how many files.
const DEEPEST: usize = 4;
const MOST_FILES: usize = 100_000;

/// A file as it is, or else the recordings in a folder and those under it, in order of name.
pub fn recordings_at(path: &Path) -> Result<Vec<PathBuf>, FindError> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    let walk = WalkDir::new(path).min_depth(1).max_depth(DEEPEST + 1);
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry.map_err(|error| {
            let folder = error.path().unwrap_or(path).into();
            FindError::Unlisted(folder, error.into_io_error().expect("no link is followed"))
        })?;
        if entry.path().is_file() {
            found.push(entry.into_path());
        }
        if found.len() > MOST_FILES {
            return Err(FindError::TooMany(path.into(), MOST_FILES));
        }
    }
    found.retain(|file| is_meant_as_one(file));
    found.sort();
    if found.is_empty() { Err(FindError::NoneIn(path.into())) } else { Ok(found) }
}

/// Hidden files are what other programs leave, such as the ._ twins in an archive from a Mac.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with('.')
}

/// By its name, or by its first line if it has been renamed.
fn is_meant_as_one(path: &Path) -> bool {
    let mut start = Vec::new();
    _ = File::open(path).and_then(|file| decoded(file).take(1024).read_to_end(&mut start));
    let start = String::from_utf8_lossy(&start);
    let first_line = start.trim_start().lines().next().unwrap_or_default();
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"))
        || first_line.starts_with('{') && first_line.contains("\"tossup\"")
}

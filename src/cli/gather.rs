//! The recordings in a folder that someone has gathered, among whatever else is there.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use color_eyre::eyre::{Result, ensure, eyre};
use walkdir::{DirEntry, WalkDir};

use crate::session::file_id::FileId;
use crate::store::library::Library;
use crate::store::lines::decoded;

/// How many folders down it looks, and for how many files.
const DEEPEST: usize = 4;
const MOST_FILES: usize = 100_000;

/// The recording that is meant, or else those in a folder and under it, in order of name.
pub fn recordings_at(path: &Path, library: &Library) -> Result<Vec<FileId>> {
    let folder = FileId::new(path);
    match library.find(&folder) {
        Err(_) if path.is_dir() => {}
        found => return Ok(vec![found?]),
    }
    let mut found = Vec::new();
    let walk = WalkDir::new(path).min_depth(1).max_depth(DEEPEST + 1);
    for entry in walk.into_iter().filter_entry(|entry| !is_hidden(entry)) {
        let entry = entry.map_err(|error| {
            let folder = FileId::new(error.path().unwrap_or(path));
            eyre!("cannot list {folder}: {}", error.into_io_error().expect("no link is followed"))
        })?;
        if entry.path().is_file() {
            found.push(entry.into_path());
        }
        ensure!(found.len() <= MOST_FILES, "{folder} is over the limit of {MOST_FILES} files");
    }
    found.retain(|file| is_meant_as_one(file));
    found.sort();
    ensure!(!found.is_empty(), "there are no recordings in {folder}");
    Ok(found.into_iter().map(FileId::new).collect())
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

//! The recording that a command names, or the files in a folder that someone has gathered.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use color_eyre::eyre::{Result, ensure, eyre};
use walkdir::{DirEntry, WalkDir};

use super::output;
use crate::marking::is_a_recording;
use crate::play::controller::Controller;
use crate::rules::progress::Progress;
use crate::session::file_id::FileId;
use crate::store::library::Library;
use crate::store::lines::decoded;

/// How many folders down it looks, and for how many files.
const DEEPEST: usize = 4;
const MOST_FILES: usize = 100_000;

/// Finds and reads a recording, and passes on any remark about it.
pub fn load(wanted: &FileId, library: &Library) -> Result<Controller> {
    let (controller, tail) = library.load(wanted, &Progress::default())?;
    tail.remark().into_iter().for_each(|remark| output::remark("note", remark));
    Ok(controller)
}

/// The recording that is meant, or else those in a folder and under it, in order of name.
pub fn recordings_at(path: &Path, library: &Library) -> Result<Vec<FileId>> {
    let mut found = files_at(path, library)?;
    found.retain(|file| !path.is_dir() || is_meant_as_one(file));
    ensure!(!found.is_empty(), "there are no recordings in {}", FileId::new(path));
    Ok(found)
}

/// The same, with files of every kind.
pub fn files_at(path: &Path, library: &Library) -> Result<Vec<FileId>> {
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
    found.sort();
    ensure!(!found.is_empty(), "there are no recordings in {folder}");
    Ok(found.into_iter().map(FileId::new).collect())
}

/// Hidden files are what other programs leave, such as the ._ twins in an archive from a Mac.
fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().to_string_lossy().starts_with('.')
}

fn is_meant_as_one(file: &FileId) -> bool {
    let mut start = Vec::new();
    _ = File::open(&file.0).and_then(|file| decoded(file).take(1024).read_to_end(&mut start));
    is_a_recording(file, &start)
}

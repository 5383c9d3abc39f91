//! Taking a player's file in among the recordings, where there is no folder to copy it to.

use std::io::Cursor;

use super::error::FileError;
use super::journal::names;
use super::library::Library;
use super::recording::Reader;
use crate::analysis::progress::Progress;
use crate::session::file_id::FileId;

/// Checks it as any recording is checked, and keeps its bytes as they are. It says what became of it.
pub fn import(library: &Library, file: &FileId, bytes: &[u8]) -> Result<String, FileError> {
    let digest = |reader: Reader| reader.digest(&Progress::default(), |_| {});
    let (new, tail) = digest(Reader::new(file, Cursor::new(bytes.to_vec()), library.catalog)?)?;
    let mut is_longer = false;
    for name in names(&new.header) {
        let here = FileId::new(&name);
        let created = library.storage.create(&name).map_err(|why| FileError::new(file, why))?;
        if let Some(mut created) = created {
            created.write_all(bytes).map_err(|error| FileError::new(file, error))?;
            break;
        }
        let old = library.reader(&here).and_then(digest).map(|(old, _)| old);
        match old.ok().filter(|old| old.beginning() == new.beginning()) {
            Some(old) if old.events >= new.events => return Ok(format!("{file} is here already.")),
            Some(_) => is_longer = true,
            None => {}
        }
    }
    let what = if is_longer {
        "goes further than the copy here, and takes its place"
    } else {
        "was added"
    };
    let remark = tail.remark().map_or(String::new(), |remark| format!(", but {remark}"));
    Ok(format!("{file} {what}{remark}."))
}

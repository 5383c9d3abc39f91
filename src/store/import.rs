//! Taking a player's file in among the recordings, where there is no folder to copy it to.

use std::io::Cursor;

use super::copies::read_play;
use super::error::FileError;
use super::library::Library;
use super::names;
use super::recording::Reader;
use crate::rules::progress::Progress;
use crate::session::file_id::FileId;

/// Checks it as any recording is checked, and keeps its bytes as they are. It says what became of it.
pub fn import(library: &Library, file: &FileId, bytes: &[u8]) -> Result<String, FileError> {
    let read = |reader| read_play(reader, &Progress::default());
    let (new, tail, play) = read(Reader::new(file, Cursor::new(bytes.to_vec()), library.catalog)?)?;
    let remark = tail.remark().map_or(String::new(), |remark| format!(", but {remark}"));
    let mut what = "was added";
    let mut shorter = None;
    for old in library.on_seed(&new.header.seed, None) {
        if old.header != new.header {
            continue;
        }
        let (_, _, old_play) = read(library.reader(&old.file)?)?;
        if old_play.starts_with(&play) {
            return Ok(format!("{file} is here already."));
        } else if play.starts_with(&old_play) {
            shorter = Some(old.file.clone());
        } else {
            what = "went another way than the copy here, so both are kept";
        }
    }
    if let Some(shorter) = shorter {
        // One that is being played cannot be written over, and may yet go another way.
        if let Ok(mut claim) = library.storage.append(&shorter) {
            claim.cut_to(0).map_err(|error| FileError::new(file, error))?;
            claim.write_all(bytes).map_err(|error| FileError::new(file, error))?;
            return Ok(format!(
                "{file} goes further than the copy here, and takes its place{remark}."
            ));
        }
        what = "goes further than the copy that is open here, so both are kept";
    }
    let created = names::create(&*library.storage, &new.header);
    let mut created = created.map_err(|why| FileError::new(file, why))?;
    created.write_all(bytes).map_err(|error| FileError::new(file, error))?;
    Ok(format!("{file} {what}{remark}."))
}

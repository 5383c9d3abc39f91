//! Recordings that begin alike, because one was copied and then perhaps played on in two places.
//!
//! One that holds nothing of its own is passed over. Otherwise both are kept, and the shorter counts
//! only what came after they parted.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use super::error::FileError;
use super::recording::{Reader, Tail};
use crate::analysis::digest::Digest;
use crate::rules::progress::Progress;
use crate::session::event::Event;
use crate::session::file_id::FileId;

/// Checks a recording, and gives its digest and everything that was played in it.
pub fn read_play(
    reader: Reader,
    progress: &Progress,
) -> Result<(Digest, Tail, Vec<Event>), FileError> {
    let mut play = Vec::new();
    let (digest, tail) = reader.digest(progress, |event| {
        if !matches!(event, Event::Known(_)) {
            play.push(event.clone());
        }
    })?;
    Ok((digest, tail, play))
}

/// Those that have one first line between them, each family from its longest.
pub fn families(digests: &[Arc<Digest>]) -> Vec<Vec<&Digest>> {
    let mut by_header: HashMap<_, Vec<&Digest>> = HashMap::new();
    for digest in digests {
        by_header.entry(&digest.header).or_default().push(digest);
    }
    let mut families = Vec::from_iter(by_header.into_values().filter(|family| family.len() > 1));
    for family in &mut families {
        // Between equals, the original has the shorter name.
        family.sort_by_key(|digest| (Reverse(digest.events), digest.file.0.len(), &digest.file));
    }
    families
}

/// For each of a family: its digest without what the longer ones hold, or None if that leaves nothing.
pub type OwnParts = Vec<Option<Arc<Digest>>>;

pub fn own_parts(
    family: &[&Digest],
    open: impl Fn(&FileId) -> Result<Reader, FileError>,
    progress: &Progress,
) -> Result<OwnParts, FileError> {
    let mut longer: Vec<Vec<Event>> = Vec::new();
    let mut parts = Vec::new();
    for Digest { file, header, .. } in family {
        let (_, _, play) = read_play(open(file)?, progress)?;
        let in_common =
            |other: &Vec<Event>| other.iter().zip(&play).take_while(|(a, b)| a == b).count();
        let shared = longer.iter().map(in_common).max();
        if shared == Some(play.len()) {
            parts.push(None);
            continue;
        }
        // It is counted as a branch is, which leaves out the matches that end in what it inherited.
        let mut reader = open(file)?;
        reader.header.inherited = header.inherited.max(shared.unwrap_or(0));
        let (digest, _) = reader.digest(progress, |_| {})?;
        parts.push(Some(Arc::new(Digest { header: header.clone(), ..digest })));
        longer.push(play);
    }
    Ok(parts)
}

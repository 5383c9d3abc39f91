//! Storage in memory, for tests and for a host whose own storage cannot be waited for. Such a host
//! fills it at the start, and copies out whatever has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Cursor, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard};

use super::error::Problem;
use super::storage::{Appender, ListedFile, Stamp, Storage, WellKnown};
use crate::session::file_id::FileId;

/// Its clones share their files, as two windows share a folder.
#[derive(Clone, Default)]
pub struct Memory(Arc<Mutex<Files>>);

#[derive(Default)]
pub struct Files {
    all: BTreeMap<FileId, MemoryFile>,
    writes: u64,
    /// Changed here, and not yet copied out.
    pub unsaved: BTreeSet<FileId>,
    pub claimed: BTreeSet<FileId>,
    /// Claimed by another window.
    pub held: BTreeSet<FileId>,
    /// Why what is copied out is not being kept.
    pub failure: Option<String>,
}

#[derive(Default)]
struct MemoryFile {
    bytes: Vec<u8>,
    checksum: u32,
    /// The count of writes when it last changed.
    written: u64,
}

impl Files {
    fn edit(&mut self, id: &FileId, edit: impl FnOnce(&mut Vec<u8>)) {
        let file = self.all.entry(id.clone()).or_default();
        edit(&mut file.bytes);
        self.writes += 1;
        file.written = self.writes;
        file.checksum = crc32fast::hash(&file.bytes);
        self.unsaved.insert(id.clone());
    }

    /// Takes a file that the host's own storage has already.
    pub fn fill(&mut self, id: &FileId, bytes: Vec<u8>) {
        self.edit(id, |old| *old = bytes);
        self.unsaved.remove(id);
    }

    pub fn bytes(&self, id: &FileId) -> io::Result<&[u8]> {
        Ok(&self.all.get(id).ok_or(io::ErrorKind::NotFound)?.bytes)
    }
}

impl Memory {
    pub fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().expect("nothing panics while it holds the lock")
    }

    fn check(&self) -> io::Result<()> {
        self.files().failure.clone().map_or(Ok(()), |why| Err(io::Error::other(why)))
    }
}

impl Storage for Memory {
    fn place(&self, place: WellKnown) -> FileId {
        FileId::new(match place {
            WellKnown::Recordings => "this browser",
            WellKnown::Config => "config.toml",
            WellKnown::Cache => "summaries.cache",
        })
    }

    fn list(&self, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<ListedFile>> {
        let files = self.files();
        let mut all = Vec::from_iter(&files.all);
        all.retain(|(id, _)| {
            let name = id.0.to_string_lossy();
            name.ends_with(".jsonl") && is_wanted(&name)
        });
        all.sort_by_key(|(_, file)| std::cmp::Reverse(file.written));
        let stamp = |file: &MemoryFile| Stamp([file.bytes.len() as u64, file.checksum.into(), 0]);
        let listed =
            all.iter().map(|&(id, it)| ListedFile { id: id.clone(), stamp: Some(stamp(it)) });
        Ok(listed.collect())
    }

    fn holds(&self, id: &FileId) -> bool {
        self.files().all.contains_key(id)
    }

    fn read(&self, id: &FileId) -> Result<Box<dyn Read>, Problem> {
        Ok(Box::new(Cursor::new(self.files().bytes(id)?.to_vec())))
    }

    fn create(&self, name: &str) -> Result<Option<Box<dyn Appender>>, Problem> {
        let id = FileId::new(name);
        let is_taken = self.holds(&id) || self.files().held.contains(&id);
        (!is_taken).then(|| self.append(&id)).transpose()
    }

    fn append(&self, id: &FileId) -> Result<Box<dyn Appender>, Problem> {
        let mut files = self.files();
        if files.held.contains(id) || !files.claimed.insert(id.clone()) {
            return Err(Problem::Busy);
        }
        Ok(Box::new(Claimed(self.clone(), id.clone())))
    }

    fn replace(&self, id: &FileId, bytes: &[u8]) -> io::Result<()> {
        self.files().edit(id, |old| *old = bytes.into());
        self.check()
    }
}

struct Claimed(Memory, FileId);

impl Write for Claimed {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.0.files().edit(&self.1, |bytes| bytes.extend(more));
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.check()
    }
}

impl Appender for Claimed {
    fn id(&self) -> FileId {
        self.1.clone()
    }

    fn length(&self) -> io::Result<u64> {
        Ok(self.0.files().bytes(&self.1)?.len() as u64)
    }

    fn cut_to(&mut self, length: u64) -> io::Result<()> {
        self.0.files().edit(&self.1, |bytes| bytes.truncate(length as usize));
        Ok(())
    }
}

impl Drop for Claimed {
    fn drop(&mut self) {
        self.0.files().claimed.remove(&self.1);
    }
}

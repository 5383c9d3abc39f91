//! Storage in memory.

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
struct Files {
    /// Each with the count of writes when it last changed.
    bytes: BTreeMap<FileId, (Vec<u8>, u64)>,
    writes: u64,
    claimed: BTreeSet<FileId>,
}

impl Memory {
    fn files(&self) -> MutexGuard<'_, Files> {
        self.0.lock().expect("nothing panics while it holds the lock")
    }

    fn edit(&self, id: &FileId, edit: impl FnOnce(&mut Vec<u8>)) {
        let files = &mut *self.files();
        files.writes += 1;
        let (bytes, changed) = files.bytes.entry(id.clone()).or_default();
        *changed = files.writes;
        edit(bytes);
    }

    pub fn bytes(&self, id: &FileId) -> io::Result<Vec<u8>> {
        let bytes = self.files().bytes.get(id).map(|(bytes, _)| bytes.clone());
        bytes.ok_or(io::ErrorKind::NotFound.into())
    }
}

impl Storage for Memory {
    fn place(&self, place: WellKnown) -> FileId {
        FileId::new(format!("{place:?}"))
    }

    fn list(&self) -> io::Result<Vec<ListedFile>> {
        let files = self.files();
        let mut all = Vec::from_iter(&files.bytes);
        all.retain(|(id, _)| id.to_string().ends_with(".jsonl"));
        all.sort_by_key(|(_, (_, changed))| std::cmp::Reverse(changed));
        let listed = all.into_iter().map(|(id, &(_, changed))| ListedFile {
            id: id.clone(),
            stamp: Some(Stamp([changed; 3])),
        });
        Ok(listed.collect())
    }

    fn holds(&self, id: &FileId) -> bool {
        self.files().bytes.contains_key(id)
    }

    fn read(&self, id: &FileId) -> Result<Box<dyn Read>, Problem> {
        Ok(Box::new(Cursor::new(self.bytes(id)?)))
    }

    fn create(&self, name: &str) -> Result<Option<Box<dyn Appender>>, Problem> {
        let id = FileId::new(name);
        (!self.holds(&id)).then(|| self.append(&id)).transpose()
    }

    fn append(&self, id: &FileId) -> Result<Box<dyn Appender>, Problem> {
        if !self.files().claimed.insert(id.clone()) {
            return Err(Problem::Busy);
        }
        Ok(Box::new(Claimed(self.clone(), id.clone())))
    }

    fn replace(&self, id: &FileId, bytes: &[u8]) -> io::Result<()> {
        self.edit(id, |old| *old = bytes.into());
        Ok(())
    }
}

struct Claimed(Memory, FileId);

impl Write for Claimed {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.0.edit(&self.1, |bytes| bytes.extend(more));
        Ok(more.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Appender for Claimed {
    fn id(&self) -> FileId {
        self.1.clone()
    }

    fn length(&self) -> io::Result<u64> {
        Ok(self.0.bytes(&self.1)?.len() as u64)
    }

    fn cut_to(&mut self, length: u64) -> io::Result<()> {
        self.0.edit(&self.1, |bytes| bytes.truncate(length as usize));
        Ok(())
    }
}

impl Drop for Claimed {
    fn drop(&mut self) {
        self.0.files().claimed.remove(&self.1);
    }
}

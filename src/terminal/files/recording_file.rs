//! A recording that is open for writing.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;

use super::claim::Claim;
use super::replace::sync;
use super::syncer::Syncer;
use crate::session::file_id::FileId;
use crate::store::storage::Appender;

pub struct RecordingFile {
    path: PathBuf,
    claim: Arc<Claim>,
    syncer: Syncer,
}

impl RecordingFile {
    pub fn new(path: PathBuf, claim: Claim) -> Self {
        let claim = Arc::new(claim);
        Self { syncer: Syncer::start(Arc::clone(&claim), &path), path, claim }
    }

    fn file(&self) -> &File {
        &self.claim
    }

    /// A file that was deleted under us can still be read through our handle.
    fn write_out_again(&mut self) -> io::Result<()> {
        self.path.parent().map_or(Ok(()), fs::create_dir_all)?;
        let new = Claim::create(&self.path).map_err(io::Error::other)?;
        self.file().rewind()?;
        if let Err(error) = io::copy(&mut self.file(), &mut &*new) {
            return fs::remove_file(&self.path).and(Err(error));
        }
        *self = Self::new(self.path.clone(), new);
        Ok(())
    }
}

impl Write for RecordingFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !self.path.exists() {
            self.write_out_again()?;
        }
        self.file().seek(SeekFrom::End(0))?;
        self.file().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Appender for RecordingFile {
    fn id(&self) -> FileId {
        FileId::new(&self.path)
    }

    fn length(&self) -> io::Result<u64> {
        Ok(self.file().metadata()?.len())
    }

    fn cut_to(&mut self, length: u64) -> io::Result<()> {
        self.file().set_len(length)
    }

    fn sync_soon(&self) {
        self.syncer.request();
    }

    fn close(mut self: Box<Self>) -> io::Result<()> {
        if self.length()? > 0 {
            return self.write(&[]).and_then(|_| sync(self.file()));
        }
        // Windows cannot remove a file that is open.
        let path = self.path.clone();
        drop(self);
        fs::remove_file(path)
    }
}

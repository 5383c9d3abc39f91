//! Appends to the one recording that a session owns.
//!
//! The file is locked while it is open, so two running copies never write to the same one. What
//! cannot be written is kept and tried again with the next line, so a disk that fills and is then
//! cleared loses nothing.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::claim::Claim;
use super::error::{FileError, Problem};
use super::format;
use super::home::Home;
use super::lines::MEGABYTE;
use super::recording::{Ending, MOST_MEGABYTES, Reader};
use super::replace::sync;
use super::syncer::Syncer;
use crate::analysis::simulation::Progress;
use crate::session::event::Event;
use crate::session::header::Header;

pub struct Journal {
    home: Home,
    header: Header,
    open: Option<OpenFile>,
    unwritten: Vec<u8>,
    /// Bytes written and unwritten.
    length: u64,
    /// The size past which the file could not be read again.
    pub(super) most_bytes: u64,
    full: bool,
}

struct OpenFile {
    path: PathBuf,
    file: Arc<Claim>,
    has_header: bool,
    syncer: Syncer,
}

impl OpenFile {
    fn new(path: PathBuf, file: Claim, has_header: bool) -> Self {
        let file = Arc::new(file);
        let syncer = Syncer::start(Arc::clone(&file), &path);
        Self { path, file, has_header, syncer }
    }

    fn create(home: &Home, header: &Header) -> Result<Self, Problem> {
        fs::create_dir_all(&home.recordings)?;
        let mut attempt = 0;
        loop {
            let path = home.name(header, attempt);
            match Claim::create(&path) {
                Err(Problem::Io(error)) if error.kind() == io::ErrorKind::AlreadyExists => {
                    attempt += 1
                }
                claimed => return Ok(Self::new(path, claimed?, false)),
            }
        }
    }

    fn write(&mut self, unwritten: &mut Vec<u8>) -> io::Result<()> {
        let mut file: &File = &self.file;
        while !unwritten.is_empty() {
            let written = match file.write(unwritten) {
                Ok(0) => return Err(io::ErrorKind::WriteZero.into()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => 0,
                written => written?,
            };
            self.has_header |= unwritten[..written].contains(&b'\n');
            unwritten.drain(..written);
        }
        Ok(())
    }

    fn read_back(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut file: &File = &self.file;
        file.rewind()?;
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn close(self) -> Result<(), FileError> {
        let synced = sync(&self.file);
        // Both hold the file, and Windows cannot remove a file that is open.
        drop(self.syncer);
        drop(self.file);
        if !self.has_header {
            _ = fs::remove_file(&self.path);
        }
        synced.map_err(|error| FileError::new(&self.path, None, error))
    }
}

impl Journal {
    /// No file is made until there is a line to put in it.
    pub fn new(home: &Home, header: &Header) -> Self {
        let mut unwritten = Vec::new();
        format::write_header(header, &mut unwritten);
        Self {
            home: home.clone(),
            header: header.clone(),
            open: None,
            length: unwritten.len() as u64,
            unwritten,
            most_bytes: MOST_MEGABYTES * MEGABYTE,
            full: false,
        }
    }

    /// Carries on in a file that has been claimed and read, after dropping a torn tail. That fails
    /// unless the file's bytes are its text, with at most a byte-order mark before them.
    pub(super) fn reopen(
        home: &Home,
        header: &Header,
        claim: Claim,
        ending: &Ending,
    ) -> Option<Self> {
        let mut file: &File = &claim;
        let mark = file.metadata().ok()?.len().checked_sub(ending.length);
        let length =
            mark.filter(|&mark| mark <= '\u{feff}'.len_utf8() as u64)? + ending.good_length;
        if ending.good_length < ending.length {
            file.set_len(length).ok()?;
        }
        file.seek(SeekFrom::End(0)).ok()?;
        let unwritten = if ending.ends_line { Vec::new() } else { vec![b'\n'] };
        Some(Self {
            open: Some(OpenFile::new(ending.path.clone(), claim, true)),
            length: length + unwritten.len() as u64,
            unwritten,
            ..Self::new(home, header)
        })
    }

    pub fn path(&self) -> Option<&Path> {
        self.open.as_ref().filter(|open| open.has_header).map(|open| open.path.as_path())
    }

    /// Hands the lines to the operating system before it returns, so they outlive this process.
    /// The end of a match also starts a sync to disk.
    pub fn append(&mut self, events: &[Event]) -> Result<(), FileError> {
        if !self.home.saving || self.open.is_none() && events.is_empty() {
            return Ok(());
        }
        if self.open.is_none() && self.header.counts == Some(true) && self.has_a_rival() {
            self.give_up_the_day();
        }
        for event in events {
            self.queue(event);
        }
        let open =
            self.file().map_err(|problem| FileError::new(&self.home.recordings, None, problem))?;
        let open = self.open.insert(open);
        open.write(&mut self.unwritten).map_err(|error| FileError::new(&open.path, None, error))?;
        if events.iter().any(|event| matches!(event, Event::Result(..) | Event::Note(_))) {
            open.syncer.request();
        }
        if self.full {
            return Err(FileError::new(&open.path, None, Problem::Full(MOST_MEGABYTES)));
        }
        Ok(())
    }

    /// Whether its day has been played elsewhere since this session was opened.
    fn has_a_rival(&self) -> bool {
        let seed = &self.header.seed;
        let shows_the_day = |path: &Path| {
            let read = Reader::open(path, self.home.catalog)
                .and_then(|reader| reader.digest(&Progress::default()));
            read.is_ok_and(|(digest, _)| {
                digest.shows_its_day && digest.header.seed == *seed && digest.header != self.header
            })
        };
        let mut files = self.home.list().unwrap_or_default().into_iter();
        files
            .any(|(path, _)| path.to_string_lossy().contains(seed.as_str()) && shows_the_day(&path))
    }

    fn give_up_the_day(&mut self) {
        self.header.counts = Some(false);
        let mut first_line = Vec::new();
        format::write_header(&self.header, &mut first_line);
        let old_length = self.unwritten.iter().position(|&byte| byte == b'\n').unwrap_or(0);
        self.unwritten.splice(..=old_length, first_line);
        self.length = self.unwritten.len() as u64;
    }

    /// As it is written, which can differ from how the session was opened.
    pub fn header(&self) -> &Header {
        &self.header
    }

    fn queue(&mut self, event: &Event) {
        let before = self.unwritten.len();
        format::write_event(event, &mut self.unwritten);
        let length = self.length + (self.unwritten.len() - before) as u64;
        self.full |= length > self.most_bytes;
        if self.full { self.unwritten.truncate(before) } else { self.length = length }
    }

    /// Takes the open file, or makes one. A file that was deleted under us can still be read
    /// through our handle, and so is written out afresh.
    fn file(&mut self) -> Result<OpenFile, Problem> {
        if let Some(open) = self.open.take_if(|open| open.path.exists()) {
            return Ok(open);
        }
        if let Some(deleted) = &self.open {
            self.unwritten.splice(..0, deleted.read_back()?);
            _ = self.open.take().map(OpenFile::close);
        }
        OpenFile::create(&self.home, &self.header)
    }

    /// Writes what is left, syncs, and lets go of the file. It gives the file's path, if there is one.
    pub fn close(mut self) -> (Option<PathBuf>, Result<(), FileError>) {
        let written = self.append(&[]);
        let path = self.path().map(Path::to_owned);
        let closed = self.open.map_or(Ok(()), OpenFile::close);
        (path, written.and(closed))
    }
}

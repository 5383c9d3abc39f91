//! Appends to the one recording that a session owns.
//!
//! What cannot be written is kept and tried again with the next line, so a disk that fills and is
//! then cleared loses nothing.

use std::io;
use std::sync::Arc;

use super::error::{FileError, Problem};
use super::format;
use super::library::Library;
use super::lines::MEGABYTE;
use super::recording::{MOST_MEGABYTES, Tail};
use super::storage::{Appender, WellKnown};
use crate::analysis::progress::Progress;
use crate::session::event::Event;
use crate::session::file_id::FileId;
use crate::session::header::Header;

pub struct Journal {
    library: Arc<Library>,
    header: Header,
    file: Option<Box<dyn Appender>>,
    has_first_line: bool,
    unwritten: Vec<u8>,
    /// Bytes written and unwritten.
    length: u64,
    /// The size past which the file could not be read again.
    pub(super) most_bytes: u64,
    full: bool,
}

/// How a session stands in storage.
pub struct Receipt {
    /// As it is written, which can differ from how the session was opened.
    pub header: Header,
    pub file: Option<FileId>,
    pub failure: Option<FileError>,
}

/// The name for a session's file, and then others for when that is taken.
pub(super) fn names(header: &Header) -> impl Iterator<Item = String> + use<> {
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    let seed: String = header.seed.as_str().chars().map(safe).collect();
    let time = header.started.strftime("%Y%m%d-%H%M%S").to_string();
    (0..).map(move |taken| match taken {
        0 => format!("{time}-{seed}.jsonl"),
        _ => format!("{time}-{seed}~{taken}.jsonl"),
    })
}

impl Journal {
    /// No file is made until there is a line to put in it.
    pub fn new(library: &Arc<Library>, header: &Header) -> Self {
        let mut unwritten = Vec::new();
        format::write_header(header, &mut unwritten);
        Self {
            library: Arc::clone(library),
            header: header.clone(),
            file: None,
            has_first_line: false,
            length: unwritten.len() as u64,
            unwritten,
            most_bytes: MOST_MEGABYTES * MEGABYTE,
            full: false,
        }
    }

    /// Carries on in a file that has been claimed and read, after dropping a torn tail. That fails
    /// unless the file's bytes are its text, with at most a byte-order mark before them.
    pub(super) fn carry_on(self, mut file: Box<dyn Appender>, tail: &Tail) -> Option<Self> {
        let mark = file.length().ok()?.checked_sub(tail.length);
        let length = mark.filter(|&mark| mark <= '\u{feff}'.len_utf8() as u64)? + tail.good_length;
        if tail.good_length < tail.length {
            file.cut_to(length).ok()?;
        }
        let unwritten = if tail.ends_line { Vec::new() } else { vec![b'\n'] };
        let length = length + unwritten.len() as u64;
        Some(Self { file: Some(file), has_first_line: true, length, unwritten, ..self })
    }

    /// Hands the lines to the storage before it returns, so they outlive this process.
    pub fn append(&mut self, events: &[Event]) -> Receipt {
        let is_wanted = self.library.saving && (self.file.is_some() || !events.is_empty());
        let problem = is_wanted.then(|| self.write(events).err()).flatten();
        let file = self.file.as_ref().map(|file| file.id());
        let place =
            file.clone().unwrap_or_else(|| self.library.storage.place(WellKnown::Recordings));
        Receipt {
            header: self.header.clone(),
            file: file.filter(|_| self.has_first_line),
            failure: problem.map(|problem| FileError::new(&place, problem)),
        }
    }

    /// Writes what is left, syncs, and lets go of the file.
    pub fn close(mut self) -> Receipt {
        let mut receipt = self.append(&[]);
        if let Some(mut file) = self.file {
            if !self.has_first_line {
                _ = file.cut_to(0);
            }
            let id = file.id();
            let unsynced = file.close().err().map(|error| FileError::new(&id, error));
            receipt.failure = receipt.failure.or(unsynced);
        }
        receipt
    }

    fn write(&mut self, events: &[Event]) -> Result<(), Problem> {
        if self.file.is_none() && self.header.counts == Some(true) && self.has_a_rival() {
            self.give_up_the_day();
        }
        events.iter().for_each(|event| self.queue(event));
        let file = self.file.take().map_or_else(|| self.create(), Ok)?;
        let file = self.file.insert(file);
        while !self.unwritten.is_empty() {
            let written = match file.write(&self.unwritten) {
                Ok(0) => Err(io::ErrorKind::WriteZero.into()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(0),
                written => written,
            }?;
            self.has_first_line |= self.unwritten[..written].contains(&b'\n');
            self.unwritten.drain(..written);
        }
        file.flush()?;
        if events.iter().any(|event| matches!(event, Event::Result(..) | Event::Note(_))) {
            file.sync_soon();
        }
        if self.full { Err(Problem::Full(MOST_MEGABYTES)) } else { Ok(()) }
    }

    fn queue(&mut self, event: &Event) {
        let before = self.unwritten.len();
        format::write_event(event, &mut self.unwritten);
        let length = self.length + (self.unwritten.len() - before) as u64;
        self.full |= length > self.most_bytes;
        if self.full { self.unwritten.truncate(before) } else { self.length = length }
    }

    fn create(&self) -> Result<Box<dyn Appender>, Problem> {
        let created =
            names(&self.header).find_map(|it| self.library.storage.create(&it).transpose());
        created.expect("there is no end to the names")
    }

    /// Whether its day has been played elsewhere since this session was opened.
    fn has_a_rival(&self) -> bool {
        let seed = &self.header.seed;
        let files = self.library.list().unwrap_or_default().into_iter();
        let named_alike = files.filter(|file| file.id.0.to_string_lossy().contains(seed.as_str()));
        let readers = named_alike.filter_map(|file| self.library.reader(&file.id).ok());
        let rivals = readers.filter(|it| it.header.seed == *seed && it.header != self.header);
        let mut digests = rivals.filter_map(|it| it.digest(&Progress::default(), |_| {}).ok());
        digests.any(|(digest, _)| digest.shows_its_day)
    }

    fn give_up_the_day(&mut self) {
        self.header.counts = Some(false);
        let mut first_line = Vec::new();
        format::write_header(&self.header, &mut first_line);
        let old_length = self.unwritten.iter().position(|&byte| byte == b'\n').unwrap_or(0);
        self.unwritten.splice(..=old_length, first_line);
        self.length = self.unwritten.len() as u64;
    }
}

//! Appends to the one recording that a session owns.
//!
//! What cannot be written is kept and tried again with the next line, so a disk that fills and is
//! then cleared loses nothing.

use std::io;
use std::sync::Arc;

use jiff::Timestamp;

use super::error::{FileError, Problem};
use super::format;
use super::library::Library;
use super::lines::MEGABYTE;
use super::names;
use super::recording::{MOST_MEGABYTES, Tail};
use super::storage::{Appender, WellKnown};
use crate::analysis::digest::Digest;
use crate::analysis::known_dice::{Extent, KnownDice};
use crate::play::modes;
use crate::session::event::{Event, MatchId};
use crate::session::file_id::FileId;
use crate::session::header::Header;
use crate::session::session::Session;

pub struct Journal {
    library: Arc<Library>,
    header: Header,
    file: Option<Box<dyn Appender>>,
    known_dice: KnownDice,
    /// The last time that a line gave.
    time: Option<Timestamp>,
    /// It writes nothing otherwise, but still finds known dice.
    pub(super) is_saving: bool,
    has_first_line: bool,
    unwritten: Vec<u8>,
    /// Bytes written and unwritten.
    length: u64,
    /// The size past which the file could not be read again.
    pub(super) most_bytes: u64,
    full: bool,
}

/// How a session stands in storage.
#[derive(Default)]
pub struct Receipt {
    pub file: Option<FileId>,
    pub failure: Option<FileError>,
    /// The matches whose dice have just proved to be known.
    pub known: Vec<MatchId>,
    /// Another window began this day's try first, in this file. Nothing has been written.
    pub rival_try: Option<FileId>,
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
            known_dice: KnownDice::from_here_in(&Session::new(header.clone())),
            time: None,
            is_saving: library.saving,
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

    /// Takes up a session that has been played already, and writes its events from this one on.
    pub(super) fn catch_up(&mut self, session: &Session, from: usize) -> Receipt {
        self.known_dice = KnownDice::from_here_in(session);
        self.save(&Vec::from_iter(session.lines_from(from)), Vec::new())
    }

    /// Hands new play to the storage before it returns, so that it outlives this process.
    pub fn append(&mut self, events: &[Event]) -> Receipt {
        if events.is_empty() {
            return self.save(&[], Vec::new());
        }
        let others = self.library.on_seed(&self.header.seed, self.file().as_ref());
        if let Some(rival) = self.rival_try(&others) {
            return Receipt { rival_try: Some(rival), ..Receipt::default() };
        }
        let extents = self.extents(&others);
        let mut lines = Vec::new();
        let mut known = Vec::new();
        for event in events {
            if let Some(id) = self.known_dice.follow(event, &extents) {
                lines.push(Event::Known(id));
                known.push(id);
            }
            lines.push(event.clone());
        }
        self.save(&lines, known)
    }

    fn save(&mut self, lines: &[Event], known: Vec<MatchId>) -> Receipt {
        let is_wanted = self.is_saving && (self.file.is_some() || !lines.is_empty());
        let problem = is_wanted.then(|| self.write(lines).err()).flatten();
        let file = self.file();
        let place =
            file.clone().unwrap_or_else(|| self.library.storage.place(WellKnown::Recordings));
        Receipt {
            file: if self.has_first_line { file } else { None },
            failure: problem.map(|problem| FileError::new(&place, problem)),
            known,
            rival_try: None,
        }
    }

    pub fn file(&self) -> Option<FileId> {
        self.file.as_ref().map(|file| file.id())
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
        events.iter().for_each(|event| self.queue(event));
        let file = match &mut self.file {
            Some(file) => file,
            None => self.file.insert(names::create(&*self.library.storage, &self.header)?),
        };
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
        file.sync_soon();
        if self.full { Err(Problem::Full(MOST_MEGABYTES)) } else { Ok(()) }
    }

    fn queue(&mut self, event: &Event) {
        let before = self.unwritten.len();
        let now = Timestamp::from_second((self.library.surroundings.now)().as_second()).ok();
        let is_a_new_second = std::mem::replace(&mut self.time, now) != now;
        let at = if is_a_new_second { now } else { None };
        format::write_event(event, at, &mut self.unwritten);
        let length = self.length + (self.unwritten.len() - before) as u64;
        self.full |= length > self.most_bytes;
        if self.full { self.unwritten.truncate(before) } else { self.length = length }
    }

    /// The try at its day that another window has begun since this session was opened.
    fn rival_try(&self, others: &[Arc<Digest>]) -> Option<FileId> {
        let is_begun = self.file.is_some() || self.time.is_some();
        if is_begun || self.header.counts != Some(true) {
            return None;
        }
        let rival = others.iter().find(|other| other.header.counts == Some(true))?;
        Some(rival.file.clone())
    }

    /// How far each of the others has gone on what this session could meet.
    fn extents(&self, others: &[Arc<Digest>]) -> Vec<Extent> {
        let draws = modes::of(&self.header).is_ok_and(modes::draws_from_its_seed);
        let extent = |other: &Arc<Digest>| {
            let mut extent = other.extent.clone();
            if !draws || other.header.mode != self.header.mode {
                extent.draws = 0;
            }
            extent
        };
        others.iter().map(extent).collect()
    }
}

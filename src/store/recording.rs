//! Reads a recording as a stream, checking every line against the seed, the rules and the mode.

use std::io::Read;

use jiff::Timestamp;

use super::error::{FileError, Problem};
use super::format::{self, Parsed, Version};
use super::lines::Lines;
use crate::analysis::digest::{Digest, Digester, LISTED_MATCHES};
use crate::play::controller::Controller;
use crate::play::knowledge::Knowledge;
use crate::play::modes;
use crate::rules::progress::Progress;
use crate::rules::setup::Catalog;
use crate::session::event::{Event, Line, MatchId, Mismatch};
use crate::session::file_id::FileId;
use crate::session::header::Header;

pub const MOST_MEGABYTES: u64 = 200;

/// A recording whose first line has been read.
pub struct Reader {
    file: FileId,
    lines: Lines,
    catalog: &'static Catalog,
    pub header: Header,
}

/// How a file ended, for carrying on from there.
pub struct Tail {
    pub file: FileId,
    /// The number of a last line that was cut short and left out.
    torn_line: Option<usize>,
    /// Bytes of text in all, and up to the end of the last good line.
    pub(super) length: u64,
    pub(super) good_length: u64,
    pub(super) ends_line: bool,
    /// It can lack a final result.
    pub(super) events: usize,
    /// The last time that a line gave.
    played: Option<Timestamp>,
    /// When each of the last few matches ended.
    ends: Vec<(MatchId, Option<Timestamp>)>,
}

impl Tail {
    /// Adds what only the file can tell.
    fn label(&self, mut digest: Digest) -> Digest {
        for ended in &mut digest.ended {
            ended.at = self.ends.iter().find(|(id, _)| *id == ended.id).and_then(|&(_, at)| at);
        }
        Digest { file: self.file.clone(), played: self.played.unwrap_or(digest.played), ..digest }
    }

    /// What a reader should be told although the file opened.
    pub fn remark(&self) -> Option<String> {
        let place = format!("{}, line {}", self.file, self.torn_line?);
        Some(format!("the last line was cut short, and everything before it is read ({place})"))
    }
}

impl Reader {
    pub fn new(
        file: &FileId,
        bytes: impl Read + 'static,
        catalog: &'static Catalog,
    ) -> Result<Self, FileError> {
        let mut lines = Lines::new(bytes, MOST_MEGABYTES);
        let header = lines.advance().and_then(|found| match found {
            true => format::read_header(&lines.line),
            false => Err(Problem::NotARecording("it is empty, with no whole first line")),
        });
        match header {
            Ok(header) => Ok(Self { file: file.clone(), lines, catalog, header }),
            Err(problem) => Err(FileError::new(file, problem).on_line(lines.number)),
        }
    }

    /// Hands over each event in turn. Nothing is checked here but the JSON.
    pub fn for_each(
        mut self,
        progress: &Progress,
        mut take: impl FnMut(Line) -> Result<(), Mismatch>,
    ) -> Result<Tail, FileError> {
        self.read_all(progress, &mut take)
            .map_err(|problem| FileError::new(&self.file, problem).on_line(self.lines.number))
    }

    fn read_all(
        &mut self,
        progress: &Progress,
        take: &mut dyn FnMut(Line) -> Result<(), Mismatch>,
    ) -> Result<Tail, Problem> {
        let format = Version::of(&self.header);
        let kinds = modes::of(&self.header).map_or(&[][..], |mode| mode.notes);
        let lines = &mut self.lines;
        let mut tail = Tail {
            file: self.file.clone(),
            torn_line: None,
            length: 0,
            good_length: 0,
            ends_line: true,
            events: 0,
            played: None,
            ends: Vec::new(),
        };
        while !progress.is_stopped() {
            tail.good_length = lines.length;
            tail.ends_line = lines.is_ended();
            if !lines.advance()? {
                return Ok(Tail { length: lines.length, ..tail });
            }
            match format::read_event(lines.line.trim_ascii(), format, self.catalog)? {
                Parsed::Line(Line::Note(note), _) if !kinds.contains(&note.kind()) => {}
                Parsed::Line(line, at) => {
                    tail.events += usize::from(!matches!(line, Line::Known(_)));
                    tail.played = at.or(tail.played);
                    if let Line::Result(id, _) = line {
                        tail.ends.push((id, tail.played));
                        tail.ends.drain(..tail.ends.len().saturating_sub(LISTED_MATCHES));
                    }
                    take(line)?;
                }
                Parsed::Unknown => {}
                Parsed::Broken { cut_short, problem } => {
                    let number = lines.number;
                    if (cut_short || !lines.is_ended()) && !lines.advance()? {
                        return Ok(Tail { length: lines.length, torn_line: Some(number), ..tail });
                    }
                    lines.number = number;
                    return Err(problem);
                }
            }
        }
        Err(Problem::Stopped)
    }

    fn controller(&self) -> Result<Controller, FileError> {
        let built = Controller::new(self.header.clone(), self.catalog);
        built.map_err(|why| FileError::new(&self.file, why).on_line(self.lines.number))
    }

    /// The whole session, in memory.
    pub fn load(self, progress: &Progress) -> Result<(Controller, Tail), FileError> {
        let mut controller = self.controller()?;
        controller.set_file(Some(self.file.clone()));
        let tail = self.for_each(progress, |line| {
            controller.accept(controller.session().referee().read(line)?)
        })?;
        controller.end_of_recording();
        Ok((controller, tail))
    }

    /// Checks the whole file, down to what its mode set, offered and marked, which can be slow. It
    /// shows each event to `watch`, and gives what it could not check.
    pub fn audit(
        self,
        known: &mut Knowledge,
        mut watch: impl FnMut(&Event),
    ) -> Result<(Option<&'static str>, Tail), FileError> {
        let mut controller = self.controller()?;
        let unchecked = controller.mode().unchecked();
        if unchecked.is_some() || controller.info.notes.is_empty() {
            return Ok((unchecked, self.digest(&Progress::default(), watch)?.1));
        }
        let tail = self.for_each(&Progress::default(), |line| {
            let event = controller.session().referee().read(line)?;
            known.get_now(|known| controller.vet(&event, known))?;
            controller.accept(event)
        })?;
        controller.end_of_recording();
        controller.session().lines_from(0).for_each(|event| watch(&event));
        Ok((None, tail))
    }

    /// Checks the whole file, and keeps only its digest. It shows each event to `watch`.
    pub fn digest(
        self,
        progress: &Progress,
        mut watch: impl FnMut(&Event),
    ) -> Result<(Digest, Tail), FileError> {
        let controller = self.controller()?;
        // A run is short, and only its mode can say how it went.
        if !controller.info.picks_games() {
            let (controller, tail) = self.load(progress)?;
            controller.session().lines_from(0).for_each(|event| watch(&event));
            return Ok((tail.label(controller.digest()), tail));
        }
        let mut digester =
            Digester::new(self.header.clone(), controller.info.counts_matches(), self.catalog);
        let tail = self.for_each(progress, |line| {
            let event = digester.referee().read(line)?;
            digester.accept(&event)?;
            watch(&event);
            Ok(())
        })?;
        digester.accept_due_result().iter().for_each(watch);
        Ok((tail.label(digester.finish()), tail))
    }
}

//! Opens a recording, checking every line against the seed and the rules.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use super::format::{self, Parsed};
use super::text::Lines;
use super::{FileError, Problem, shown};
use crate::engine::record::Header;
use crate::engine::session::Session;
use crate::engine::setup::Lookup;

const MOST_MEGABYTES: u64 = 200;

pub struct Recording {
    pub path: PathBuf,
    pub header: Header,
    pub session: Session,
    /// The number of a last line that was cut short and left out.
    torn: Option<usize>,
    pub(super) tail: Tail,
}

/// Where the good part of a file ends, for carrying on from there.
pub(super) struct Tail {
    pub bytes: u64,
    /// How many of the session's events the file holds. It can lack a final result.
    pub events: usize,
    pub ends_line: bool,
    pub utf8: bool,
}

fn lines(path: &Path) -> Result<Lines<BufReader<File>>, FileError> {
    let open = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        Lines::new(BufReader::new(file), size, MOST_MEGABYTES)
    };
    open().map_err(|problem| FileError::new(path, None, problem))
}

fn header(lines: &mut Lines<impl BufRead>) -> Result<Header, Problem> {
    if !lines.advance_past_blanks()? {
        return Err(Problem::NotARecording("it is empty, with no whole first line"));
    }
    format::read_header(&lines.line)
}

/// The first line alone, if it is sound.
pub fn peek(path: &Path) -> Option<Header> {
    header(&mut lines(path).ok()?).ok()
}

impl Recording {
    pub fn open(path: &Path, lookup: Lookup) -> Result<Self, FileError> {
        let mut lines = lines(path)?;
        Self::read(path, &mut lines, lookup)
            .map_err(|problem| FileError::new(path, Some(lines.number), problem))
    }

    pub(super) fn read(
        path: &Path,
        lines: &mut Lines<impl BufRead>,
        lookup: Lookup,
    ) -> Result<Self, Problem> {
        let header = header(lines)?;
        let mut session = Session::new(header.seed.clone(), header.origin);
        let mut tail = Tail { bytes: 0, events: 0, ends_line: true, utf8: lines.is_utf8() };
        let torn = loop {
            (tail.bytes, tail.ends_line) = (lines.offset, lines.line.ends_with(b"\n"));
            if !lines.advance_past_blanks()? {
                break None;
            }
            match format::read_line(lines.line.trim_ascii(), lookup)? {
                Parsed::Known(line) => {
                    session.absorb(tail.events, &line)?;
                    tail.events += 1;
                }
                Parsed::Unknown => {}
                Parsed::Broken { cut_short, problem } => {
                    let (number, unended) = (lines.number, !lines.line.ends_with(b"\n"));
                    if (cut_short || unended) && !lines.advance_past_blanks()? {
                        break Some(number);
                    }
                    lines.number = number;
                    return Err(problem);
                }
            }
        };
        Ok(Self { path: path.into(), header, session, torn, tail })
    }

    /// What a reader should be told although the file opened.
    pub fn note(&self) -> Option<String> {
        let line = self.torn?;
        Some(format!(
            "the last line was cut short, and everything before it is read ({}, line {line})",
            shown(&self.path)
        ))
    }
}

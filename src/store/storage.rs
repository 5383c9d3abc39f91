//! What a host lends: somewhere to keep files, a clock, and randomness.

use std::io::{self, Read, Write};

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::error::Problem;
use crate::analysis::records::LocalTime;
use crate::session::file_id::FileId;

pub trait Storage: Send + Sync {
    fn place(&self, place: WellKnown) -> FileId;

    /// The recordings whose names are wanted, the one written most recently first.
    fn list(&self, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<ListedFile>>;

    fn holds(&self, id: &FileId) -> bool;

    fn read(&self, id: &FileId) -> Result<Box<dyn Read>, Problem>;

    /// Begins a recording, unless the name is taken.
    fn create(&self, name: &str) -> Result<Option<Box<dyn Appender>>, Problem>;

    /// Takes a recording to add to, unless another copy of Tossup has it.
    fn append(&self, id: &FileId) -> Result<Box<dyn Appender>, Problem>;

    /// A crash, a full disk or a second copy must leave one whole version.
    fn replace(&self, id: &FileId, bytes: &[u8]) -> io::Result<()>;
}

/// The end of a recording, which nobody else can write to until this is dropped.
pub trait Appender: Write + Send {
    fn id(&self) -> FileId;

    fn length(&self) -> io::Result<u64>;

    fn cut_to(&mut self, length: u64) -> io::Result<()>;

    /// Makes what was written safe from a power cut within a second, without waiting for that.
    fn sync_soon(&self) {}

    fn close(self: Box<Self>) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum WellKnown {
    Recordings,
    Config,
    Cache,
}

pub struct ListedFile {
    pub id: FileId,
    /// None where the file could change and its stamp not.
    pub stamp: Option<Stamp>,
}

/// Numbers that change whenever a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp(pub [u64; 3]);

/// They are asked only when needed, since finding the zone can take longer than a first frame.
#[derive(Clone, Copy)]
pub struct Surroundings {
    pub now: fn() -> Timestamp,
    pub local_time: LocalTime,
    pub entropy: fn() -> Option<u64>,
}

//! What can be wrong with a file, and where.

use std::io;

use crate::rules::input::BadInput;
use crate::rules::words::inert;
use crate::session::event::Mismatch;
use crate::session::file_id::FileId;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("not a Tossup recording: {0}")]
    NotARecording(&'static str),
    #[error("a newer version of Tossup is needed for {0}")]
    Newer(String),
    #[error("the file is over the limit of {0} MB")]
    TooBig(u64),
    #[error("it has reached the limit of {0} MB. Start a new session to go on saving")]
    Full(u64),
    #[error("the line is over the limit of 64 KB")]
    LineTooLong,
    #[error("{0}")]
    Malformed(String),
    #[error(transparent)]
    Mismatch(#[from] Mismatch),
    #[error(
        "that session is open in another tab or window. Go back to it there, or close it and try again"
    )]
    Busy,
    #[error("reading was stopped")]
    Stopped,
}

impl From<BadInput> for Problem {
    fn from(BadInput(why): BadInput) -> Self {
        Self::Malformed(why)
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{file}{}: {}", line.map_or(String::new(), |n| format!(", line {n}")), inert(&problem.to_string()))]
pub struct FileError {
    pub file: FileId,
    pub line: Option<usize>,
    pub problem: Problem,
}

impl FileError {
    pub fn new(file: &FileId, problem: impl Into<Problem>) -> Self {
        Self { file: file.clone(), line: None, problem: problem.into() }
    }

    pub fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

/// Whether an error only means that there is no such file or folder.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

//! Tasks and their replies. Both are plain data.

use super::job::{Job, Output};
use crate::play::request::ModeId;
use crate::session::event::Event;
use crate::store::config::ConfigEntry;
use crate::store::journal::Receipt;

/// Whatever needs the world outside a face.
#[derive(Clone, Debug, PartialEq)]
pub enum Task {
    /// Add to the recording of that mode's session.
    Record(ModeId, Vec<Event>),
    /// Let go of that recording.
    Close(ModeId),
    Save(Vec<ConfigEntry>),
    /// In place of any job that this asker has started.
    Start(Asker, Job),
    Cancel(Asker),
    /// Put text on the clipboard, or where the host can, offer to send it to a friend.
    Copy(String),
    /// Put a hand-in on the clipboard.
    HandIn(String),
    /// Give the player a CSV file, whose name begins so.
    Spreadsheet {
        stem: String,
        text: String,
    },
    /// Leave the arcade for the page's lessons.
    Teach,
    /// Print text on the way out.
    Keep(String),
    Quit,
}

pub enum Reply {
    Recorded(ModeId, Box<Receipt>),
    Done(Asker, Result<Output, String>),
    Warning(String),
}

/// Who waits for a job: one opening of a screen, or one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Asker(pub u64);

impl Asker {
    /// Whatever a face needs to know, but for the records.
    pub const THINKER: Self = Self(u64::MAX);
    pub const READER: Self = Self(u64::MAX - 1);
}

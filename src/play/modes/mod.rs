//! The list of modes. A new one is a file here and a line in [`MODES`].

pub mod daily;
mod free;
pub mod puzzles;
pub mod race;
pub mod tour;

use super::mode::ModeEntry;
use super::request::ModeId;
use crate::rules::input::BadInput;
use crate::rules::words::quoted;
use crate::session::header::{Header, Origin};

/// In the order of the home screen.
pub static MODES: &[ModeEntry] = &[
    free::ENTRY,
    tour::ENTRY,
    puzzles::day::ENTRY,
    puzzles::rush::ENTRY,
    puzzles::mistakes::ENTRY,
    daily::ENTRY,
    race::ENTRY,
];

pub fn entry(id: ModeId) -> &'static ModeEntry {
    MODES.iter().find(|entry| entry.id == id).expect("every id comes from the list")
}

/// The modes that the home screen and plain mode's menu offer.
pub fn listed() -> impl Iterator<Item = &'static ModeEntry> {
    MODES.iter().filter(|entry| entry.status.is_some())
}

/// The mode that a session is in.
pub fn of(header: &Header) -> Result<&'static ModeEntry, BadInput> {
    let name = match &header.mode {
        Some(name) => name,
        None if header.origin == Origin::Daily => daily::ENTRY.id.0,
        None => ModeId::FREE.0,
    };
    let unknown =
        || BadInput(format!("a newer version of Tossup is needed for the mode {}", quoted(name)));
    MODES.iter().find(|entry| entry.id.0 == name).ok_or_else(unknown)
}

/// What a header says of its mode. The two that the first format knows are told by their origin.
pub fn name_in_header(id: ModeId) -> Option<String> {
    (id != ModeId::FREE && id != daily::ENTRY.id).then(|| id.to_string())
}

//! The list of modes. A new one is a file here and a line in [`MODES`].

pub mod class;
pub mod daily;
mod free;
pub mod kiln;
pub mod puzzles;
pub mod race;
pub mod start;
pub mod tour;

use super::mode::ModeInfo;
use super::request::ModeId;
use crate::analysis::digest::Digest;
use crate::analysis::records::Records;
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::setup::Catalog;
use crate::rules::words::{joined, quoted};
use crate::session::header::{Header, Origin};

/// In the order of the home screen.
pub static MODES: &[ModeInfo] = &[
    free::INFO,
    kiln::INFO,
    tour::INFO,
    puzzles::day::INFO,
    puzzles::rush::INFO,
    puzzles::mistakes::INFO,
    puzzles::drill::INFO,
    daily::INFO,
    race::INFO,
    class::INFO,
    start::INFO,
];

/// The rows at the top of the home screen, each with the modes that lie under it. Any other that is
/// listed lies under More.
pub static TODAY: &[(ModeId, &[ModeId])] = &[
    (puzzles::day::INFO.id, &[puzzles::rush::INFO.id, puzzles::mistakes::INFO.id]),
    (kiln::INFO.id, &[]),
];

/// Each listed mode, with how the player stands in it.
pub fn standings(records: &Records) -> impl Iterator<Item = (&'static ModeInfo, String)> {
    let details = listed().filter_map(|mode| Some((mode, mode.status?(records).detail)));
    details.filter(|(_, detail)| !detail.is_empty())
}

/// A game that has a mode's id is that mode's table, and is not listed by itself.
pub fn is_a_table_of_one(game: GameId) -> bool {
    MODES.iter().any(|info| info.id.0 == game.0)
}

pub fn info(id: ModeId) -> &'static ModeInfo {
    all().find(|info| info.id == id).expect("every id comes from the list")
}

/// With the branch, which only a replay can begin.
pub fn all() -> impl Iterator<Item = &'static ModeInfo> {
    MODES.iter().chain([&free::BRANCH])
}

/// Whether a mode's notes are of puzzles, cards or deals that its seed draws.
pub fn draws_from_its_seed(mode: &ModeInfo) -> bool {
    !mode.notes.is_empty() && mode.id != race::INFO.id
}

/// The modes that the home screen and plain mode's menu offer.
pub fn listed() -> impl Iterator<Item = &'static ModeInfo> {
    MODES.iter().filter(|info| info.status.is_some())
}

/// The mode that a session is in.
pub fn of(header: &Header) -> Result<&'static ModeInfo, BadInput> {
    let name = match &header.mode {
        Some(name) => name,
        None if header.origin == Origin::Daily => daily::INFO.id.0,
        None if header.inherited > 0 => return Ok(&free::BRANCH),
        None => ModeId::FREE.0,
    };
    let unknown =
        || BadInput(format!("a newer version of Tossup is needed for the mode {}", quoted(name)));
    MODES.iter().find(|info| info.id.0 == name).ok_or_else(unknown)
}

/// What a header says of its mode. The two that the first format knows are told by their origin.
pub fn name_in_header(id: ModeId) -> Option<String> {
    (id != ModeId::FREE && id != daily::INFO.id).then(|| id.to_string())
}

/// A session's mode, or else its games.
pub fn name_of(digest: &Digest, catalog: &Catalog) -> String {
    let games = digest.games.iter().filter_map(|game| catalog.get(&game.game));
    let names = joined(games.map(|rules| rules.info.name), ", ");
    match of(&digest.header) {
        Ok(mode) if !mode.picks_games() => mode.name.into(),
        _ if digest.header.inherited > 0 => format!("Branch: {names}"),
        _ => names,
    }
}

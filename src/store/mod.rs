//! Recordings, configuration and a cache, over whatever [`storage::Storage`] the host has.
//! Recordings are the only stored facts about play.

mod cache;
pub mod config;
mod copies;
pub mod error;
pub mod format;
pub mod import;
pub mod journal;
pub mod library;
pub mod lines;
pub mod memory;
pub mod names;
pub mod open_session;
pub mod opening;
pub mod racing;
pub mod recording;
pub mod spreadsheet;
pub mod statistics;
pub mod storage;
#[cfg(test)]
pub mod testing;
#[cfg(test)]
pub mod tests;

//! Files: recordings, configuration and a cache. Recordings are the only stored facts about play.

pub mod archive;
mod cache;
mod claim;
pub mod config;
pub mod error;
pub mod findings;
pub mod folder;
mod format;
pub mod home;
pub mod journal;
mod lines;
pub mod recording;
mod replace;
pub mod saved;
mod syncer;
#[cfg(test)]
mod tests;

//! Files: recordings, configuration and a cache. Recordings are the only stored facts about play.

pub mod archive;
mod cache;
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
#[cfg(test)]
mod tests;

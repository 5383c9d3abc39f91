//! The first host: the terminal, signals, threads and files.
//!
//! Everything that can happen arrives on one channel, so the loop sleeps until there is something
//! to do, and wakes for frames only while something moves.

mod backend;
#[cfg(unix)]
mod decoder;
mod environment;
pub mod event_loop;
pub mod files;
pub mod full_screen;
mod input;
mod keyboard;
mod pace;
mod pictures;
pub mod pipes;
pub mod signals;
#[cfg(test)]
mod tests;
mod workers;

use rand::TryRng;

use crate::store::storage::Surroundings;

pub const SURROUNDINGS: Surroundings = Surroundings {
    now: jiff::Timestamp::now,
    local_time: |time| jiff::tz::TimeZone::system().to_datetime(time),
    entropy: || rand::rngs::SysRng.try_next_u64().ok(),
};

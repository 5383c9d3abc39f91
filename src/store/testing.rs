//! A library for any test, whose clock stands still until the test moves it.

use std::cell::Cell;
use std::sync::Arc;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::library::Library;
use super::storage::{Storage, Surroundings};
use crate::games::CATALOG;

thread_local! {
    pub static NOW: Cell<Timestamp> = Cell::new("2026-03-10T20:00:00Z".parse().unwrap());
}

pub const SURROUNDINGS: Surroundings = Surroundings {
    now: || NOW.get(),
    local_time: |time| TimeZone::fixed(jiff::tz::offset(-8)).to_datetime(time),
    entropy: || Some(417),
};

pub fn library(storage: impl Storage + 'static) -> Arc<Library> {
    Library::new(storage, SURROUNDINGS, &CATALOG, true)
}

//! The impure shell around the app: the terminal, the clock, signals and files.
//!
//! Everything that can happen arrives on one channel, so the loop sleeps until there is something
//! to do, and wakes for frames only while something moves.

mod backend;
#[cfg(unix)]
mod decoder;
mod environment;
mod event_loop;
mod input;
pub mod jobs;
mod journals;
mod keyboard;
mod pace;
mod pictures;
pub mod signals;
mod tasks;
pub mod terminal;

pub use event_loop::{Launch, Opening, run};

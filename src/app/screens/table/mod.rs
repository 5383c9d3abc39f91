//! Playing a match: one screen for every game and mode, around each game's own table.

mod actions;
mod ending;
mod hint;
mod keys;
mod puzzle;
mod screen;
mod state;

pub use state::TableScreen;

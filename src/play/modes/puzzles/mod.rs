//! Puzzles: a position on its real table, with one decision. There are four ways in.

mod cycle;
pub mod day;
pub mod drill;
mod ladder;
pub mod mistakes;
pub mod rating;
mod run;
pub mod rush;
pub mod search;
#[cfg(test)]
mod tests;
pub mod trial;

pub use run::{primer, rating};

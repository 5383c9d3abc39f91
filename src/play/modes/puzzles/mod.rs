//! Puzzles: a position on its real table, with one decision. There are three ways in.

pub mod day;
pub mod mistakes;
pub mod rating;
mod run;
pub mod rush;
pub mod search;
#[cfg(test)]
mod tests;

pub use run::rating;

//! Puzzles: a position on its real table, with one decision. There are three ways in.

pub mod day;
pub mod mistakes;
mod run;
pub mod rush;
#[cfg(test)]
mod tests;

pub use run::rating;

//! Farkle: set aside what scores, and roll the rest if you dare.

mod odds;
#[cfg(test)]
mod plain_solver;
mod playbook;
mod rules;
mod scoring;
mod screen;
mod solver;
mod strategies;
#[cfg(test)]
mod tests;
mod text;
mod turns;

pub use screen::FarkleScreen;

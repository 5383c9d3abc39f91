//! Pig: roll as often as you dare.

mod odds;
mod playbook;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use screen::PigScreen;

//! Penney's Game: whose run of heads and tails comes up first?

mod odds;
mod playbook;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use screen::PenneyScreen;

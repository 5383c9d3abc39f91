//! Penney's Game: whose run of heads and tails comes up first?

mod odds;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub const ENTRY: super::Entry = super::Entry::of::<screen::PenneyTable>();

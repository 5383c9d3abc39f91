//! Match Coins: two coins are tossed, and one changes hands.

mod odds;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub const ENTRY: super::Entry = super::Entry::of::<screen::MatchCoinsTable>();

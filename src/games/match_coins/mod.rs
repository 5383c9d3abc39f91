//! Match Coins: two coins are tossed, and one changes hands.

mod felt;
mod odds;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use screen::MatchCoinsScreen;

//! Five Dice: thirteen rounds, three rolls a round, and a card to fill.

mod aims;
mod card;
mod odds;
mod rules;
mod scorecard;
mod screen;
mod solver;
mod strategies;
#[cfg(test)]
mod tests;
mod text;

pub use screen::FiveDiceScreen;

//! Five Dice: thirteen rounds, three rolls a round, and a card to fill.

mod card;
mod exceptions;
mod map;
mod odds;
mod playbook;
mod rules;
mod scorecard;
mod screen;
mod solver;
mod strategies;
#[cfg(test)]
mod tests;
mod text;

pub use screen::FiveDiceScreen;

//! Five Dice: thirteen rounds, three rolls a round, and a card to fill.

mod card;
mod odds;
mod rules;
mod screen;
mod sheet;
mod solver;
#[cfg(test)]
mod tests;
mod text;

pub const ENTRY: super::Entry = super::Entry::of::<screen::FiveDiceTable>();

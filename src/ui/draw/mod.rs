//! Puts a [`View`](super::view::View) in a terminal: a ratatui widget for each kind of block, and a
//! layout for each shape of screen.

mod block;
mod board;
mod card;
mod chart;
mod choices;
mod figures;
mod header;
mod list;
mod map;
mod medal;
mod menu;
mod meters;
mod pieces;
mod room;
mod sheet;
mod sidebar;
mod table;
mod tabs;
#[cfg(test)]
mod tests;
mod tiles;
mod words;

pub use board::board;
pub use card::card_fits;
pub use menu::menu;
pub use meters::goal;
pub use pieces::{labelled_dice, put};
pub use room::Draw;
pub use sheet::{dialog, sheet};
pub use words::{line, remark, span};

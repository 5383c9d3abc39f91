//! Coins, dice and tiles: one description of a scene, and the ways to put it on screen.
//!
//! A [`Look`] says what a piece is doing, and in a place it becomes a [`Piece`], which is a solid in a
//! pose. `sprite` lights it and traces it into pixels, which either go
//! to the terminal as a [`Picture`] or are fitted to block characters by `cells`. Without colour or
//! without those characters, `outline` draws it instead.

mod cells;
mod coin;
mod crisp;
mod fit;
mod light;
mod look;
mod outline;
mod piece;
mod solid;
mod sprite;
mod strokes;
#[cfg(test)]
mod tests;
pub mod throw;

pub use cells::Pieces;
pub use fit::complement;
pub use look::{Look, Movement, Token, knocks, posed};
pub use piece::{DieSize, Legend, Piece};
pub use sprite::Picture;

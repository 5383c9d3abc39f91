//! What a game is: the traits that it implements, and the words that they are written in.
//!
//! A game's own type is known only to its folder. Everything above works with a
//! [`position::GamePosition`] and a [`setup::Setup`], which hide it.

pub mod game;
pub mod game_move;
pub mod goal_race;
pub mod handful;
pub mod info;
pub mod input;
pub mod kiln;
pub mod material;
pub mod measure;
pub mod medal;
pub mod options;
pub mod pairs;
pub mod playbook;
pub mod policy;
pub mod position;
pub mod progress;
pub mod recent;
pub mod seat;
pub mod setup;
pub mod solver;
#[cfg(test)]
mod tests;
pub mod turn;
pub mod words;

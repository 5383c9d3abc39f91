//! What screens are made of: a stage to draw on, coins and dice, themes, keys and the table trait.

pub mod chart;
pub mod coin;
pub mod die;
pub mod emblem;
pub mod font;
pub mod key;
pub mod keymap;
pub mod look;
pub mod motion;
pub mod settings;
pub mod stage;
pub mod table;
pub mod theme;

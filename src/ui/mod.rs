//! What screens are made of: blocks, widgets, coins and dice, colours, keys and settings.

pub mod action;
pub mod dice_row;
pub mod display;
pub mod draw;
pub mod game_screen;
pub mod key;
pub mod keymap;
pub mod layout;
pub mod motion;
pub mod palette;
pub mod pieces;
pub mod race_lanes;
pub mod settings;
pub mod settings_file;
pub mod surface;
#[cfg(test)]
mod tests;
pub mod theme;
pub mod view;
pub mod widgets;

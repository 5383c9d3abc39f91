//! The full screen, as an Elm program: a [`Model`], an [`update`] that takes a [`Message`] and
//! gives back [`Task`]s, and a [`view`] that describes what is on show. Nothing here does I/O or reads a clock.
//!
//! Each file in `screens` is the same thing in small.

mod board;
mod bookmark;
mod buttons;
mod effect;
mod guard;
mod input;
mod key_line;
mod live_odds;
mod marks;
mod model;
mod parts;
mod playback;
mod root;
mod screen;
mod screens;
mod shared;
mod sidebar;
#[cfg(test)]
pub mod tests;
mod update;
mod view;

pub use buttons::Button;
pub use marks::Marks;
pub use model::{Message, Model, SMALLEST};
pub use update::{init, update};
pub use view::{draw, view};

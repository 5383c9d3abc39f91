//! Our own widgets, and ratatui's dressed in the palette.

mod confetti;
mod font;
mod key_bar;
mod logo;
mod pixels;
mod text;

pub use confetti::Confetti;
pub use font::{BigText, PixelText};
pub use key_bar::{KeyBar, KeyHint};
pub use logo::Logo;
pub use pixels::{paint, spell_out};
pub use text::{height_of, panel, shortened, wrapped};

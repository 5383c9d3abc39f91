//! Our own widgets, and ratatui's dressed in the palette.

mod confetti;
mod curve;
mod drawing;
mod figures;
mod font;
mod key_bar;
mod logo;
mod pixels;
mod ranking;
mod report;
#[cfg(test)]
mod tests;
mod text;
mod track;

pub use confetti::Confetti;
pub use curve::Curve;
pub use drawing::Drawing;
pub use figures::Figures;
pub use font::{BigText, PixelText};
pub use key_bar::{KeyBar, KeyHint};
pub use logo::Logo;
pub use ranking::Ranking;
pub use report::{Parts, column_widths, rows_within, share_lines, table_width};
pub use text::{fitted, height_of, keep_what_fits, panel, sentences, shortened, wrapped};
pub use track::Track;

//! Large figures, from the font in `assets`.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::pixels::{paint, spell_out};
use crate::ui::layout::centred;
use crate::ui::palette::Palette;

/// A line of characters, and under each its pixels.
const FONT: &str = include_str!("../../../assets/font.txt");
/// A letter and the gap after it.
const ADVANCE: u16 = 4;

/// Text as pixels.
pub struct PixelText {
    rows: Vec<Vec<u8>>,
}

impl PixelText {
    pub const HEIGHT: u16 = 5;

    pub fn new(text: &str) -> Self {
        let mut lines = FONT.lines();
        let characters = lines.next().unwrap_or_default();
        let place_of = |wanted| characters.chars().position(|c| c == wanted);
        let places: Vec<usize> = text.chars().filter_map(place_of).collect();
        let row = |line: &str| {
            let letter = |&place| {
                let advance = if Some(place) == place_of(',') { 2 } else { ADVANCE };
                line.bytes().chain([b' ']).skip(place).take(advance.into())
            };
            places.iter().flat_map(letter).collect()
        };
        Self { rows: lines.map(row).collect() }
    }

    pub fn width(&self) -> u16 {
        (self.rows[0].len() as u16).saturating_sub(1)
    }

    pub fn covers(&self, x: u16, y: u16) -> bool {
        self.rows.get(usize::from(y)).and_then(|row| row.get(usize::from(x))) == Some(&b'#')
    }
}

/// As large as fits in the middle of its area, or as ordinary text where that is too small.
pub struct BigText<'a> {
    pub text: &'a str,
    pub style: Style,
    pub palette: &'a Palette,
}

impl Widget for BigText<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        const LARGEST: u16 = 3;
        let pixels = PixelText::new(self.text);
        let scale = (area.width / pixels.width().max(1))
            .min(2 * area.height / PixelText::HEIGHT)
            .min(LARGEST);
        if scale == 0 || self.palette.ascii {
            return spell_out(self.text, self.style, area, buffer);
        }
        let area = centred(area, scale * pixels.width(), (scale * PixelText::HEIGHT).div_ceil(2));
        paint(area, buffer, |x, y| self.style.fg.filter(|_| pixels.covers(x / scale, y / scale)));
    }
}

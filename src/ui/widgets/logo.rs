//! The name in gold, with a gap for the coin that is its O.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::pixels::{paint, spell_out};
use crate::rules::material::Material;
use crate::ui::layout::centred;
use crate::ui::palette::Palette;

const LOGO: &str = include_str!("../../../assets/logo.txt");
const WIDTH: u16 = 53;
const ROWS: u16 = 4;

pub struct Logo<'a>(pub &'a Palette);

impl Logo<'_> {
    /// Its area within `room`, and its scale there. None if it is to be plain text.
    fn fit(&self, room: Rect) -> Option<(Rect, u16)> {
        let scale = (room.width / WIDTH).min(room.height / ROWS);
        (scale > 0 && !self.0.ascii).then(|| (centred(room, scale * WIDTH, scale * ROWS), scale))
    }

    pub fn coin_slot(&self, room: Rect) -> Option<Rect> {
        let (area, scale) = self.fit(room)?;
        Some(Rect { x: area.x + 8 * scale, width: 10 * scale, ..area })
    }
}

impl Widget for &Logo<'_> {
    fn render(self, room: Rect, buffer: &mut Buffer) {
        let Some((area, scale)) = self.fit(room) else {
            return spell_out("T (O) S  S  U  P", self.0.accent, room, buffer);
        };
        let rows: Vec<&[u8]> = LOGO.lines().map(str::as_bytes).collect();
        let gold = self.0.material(Material::Gold).fg.unwrap_or_default();
        paint(area, buffer, |x, y| {
            let is_inked = rows[usize::from(y / scale)][usize::from(x / scale)] == b'#';
            is_inked.then(|| lit(gold, 1.35 - 0.3 * f32::from(y) / f32::from(area.height)))
        });
    }
}

/// 1 is its own colour, less is shade and more is shine.
fn lit(colour: Color, light: f32) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let channel =
        |own: f32| if light > 1.0 { own + (255.0 - own) * (light - 1.0) } else { own * light };
    let [red, green, blue] = [red, green, blue].map(|own| channel(own.into()) as u8);
    Color::Rgb(red, green, blue)
}

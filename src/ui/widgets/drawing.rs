//! The small drawings in `assets`, such as the rivals' portraits.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::pixels::{paint, spell_out};
use crate::rules::material::Material;
use crate::ui::display::Depth;
use crate::ui::layout::centred;
use crate::ui::palette::Palette;

const DRAWINGS: &str = include_str!("../../../assets/drawings.txt");

/// As large as fits in the middle of its area, or as a few characters where that is too small.
pub struct Drawing<'a> {
    pub name: &'a str,
    pub palette: &'a Palette,
}

impl Widget for Drawing<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut lines =
            DRAWINGS.lines().skip_while(|line| line.split(' ').next() != Some(self.name));
        let Some((_, in_ascii)) = lines.next().and_then(|heading| heading.split_once(' ')) else {
            return;
        };
        let rows: Vec<&[u8]> =
            lines.take_while(|line| !line.is_empty()).map(str::as_bytes).collect();
        let width = rows[0].len() as u16;
        let height = rows.len() as u16 / 2;
        let scale = (area.width / width).min(area.height / height);
        if scale == 0 || self.palette.ascii {
            return spell_out(in_ascii, self.palette.strong, area, buffer);
        }
        paint(centred(area, scale * width, scale * height), buffer, |x, y| {
            let material = match rows[usize::from(y / scale)][usize::from(x / scale)] {
                b'g' => Material::Gold,
                b's' => Material::Silver,
                b'c' => Material::Copper,
                b'y' => return self.palette.lettering(Material::Theirs).fg,
                b't' => Material::Theirs,
                b'w' => Material::Wood,
                b'k' if self.palette.depth != Depth::None => {
                    return self.palette.lettering(Material::Wood).fg;
                }
                _ => return None,
            };
            self.palette.material(material).fg
        });
    }
}

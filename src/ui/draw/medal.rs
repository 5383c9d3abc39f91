//! The few medals that a terminal draws, from the pixels in `assets`.

use ratatui::layout::Rect;

use super::room::{Draw, Room};
use crate::rules::material::Material;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::ui::display::Depth;
use crate::ui::layout::centred;
use crate::ui::surface::Surface;
use crate::ui::widgets::{paint, spell_out};

const DRAWINGS: &str = include_str!("../../../assets/drawings.txt");

/// What stands for a medal in one cell. Charms of a family have the same.
pub fn sign(Medal(_, enamel): Medal) -> char {
    match enamel {
        Enamel::Violet | Enamel::Pink => '■',
        Enamel::Teal => '▲',
        Enamel::Gold => '●',
        Enamel::Blue => '✦',
        Enamel::Red | Enamel::Orange => '◆',
        Enamel::Green | Enamel::Grey => '○',
    }
}

struct Drawing {
    /// A letter for each pixel.
    rows: Vec<&'static str>,
    /// What stands for it where it cannot be drawn.
    in_ascii: &'static str,
}

impl Drawing {
    fn of(art: Art) -> Self {
        let name: &str = art.into();
        let mut lines = DRAWINGS.lines().skip_while(|line| line.split(' ').next() != Some(name));
        let heading = lines.next().expect("a medal that stands alone has a drawing");
        let rows = lines.take_while(|line| !line.is_empty()).collect();
        Self { rows, in_ascii: heading[name.len()..].trim_start() }
    }
}

impl Draw for Medal {
    fn height(&self, _: u16, _: &Surface) -> Room {
        Room::new(1, Drawing::of(self.0).rows.len() as u16 / 2)
    }

    /// As large as fits in the middle of its area, or as a few characters where that is too small.
    fn draw(&self, surface: &mut Surface, area: Rect) {
        let Drawing { rows, in_ascii } = Drawing::of(self.0);
        let palette = surface.palette;
        let area = area.intersection(surface.buffer.area);
        let width = rows[0].len() as u16;
        let height = rows.len() as u16 / 2;
        let scale = (area.width / width).min(area.height / height);
        if scale == 0 || palette.ascii {
            return spell_out(in_ascii, palette.strong, area, surface.buffer);
        }
        paint(centred(area, scale * width, scale * height), surface.buffer, |x, y| {
            match rows[usize::from(y / scale)].as_bytes()[usize::from(x / scale)] {
                b'g' => palette.material(Material::Gold).fg,
                b's' => palette.material(Material::Silver).fg,
                b'c' => palette.material(Material::Copper).fg,
                b't' => palette.material(Material::Theirs).fg,
                b'w' => palette.material(Material::Wood).fg,
                b'y' => palette.lettering(Material::Theirs).fg,
                b'k' if palette.depth != Depth::None => palette.lettering(Material::Wood).fg,
                _ => None,
            }
        });
    }
}

//! What the page's canvas is showing, and what must change on it.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Size;
use ratatui::style::{Color, Modifier, Style};

use super::protocol::{Colours, PlacedPicture};
use crate::ui::palette::{Palette, number_of_named};
use crate::ui::pieces::Picture;

const BOLD: u32 = 1 << 24;
const NEARLY_BLACK: u32 = 0x141414;
const NEARLY_WHITE: u32 = 0xf2f2f2;

#[derive(Default)]
pub struct Canvas {
    pub size: Size,
    /// In device pixels.
    cell: Size,
    /// Which way round a theme's own two colours are, if it leaves them to the host.
    pub is_light: bool,
    shown: Buffer,
    changed: Vec<u32>,
    pictures: Vec<(Picture, u32)>,
    last_id: u32,
}

fn rgb(colour: Color, unset: u32) -> u32 {
    let index = match colour {
        Color::Reset => return unset,
        Color::Rgb(red, green, blue) => return u32::from_be_bytes([0, red, green, blue]),
        Color::Indexed(index) => index,
        named => number_of_named(named).unwrap_or(0),
    };
    let anstyle::RgbColor(red, green, blue) =
        anstyle_lossy::xterm_to_rgb(index.into(), anstyle_lossy::palette::WIN10_CONSOLE);
    u32::from_be_bytes([0, red, green, blue])
}

impl Canvas {
    /// The next frame is then a whole one, with every picture new.
    pub fn resize(&mut self, size: Size, cell: Size) {
        *self =
            Self { size, cell, is_light: self.is_light, last_id: self.last_id, ..Self::default() };
    }

    pub fn clear(&mut self) {
        self.resize(self.size, self.cell);
    }

    /// The ink and the ground, where a theme leaves them to the host.
    fn usual_colours(&self) -> [u32; 2] {
        if self.is_light { [NEARLY_BLACK, NEARLY_WHITE] } else { [NEARLY_WHITE, NEARLY_BLACK] }
    }

    fn numbers(&self, column: u16, row: u16, cell: &Cell) -> [u32; 5] {
        let [usual_ink, usual_ground] = self.usual_colours();
        let mut colours = [rgb(cell.fg, usual_ink), rgb(cell.bg, usual_ground)];
        if cell.modifier.contains(Modifier::REVERSED) {
            colours.reverse();
        }
        let bold = if cell.modifier.contains(Modifier::BOLD) { BOLD } else { 0 };
        let glyph = cell.symbol().chars().next().unwrap_or(' ');
        [column.into(), row.into(), glyph.into(), colours[0] | bold, colours[1]]
    }

    pub fn show(&mut self, frame: Buffer) {
        for position in frame.area.positions() {
            if self.shown.cell(position) != frame.cell(position) {
                self.changed.extend(self.numbers(position.x, position.y, &frame[position]));
            }
        }
        self.shown = frame;
    }

    pub fn take_cells(&mut self) -> Vec<u32> {
        std::mem::take(&mut self.changed)
    }

    /// A picture keeps its id for as long as it stays as it is.
    pub fn place(&mut self, wanted: &[Picture]) -> Vec<PlacedPicture> {
        // Tracing one finely takes more than a frame, so none is until all have landed.
        let resting = !wanted.iter().any(|picture| picture.piece.moving);
        let old = std::mem::take(&mut self.pictures);
        for picture in wanted.iter().filter(|picture| !picture.area().is_empty()) {
            let kept = old.iter().find(|(shown, _)| shown == picture).map(|&(_, id)| id);
            self.last_id += u32::from(kept.is_none());
            self.pictures.push((*picture, kept.unwrap_or(self.last_id)));
        }
        let placed = self.pictures.iter();
        placed.map(|&(it, id)| PlacedPicture { id, resting, cells: it.area().into() }).collect()
    }

    /// Its width, its height, and then its pixels. One that is no longer on show has none.
    pub fn sprite(&self, id: u32, is_fine: bool) -> Vec<u32> {
        let Some((picture, _)) = self.pictures.iter().find(|&&(_, shown)| shown == id) else {
            return vec![0, 0];
        };
        let sprite = picture.render(self.cell, is_fine);
        let pixels = sprite.pixels.into_iter().map(u32::from_le_bytes);
        [sprite.width as u32, sprite.height as u32].into_iter().chain(pixels).collect()
    }

    pub fn colours(&self, palette: &Palette) -> Colours {
        let css = |colour: u32| format!("#{colour:06x}");
        let [usual_ink, usual_ground] = self.usual_colours();
        let ink = |style: Style| css(rgb(style.fg.unwrap_or_default(), usual_ink));
        let paper = |style: Style| css(rgb(style.bg.unwrap_or_default(), usual_ground));
        let [ground, felt] = [palette.panel, palette.felt].map(paper);
        let [text, dim, accent, line] =
            [palette.text, palette.dim, palette.accent, palette.line].map(ink);
        Colours { ground, felt, text, dim, accent, line }
    }
}

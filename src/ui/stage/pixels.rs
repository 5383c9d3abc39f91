//! Painting on a stage. A cell holds two pixels, as the two colours of a half block.

use ratatui::buffer::Cell;
use ratatui::style::{Color, Modifier, Style};

use super::Stage;
use crate::ui::look::Pigment;

impl Stage<'_> {
    fn cell(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        self.buffer
            .cell_mut((
                self.area.x + x.clamp(0, self.width) as u16,
                self.area.y + y.clamp(0, self.height) as u16,
            ))
            .filter(|_| inside)
    }

    /// Whether a cell shows nothing but this backdrop.
    pub fn is_bare(&mut self, x: i32, y: i32, backdrop: Style) -> bool {
        self.cell(x, y).is_some_and(|cell| {
            cell.symbol() == " " && Some(cell.bg) == backdrop.bg && cell.modifier.is_empty()
        })
    }

    /// Paints one pixel. There are two to a cell, so `y` counts half rows.
    pub fn pixel(&mut self, x: i32, y: i32, pigment: Pigment) {
        let Some(cell) = self.cell(x, y.div_euclid(2)) else { return };
        let or = |colour, own| if colour == Color::Reset { own } else { Pigment::Colour(colour) };
        let (front, back) = (or(cell.fg, Pigment::Ink), or(cell.bg, Pigment::Paper));
        let mut halves = match cell.symbol() {
            "▀" => [front, back],
            "▄" => [back, front],
            "█" => [front; 2],
            _ => [back; 2],
        };
        halves[y.rem_euclid(2) as usize] = pigment;
        let (symbol, front, back) = match halves {
            [Pigment::Ink, Pigment::Ink] => ("█", Pigment::Ink, Pigment::Paper),
            [top, bottom] if top == bottom => (" ", Pigment::Ink, top),
            [top, bottom] if top == Pigment::Paper || bottom == Pigment::Ink => ("▄", bottom, top),
            [top, bottom] => ("▀", top, bottom),
        };
        let colour =
            |pigment| if let Pigment::Colour(colour) = pigment { colour } else { Color::Reset };
        cell.set_symbol(symbol).set_fg(colour(front)).set_bg(colour(back)).modifier =
            Modifier::empty();
    }

    /// Paints a rectangle of pixels with whatever `paint` gives for each place within it.
    pub fn paint(
        &mut self,
        left: i32,
        top: i32,
        width: i32,
        height: i32,
        paint: impl Fn(i32, i32) -> Option<Pigment>,
    ) {
        for y in 0.max(-top)..height.min(2 * self.height - top) {
            for x in 0.max(-left)..width.min(self.width - left) {
                if let Some(pigment) = paint(x, y) {
                    self.pixel(left + x, top + y, pigment);
                }
            }
        }
    }
}

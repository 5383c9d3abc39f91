//! The line of keys at the foot of the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::ui::action::{Action, Clicks};
use crate::ui::layout::side_by_side;
use crate::ui::palette::Palette;

#[derive(Clone)]
pub struct KeyHint {
    pub legend: String,
    pub label: String,
    /// What a click on it does.
    pub action: Option<Action>,
    /// Whether it is the screen's own, and not one that every screen has.
    pub is_own: bool,
    /// Whether its key would be taken this instant.
    pub ready: bool,
    /// When not all fit, the lowest keep their places.
    pub rank: u8,
}

impl KeyHint {
    fn line(&self, palette: &Palette) -> Line<'_> {
        let legend =
            if self.legend.is_empty() { String::new() } else { format!("{} ", self.legend) };
        let style = if self.ready { palette.accent } else { palette.dim };
        Line::from_iter([Span::styled(legend, style), Span::styled(&self.label, palette.dim)])
    }
}

pub struct KeyBar<'a> {
    pub hints: &'a [KeyHint],
    /// The hint that the arrows are on, which is then scrolled into view.
    pub cursor: Option<usize>,
    pub palette: &'a Palette,
}

impl KeyBar<'_> {
    /// The hints that fit in an area, and where each goes.
    pub fn places(&self, area: Rect) -> Vec<(usize, Rect)> {
        let gap = if area.width < 100 { 2 } else { 3 };
        let width = |index: usize| self.hints[index].line(self.palette).width() as u16;
        let mut shown: Vec<usize> = (0..self.hints.len()).collect();
        match self.cursor {
            Some(cursor) => shown.sort_by_key(|index| index.abs_diff(cursor)),
            None => shown.sort_by_key(|&index| self.hints[index].rank),
        }
        let mut room = area.width + gap;
        shown.retain(|&index| {
            room.checked_sub(width(index) + gap).inspect(|&left| room = left).is_some()
        });
        shown.sort_unstable();
        let columns = side_by_side(area, shown.iter().copied().map(width), gap);
        shown.into_iter().zip(columns).collect()
    }
}

impl StatefulWidget for &KeyBar<'_> {
    type State = Clicks;

    fn render(self, area: Rect, buffer: &mut Buffer, clicks: &mut Clicks) {
        for (index, place) in self.places(area) {
            let hint = &self.hints[index];
            hint.line(self.palette).render(place, buffer);
            if self.cursor == Some(index) {
                buffer.set_style(place, self.palette.chosen);
            }
            if let Some(action) = hint.action {
                clicks.add(place, action);
            }
        }
    }
}

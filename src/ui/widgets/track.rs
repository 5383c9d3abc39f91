//! The way to a goal: what is safe, what is at risk, and what is still to go.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::ui::palette::Palette;

pub struct Track<'a> {
    /// How far each reaches, as a share of the way.
    pub safe: f32,
    pub at_risk: f32,
    /// Of the part that is safe.
    pub style: Style,
    pub palette: &'a Palette,
}

impl Widget for Track<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let palette = self.palette;
        let columns = |share: f32| (share.min(1.0) * f32::from(area.width)).ceil() as usize;
        let safe = columns(self.safe);
        let reach = columns(self.at_risk).max(safe);
        let ahead = if palette.well.bg == palette.felt.bg { "·" } else { " " };
        let stretches = [
            Span::styled("█".repeat(safe), self.style),
            Span::styled("▒".repeat(reach - safe), palette.accent),
            Span::styled(ahead.repeat(usize::from(area.width) - reach), palette.line),
        ];
        for line in area.rows() {
            Line::from_iter(stretches.clone()).style(palette.well).render(line, buffer);
        }
    }
}

//! Labels down the left, and their figures down the right.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Span;
use ratatui::widgets::Widget;

/// Where a line is too short for both, the label gives way.
pub struct Figures<'a>(pub Vec<(Span<'a>, Span<'a>)>);

impl Widget for Figures<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        for ((label, figure), line) in self.0.into_iter().zip(area.rows()) {
            let width = figure.width() as u16;
            let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]);
            let [left, right] = line.layout(&columns.spacing(u16::from(width > 0)));
            label.render(left, buffer);
            figure.render(right, buffer);
        }
    }
}

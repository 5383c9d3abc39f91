//! Every move of a position with its figure, best first, in a column that scrolls.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::text::{Line, Text};
use ratatui::widgets::{Scrollbar, ScrollbarState, StatefulWidget, Widget};

use super::text::panel;
use crate::play::report::{ReportRow, Tone};
use crate::ui::palette::Palette;

#[derive(Clone, Copy)]
pub struct Ranking<'a> {
    /// What the figures are.
    pub heading: &'a str,
    /// Each has a name and a figure.
    pub rows: &'a [ReportRow],
    /// How many rows have gone off the top.
    pub scroll: usize,
    pub palette: &'a Palette,
}

impl Ranking<'_> {
    fn bar(&self, row: &ReportRow, width: usize) -> Option<Line<'static>> {
        let length = (row.bar? * width.saturating_sub(1) as f64) as usize;
        let style =
            if row.tone == Tone::Plain { self.palette.line } else { self.palette.tone(row.tone) };
        Some(Line::styled(format!(" {}", "▀".repeat(length)), style))
    }

    /// A long name goes on to a second line, and so does a figure that does not fit beside it.
    fn lines(&self, row: &ReportRow, width: usize) -> Vec<Line<'static>> {
        let style = self.palette.tone(row.tone);
        let mark = match row.tone {
            Tone::Good => '✓',
            Tone::Bad => '✗',
            _ => ' ',
        };
        let mut name = format!("{mark}{}", row.cells[0]);
        let figure = &row.cells[1];
        let mut lines = Vec::new();
        while name.chars().count() + figure.len() >= width && !name.is_empty() {
            let spaces = name.rmatch_indices(' ').map(|(at, _)| at).filter(|&at| at > 0);
            let fits = |&at: &usize| name[..at].chars().count() <= width;
            let end = [name.len()].into_iter().chain(spaces).find(fits).unwrap_or(name.len());
            let rest = name.split_off(end);
            lines.push(Line::styled(std::mem::replace(&mut name, rest), style));
        }
        let room = width - name.chars().count();
        lines.push(Line::styled(format!("{name}{figure:>room$}"), style));
        lines
    }
}

impl Widget for Ranking<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        panel("Every move", self.palette).render(area, buffer);
        let inside = area.inner(Margin::new(1, 1));
        let width = usize::from(inside.width);
        let height: usize = self.rows.iter().map(|row| self.lines(row, width).len() + 1).sum();
        let has_bars = height < inside.height.into();
        let lines = self.rows[self.scroll..].iter().flat_map(|row| {
            self.lines(row, width).into_iter().chain(self.bar(row, width).filter(|_| has_bars))
        });
        let heading = Line::styled(self.heading, self.palette.dim).right_aligned();
        let text = Text::from_iter([heading].into_iter().chain(lines));
        if self.scroll > 0 || text.height() > inside.height.into() {
            let scrollbar = Scrollbar::default()
                .begin_symbol(None)
                .end_symbol(None)
                .track_symbol(None)
                .style(self.palette.dim);
            let mut state = ScrollbarState::new(self.rows.len()).position(self.scroll);
            scrollbar.render(area.inner(Margin::new(0, 1)), buffer, &mut state);
        }
        text.render(inside, buffer);
    }
}

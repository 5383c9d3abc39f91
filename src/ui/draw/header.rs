//! The line at the top of a screen.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::ui::layout::top_line;
use crate::ui::palette::Palette;
use crate::ui::surface::Surface;

/// Draws it, and gives the area under it. `right` gives way to the title where both do not fit.
pub fn header(title: &str, right: Line, surface: &mut Surface, area: Rect) -> Rect {
    let [line, body] = top_line(area);
    let warning = if surface.is_saving { "" } else { "not saving  " };
    let left = Line::from_iter([
        Span::styled(warning, surface.palette.bad),
        Span::styled(title, surface.palette.accent),
    ]);
    let columns =
        Layout::horizontal([Constraint::Length(left.width() as u16), Constraint::Fill(1)]);
    let [left_place, right_place] = line.inner(Margin::new(1, 0)).layout(&columns.spacing(1));
    surface.render(left, left_place);
    let fits = right.width() <= right_place.width.into();
    surface.render(if fits { right.right_aligned() } else { right }, right_place);
    body
}

pub fn seed_line<'a>(seed: &'a str, palette: &Palette) -> Line<'a> {
    Line::from_iter([Span::styled("seed ", palette.dim), Span::styled(seed, palette.strong)])
}

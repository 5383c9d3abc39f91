//! The line at the top of a screen, and the frames of pages and dialogs.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};

use super::shared::Shared;
use crate::session::seed::Seed;
use crate::ui::layout::{centred, is_cramped, spaced_off, top_line};
use crate::ui::surface::Surface;
use crate::ui::tabs;
use crate::ui::widgets::{height_of, wrapped};

/// A page of text and figures is no larger than this, so that they stay near each other.
const LARGEST_PAGE: (u16, u16) = (132, 40);

/// Draws it, and gives the area under it. `right` gives way to `left` where both do not fit.
pub fn header(
    mut left: Line,
    right: Line,
    shared: &Shared,
    surface: &mut Surface,
    area: Rect,
) -> Rect {
    let [line, body] = top_line(area);
    if shared.sessions.values().any(|opened| opened.saving_failed) {
        left.spans.insert(0, Span::styled("not saving  ", surface.palette.bad));
    }
    let columns =
        Layout::horizontal([Constraint::Length(left.width() as u16), Constraint::Fill(1)]);
    let [left_place, right_place] = line.inner(Margin::new(1, 0)).layout(&columns.spacing(1));
    surface.render(left, left_place);
    let fits = right.width() <= right_place.width.into();
    surface.render(if fits { right.right_aligned() } else { right }, right_place);
    body
}

pub fn seed_line(seed: &Seed, surface: &Surface) -> Line<'static> {
    Line::from_iter([
        Span::styled("seed ", surface.palette.dim),
        Span::styled(seed.to_string(), surface.palette.strong),
    ])
}

/// A header and a titled panel, or in a small window just the title. It gives the room inside.
pub fn page(title: &str, shared: &Shared, surface: &mut Surface, area: Rect) -> Rect {
    let accent = surface.palette.accent;
    if is_cramped(area) {
        let title = Line::from(Span::styled(title, accent));
        return header(title, Line::default(), shared, surface, area).inner(Margin::new(1, 0));
    }
    let body =
        header(Line::from(Span::styled("TOSSUP", accent)), Line::default(), shared, surface, area);
    surface.panel(title, centred(body, LARGEST_PAGE.0, LARGEST_PAGE.1)).inner(Margin::new(1, 0))
}

/// The same, with a line of tabs. It gives the room under them.
pub fn tabbed_page(
    title: &str,
    titles: &[&str],
    open: usize,
    shared: &Shared,
    surface: &mut Surface,
    area: Rect,
) -> Rect {
    let [line, body] = top_line(page(title, shared, surface, area));
    tabs::view(titles, open, surface, line);
    spaced_off(body, 12)
}

/// Draws a dialog with this much room inside it, and gives that room.
pub fn dialog(title: &str, width: u16, height: u16, surface: &mut Surface, area: Rect) -> Rect {
    let place = centred(area, width + 4, height + 2);
    surface.float(place, area);
    surface.panel(title, place).inner(Margin::new(1, 0))
}

/// A remark in the middle of an area that has nothing else to show.
pub fn remark(text: &str, surface: &mut Surface, area: Rect) {
    let words = wrapped(text).centered().style(surface.palette.text);
    let height = height_of(&words, area.width);
    surface.render(words, centred(area, area.width, height));
}

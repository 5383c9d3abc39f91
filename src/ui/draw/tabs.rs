//! A line of tabs that can be clicked.

use ratatui::layout::Rect;
use ratatui::text::Span;
use ratatui::widgets::Tabs;

use crate::ui::action::{Action, Target};
use crate::ui::layout::side_by_side;
use crate::ui::surface::Surface;

/// Every tab where there is room, and otherwise the open one between two arrows.
pub fn draw(titles: &[&str], open: usize, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let width_with =
        |padding: usize| titles.iter().map(|title| title.len() + padding).sum::<usize>();
    let padding = if width_with(3) <= area.width.into() { " " } else { "" };
    let padded = titles.iter().map(|title| [padding, title, padding].concat());
    let mut tabs = Vec::from_iter(padded.enumerate());
    let mut divider = "│";
    if width_with(1) > area.width.into() {
        let before = Action::Left.step_round(open, titles.len());
        let after = Action::Right.step_round(open, titles.len());
        let width = usize::from(area.width.saturating_sub(12));
        let title = format!("{:^width$}", titles[open]);
        tabs = vec![(before, "  ‹  ".into()), (open, title), (after, "  ›  ".into())];
        divider = " ";
    }
    let line = Tabs::new(tabs.iter().map(|(_, title)| title.as_str()))
        .select(tabs.iter().position(|&(tab, _)| tab == open))
        .padding("", "")
        .divider(Span::styled(divider, palette.line))
        .highlight_style(palette.chosen);
    surface.render(line, area);

    let widths = tabs.iter().map(|(_, title)| title.chars().count() as u16);
    for (&(tab, _), place) in tabs.iter().zip(side_by_side(area, widths, 1)) {
        surface
            .on_click(Rect { height: surface.pitch(), ..place }, Action::Click(Target::Tab(tab)));
        if tab == open {
            surface.focus(place);
        }
    }
}

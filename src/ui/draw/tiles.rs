//! Home as tiles, for a window that is tall or narrow.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};

use super::words::line;
use crate::ui::layout::top_line;
use crate::ui::surface::Surface;
use crate::ui::view::{Choice, Menu};
use crate::ui::widgets::wrapped;

/// Half a row of gap, and then the name and how it stands.
const ROWS: u16 = 3;
pub const WIDTH: u16 = 40;

/// Three to a line, unless that would leave one by itself.
fn lines(choices: &[Choice]) -> std::slice::Chunks<'_, Choice> {
    choices.chunks(if matches!(choices.len(), 2 | 4) { 2 } else { 3 })
}

pub fn height(menu: &Menu) -> u16 {
    let tools = usize::from(!menu.tools.is_empty());
    ROWS * (lines(&menu.rows).len() + lines(&menu.games).len() + tools) as u16
}

pub fn draw(menu: &Menu, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let rows = lines(&menu.rows).map(|line| (line, palette.well, false));
    let games = lines(&menu.games).map(|line| (line, palette.felt, false));
    let all = rows.chain(games).chain([(&menu.tools[..], palette.well, true)]);
    for ((line, ground, is_tools), top) in all.zip(area.rows().step_by(ROWS.into())) {
        let share = |choice: &Choice| if is_tools { choice.title.text.len() as u16 + 2 } else { 1 };
        let columns = Layout::horizontal(line.iter().map(share).map(Constraint::Fill)).spacing(1);
        for (choice, &place) in line.iter().zip(columns.split(Rect { height: ROWS, ..top }).iter())
        {
            tile(choice, ground, surface, place);
        }
    }
}

fn tile(choice: &Choice, ground: Style, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let [edge, face] = top_line(area);
    surface.fill(face, ground);
    surface.on_click(area, choice.action);
    let name = Line::styled(&choice.title.text, palette.strong);
    let mut brief = line(std::slice::from_ref(&choice.figure), palette);
    let gap = if brief.spans.is_empty() || choice.key.is_empty() { "" } else { " " };
    brief.spans.insert(0, Span::styled([&choice.key, gap].concat(), palette.accent));
    surface.render(wrapped(Text::from_iter([name, brief])).centered(), face);
    let mut colour = if ground.bg == palette.panel.bg { None } else { ground.bg };
    if choice.is_selected {
        surface.buffer.set_style(face, palette.chosen);
        surface.focus(face);
        colour = palette.chosen.fg;
    }
    if !palette.ascii
        && let Some(colour) = colour
    {
        surface.render(Span::styled("▄".repeat(edge.width.into()), colour), edge);
    }
}

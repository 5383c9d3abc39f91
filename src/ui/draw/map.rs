//! A map of best play, as a grid of coloured figures.

use std::ops::Range;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::figures::ends;
use super::room::{Draw, Room};
use crate::rules::playbook::{MapAxis, PlayMap};
use crate::ui::action::{Action, Target};
use crate::ui::layout::top_lines;
use crate::ui::surface::Surface;
use crate::ui::view::Map;

/// The title, the names of the axes, and the columns' labels.
const HEADING_LINES: u16 = 3;
const WIDEST_SPOT: u16 = 8;

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> u16 {
    texts.into_iter().map(|text| text.chars().count() as u16).max().unwrap_or(0)
}

/// As many of `all` as there is room for, round the cursor.
fn window(all: usize, room: u16, cursor: usize) -> Range<usize> {
    let shown = all.min(room.into());
    let first = cursor.saturating_sub(shown / 2).min(all - shown);
    first..first + shown
}

impl Map {
    /// The columns that the widest figure takes, with a mark after it.
    fn spot_width(&self) -> u16 {
        let figures = self.map.spots.iter().flatten().map(|spot| &spot.figure);
        widest(figures.chain(&self.map.columns.labels)) + 1
    }

    fn draw_spot(&self, at: usize, margin: &str, surface: &mut Surface, place: Rect) {
        let Some(spot) = &self.map.spots[at] else { return };
        let mut style = surface.palette.heat(spot.heat, spot.rule == self.lit);
        if self.cursor == Some(at) {
            style = surface.palette.chosen;
            surface.focus(place);
        }
        surface.buffer.set_style(place, style);
        let mark = if spot.agrees { " " } else { "·" };
        surface.render(Line::from_iter([&spot.figure, mark, margin]).right_aligned(), place);
        surface.on_click(place, Action::Click(Target::Point(at)));
    }
}

impl Draw for Map {
    /// In a low window it scrolls.
    fn height(&self, _: u16, surface: &Surface) -> Room {
        let rows = self.map.rows.labels.len() as u16;
        let window = surface.buffer.area.height;
        let least = if self.cursor.is_some() { rows.min(window.saturating_sub(11)) } else { rows };
        let most = if window >= 2 * rows + 12 { 2 * rows } else { rows };
        Room::new(least, most).plus(Room::exactly(HEADING_LINES))
    }

    fn width(&self) -> Room {
        Room::at_least(36)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let PlayMap { title, columns, rows, .. } = &*self.map;
        let across = columns.labels.len();
        let label_width = widest(&rows.labels) + 1;
        let room = area.width.saturating_sub(label_width);
        let width = (room / across as u16).min(WIDEST_SPOT).max(self.spot_width());
        let margin = " ".repeat(usize::from((width - self.spot_width()) / 2));
        let [heading, grid] = top_lines(area, HEADING_LINES);
        let height = (grid.height / rows.labels.len() as u16).clamp(1, 2);
        let cursor = self.cursor.unwrap_or(0);
        let shown_columns = window(across, room / width, cursor % across);
        let shown_rows = window(rows.labels.len(), grid.height / height, cursor / across);

        let dim = |text: String| Line::styled(text, palette.dim);
        let named = |axis: &MapAxis, shown: &Range<usize>| match axis.labels.len() - shown.len() {
            0 => axis.name.into(),
            hidden => format!("{} (+{hidden})", axis.name),
        };
        let down = dim(format!("↓ {}", named(rows, &shown_rows)));
        let along = dim(format!("{} →", named(columns, &shown_columns)));
        let used = label_width + width * shown_columns.len() as u16;
        let names = Rect { y: heading.y + 1, height: 1, width: used, ..heading };
        surface.render(Span::styled(*title, palette.accent), heading);
        ends(down, along, surface, names.intersection(area));
        let lefts = || (grid.x + label_width..).step_by(width.into());
        for (column, x) in shown_columns.clone().zip(lefts()) {
            let label = dim(format!("{} {margin}", columns.labels[column])).right_aligned();
            surface.render(label, Rect::new(x, heading.y + 2, width, 1).intersection(area));
        }
        for (row, line) in shown_rows.zip(grid.rows().step_by(height.into())) {
            let label = dim(rows.labels[row].clone()).right_aligned();
            surface.render(label, Rect { width: label_width - 1, ..line });
            for (column, x) in shown_columns.clone().zip(lefts()) {
                let place = Rect::new(x, line.y, width, height);
                self.draw_spot(row * across + column, &margin, surface, place);
            }
        }
    }
}

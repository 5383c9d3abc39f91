//! A map of best play as a grid of coloured figures, and the way a cursor moves over it.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{StatefulWidget, Widget};

use crate::rules::playbook::{MapAxis, PlayMap, RuleId, Spot};
use crate::ui::action::{Action, Clicks, Target};
use crate::ui::layout::top_lines;
use crate::ui::palette::Palette;
use crate::ui::widgets::Figures;

/// The title, the names of the axes, and the columns' labels.
const HEADING_LINES: u16 = 3;
const WIDEST_SPOT: u16 = 8;
const DIFFERS: &str = "·";

/// Where to begin exploring: the middle one of a rule's spots, or else of them all.
pub fn first_spot(map: &PlayMap, rule: RuleId) -> Option<usize> {
    let middle = |wanted: &dyn Fn(&Spot) -> bool| {
        let places = (0..map.spots.len()).filter(|&at| map.spots[at].as_ref().is_some_and(wanted));
        let places = Vec::from_iter(places);
        places.get(places.len() / 2).copied()
    };
    middle(&|spot| spot.rule == rule).or(middle(&|_| true))
}

/// The next spot in that direction, passing over gaps.
pub fn step(map: &PlayMap, from: usize, action: Action) -> Option<usize> {
    let across = map.columns.labels.len();
    let next = |&(column, row): &(usize, usize)| match action {
        Action::Left | Action::Right => Some((action.step(Some(column), across)?, row)),
        _ => Some((column, action.step(Some(row), map.rows.labels.len())?)),
    };
    let places = std::iter::successors(next(&(from % across, from / across)), next);
    places.map(|(column, row)| row * across + column).find(|&at| map.spots[at].is_some())
}

pub struct HeatMap<'a> {
    pub map: &'a PlayMap,
    /// The rule whose spots stand out.
    pub lit: RuleId,
    pub cursor: Option<usize>,
    pub palette: &'a Palette,
}

fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> u16 {
    texts.into_iter().map(|text| text.chars().count() as u16).max().unwrap_or(0)
}

/// As many of `all` as there is room for, round the cursor.
fn window(all: usize, room: u16, cursor: usize) -> Range<usize> {
    let shown = all.min(room.into());
    let first = cursor.saturating_sub(shown / 2).min(all - shown);
    first..first + shown
}

impl HeatMap<'_> {
    pub fn least_height(&self) -> u16 {
        HEADING_LINES + self.map.rows.labels.len() as u16
    }

    fn spot_height(&self, area: Rect) -> u16 {
        (area.height.saturating_sub(HEADING_LINES) / self.map.rows.labels.len() as u16).clamp(1, 2)
    }

    pub fn height_in(&self, area: Rect) -> u16 {
        area.height.min(HEADING_LINES + self.spot_height(area) * self.map.rows.labels.len() as u16)
    }

    pub fn legend(&self, rule_name: &str) -> String {
        let spots = || self.map.spots.iter().flatten();
        let lit = match spots().any(|spot| spot.rule == self.lit) {
            true => format!("Lit: where {rule_name} decides."),
            false => format!("{rule_name} decides nothing on this map."),
        };
        match spots().all(|spot| spot.agrees) {
            true => format!("{lit} The playbook is right all over it."),
            false => format!("{lit} A dot: the playbook does something else."),
        }
    }

    /// The columns that the widest figure takes, with a mark after it.
    fn least_width(&self) -> u16 {
        let figures = self.map.spots.iter().flatten().map(|spot| &spot.figure);
        widest(figures.chain(&self.map.columns.labels)) + 1
    }

    /// Figures line up on the right, with a column for a mark after them.
    fn render_figure(&self, text: &str, mark: &str, place: Rect, buffer: &mut Buffer) {
        let margin = " ".repeat(usize::from(place.width.saturating_sub(self.least_width()) / 2));
        Line::from_iter([text, mark, &margin]).right_aligned().render(place, buffer);
    }

    fn render_spot(&self, at: usize, place: Rect, buffer: &mut Buffer, clicks: &mut Clicks) {
        let Some(spot) = &self.map.spots[at] else { return };
        let style = match self.cursor == Some(at) {
            true => self.palette.chosen,
            false => self.palette.heat(spot.heat, spot.rule == self.lit),
        };
        buffer.set_style(place, style);
        let mark = if spot.agrees { " " } else { DIFFERS };
        self.render_figure(&spot.figure, mark, place, buffer);
        clicks.add(place, Action::Click(Target::Point(at)));
    }
}

impl StatefulWidget for HeatMap<'_> {
    type State = Clicks;

    fn render(self, area: Rect, buffer: &mut Buffer, clicks: &mut Clicks) {
        let PlayMap { title, columns, rows, .. } = self.map;
        let across = columns.labels.len();
        let label_width = widest(&rows.labels) + 1;
        let room = area.width.saturating_sub(label_width);
        let width = (room / across as u16).min(WIDEST_SPOT).max(self.least_width());
        let height = self.spot_height(area);
        let [heading, grid] = top_lines(area, HEADING_LINES);
        let cursor = self.cursor.unwrap_or(0);
        let shown_columns = window(across, room / width, cursor % across);
        let shown_rows = window(rows.labels.len(), grid.height / height, cursor / across);

        let dim = |text: String| Span::styled(text, self.palette.dim);
        let named = |axis: &MapAxis, shown: &Range<usize>| match axis.labels.len() - shown.len() {
            0 => axis.name.into(),
            hidden => format!("{} (+{hidden})", axis.name),
        };
        let down = dim(format!("↓ {}", named(rows, &shown_rows)));
        let along = dim(format!("{} →", named(columns, &shown_columns)));
        let used = label_width + width * shown_columns.len() as u16;
        let names = Rect { y: heading.y + 1, height: 1, width: used, ..heading };
        Span::styled(*title, self.palette.accent).render(heading, buffer);
        Figures(vec![(down, along)]).render(names.intersection(area), buffer);
        let lefts = || (grid.x + label_width..).step_by(width.into());
        for (column, x) in shown_columns.clone().zip(lefts()) {
            let place = Rect::new(x, heading.y + 2, width, 1).intersection(area);
            buffer.set_style(place, self.palette.dim);
            self.render_figure(&columns.labels[column], " ", place, buffer);
        }
        for (row, line) in shown_rows.zip(grid.rows().step_by(height.into())) {
            let label = Line::from(dim(rows.labels[row].clone())).right_aligned();
            label.render(Rect { width: label_width - 1, ..line }, buffer);
            for (column, x) in shown_columns.clone().zip(lefts()) {
                let place = Rect::new(x, line.y, width, height);
                self.render_spot(row * across + column, place, buffer, clicks);
            }
        }
    }
}

//! A list that scrolls to keep its cursor in view.

use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::{Row, Scrollbar, ScrollbarState, StatefulWidget, Table};

use super::room::Room;
use crate::ui::action::{Action, Target};
use crate::ui::layout::top_lines;
use crate::ui::surface::{ListPlace, Surface};

/// Fewer than this would hardly look like a list.
const LEAST_ROWS: u16 = 3;

pub struct List<'a> {
    pub heading: Option<Row<'a>>,
    pub count: usize,
    pub cursor: usize,
}

impl<'a> List<'a> {
    pub fn new(count: usize, cursor: usize) -> Self {
        Self { heading: None, count, cursor }
    }

    pub fn height(count: usize, surface: &Surface) -> Room {
        let count = count.min(surface.buffer.area.height.into()) as u16;
        Room { is_the_show: true, ..Room::new(count.min(LEAST_ROWS), count * surface.pitch()) }
    }

    /// `row` is asked only for those on show. It gives the place of the row under the cursor.
    pub fn draw(
        self,
        row: impl Fn(usize) -> Row<'a>,
        widths: impl IntoIterator<Item = impl Into<Constraint>>,
        surface: &mut Surface,
        area: Rect,
    ) -> Rect {
        let pitch = surface.pitch();
        let [_, body] = top_lines(area, self.heading.is_some().into());
        let per_page = usize::from(body.height.div_ceil(pitch)).max(1);
        let list = ListPlace::after(surface.last_list, self.cursor, self.count, per_page);
        surface.overlay.list = Some(list);
        let shown = list.first..self.count.min(list.first + per_page);
        let rows = shown.clone().map(|index| row(index).bottom_margin(pitch - 1));
        let mut table = Table::new(rows, widths);
        if let Some(heading) = self.heading {
            table = table.header(heading);
        }
        surface.render(table, area);
        if self.count > per_page {
            scrollbar(self.cursor, self.count, surface, body);
        }
        let mut chosen = Rect::ZERO;
        for (index, line) in shown.zip(body.rows().step_by(pitch.into())) {
            let place = Rect { height: pitch, ..line }.intersection(body);
            surface.on_click(place, Action::Click(Target::Row(index)));
            if index == self.cursor {
                surface.buffer.set_style(line, surface.palette.chosen);
                surface.focus(line);
                chosen = place;
            }
        }
        chosen
    }
}

/// Just to the right of an area, where its panel's border is.
pub fn scrollbar(position: usize, count: usize, surface: &mut Surface, area: Rect) {
    let beside = Rect { width: area.width + 2, ..area }.intersection(surface.buffer.area);
    if beside.is_empty() {
        return;
    }
    let bar = Scrollbar::default().begin_symbol(None).end_symbol(None).track_symbol(None);
    let bar = bar.thumb_symbol("┃").style(surface.palette.dim);
    bar.render(beside, surface.buffer, &mut ScrollbarState::new(count).position(position));
}

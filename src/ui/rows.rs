//! Lists whose rows are far enough apart for a finger.

use ratatui::layout::{Constraint, Rect};
use ratatui::widgets::{Row, Table};

use super::action::{Action, Target};
use super::layout::{is_tall, top_lines};
use super::surface::{ListPlace, Surface};

/// How many lines a row of a list has to itself.
pub fn pitch(surface: &Surface) -> u16 {
    1 + u16::from(surface.touch || is_tall(surface.buffer.area))
}

/// A list with a cursor.
pub struct Rows<'a> {
    pub heading: Option<Row<'a>>,
    pub count: usize,
    pub cursor: usize,
}

impl<'a> Rows<'a> {
    pub fn new(count: usize, cursor: usize) -> Self {
        Self { heading: None, count, cursor }
    }

    pub fn under(self, heading: Row<'a>) -> Self {
        Self { heading: Some(heading), ..self }
    }

    /// `row` is asked only for those on the page. It gives the place of the row under the cursor.
    pub fn view(
        self,
        row: impl Fn(usize) -> Row<'a>,
        widths: impl IntoIterator<Item = impl Into<Constraint>>,
        surface: &mut Surface,
        area: Rect,
    ) -> Rect {
        let pitch = pitch(surface);
        let [_, body] = top_lines(area, self.heading.is_some().into());
        let per_page = usize::from(body.height.div_ceil(pitch)).max(1);
        let list = ListPlace::after(surface.last_list, self.cursor, self.count, per_page);
        surface.overlay.list = Some(list);
        let shown = list.first..self.count.min(list.first + per_page);
        let rows = shown.clone().map(|index| row(index).bottom_margin(pitch - 1));
        let mut table = Table::new(rows, widths);
        if let Some(heading) = self.heading {
            table = table.header(heading.style(surface.palette.dim));
        }
        surface.render(table, area);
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

//! A table whose columns are as wide as their text, and give way in turn.

use ratatui::layout::Rect;
use ratatui::text::Line;
use ratatui::widgets;

use super::list::List;
use super::room::{Draw, Room};
use super::words::{line, width_of, without_extras};
use crate::ui::palette::Palette;
use crate::ui::surface::Surface;
use crate::ui::view::{ColumnKind, Priority, Row, Table, quiet};
use crate::ui::widgets::shortened;

const BAR_WIDTH: u16 = 10;
const LONG_CELL: u16 = 36;
/// With more columns to spare than this, figures would drift from their labels.
const MOST_SLACK: u16 = 24;

impl Table {
    fn has_headings(&self) -> bool {
        self.columns.iter().any(|column| !column.heading.is_empty())
    }

    fn widths(&self) -> Vec<u16> {
        let width = |index: usize| {
            let column = &self.columns[index];
            let cells = self.rows.iter().map(|row| width_of(&row.cells[index]));
            let heading = column.heading.len() as u16;
            if column.kind == ColumnKind::Bar { BAR_WIDTH } else { cells.fold(heading, u16::max) }
        };
        (0..self.columns.len()).map(width).collect()
    }

    /// With a blank between each two columns.
    fn least_width(&self) -> u16 {
        self.widths().iter().map(|width| width + 1).sum::<u16>().saturating_sub(1)
    }

    /// A very long cell is cut short before anything else gives way to it.
    fn fits(&self, width: u16) -> bool {
        self.widths().iter().map(|cell| cell.min(&LONG_CELL) + 1).sum::<u16>() <= width + 1
    }

    fn drop_columns(&mut self, priority: Priority, width: u16) {
        while !self.fits(width)
            && let Some(index) = self.columns.iter().rposition(|column| column.priority == priority)
        {
            self.columns.remove(index);
            self.rows.iter_mut().for_each(|row| _ = row.cells.remove(index));
        }
    }

    /// Spare columns go first, then extra phrases, and then useful columns, each from the right.
    fn within(&self, width: u16) -> Self {
        let mut table = self.clone();
        table.drop_columns(Priority::Spare, width);
        for index in (0..table.columns.len()).rev() {
            if !table.fits(width) {
                for row in &mut table.rows {
                    row.cells[index] = without_extras(&row.cells[index]);
                }
            }
        }
        table.drop_columns(Priority::Useful, width);
        table
    }

    /// Each column but the first gets a margin if it can. The widest then takes up the slack, or
    /// gives way.
    fn widths_in(&self, width: u16) -> Vec<u16> {
        let mut widths = self.widths();
        let slack = width.saturating_sub(self.least_width());
        let gaps = widths.len().saturating_sub(1);
        let margin = if slack > MOST_SLACK { 4 } else { u16::from(usize::from(slack) >= gaps) };
        for index in 1..widths.len() {
            let is_a_figure = self.columns[index].kind == ColumnKind::Figure;
            widths[if is_a_figure { index } else { index - 1 }] += margin;
        }
        let used = self.least_width() + margin * gaps as u16;
        if slack <= MOST_SLACK
            && let Some(widest) = widths.iter_mut().max()
        {
            *widest = (*widest + width).saturating_sub(used);
        }
        widths
    }

    fn drawn(&self, row: &Row, widths: &[u16], palette: &Palette) -> widgets::Row<'static> {
        let cell = |index: usize| match self.columns[index].kind {
            ColumnKind::Text => shortened(line(&row.cells[index], palette), widths[index]),
            ColumnKind::Figure => line(&row.cells[index], palette).right_aligned(),
            ColumnKind::Bar => {
                let length = (f64::from(BAR_WIDTH) * row.share).ceil() as usize;
                Line::styled("━".repeat(length), palette.good)
            }
        };
        (0..self.columns.len()).map(cell).collect()
    }
}

impl Draw for Table {
    fn height(&self, _: u16, surface: &Surface) -> Room {
        let rows = match self.cursor {
            Some(_) => List::height(self.rows.len(), surface),
            None => Room::exactly(self.rows.len() as u16),
        };
        rows.plus(Room::exactly(self.has_headings().into()))
    }

    fn width(&self) -> Room {
        let least = self.least_width();
        Room::new(least, least + self.columns.len().saturating_sub(1) as u16)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let table = self.within(area.width);
        let widths = table.widths_in(area.width);
        let headings = Row::of(table.columns.iter().map(|column| quiet(&column.heading)));
        let heading = table.has_headings().then(|| table.drawn(&headings, &widths, palette));
        let row =
            |index: usize| table.drawn(&table.rows[index - self.rows_before], &widths, palette);
        let Some(cursor) = self.cursor else {
            let rows = heading.into_iter().chain((0..self.rows.len()).map(row));
            return surface.render(widgets::Table::new(rows, widths.clone()), area);
        };
        let count = self.rows_before + self.rows.len() + self.rows_after;
        List { heading, count, cursor }.draw(row, widths.clone(), surface, area);
    }
}

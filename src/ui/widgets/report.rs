//! Draws the parts of a mode's report, one under another.

use std::collections::BTreeSet;

use jiff::ToSpan;
use jiff::civil::Date;
use ratatui::buffer::Buffer;
use ratatui::layout::{Alignment, Constraint, Flex, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Row, Table, Widget};

use super::figures::Figures;
use super::text::{height_of, wrapped};
use crate::play::report::{ChangeBar, Part, ReportRow, Stop};
use crate::rules::words::thousands;
use crate::ui::layout::{centred, top_lines};
use crate::ui::palette::Palette;

const CALENDAR_WEEKS: i64 = 4;

#[derive(Clone, Copy)]
pub struct Parts<'a> {
    pub parts: &'a [Part],
    pub alignment: Alignment,
    pub palette: &'a Palette,
}

impl Parts<'_> {
    pub fn height(&self, width: u16) -> u16 {
        self.parts.iter().map(|part| self.height_of(part, width)).sum()
    }

    fn height_of(&self, part: &Part, width: u16) -> u16 {
        match part {
            Part::Sentence(_, text) => height_of(&wrapped(text.as_str()), width),
            Part::Figure(..) | Part::Lives(..) | Part::Trophy(..) => 1,
            Part::Track(_, groups) => height_of(&self.track(groups), width),
            Part::Bars(bars, _) => bars.len() as u16,
            Part::Table(headings, rows) => rows.len() as u16 + u16::from(!headings.is_empty()),
            Part::Calendar { .. } => 1 + CALENDAR_WEEKS as u16,
        }
    }

    fn track(&self, groups: &[Vec<Stop>]) -> Paragraph<'static> {
        let palette = self.palette;
        let stop = |stop: &Stop| match stop {
            Stop::Passed => Span::styled("■", palette.good),
            Stop::Failed => Span::styled("□", palette.bad),
            Stop::Here => Span::styled("◆", palette.accent),
            Stop::Ahead => Span::styled("·", palette.dim),
        };
        let gap = if groups.len() > 1 { "" } else { " " };
        let group = |stops: &Vec<Stop>| {
            stops.iter().flat_map(|one| [stop(one), Span::raw(gap)]).collect::<Vec<_>>()
        };
        let spans =
            groups.iter().map(group).collect::<Vec<_>>().join(&Span::styled(" › ", palette.dim));
        wrapped(Line::from(spans)).centered()
    }

    /// A bar grows from the middle: to the left for a loss, and to the right for a gain.
    fn bars(&self, bars: &[ChangeBar], area: Rect, buffer: &mut Buffer) {
        let widest =
            |width: fn(&ChangeBar) -> usize| bars.iter().map(width).max().unwrap_or(0) as u16;
        let columns = Layout::horizontal([
            Constraint::Length(widest(|bar| bar.label.len())),
            Constraint::Max(27),
            Constraint::Length(widest(|bar| bar.figure.len())),
        ]);
        for (bar, line) in bars.iter().zip(area.rows()) {
            let [label, middle, figure] =
                line.layout(&columns.clone().spacing(1).flex(Flex::Center));
            let half = usize::from(middle.width.saturating_sub(1) / 2);
            let length = (bar.length.abs() * half as f64 - 1e-6).ceil() as usize;
            let (loss, gain) = if bar.length < 0.0 { (length, 0) } else { (0, length) };
            let drawn = [
                Span::styled(format!("{:>half$}", "▆".repeat(loss)), self.palette.bad),
                Span::styled("│", self.palette.dim),
                Span::styled(format!("{:half$}", "▆".repeat(gain)), self.palette.good),
            ];
            Span::styled(bar.label, self.palette.text).render(label, buffer);
            Line::from_iter(drawn).render(middle, buffer);
            Line::styled(bar.figure.as_str(), self.palette.strong)
                .right_aligned()
                .render(figure, buffer);
        }
    }

    /// The last few weeks, with the days that were played lit.
    fn calendar(&self, today: Date, done: &BTreeSet<Date>) -> Text<'static> {
        let palette = self.palette;
        let since_monday = i64::from(today.weekday().to_monday_zero_offset());
        let first = today.saturating_sub((since_monday + 7 * (CALENDAR_WEEKS - 1)).days());
        let day = |date: Date| match date {
            _ if done.contains(&date) => Span::styled(format!("{:>2}■ ", date.day()), palette.good),
            _ if date > today => Span::raw("    "),
            _ if date == today => Span::styled(format!("{:>2}  ", date.day()), palette.strong),
            _ => Span::styled(format!("{:>2}  ", date.day()), palette.dim),
        };
        let days: Vec<Span> =
            first.series(1.day()).take(7 * CALENDAR_WEEKS as usize).map(day).collect();
        let heading = Line::styled("Mo  Tu  We  Th  Fr  Sa  Su", palette.dim);
        [heading].into_iter().chain(days.chunks(7).map(|week| Line::from(week.to_vec()))).collect()
    }

    fn render_part(&self, part: &Part, place: Rect, buffer: &mut Buffer) {
        let palette = self.palette;
        let mut labelled = |label: &str, figure: Span| {
            let row = (Span::styled(label, palette.dim), figure);
            Figures(vec![row]).render(centred(place, 30, 1), buffer);
        };
        match part {
            Part::Sentence(tone, text) => {
                let words = wrapped(text.as_str()).style(palette.tone(*tone));
                words.alignment(self.alignment).render(place, buffer);
            }
            Part::Figure(label, figure) => labelled(label, Span::styled(figure, palette.strong)),
            &Part::Trophy(score, _) => {
                let score = Line::styled(thousands(score), palette.accent);
                score.centered().render(place, buffer);
            }
            &Part::Lives(left, of) => {
                let hearts = (0..of).map(|life| if life < left { " ♥" } else { " ·" });
                labelled("Lives", Span::styled(String::from_iter(hearts), palette.bad));
            }
            Part::Track(_, groups) => self.track(groups).render(place, buffer),
            Part::Bars(bars, _) => self.bars(bars, place, buffer),
            Part::Table(headings, rows) => {
                let rows = rows_within(place.width, headings, rows);
                report_table(headings, &rows, palette).render(place, buffer);
            }
            Part::Calendar { today, done } => {
                self.calendar(*today, done).render(centred(place, 27, place.height), buffer)
            }
        }
    }
}

impl Widget for Parts<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let mut rest = area;
        for part in self.parts {
            let [place, below] = top_lines(rest, self.height_of(part, area.width));
            if !place.is_empty() {
                self.render_part(part, place, buffer);
            }
            rest = below;
        }
    }
}

const COLUMN_GAP: u16 = 2;

/// Rows that are too wide lose their last clauses, a column at a time from the right, so that they
/// end at a comma and not in the middle of a word. If a label and its remark are still too wide, the
/// label goes.
pub fn rows_within(width: u16, headings: &[&str], rows: &[ReportRow]) -> Vec<ReportRow> {
    let mut rows = rows.to_vec();
    for column in (1..column_widths(headings, &rows).len()).rev() {
        if table_width(headings, &rows) > width + COLUMN_GAP {
            for cell in rows.iter_mut().filter_map(|row| row.cells.get_mut(column)) {
                cell.truncate(cell.rfind(", ").unwrap_or(cell.len()));
            }
        }
    }
    if headings.is_empty() && table_width(headings, &rows) > width + COLUMN_GAP {
        rows.iter_mut().filter(|row| row.cells.len() == 2).for_each(|row| _ = row.cells.remove(0));
    }
    rows
}

pub fn column_widths(headings: &[&str], rows: &[ReportRow]) -> Vec<u16> {
    let columns = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let width = |column: usize| {
        let cells =
            rows.iter().filter_map(|row| row.cells.get(column)).map(|cell| Span::raw(cell).width());
        cells.chain(headings.get(column).map(|heading| heading.len())).max().unwrap_or(0) as u16
    };
    (0..columns).map(width).collect()
}

/// With a little room at each end.
pub fn table_width(headings: &[&str], rows: &[ReportRow]) -> u16 {
    column_widths(headings, rows).iter().map(|width| width + COLUMN_GAP).sum()
}

/// Each column is as wide as its text. Where they do not all fit, the widest gives way.
fn report_table<'a>(
    headings: &[&'static str],
    rows: &'a [ReportRow],
    palette: &Palette,
) -> Table<'a> {
    let widths = column_widths(headings, rows);
    let widest = (0..widths.len()).max_by_key(|&column| widths[column]);
    let constraint = |column| match Some(column) == widest {
        true => Constraint::Max(widths[column]),
        false => Constraint::Length(widths[column]),
    };
    let line = |row: &'a ReportRow| Row::new(row.cells.iter().map(String::as_str));
    let lines = rows.iter().map(|row| line(row).style(palette.tone(row.tone)));
    let table = Table::new(lines, (0..widths.len()).map(constraint))
        .column_spacing(COLUMN_GAP)
        .flex(Flex::Center);
    if headings.is_empty() {
        table
    } else {
        table.header(Row::new(headings.to_vec()).style(palette.dim))
    }
}

/// Text to share, as the screen can show it. Chat programs draw these squares, but terminals
/// disagree about their width.
pub fn share_lines(text: &str, palette: &Palette) -> Text<'static> {
    let span = |c: char| match c {
        '🟩' => Span::styled("■", palette.good),
        '🟥' => Span::styled("□", palette.bad),
        '⬜' => Span::styled("·", palette.dim),
        _ => Span::styled(c.to_string(), palette.text),
    };
    text.lines().map(|line| line.chars().map(span).collect::<Line>()).collect()
}

//! Figures beside their labels, a large one, and a slider.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::{Line, Span, Text};

use super::room::{Draw, Room};
use super::words::{line, lines, span, what_fits, width_of};
use crate::ui::action::{Action, Target};
use crate::ui::layout::{top_line, top_lines};
use crate::ui::surface::Surface;
use crate::ui::view::{Figures, Headline, Number, Slider, plain};
use crate::ui::widgets::BigText;

/// One at each end of a line. Where it is too short for both, the first gives way.
pub fn ends<'a>(left: impl Into<Line<'a>>, right: Line, surface: &mut Surface, area: Rect) {
    let width = right.width() as u16;
    let columns = Layout::horizontal([Constraint::Fill(1), Constraint::Length(width)]);
    let [first, last] = area.layout(&columns.spacing(u16::from(width > 0)));
    surface.render(left.into(), first);
    surface.render(right, last);
}

impl Draw for Figures {
    fn height(&self, _: u16, _: &Surface) -> Room {
        Room::exactly(self.0.len() as u16)
    }

    fn width(&self) -> Room {
        let widths = self.0.iter().map(|(label, figure)| label.text.len() + 1 + figure.text.len());
        Room::exactly(widths.max().unwrap_or(0) as u16)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        for ((label, figure), place) in self.0.iter().zip(area.rows()) {
            ends(span(label, palette), span(figure, palette).into(), surface, place);
        }
    }
}

impl Draw for Headline {
    fn height(&self, _: u16, _: &Surface) -> Room {
        Room::exactly(1)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let Self(Figures(figures)) = self;
        let words =
            figures.iter().map(|(label, figure)| vec![label.clone(), plain(" "), figure.clone()]);
        surface.render(line(&Vec::from_iter(words).join(&plain("  ")), surface.palette), area);
    }
}

/// The lines of the largest figures that there are.
const LARGEST: u16 = 8;

impl Draw for Number {
    fn height(&self, _: u16, _: &Surface) -> Room {
        Room::new(1, 5)
    }

    fn width(&self) -> Room {
        Room::at_least(24)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let label = what_fits(&self.label, top_line(area)[0].as_size(), palette);
        let note = Text::from(lines(&self.note, palette)).centered();
        let label_lines = u16::from(!label.is_empty());
        let note_lines = note.height() as u16;
        surface.on_click(area, self.action);
        if area.height < label_lines + 3 + note_lines {
            let gap = plain(if label.is_empty() { "" } else { " " });
            let words = [label, vec![gap, self.value.clone()]].concat();
            let rows = Layout::vertical([Constraint::Length(1), Constraint::Length(note_lines)]);
            let [top, below] = area.layout(&rows.flex(Flex::Center));
            surface.render(line(&words, palette).centered(), top);
            return surface.render(note, below);
        }
        let rows = [
            Constraint::Length(label_lines),
            Constraint::Max(LARGEST),
            Constraint::Length(note_lines),
        ];
        let [heading, figure, foot] = area.layout(&Layout::vertical(rows).flex(Flex::Center));
        surface.render(line(&label, palette).centered(), heading);
        let style = palette.tone(self.value.tone);
        surface.render(BigText { text: &self.value.text, style, palette }, figure);
        surface.render(note, foot);
    }
}

impl Slider {
    fn column_of(&self, point: usize, track: Rect) -> u16 {
        let share =
            point.saturating_sub(self.least) as f64 / (self.most - self.least).max(1) as f64;
        track.x + (share.min(1.0) * f64::from(track.width.saturating_sub(1))).round() as u16
    }

    fn draw_track(&self, surface: &mut Surface, track: Rect, area: Rect) {
        let palette = surface.palette;
        let head = self.column_of(self.value, track);
        let ticks = Vec::from_iter(self.ticks.iter().map(|&tick| self.column_of(tick, track)));
        for place in track.columns() {
            let mark = match (place.x < head, ticks.binary_search(&place.x).is_ok()) {
                _ if place.x == head => Span::styled("●", palette.strong),
                (true, true) => Span::styled("╋", palette.accent),
                (true, false) => Span::styled("━", palette.accent),
                (false, true) => Span::styled("┼", palette.dim),
                (false, false) => Span::styled("─", palette.dim),
            };
            surface.render(mark, place);
            let share = f64::from(place.x - track.x) / f64::from(track.width.max(2) - 1);
            let point = self.least + (share * (self.most - self.least) as f64).round() as usize;
            let whole_height = Rect { y: area.y, height: area.height, ..place };
            surface.on_click(whole_height, Action::Click(Target::Point(point)));
        }
        surface.focus(Rect { x: head, ..track });
    }
}

impl Draw for Slider {
    fn height(&self, _: u16, surface: &Surface) -> Room {
        Room::exactly(if self.pointer.is_some() { 3 } else { surface.pitch() })
    }

    /// With one line, the track lies between the label and the figure.
    fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let [words, below] = top_line(area);
        let [track, under] = top_lines(below, 1);
        let columns = [
            Constraint::Length(width_of(&self.label)),
            Constraint::Fill(1),
            Constraint::Length(width_of(&self.figure)),
        ];
        let [left, between, right] = words.layout(&Layout::horizontal(columns).spacing(1));
        surface.render(line(&self.label, palette), left);
        surface.render(line(&self.figure, palette), right);
        self.draw_track(surface, if track.is_empty() { between } else { track }, area);

        let Some((point, name)) = &self.pointer else { return };
        let style = palette.tone(name.tone);
        let name = &name.text;
        let x = self.column_of(*point, track);
        if under.is_empty() {
            surface.render(Line::styled(name, style).right_aligned(), words);
        } else if usize::from(under.right() - x) > name.len() + 1 {
            let after = Rect { x, width: under.right() - x, ..under };
            surface.render(Span::styled(format!("▲ {name}"), style), after);
        } else {
            let before = Rect { width: x + 1 - under.x, ..under };
            surface.render(Line::styled(format!("{name} ▲"), style).right_aligned(), before);
        }
    }
}

//! Bars: shares of a whole, gains and losses, the way to a goal, and a ranking.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::LineGauge;

use super::figures::ends;
use super::list::scrollbar;
use super::room::{Draw, Room};
use super::words::{line, width_of, without_extras};
use crate::play::report::Tone;
use crate::ui::layout::top_line;
use crate::ui::palette::Palette;
use crate::ui::surface::Surface;
use crate::ui::view::{Meter, MeterKind, Meters};

impl Draw for Meters {
    fn height(&self, width: u16, surface: &Surface) -> Room {
        let count = self.meters.len() as u16;
        match self.kind {
            MeterKind::Share | MeterKind::Change => Room::exactly(count),
            MeterKind::Goal => Room::exactly(2 * count),
            MeterKind::Ranking(_) => {
                let lines =
                    self.meters.iter().flat_map(|rank| named(rank, width + 1, surface.palette));
                Room::new(1, lines.count() as u16 + count)
            }
        }
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        match self.kind {
            MeterKind::Share => shares(&self.meters, surface, area),
            MeterKind::Change => changes(&self.meters, surface, area),
            MeterKind::Goal => {
                let rows = Layout::vertical(vec![Constraint::Fill(1); self.meters.len()]);
                for (meter, &place) in self.meters.iter().zip(rows.split(area).iter()) {
                    goal(meter, surface.palette.tone(meter.tone), surface, place);
                }
            }
            MeterKind::Ranking(scroll) => {
                let has_bars = self.height(area.width, surface).most <= area.height;
                // Its marks hang in the margin.
                let area = Rect { x: area.x.saturating_sub(1), width: area.width + 1, ..area };
                ranking(&self.meters, scroll, has_bars, surface, area);
            }
        }
    }
}

/// Draws each label and figure, and gives the room between them.
fn between(meters: &[Meter], bar: Constraint, surface: &mut Surface, area: Rect) -> Vec<Rect> {
    let label_width = meters.iter().map(|meter| width_of(&meter.label)).max().unwrap_or(0);
    let figure_width = meters.iter().map(|meter| width_of(&meter.figure)).max().unwrap_or(0);
    let columns = [Constraint::Length(label_width), bar, Constraint::Length(figure_width + 1)];
    let columns = Layout::horizontal(columns).flex(Flex::Center);
    // With too few lines, they stand side by side.
    let places = if meters.len() > area.height.into() {
        Layout::horizontal(vec![Constraint::Fill(1); meters.len()]).spacing(2).split(area)
    } else {
        area.rows().collect()
    };
    let mut bars = Vec::new();
    for (meter, place) in meters.iter().zip(places.iter()) {
        let [label, bar, figure] = place.layout(&columns);
        surface.render(line(&meter.label, surface.palette), label);
        surface.render(line(&meter.figure, surface.palette).right_aligned(), figure);
        bars.push(bar);
    }
    bars
}

pub fn shares(meters: &[Meter], surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    for (meter, bar) in meters.iter().zip(between(meters, Constraint::Fill(1), surface, area)) {
        let Some(share) = meter.share else { continue };
        let gauge = LineGauge::default()
            .ratio(share.clamp(0.0, 1.0))
            .label("")
            .filled_symbol("▆")
            .unfilled_symbol("▁")
            .filled_style(palette.tone(meter.tone))
            .unfilled_style(palette.line);
        // The gauge leaves a column for a label, which is wasted where there is none.
        let shift = u16::from(meter.label.is_empty() && bar.x > 0);
        surface.render(gauge, Rect { x: bar.x - shift, width: bar.width + shift, ..bar });
    }
}

/// A bar grows from the middle: to the left for a loss, and to the right for a gain.
fn changes(meters: &[Meter], surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    for (meter, bar) in meters.iter().zip(between(meters, Constraint::Max(28), surface, area)) {
        let change = meter.share.unwrap_or(0.0);
        let half = usize::from(bar.width.saturating_sub(2) / 2);
        let length = (change.abs() * half as f64 - 1e-6).ceil() as usize;
        let (loss, gain) = if change < 0.0 { (length, 0) } else { (0, length) };
        let drawn = [
            Span::styled(format!(" {:>half$}", "▆".repeat(loss)), palette.bad),
            Span::styled("│", palette.dim),
            Span::styled("▆".repeat(gain), palette.good),
        ];
        surface.render(Line::from_iter(drawn), bar);
    }
}

/// What is safe, in this style; what is at risk; and what is still to go.
pub fn goal(meter: &Meter, style: Style, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let [heading, bar] = top_line(area);
    let is_crowded = width_of(&meter.label) + width_of(&meter.figure) >= heading.width;
    let figure = if is_crowded { without_extras(&meter.figure) } else { meter.figure.clone() };
    ends(line(&meter.label, palette), line(&figure, palette), surface, heading);

    let columns = |share: f64| (share.min(1.0) * f64::from(bar.width) - 1e-6).ceil() as usize;
    let safe = columns(meter.share.unwrap_or(0.0));
    let reach = columns(meter.at_risk).max(safe);
    let ahead = if palette.well.bg == palette.felt.bg { "·" } else { " " };
    let stretches = [
        Span::styled("█".repeat(safe), style),
        Span::styled("▒".repeat(reach - safe), palette.accent),
        Span::styled(ahead.repeat(usize::from(bar.width) - reach), palette.line),
    ];
    for place in bar.rows() {
        surface.render(Line::from_iter(stretches.clone()).style(palette.well), place);
    }
    if let Some(mark) = meter.mark.map(columns).filter(|&mark| mark > safe) {
        let flame = Rect { x: bar.x + mark as u16 - 1, width: 1, ..bar };
        surface.render(Span::styled("♦", palette.bad), flame);
    }
}

/// A long name goes on to a second line, and so does a figure that does not fit beside it.
fn named(rank: &Meter, width: u16, palette: &Palette) -> Vec<Line<'static>> {
    let width = usize::from(width);
    let style = palette.tone(rank.tone);
    let mut name = line(&rank.label, palette).to_string();
    let figure = line(&rank.figure, palette).to_string();
    let mut lines = Vec::new();
    while name.chars().count() + figure.len() >= width && !name.is_empty() {
        let spaces = name.rmatch_indices(' ').map(|(at, _)| at).filter(|&at| at > 0);
        let fits = |&at: &usize| name[..at].chars().count() <= width;
        let end = [name.len()].into_iter().chain(spaces).find(fits).unwrap_or(name.len());
        let rest = name.split_off(end);
        lines.push(Line::styled(std::mem::replace(&mut name, rest), style));
    }
    let room = width - name.chars().count();
    lines.push(Line::styled(format!("{name}{figure:>room$}"), style));
    lines
}

fn ranking(ranks: &[Meter], scroll: usize, has_bars: bool, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let mut text = Text::default();
    for rank in &ranks[scroll..] {
        text.extend(named(rank, area.width, palette));
        if has_bars && let Some(share) = rank.share {
            let style =
                if rank.tone == Tone::Plain { palette.line } else { palette.tone(rank.tone) };
            let length = (share * f64::from(area.width - 1)) as usize;
            text.push_line(Line::styled(format!(" {}", "▀".repeat(length)), style));
        }
    }
    if scroll > 0 || text.height() > area.height.into() {
        scrollbar(scroll, ranks.len(), surface, area);
    }
    surface.render(text, area);
}

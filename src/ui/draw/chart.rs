//! ratatui's charts, dressed in the palette.

use ratatui::layout::Rect;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::{self, Dataset, GraphType, Sparkline, SparklineBar};

use super::figures::ends;
use super::room::{Draw, Room};
use super::words::span;
use crate::play::report::Tone;
use crate::ui::layout::{bottom_lines, centred, top_line, top_lines};
use crate::ui::surface::Surface;
use crate::ui::view::{Axis, Chart, Columns, Stroke};

const LEAST_WIDTH: u16 = 28;
const LEAST_HEIGHT: u16 = 5;

impl Draw for Chart {
    /// One that has no labels is an ornament.
    fn height(&self, _: u16, _: &Surface) -> Room {
        Room::at_least(if self.y.labels.is_empty() { 0 } else { LEAST_HEIGHT })
    }

    fn width(&self) -> Room {
        Room::at_least(LEAST_WIDTH)
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let axis = |axis: &Axis| {
            let labels = axis.labels.iter().map(|label| Span::styled(label.clone(), palette.dim));
            widgets::Axis::default().bounds(axis.bounds).labels(labels).style(palette.line)
        };
        let datasets = self.series.iter().map(|series| {
            let (kind, marker) = match series.stroke {
                Stroke::Level | Stroke::Line | Stroke::Band => (GraphType::Line, Marker::Braille),
                Stroke::Bold => (GraphType::Line, Marker::HalfBlock),
                Stroke::Crosses => (GraphType::Scatter, Marker::Custom('✗')),
                Stroke::Diamonds => (GraphType::Scatter, Marker::Custom('◆')),
            };
            let is_faint = series.stroke == Stroke::Band
                || series.stroke == Stroke::Level && series.tone == Tone::Quiet;
            let style = if is_faint { palette.line } else { palette.tone(series.tone) };
            Dataset::default().data(&series.points).style(style).graph_type(kind).marker(marker)
        });
        let chart = widgets::Chart::new(datasets.collect()).style(palette.panel);
        let [heading, plot] = top_lines(area, (!self.title.is_empty()).into());
        surface.render(Line::styled(&self.title, palette.dim), heading);
        surface.render(chart.x_axis(axis(&self.x)).y_axis(axis(&self.y)), plot);
    }
}

impl Draw for Columns {
    fn height(&self, _: u16, _: &Surface) -> Room {
        let least = if self.is_one_of_several { 2 } else { LEAST_HEIGHT - 1 };
        Room::at_least(least + u16::from(self.axis.is_some() || !self.is_one_of_several))
    }

    fn width(&self) -> Room {
        Room::at_least(LEAST_WIDTH)
    }

    /// With more places than there is room for, neighbours share a column at their mean.
    fn draw(&self, surface: &mut Surface, area: Rect) {
        // A sparkline's heights are whole numbers.
        const FINENESS: f64 = 100.0;
        let palette = surface.palette;
        let [heading, below] = top_line(area);
        let [plot, axis] = bottom_lines(below, self.axis.is_some().into());
        let [title, figure] = [&self.title, &self.figure].map(|phrase| span(phrase, palette));
        if title.width() + figure.width() < heading.width.into() {
            ends(title, figure.into(), surface, heading);
        } else {
            // The columns are then too few to reach the title.
            surface.render(Span::styled(figure.content.replace(',', ""), figure.style), heading);
            surface.render(Line::from(title).right_aligned(), plot);
        }

        let room = usize::from(plot.width).max(1);
        let width = (room / (self.places.len() + self.ahead).max(1)).max(1);
        let mut bars = Vec::new();
        for together in self.places.chunks(self.places.len().div_ceil(room).max(1)) {
            let sum: f64 = together.iter().map(|(height, _)| height).sum();
            let height = (FINENESS * sum / together.len() as f64) as u64;
            let style = palette.tone(together[together.len() - 1].1);
            bars.extend(vec![SparklineBar::from(height).style(style); width]);
        }
        if let Some(Axis { labels, name, .. }) = &self.axis
            && let [first, middle, last] = &labels[..]
        {
            let drawn = Rect { width: axis.width.min(bars.len() as u16), ..axis };
            ends(Span::styled(first, palette.dim), Line::styled(last, palette.dim), surface, drawn);
            let middle = Line::styled(format!("{middle} ({name})"), palette.dim);
            surface.render(&middle, centred(drawn, middle.width() as u16, 1));
        }
        let bars = Sparkline::default().data(bars);
        let Some(top) = self.top else { return surface.render(bars, plot) };
        surface.fill(plot, palette.well);
        surface.render(bars.max((FINENESS * f64::from(top)) as u64), plot);
        surface
            .render(Line::styled(top.to_string(), palette.dim).right_aligned(), top_line(plot)[0]);
    }
}

//! Lines on a chart, with labels up the side.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::Span;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType, Widget};

use crate::ui::palette::Palette;

type Points = Vec<(f64, f64)>;

/// Later lines and marks are drawn over earlier ones.
pub struct Curve<'a> {
    palette: &'a Palette,
    x_bounds: [f64; 2],
    y_bounds: [f64; 2],
    series: Vec<(Points, Style, GraphType, Marker)>,
    x_labels: Vec<String>,
    y_labels: Vec<String>,
}

impl<'a> Curve<'a> {
    pub fn new(palette: &'a Palette, x_bounds: [f64; 2], y_bounds: [f64; 2]) -> Self {
        Self {
            palette,
            x_bounds,
            y_bounds,
            series: Vec::new(),
            x_labels: Vec::new(),
            y_labels: Vec::new(),
        }
    }

    /// From the least to the greatest of some values, with a little room, and never of no height.
    pub fn span(values: impl IntoIterator<Item = f64>) -> [f64; 2] {
        let widen = |[low, high]: [f64; 2], value| [low.min(value), high.max(value)];
        let [low, high] = values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen);
        let room = ((high - low) * 0.05).max(1e-3 * high.abs()).max(1e-6);
        [low - room, high + room]
    }

    /// The same, but at least this share of the values high, so that a small change looks small.
    pub fn steady_span(values: impl IntoIterator<Item = f64> + Clone, share: f64) -> [f64; 2] {
        let first = values.clone().into_iter().next().unwrap_or_default();
        let ends = [first * (1.0 - share), first * (1.0 + share)];
        Self::span(values.into_iter().chain(ends))
    }

    pub fn numbered(values: impl IntoIterator<Item = f64>) -> Points {
        (0..).map(f64::from).zip(values).collect()
    }

    pub fn line(mut self, points: Points, style: Style) -> Self {
        self.series.push((points, style, GraphType::Line, Marker::Braille));
        self
    }

    pub fn bold_line(mut self, points: Points, style: Style) -> Self {
        self.series.push((points, style, GraphType::Line, Marker::HalfBlock));
        self
    }

    pub fn level(self, height: f64, style: Style) -> Self {
        let ends = self.x_bounds.map(|x| (x, height));
        self.line(ends.into(), style)
    }

    pub fn marks(mut self, points: Points, glyph: char, style: Style) -> Self {
        self.series.push((points, style, GraphType::Scatter, Marker::Custom(glyph)));
        self
    }

    pub fn x_labels(self, x_labels: Vec<String>) -> Self {
        Self { x_labels, ..self }
    }

    /// Labels the bottom, the middle and the top.
    pub fn y_labels(self, label: impl Fn(f64) -> String) -> Self {
        let [low, high] = self.y_bounds;
        Self { y_labels: [low, low.midpoint(high), high].map(label).into(), ..self }
    }
}

impl Widget for Curve<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let axis = |bounds, labels: Vec<String>| {
            let labels = labels.into_iter().map(|label| Span::styled(label, self.palette.dim));
            Axis::default().bounds(bounds).labels(labels).style(self.palette.line)
        };
        let datasets = self.series.iter().map(|(points, style, kind, marker)| {
            Dataset::default().data(points).style(*style).graph_type(*kind).marker(*marker)
        });
        Chart::new(datasets.collect())
            .style(self.palette.panel)
            .x_axis(axis(self.x_bounds, self.x_labels))
            .y_axis(axis(self.y_bounds, self.y_labels))
            .render(area, buffer);
    }
}

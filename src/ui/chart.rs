//! Line charts, columns and bars, in the theme's colours.

use ratatui::symbols::Marker;
use ratatui::widgets::{Axis, Chart, Dataset, GraphType};

use super::look::Role;
use super::stage::Stage;

pub type Point = (f64, f64);

pub struct Series<'a> {
    pub points: &'a [Point],
    pub role: Role,
    pub joined: bool,
}

/// An axis: its two ends, and how to write a value on it.
pub struct Scale<'a> {
    pub range: [f64; 2],
    pub label: &'a dyn Fn(f64) -> String,
}

/// The lowest and highest of some values, kept at least `least` apart.
pub fn extent(values: impl Iterator<Item = f64>, least: f64) -> [f64; 2] {
    let [low, high] = values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
        [low.min(value), high.max(value)]
    });
    let slack = (least - (high - low)).max(0.0) / 2.0;
    [low - slack, high + slack]
}

/// Later series lie over earlier ones.
pub fn lines(stage: &mut Stage, series: &[Series], across: Scale, up: Scale) {
    let look = stage.look;
    let axis = |scale: Scale, labels: u8| {
        let [low, high] = scale.range;
        let at = |index: u8| low + (high - low) * f64::from(index) / f64::from(labels - 1);
        let labels = (0..labels).map(|index| look.span(Role::Dim, (scale.label)(at(index))));
        Axis::default().bounds(scale.range).labels(labels).style(look.style(Role::Line))
    };
    let datasets = series.iter().map(|series| {
        let (marker, kind) = if series.joined {
            (Marker::Braille, GraphType::Line)
        } else {
            (Marker::Dot, GraphType::Scatter)
        };
        Dataset::default()
            .data(series.points)
            .marker(if look.ascii { Marker::Dot } else { marker })
            .graph_type(kind)
            .style(look.style(series.role))
    });
    let labels = if stage.height > 8 { 3 } else { 2 };
    stage.render(
        Chart::new(datasets.collect())
            .style(look.panel())
            .x_axis(axis(across, 2))
            .y_axis(axis(up, labels)),
    );
}

/// Columns that rise from the bottom of the stage, each to its share of the height. They are
/// spread over `places`, and where there is no room for all, some stand for their neighbours.
pub fn columns(stage: &mut Stage, shares: &[(f64, Role)], places: usize) {
    let (look, width, height) = (stage.look, stage.width.max(1) as usize, 2 * stage.height);
    let pitch = width / places.max(1);
    let (used, gap) = if pitch == 0 {
        (width, 0)
    } else {
        (pitch * places, if pitch < 3 { 0 } else { pitch.div_ceil(6) })
    };
    for x in (0..used).filter(|x| gap == 0 || x % pitch < pitch - gap) {
        let Some(&(share, role)) = shares.get(x * places / used) else { break };
        let tall = (share * f64::from(height)).round().max(share.ceil()) as i32;
        stage.paint((x + (width - used + gap) / 2) as i32, height - tall, 1, tall, |_, _| {
            Some(look.pigment(role))
        });
    }
}

/// A bar along the first row, heavy up to its share.
pub fn bar(stage: &mut Stage, role: Role, share: f64) {
    let filled = (share * f64::from(stage.width)).round() as usize;
    stage.rule(0);
    stage.put(0, 0, role, "━".repeat(filled));
}

//! Lines on axes, columns, and maps of best play.

use std::sync::Arc;

use serde::Serialize;

use super::words::Phrase;
use crate::play::report::Tone;
use crate::rules::playbook::{PlayMap, RuleId};

/// Later series lie over earlier ones.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Chart {
    pub title: String,
    pub x: Axis,
    pub y: Axis,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Axis {
    pub bounds: [f64; 2],
    /// They are spread evenly, from one bound to the other.
    pub labels: Vec<String>,
    /// What it counts, if the labels and the title do not say.
    pub name: &'static str,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Series {
    pub stroke: Stroke,
    pub tone: Tone,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Stroke {
    /// A line to judge the others by.
    Level,
    Line,
    Bold,
    /// The outline of an area.
    Band,
    Crosses,
    Diamonds,
}

impl Axis {
    pub fn new(low: f64, high: f64) -> Self {
        Self { bounds: [low, high], ..Self::default() }
    }

    pub fn named(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// From the least to the greatest of some values, with a little room, and never of no length.
    pub fn round(values: impl IntoIterator<Item = f64>) -> Self {
        let widen = |[low, high]: [f64; 2], value| [low.min(value), high.max(value)];
        let [low, high] = values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen);
        let room = ((high - low) * 0.05).max(1e-3 * high.abs()).max(1e-6);
        Self::new(low - room, high + room)
    }

    pub fn of_shares() -> Self {
        Self::new(0.0, 1.0).labelled(|share| format!("{:.0}%", 100.0 * share))
    }

    /// Labels both ends and the middle.
    pub fn labelled(self, label: impl Fn(f64) -> String) -> Self {
        let [low, high] = self.bounds;
        Self { labels: [low, low.midpoint(high), high].map(label).into(), ..self }
    }
}

impl Chart {
    pub fn new(x: Axis, y: Axis) -> Self {
        Self { x, y, ..Self::default() }
    }

    /// Points at 0, 1, 2 and so on.
    pub fn numbered(values: impl IntoIterator<Item = f64>) -> Vec<(f64, f64)> {
        (0..).map(f64::from).zip(values).collect()
    }

    pub fn with(mut self, stroke: Stroke, tone: Tone, points: Vec<(f64, f64)>) -> Self {
        self.series.push(Series { stroke, tone, points });
        self
    }

    pub fn with_level(self, height: f64, tone: Tone) -> Self {
        let ends = self.x.bounds.map(|x| (x, height));
        self.with(Stroke::Level, tone, ends.into())
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Columns {
    pub title: Phrase,
    pub figure: Phrase,
    /// Their heights.
    pub places: Vec<(f64, Tone)>,
    /// How many more places are to come.
    pub ahead: usize,
    /// The height that fills it. None for the tallest column's.
    pub top: Option<u16>,
    /// What the places stand for.
    pub axis: Option<Axis>,
    /// It shares its room with others, which are stacked over one axis.
    pub is_one_of_several: bool,
}

/// Choosing a spot sends it as a `Target::Point`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Map {
    pub map: Arc<PlayMap>,
    /// The rule whose spots stand out.
    #[cfg_attr(test, ts(type = "string"))]
    pub lit: RuleId,
    pub cursor: Option<usize>,
}

//! Figures: in a list, by themselves, as shares of a whole, and on a slider.

use serde::Serialize;

use super::words::{Phrase, Words, quiet, strong};
use crate::play::report::Tone;
use crate::ui::action::Action;

/// Each is a label and its figure.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Figures(pub Vec<(Phrase, Phrase)>);

impl Figures {
    pub fn of(figures: impl IntoIterator<Item = (impl ToString, impl ToString)>) -> Self {
        Self(figures.into_iter().map(|(label, figure)| (quiet(label), strong(figure))).collect())
    }

    pub fn push(&mut self, label: impl ToString, figure: impl ToString) {
        self.0.push((quiet(label), strong(figure)));
    }
}

/// A few figures that sum a screen up, side by side.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Headline(pub Figures);

/// The figure that matters most.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Number {
    pub label: Words,
    pub value: Phrase,
    pub note: Words,
    pub action: Option<Action>,
}

impl Number {
    pub fn new(label: impl Into<Words>, value: Phrase) -> Self {
        Self { label: label.into(), value, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Meter {
    pub label: Words,
    pub figure: Words,
    /// Up to 1. None for a figure that is no share of anything.
    pub share: Option<f64>,
    /// How far it would reach with what is at risk.
    pub at_risk: f64,
    /// A place on the way to a goal, where a flame lies.
    pub mark: Option<f64>,
    pub tone: Tone,
}

impl Meter {
    pub fn new(label: Phrase, figure: Phrase, share: Option<f64>, tone: Tone) -> Self {
        Self { label: label.into(), figure: figure.into(), share, at_risk: 0.0, mark: None, tone }
    }
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Meters {
    pub kind: MeterKind,
    pub meters: Vec<Meter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum MeterKind {
    Share,
    /// Gains, and losses as shares below 0.
    Change,
    /// The way to a goal.
    Goal,
    /// The best first. Keys have scrolled past so many.
    Ranking(usize),
}

/// Choosing a place on it sends that as a `Target::Point`.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slider {
    pub name: &'static str,
    pub label: Words,
    pub figure: Words,
    pub least: usize,
    pub value: usize,
    pub most: usize,
    /// Places to mark, in order.
    pub ticks: Vec<usize>,
    /// A place to point out, and its name.
    pub pointer: Option<(usize, Phrase)>,
}

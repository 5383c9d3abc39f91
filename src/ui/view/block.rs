//! The whole vocabulary. Each host draws every one of these.

use std::rc::Rc;

use ratatui::layout::Rect;
use serde::Serialize;

use super::chart::{Chart, Columns, Map};
use super::choices::{Choices, Form};
use super::figures::{Figures, Headline, Meters, Number, Slider};
use super::pieces::Pieces;
use super::table::Table;
use super::words::Prose;
use crate::rules::medal::Medal;
use crate::ui::action::Action;
use crate::ui::surface::Surface;

#[derive(Clone, Serialize, derive_more::From)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "of")]
pub enum Block {
    Prose(Prose),
    Figures(Figures),
    Headline(Headline),
    Number(Number),
    Meters(Meters),
    Slider(Slider),
    Table(Table),
    Choices(Choices),
    Form(Form),
    Chart(Chart),
    Columns(Columns),
    Map(Map),
    Pieces(Pieces),
    Medal(Medal),
    Felt(Felt),
}

/// The blocks of a game's table. A terminal has so few cells that each game places its own.
pub trait FeltLayout {
    /// In reading order, with those that belong side by side together.
    fn lines(&self) -> Vec<Vec<Block>>;

    /// Whether a table of embers has burst into flame.
    fn is_ablaze(&self) -> bool {
        false
    }

    fn draw(&self, surface: &mut Surface, area: Rect);
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Felt {
    pub lines: Vec<Vec<Block>>,
    /// For a table that is only looked at, what choosing any part of it does.
    pub action: Option<Action>,
    pub glows: bool,
    pub is_ablaze: bool,
    /// The throw that has just landed lost a turn.
    pub is_a_bust: bool,
    #[serde(skip)]
    pub layout: Rc<dyn FeltLayout>,
}

impl Felt {
    pub fn new(layout: impl FeltLayout + 'static) -> Self {
        let (lines, is_ablaze) = (layout.lines(), layout.is_ablaze());
        Self {
            lines,
            is_ablaze,
            action: None,
            glows: false,
            is_a_bust: false,
            layout: Rc::new(layout),
        }
    }

    pub fn doing(self, action: Action) -> Self {
        Self { action: Some(action), ..self }
    }
}

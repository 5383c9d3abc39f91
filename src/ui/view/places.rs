//! The four shapes that a screen can have, and the places in each.

use serde::Serialize;

use super::block::{Block, Felt};
use super::choices::Choice;
use super::figures::{Figures, Meter, Slider};
use super::table::Priority;
use super::words::{Phrase, Prose, Words, plain};
use crate::play::report::Tone;
use crate::rules::medal::Medal;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", content = "of")]
pub enum View {
    Menu(Menu),
    Board(Box<Board>),
    Sheet(Sheet),
    /// It lies over the screen that opened it.
    Dialog(Sheet),
}

impl View {
    /// Whether it shows a table that is lit by a fire.
    pub fn glows(&self) -> bool {
        match self {
            Self::Board(board) => board.felt.glows,
            Self::Sheet(sheet) => {
                let mut blocks = sheet.rows.iter().flatten().flat_map(|panel| &panel.blocks);
                blocks.any(|block| matches!(block, Block::Felt(felt) if felt.glows))
            }
            Self::Menu(_) | Self::Dialog(_) => false,
        }
    }
}

/// Home, or a row of it that has been opened.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Menu {
    /// None at the top.
    pub title: Option<&'static str>,
    /// In a page, home has several places. Choosing one sends it as a `Target::Tab`.
    pub tabs: Vec<&'static str>,
    pub open_tab: usize,
    pub seed: String,
    pub rows: Vec<Choice>,
    pub games: Vec<Choice>,
    pub tools: Vec<Choice>,
    /// How far the selected one's pieces are through their throw.
    pub time: f32,
}

/// A table, with what is said about it.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Board {
    pub name: &'static str,
    /// Beside the name: "practice".
    pub tag: Option<String>,
    pub seed: String,
    pub felt: Felt,
    /// What has just happened. None at a table where nothing does.
    pub caption: Option<Words>,
    pub coaching: Words,
    /// Whether the player has asked for the coaching, which must then show in any window.
    pub is_hint: bool,
    /// The coaching is a hint, a question or its answer, which even a small window must show.
    pub is_advice: bool,
    /// What matters most of the coaching, and of the scores, for where they have no room.
    pub brief: Words,
    pub standing: Figures,
    /// The same, for where there is a little more.
    pub tally: Figures,
    /// How each stage of a run went. The one that it is at is `Notable`.
    pub track: Vec<Tone>,
    /// "Puzzle 2 of 5", unless the result of the one before is on show.
    pub stage: Option<String>,
    pub chance: Option<Meter>,
    /// For a finger, the first time at this table. It is empty while there is nothing to touch.
    pub to_touch: Option<&'static str>,
    /// The sidebar: how things stand, and then what there is to read.
    pub scores: Vec<Panel>,
    pub notes: Vec<Panel>,
    pub timeline: Option<Slider>,
    /// What a match ended on.
    pub card: Option<Sheet>,
    /// How a puzzle was answered. The coaching and the notes then tell all that the card does.
    pub verdict: Option<Tone>,
    /// How far a celebration has gone.
    pub confetti: Option<f32>,
}

/// Anything else: rows of panels, to be read from the top.
#[derive(Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sheet {
    pub title: String,
    pub tone: Option<Tone>,
    pub medal: Option<Medal>,
    /// A grade, out of five.
    pub stars: Option<u8>,
    pub subtitle: String,
    /// Choosing one sends its place as a `Target::Tab`.
    pub tabs: Vec<&'static str>,
    pub open_tab: usize,
    /// The panels of a row belong side by side.
    pub rows: Vec<Vec<Panel>>,
    /// About whatever is selected.
    pub foot: Prose,
    /// It is one announcement, and not a page to work down.
    pub is_a_report: bool,
    /// How many rows the keys have scrolled past, where not all fit.
    pub scroll: usize,
    pub confetti: Option<f32>,
}

impl Sheet {
    pub fn titled(title: impl ToString) -> Self {
        Self { title: title.to_string(), ..Self::default() }
    }

    pub fn wearing(self, medal: Medal) -> Self {
        Self { medal: Some(medal), ..self }
    }

    /// Adds a row of one panel.
    pub fn with(self, panel: impl Into<Panel>) -> Self {
        self.with_row(vec![panel.into()])
    }

    pub fn with_row(mut self, panels: Vec<Panel>) -> Self {
        self.rows.push(panels);
        self
    }

    pub fn with_foot(self, foot: Prose) -> Self {
        Self { foot, ..self }
    }

    /// For when there is nothing else to show.
    pub fn saying(self, remark: impl ToString) -> Self {
        Self { is_a_report: self.rows.is_empty(), ..self }.with(Prose::remark(plain(remark)))
    }
}

#[derive(Clone, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Panel {
    pub title: String,
    pub blocks: Vec<Block>,
    pub priority: Priority,
    /// What to say instead, if it has to give way.
    pub brief: Option<Phrase>,
}

impl Panel {
    pub fn new(title: impl ToString, blocks: Vec<Block>) -> Self {
        Self { title: title.to_string(), blocks, ..Self::default() }
    }

    pub fn titled(title: impl ToString, block: impl Into<Block>) -> Self {
        Self::new(title, vec![block.into()])
    }

    pub fn spare(block: impl Into<Block>) -> Self {
        Self::from(block).with_priority(Priority::Spare)
    }

    pub fn with_priority(self, priority: Priority) -> Self {
        Self { priority, ..self }
    }
}

impl<B: Into<Block>> From<B> for Panel {
    fn from(block: B) -> Self {
        Self::titled("", block)
    }
}

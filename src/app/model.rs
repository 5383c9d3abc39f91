//! The whole state of the full screen, and what can happen to it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::time::Duration;

use ratatui::layout::Size;

use super::effect::{Answer, ScreenId, Snapshot};
use super::guard::Guard;
use super::screen::{Activity, Screen};
use super::screens;
use super::shared::{Live, Load, Shared};
use crate::analysis::records::Records;
use crate::play::controller::Controller;
use crate::play::knowledge::Knowledge;
use crate::play::request::ModeId;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::session::header::Header;
use crate::store::archive::Archive;
use crate::ui::action::Action;
use crate::ui::display::Display;
use crate::ui::key::Key;
use crate::ui::settings::Settings;

pub const SMALLEST: Size = Size::new(40, 12);

pub fn fits(window: Size) -> bool {
    window.width >= SMALLEST.width && window.height >= SMALLEST.height
}

pub enum Message {
    /// The first frame is on show, so slow work can begin.
    Started,
    /// The date has changed.
    NewDay,
    Key(Key),
    /// A click or a turn of the wheel, as what it means.
    Mouse(Action),
    Paste(String),
    Resize(Size),
    /// This much time has passed.
    Tick(Duration),
    Notice(String),
    /// Go straight to a table.
    Sit(Setup),
    /// Go straight to a replay.
    Watch(Snapshot),
    /// A session is ready to be played, in this file if it has one yet, after any question.
    Opened(Box<Controller>, Option<PathBuf>, Option<String>),
    /// Its latest events are in this file, or could not be written.
    Recorded(ModeId, Box<Header>, Result<Option<PathBuf>, String>),
    Solved(Solver),
    /// A folder that cannot be listed still has records, which are empty.
    Archive(Result<Archive, String>, Records),
    Done(ScreenId, Result<Answer, String>),
}

pub struct Model {
    pub(super) shared: Shared,
    /// Home is at the bottom, and the last has the keyboard.
    pub(super) screens: Vec<(ScreenId, Box<dyn Screen>)>,
    pub(super) screens_opened: u64,
    pub(super) guard: Guard,
    /// While the arrows are on the line of keys, which of its entries.
    pub(super) key_cursor: Option<usize>,
    pub(super) notice: Option<String>,
    pub(super) size: Size,
    /// One solver is worked out at a time.
    pub(super) solving: bool,
}

impl Model {
    pub fn new(
        free_play: Controller,
        settings: Settings,
        display: Display,
        saving: bool,
        size: Size,
    ) -> Self {
        let live = Live { controller: free_play, path: None, saving_failed: false };
        let shared = Shared {
            settings,
            display,
            known: Knowledge { saving, ..Knowledge::default() },
            archive: Load::Loading,
            sessions: [(ModeId::FREE, live)].into(),
            chosen: HashMap::new(),
        };
        Self {
            screens: vec![(ScreenId(0), screens::home(&shared))],
            shared,
            screens_opened: 0,
            guard: Guard::default(),
            key_cursor: None,
            notice: None,
            size,
            solving: false,
        }
    }

    pub(super) fn top(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1].1
    }

    pub fn top_id(&self) -> ScreenId {
        self.screens[self.screens.len() - 1].0
    }

    /// Whether it wants to be told of time passing.
    pub fn is_moving(&self) -> bool {
        self.guard.is_waiting() || self.top().motion(&self.shared) != Activity::Still
    }

    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    pub fn controller(&self, mode: ModeId) -> &Controller {
        self.shared.controller(mode)
    }
}

//! The whole state of the full screen, and what can happen to it.

use std::time::Duration;

use ratatui::layout::Size;

use super::effect::Route;
use super::guard::{Guard, Meaning};
use super::marks::Marks;
use super::screen::{Activity, Keys, Screen};
use super::shared::Shared;
use crate::rules::input::BadInput;
use crate::tasks::{Asker, Opening, Reply};
use crate::ui::action::Action;
use crate::ui::display::Display;
use crate::ui::key::Key;
use crate::ui::settings::Settings;

pub const SMALLEST: Size = Size::new(40, 12);

pub fn fits(window: Size) -> bool {
    window.width >= SMALLEST.width && window.height >= SMALLEST.height
}

pub enum Message {
    /// The first frame is on show, or the date has changed. Either way the records are read.
    NewDay,
    Key(Key),
    /// A click or a turn of the wheel, as what it means.
    Mouse(Action),
    Paste(String),
    /// The whole text of a field.
    Edit(usize, String),
    /// How the pieces lay before a reload.
    Marks(Option<Marks>),
    Resize(Size),
    /// This much time has passed.
    Tick(Duration),
    /// A link has been followed.
    Go(Result<Opening, BadInput>),
    /// The window or the system's preferences have changed.
    Host(Display, Box<Settings>),
    Reply(Reply),
}

pub(super) struct OpenScreen {
    pub id: Asker,
    /// How it was opened, where it can be opened again.
    pub route: Option<Route>,
    pub screen: Box<dyn Screen>,
}

/// One slow thing is worked out at a time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WorkingOut {
    Nothing,
    /// It stops when the screen that asked for it is left.
    SolverFor(Asker),
    Other,
}

pub struct Model {
    pub(super) shared: Shared,
    /// Home is at the bottom, and the last has the keyboard.
    pub(super) screens: Vec<OpenScreen>,
    pub(super) screens_opened: u64,
    pub(super) guard: Guard,
    /// While the arrows are on the line of keys, which of its entries.
    pub(super) key_cursor: Option<usize>,
    pub(super) notice: Option<String>,
    pub(super) size: Size,
    pub(super) working_out: WorkingOut,
    /// A link is being opened. Home is not shown meanwhile, so that no key can lead elsewhere.
    pub(super) is_opening: bool,
}

impl Model {
    /// How many screens there are to go back through.
    pub fn depth(&self) -> usize {
        self.screens.len() - 1
    }

    pub(super) fn top(&self) -> &dyn Screen {
        &*self.screens[self.depth()].screen
    }

    pub fn top_id(&self) -> Asker {
        self.screens[self.depth()].id
    }

    pub(super) fn keys(&self) -> Keys {
        let keys = self.top().keys(&self.shared);
        if self.is_opening { Keys { controls: Vec::new(), ..keys } } else { keys }
    }

    pub fn is_opening(&self) -> bool {
        self.is_opening
    }

    /// What Space and Enter would do just now.
    pub(super) fn meaning(&self) -> Meaning {
        let mut controls = self.keys().controls;
        controls.retain(|control| {
            control.works && matches!(control.actions[0], Action::Throw | Action::Confirm)
        });
        Meaning {
            screen: self.top_id(),
            labels: controls.into_iter().map(|control| control.label).collect(),
        }
    }

    /// Whether it wants to be told of time passing.
    pub fn is_moving(&self) -> bool {
        self.guard.is_waiting() || self.top().motion(&self.shared) != Activity::Still
    }

    /// Whether something that the player has not seen is on its way.
    pub fn is_revealing(&self) -> bool {
        self.top().motion(&self.shared) == Activity::Revealing
    }

    pub fn marks(&self) -> Option<Marks> {
        self.screens.iter().rev().find_map(|open| open.screen.marks(&self.shared))
    }

    pub fn notice(&self) -> Option<&str> {
        self.notice.as_deref()
    }

    pub fn is_saving(&self) -> bool {
        !self.shared.sessions.values().any(|opened| opened.saving_failed)
    }

    pub fn settings(&self) -> &Settings {
        &self.shared.settings
    }

    /// What to print of each session that was played.
    pub fn closing_words(&self) -> Vec<String> {
        let sessions = self.shared.sessions.values();
        let is_alone = sessions.len() == 1;
        let played =
            sessions.filter(|opened| is_alone || !opened.controller.session().entries().is_empty());
        played.map(|opened| opened.closing_words()).collect()
    }
}

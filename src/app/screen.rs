//! What every screen is: its own state, an `update` and a `view`.

use std::time::Duration;

use super::effect::Effect;
use super::marks::Marks;
use super::shared::Shared;
use crate::tasks::Output;
use crate::ui::action::{Action, Control};
use crate::ui::key::Key;
use crate::ui::keymap::Scope;
use crate::ui::view::View;

/// Something that has happened, which a screen may act on.
pub enum ScreenEvent {
    /// A key or a click is coming, so whatever is moving should come to rest.
    Interrupt,
    /// A key as it was typed. If the screen has no use for it, its action follows.
    Key(Key),
    Action(Action),
    Paste(String),
    /// A field of its form now has this text, in a host that does the editing itself.
    Edit(usize, String),
    /// Only while the screen says that it is moving.
    Tick(Duration),
    /// The screen has come to the top, or what is shared has changed.
    Changed,
    /// The screen's job is done, or has failed.
    Done(Output),
    Failed(String),
}

/// What the line of keys and the help say about a screen.
pub struct Keys {
    pub title: &'static str,
    /// Paragraphs, one to a line.
    pub help: &'static str,
    pub scope: Scope,
    pub controls: Vec<Control>,
}

pub trait Screen {
    /// None for an event that means nothing here.
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>>;

    fn view(&self, shared: &Shared) -> View;

    fn keys(&self, shared: &Shared) -> Keys;

    /// Whether it is a dialog, with the screen underneath showing round it.
    fn floats(&self) -> bool {
        false
    }

    fn motion(&self, _shared: &Shared) -> Activity {
        Activity::Still
    }

    fn marks(&self, _shared: &Shared) -> Option<Marks> {
        None
    }

    /// Whether an action makes a choice that cannot be taken back. Such an action is held off
    /// until the player has seen what it is about.
    fn commits(&self, _action: Action, _shared: &Shared) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Activity {
    Still,
    Moving,
    /// It is moving toward something that the player has not seen yet.
    Revealing,
}

impl Activity {
    pub fn moving_if(moving: bool) -> Self {
        if moving { Self::Moving } else { Self::Still }
    }
}

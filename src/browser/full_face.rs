//! The full screen in a page: what its events mean, and what each frame holds.

use std::time::Duration;

use super::protocol::{Frame, Input, Named};
use crate::app::{Message, Model, view};
use crate::tasks::Asker;
use crate::ui::action::Action;
use crate::ui::key::Key;

/// A hidden tab gets no frames, and slow work holds them up. Neither should skip a throw.
const LONGEST_STEP: Duration = Duration::from_millis(50);
/// The second half of a double tap must not land on a screen that the first half opened.
const DOUBLE_TAP: Duration = Duration::from_millis(350);

pub struct FullFace {
    pub model: Model,
    /// When time was last sent to the model, in the page's milliseconds.
    clock: f64,
    /// The screen on show, and when it came up.
    shown: (Asker, f64),
}

fn between(earlier: f64, later: f64) -> Duration {
    Duration::from_secs_f64((later - earlier).max(0.0) / 1000.0)
}

/// From `KeyboardEvent.key`.
fn key_called(name: &str) -> Option<Key> {
    match name {
        "Escape" => Some(Key::Esc),
        _ => Key::parse(name.trim_start_matches("Arrow")).ok(),
    }
}

impl FullFace {
    pub fn new(model: Model) -> Self {
        let shown = (model.top_id(), f64::MIN);
        Self { model, clock: 0.0, shown }
    }

    pub fn tick(&mut self, now: f64) -> Message {
        let elapsed = between(self.clock, now);
        self.clock = self.clock.max(now);
        Message::Tick(if self.model.is_moving() { elapsed.min(LONGEST_STEP) } else { elapsed })
    }

    pub fn message(&self, event: Input, now: f64) -> Option<Message> {
        match event {
            // A held key counts once, unless it moves a cursor.
            Input::Key { key, repeat: true } if !key.starts_with("Arrow") => None,
            Input::Key { key, .. } => key_called(&key).map(Message::Key),
            Input::Act { screen, action } => {
                let (shown, since) = self.shown;
                let is_seen =
                    shown == self.model.top_id() && now - since > DOUBLE_TAP.as_millis() as f64;
                if !is_seen || u64::from(screen) != shown.0 {
                    return None;
                }
                self.action(action).map(Message::Mouse)
            }
            Input::Edit { field, text } => Some(Message::Edit(field, text)),
            Input::Paste { text } => Some(Message::Paste(text)),
            Input::Back => Some(Message::Mouse(Action::Back)),
            _ => None,
        }
    }

    /// Every action that is not a target has a key.
    fn action(&self, named: Named) -> Option<Action> {
        let mut bound = self.model.settings().keymap.actions();
        match named {
            Named::Target(target) => Some(Action::Click(target)),
            Named::Name(name) => bound.find(|action| action.name() == name),
        }
    }

    pub fn frame(&mut self, now: f64) -> Frame {
        if self.shown.0 != self.model.top_id() {
            self.shown = (self.model.top_id(), now);
        }
        Frame {
            moving: self.model.is_moving(),
            // A solver cannot be broken off, so it must not start while a piece is in the air.
            may_work: !self.model.is_revealing(),
            depth: self.model.depth(),
            opening: self.model.is_opening(),
            screen: self.model.top_id().0 as u32,
            title: self.model.title(),
            bookmark: self.model.bookmark().fragment(),
            marks: self.model.marks(),
            views: view(&self.model),
            buttons: self.model.buttons(),
            notice: self.model.notice().map(String::from),
            is_saving: self.model.is_saving(),
            ..Frame::default()
        }
    }
}

//! The full screen in a page: what its events mean, and what each frame holds.

use std::time::Duration;

use ratatui::buffer::Buffer;

use super::canvas::Canvas;
use super::protocol::{Frame, Input, NumberedButton};
use crate::app::{Button, Message, Model, view};
use crate::tasks::Asker;
use crate::ui::action::Action;
use crate::ui::key::Key;
use crate::ui::surface::Overlay;

/// A hidden tab gets no frames, and slow work holds them up. Neither should skip a throw.
const LONGEST_STEP: Duration = Duration::from_millis(50);
/// The second half of a double tap must not land on a screen that the first half opened.
const DOUBLE_TAP: Duration = Duration::from_millis(350);

pub struct FullFace {
    pub model: Model,
    /// Of the frame that the player is looking at.
    overlay: Overlay,
    buttons: Vec<Button>,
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
        Self { model, overlay: Overlay::default(), buttons: Vec::new(), clock: 0.0, shown }
    }

    pub fn tick(&mut self, now: f64) -> Message {
        let elapsed = between(self.clock, now);
        self.clock = self.clock.max(now);
        Message::Tick(if self.model.is_moving() { elapsed.min(LONGEST_STEP) } else { elapsed })
    }

    pub fn messages(&self, event: Input, now: f64) -> Vec<Message> {
        let is_seen = self.shown.0 == self.model.top_id()
            && now - self.shown.1 > DOUBLE_TAP.as_millis() as f64;
        let touched =
            |action: Option<Action>| if is_seen { action.map(Message::Mouse) } else { None };
        Vec::from_iter(match event {
            Input::Key { key, repeat } => {
                // A held key counts once, unless it moves a cursor or types.
                let repeats = key.starts_with("Arrow") || self.overlay.typing;
                if repeat && !repeats { None } else { key_called(&key).map(Message::Key) }
            }
            Input::Tap { column, row } => touched(self.overlay.clicks.at((column, row).into())),
            Input::Press { button } => touched(
                self.buttons.get(button).filter(|button| button.works).map(|button| button.action),
            ),
            Input::Scroll { rows } => {
                let steps = self.overlay.list.map_or(rows, |list| list.steps_to_scroll(rows));
                let action = if steps > 0 { Action::Down } else { Action::Up };
                return (0..steps.unsigned_abs()).map(|_| Message::Mouse(action)).collect();
            }
            Input::Paste { text } => Some(Message::Paste(text)),
            Input::Back => Some(Message::Mouse(Action::Back)),
            _ => None,
        })
    }

    pub fn draw(&mut self, canvas: &mut Canvas, now: f64) -> Frame {
        let mut buffer = Buffer::empty(canvas.size.into());
        self.overlay = view(&self.model, &mut buffer, true, self.overlay.list);
        self.buttons = self.model.buttons();
        canvas.show(buffer);
        if self.shown.0 != self.model.top_id() {
            self.shown = (self.model.top_id(), now);
        }
        let pictures = canvas.place(&self.overlay.pictures);
        let buttons = self.buttons.iter().cloned().enumerate();
        Frame {
            moving: self.model.is_moving(),
            // A solver cannot be broken off, so it must not start while a piece is in the air.
            may_work: !self.model.is_revealing() && pictures.iter().all(|picture| picture.resting),
            depth: self.model.depth(),
            opening: self.model.is_opening(),
            title: self.model.title(),
            bookmark: self.model.bookmark().fragment(),
            buttons: buttons.map(|(id, button)| NumberedButton { id, button }).collect(),
            pictures,
            covers: self.overlay.covers.iter().map(|&area| area.into()).collect(),
            typing: self.overlay.typing,
            ..Frame::default()
        }
    }
}

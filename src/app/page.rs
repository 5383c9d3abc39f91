//! What every screen provides: a small model, update and view of its own.

use std::time::Duration;

use super::context::Context;
use super::message::Answer;
use super::screens::Screen;
use crate::engine::seed::Seed;
use crate::ui::key::{Action, Control, Key};
use crate::ui::keymap::Scope;
use crate::ui::stage::Stage;

/// Where to go after an action.
pub enum Nav {
    Stay,
    /// The action means nothing here.
    Unknown,
    Push(Screen),
    Replace(Screen),
    Back,
    /// Back, and then this action on the screen underneath.
    Reply(Action),
    /// To the menu, and from there to this screen, if any.
    Home(Option<Screen>),
}

pub trait Page {
    /// A title, and paragraphs for `?`.
    fn about(&self) -> (&'static str, &'static str);

    fn controls(&self, context: &Context) -> Vec<Control>;

    fn act(&mut self, action: Action, context: &mut Context) -> Nav;

    fn draw(&self, context: &Context, stage: &mut Stage);

    fn scope(&self) -> Scope {
        Scope::Everywhere
    }

    /// Whether it is drawn over the screen underneath.
    fn floats(&self) -> bool {
        false
    }

    /// Whether it is waiting for an answer, so that the usual keys do not apply.
    fn is_asking(&self) -> bool {
        false
    }

    /// The seed for the header.
    fn seed<'a>(&'a self, context: &'a Context) -> &'a Seed {
        &context.arcade.session.seed
    }

    /// Sees a key before the keymap does, for typing.
    fn typed(&mut self, _key: Key, _context: &mut Context) -> Option<Nav> {
        None
    }

    fn pasted(&mut self, _text: &str) -> Nav {
        Nav::Unknown
    }

    /// Finishes any animation at once, and says whether there was one. Every key does this first.
    fn skip(&mut self, _context: &mut Context) -> bool {
        false
    }

    fn is_moving(&self, _context: &Context) -> bool {
        false
    }

    fn tick(&mut self, _elapsed: Duration, _context: &mut Context) {}

    /// Catches up with whatever has changed. It follows every message.
    fn sync(&mut self, _context: &mut Context) {}

    /// Takes an answer that it was waiting for, or hands it back.
    fn receive(&mut self, answer: Answer) -> Option<Answer> {
        Some(answer)
    }
}

//! The Elm-style core: a [`Model`], an [`update`] that changes it and asks for effects, and a
//! [`view`] that draws it. Neither touches a terminal, a clock or a file.

mod board;
mod context;
mod message;
mod page;
mod playback;
mod screens;
mod sidebar;
#[cfg(test)]
mod tests;
mod update;
mod view;

use ratatui::layout::Size;

use self::context::Context;
pub use self::message::{Answer, Effect, Job, Message, Slot};
use self::page::Page;
use self::screens::Screen;
use self::screens::menu::Menu;
pub use self::update::update;
pub use self::view::view;
use crate::engine::session::Session;
use crate::ui::look::Depth;
use crate::ui::settings::{Setting, Settings};

/// Below this the arcade says what it needs, and waits.
const SMALLEST: Size = Size::new(40, 12);

pub struct Model {
    context: Context,
    /// The menu first. Going back takes the last one off.
    screens: Vec<Screen>,
    size: Size,
}

impl Model {
    pub fn new(session: Session, settings: Settings, depth: Depth, size: Size) -> Self {
        Self {
            context: Context::new(session, settings, depth),
            screens: vec![Menu::default().into()],
            size,
        }
    }

    /// Whether time should be sent. At rest it never is.
    pub fn is_moving(&self) -> bool {
        self.page().is_moving(&self.context)
    }

    pub fn wants_mouse(&self) -> bool {
        self.context.settings.is_on(Setting::Mouse)
    }

    pub fn session(&self, slot: Slot) -> Option<&Session> {
        self.context.has(slot).then(|| &self.context.sitting(slot).session)
    }

    fn page(&self) -> &dyn Page {
        self.screens.last().expect("the menu is never taken off").page()
    }

    fn page_mut(&mut self) -> (&mut dyn Page, &mut Context) {
        (
            self.screens.last_mut().expect("the menu is never taken off").page_mut(),
            &mut self.context,
        )
    }
}

fn fits(size: Size) -> bool {
    size.width >= SMALLEST.width && size.height >= SMALLEST.height
}

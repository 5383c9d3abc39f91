//! A line of text to type: a seed, or a point in a replay.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::Paragraph;
use tui_input::{Input, InputRequest};

use crate::app::effect::Effect;
use crate::app::header::dialog;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::request::{ModeId, Request};
use crate::rules::input::whole_number;
use crate::rules::words::is_active;
use crate::tasks::Job;
use crate::ui::action::{Action, Control, Target};
use crate::ui::key::Key;
use crate::ui::keymap::Scope;
use crate::ui::surface::Surface;
use crate::ui::widgets::wrapped;

/// Well past the longest seed, so that one that is too long is refused instead of cut.
const MOST_CHARACTERS: usize = 200;

#[derive(Clone, Copy)]
pub enum Asked {
    Seed,
    /// A number up to this.
    Point(usize),
}

pub struct Prompt {
    wanted: Asked,
    input: Input,
}

impl Prompt {
    pub fn init(wanted: Asked, typed: &str) -> Self {
        let mut prompt = Self { wanted, input: Input::default() };
        prompt.insert(typed.trim());
        prompt
    }

    fn insert(&mut self, text: &str) {
        let room = MOST_CHARACTERS.saturating_sub(self.input.value().chars().count());
        for character in text.chars().filter(|&c| !is_active(c)).take(room) {
            self.input.handle(InputRequest::InsertChar(character));
        }
    }

    fn submit(&self) -> Effect {
        let text = self.input.value();
        match self.wanted {
            Asked::Seed => match text.parse() {
                Ok(seed) => Effect::Start(Job::Open(Request {
                    seed: Some(seed),
                    ..Request::new(ModeId::FREE)
                })),
                Err(why) => Effect::notify(why),
            },
            Asked::Point(last) => match whole_number(text).filter(|&point| point <= last as u64) {
                Some(point) => Effect::Reply(Action::Click(Target::Point(point as usize))),
                None => Effect::notify(format!("type a number up to {last}")),
            },
        }
    }
}

fn edit(key: Key) -> Option<InputRequest> {
    match key {
        Key::Backspace => Some(InputRequest::DeletePrevChar),
        Key::Left => Some(InputRequest::GoToPrevChar),
        Key::Right => Some(InputRequest::GoToNextChar),
        Key::Home => Some(InputRequest::GoToStart),
        Key::End => Some(InputRequest::GoToEnd),
        _ => None,
    }
}

impl Screen for Prompt {
    fn update(&mut self, event: ScreenEvent, _: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Action(Action::Confirm) => return Some(vec![self.submit()]),
            ScreenEvent::Paste(text) => self.insert(text.trim()),
            ScreenEvent::Key(Key::Char(character)) => self.insert(&character.to_string()),
            ScreenEvent::Key(key) => _ = self.input.handle(edit(key)?),
            _ => return None,
        }
        Some(Vec::new())
    }

    fn view(&self, _: &Shared, surface: &mut Surface, area: Rect) {
        let (title, about) = match self.wanted {
            Asked::Seed => (
                "Choose a seed",
                "The same seed throws the same dice. It begins a new session, as practice.".into(),
            ),
            Asked::Point(last) => ("Go to", format!("A point on the timeline, from 1 to {last}.")),
        };
        let inside = dialog(title, 44, 4, surface, area);
        let [text, field] =
            inside.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(1)]));
        surface.render(wrapped(about).style(surface.palette.dim), text);

        // The last column is for the cursor.
        let scroll = self.input.visual_scroll(usize::from(field.width) - 1);
        surface.fill(field, surface.palette.felt);
        surface.render(Paragraph::new(self.input.value()).scroll((0, scroll as u16)), field);
        surface.focus(Rect {
            x: field.x + self.input.visual_cursor().saturating_sub(scroll) as u16,
            ..field
        });
        surface.overlay.typing = true;
    }

    fn keys(&self, _: &Shared) -> Keys {
        Keys {
            title: "",
            help: "",
            scope: Scope::Typing,
            controls: vec![Control::new(Action::Confirm, "done")],
        }
    }

    fn floats(&self) -> bool {
        true
    }
}

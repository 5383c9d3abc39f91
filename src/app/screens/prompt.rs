//! A line of text to type: a seed, a name, a friend's line, or a point in a replay.

use tui_input::{Input, InputRequest};

use crate::app::effect::Effect;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::code::LONGEST_CODE;
use crate::play::modes::class::{self, Classwork};
use crate::play::request::{ModeId, Request};
use crate::rules::input::whole_number;
use crate::rules::words::is_active;
use crate::tasks::{Job, Opening};
use crate::ui::action::{Action, Control, Target};
use crate::ui::key::Key;
use crate::ui::keymap::Scope;
use crate::ui::view::{Entry, Field, Form, Prose, Sheet, View, notable, plain, quiet};

/// Well past the longest code, so that text that is too long is refused instead of cut.
const MOST_CHARACTERS: usize = 2 * LONGEST_CODE;

pub enum Asked {
    Seed,
    /// A number up to this.
    Point(usize),
    /// Who is playing the match that a class was set.
    Name(Classwork),
    Race,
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
        let added = Vec::from_iter(text.chars().filter(|&c| !is_active(c)).take(room));
        let (mut all, at) = (Vec::from_iter(self.input.value().chars()), self.input.cursor());
        all.splice(at..at, added.iter().copied());
        self.input = Input::new(String::from_iter(all)).with_cursor(at + added.len());
    }

    fn submit(&self) -> Effect {
        let text = self.input.value();
        match &self.wanted {
            Asked::Name(work) => match text.parse() {
                Ok(name) => Effect::Start(Job::Open(work.request(name))),
                Err(why) => Effect::notify(why),
            },
            Asked::Race if text.trim().is_empty() => Effect::notify("paste the line first"),
            Asked::Race => Effect::Start(Job::race(text)),
            // A phone has nowhere else to paste a link.
            Asked::Seed => match (Opening::find(text), text.parse()) {
                (Some(Ok(opening)), _) => Effect::Go(opening),
                (_, Ok(seed)) => Effect::Start(Job::Open(Request::new(ModeId::FREE).on(&seed))),
                (Some(Err(why)), _) | (_, Err(why)) => Effect::notify(why),
            },
            &Asked::Point(last) => match whole_number(text).filter(|&point| point <= last as u64) {
                Some(point) => Effect::Reply(Action::Click(Target::Point(point as usize))),
                None => Effect::notify(format!("type a number up to {last}")),
            },
        }
    }
}

fn edit(key: Key) -> Option<InputRequest> {
    match key {
        Key::Backspace => Some(InputRequest::DeletePrevChar),
        Key::Delete => Some(InputRequest::DeleteNextChar),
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
            ScreenEvent::Edit(_, text) => {
                self.input.reset();
                self.insert(&text);
            }
            ScreenEvent::Paste(text) => self.insert(text.trim()),
            ScreenEvent::Key(Key::Char(character)) => self.insert(&character.to_string()),
            ScreenEvent::Key(key) => _ = self.input.handle(edit(key)?),
            _ => return None,
        }
        Some(Vec::new())
    }

    fn view(&self, _: &Shared) -> View {
        let (title, about) = match &self.wanted {
            Asked::Seed => (
                "Choose a seed",
                "The same seed throws the same dice. It begins a new session, as practice.".into(),
            ),
            Asked::Point(last) => ("Go to", format!("A point on the timeline, from 1 to {last}.")),
            Asked::Name(work) => (
                "What is your name?",
                format!(
                    "Your class is playing {}. Give the name that your teacher knows you by.",
                    work.setup.info().name
                ),
            ),
            Asked::Race => ("Race a friend", "Paste the whole line that they sent you.".into()),
        };
        let field =
            Field::new(plain(title), plain(self.input.value()), Entry::Typed(self.input.cursor()));
        let form = Form { fields: vec![field], cursor: 0 };
        if self.floats() {
            return View::Dialog(Sheet::titled(title).with(Prose::body(quiet(about))).with(form));
        }
        // A student has not come by the menu, and should not be shown it.
        let sheet = Sheet { is_a_report: true, ..Sheet::titled(class::INFO.name) };
        View::Sheet(
            sheet.with(Prose::remark(notable(title))).with(Prose::remark(plain(about))).with(form),
        )
    }

    fn keys(&self, _: &Shared) -> Keys {
        let controls = vec![Control::new(Action::Confirm, "done")];
        Keys { title: "", help: "", scope: Scope::Typing, controls }
    }

    fn floats(&self) -> bool {
        !matches!(self.wanted, Asked::Name(..))
    }
}

//! A question with two answers.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::widgets::List;

use crate::app::effect::Effect;
use crate::app::header::dialog;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::surface::Surface;
use crate::ui::widgets::{height_of, wrapped};

const WIDTH: u16 = 36;

pub struct Question {
    text: String,
    /// What yes and no each say and do.
    answers: [(String, Vec<Effect>); 2],
    cursor: usize,
}

impl Question {
    pub fn init(text: String, answers: [(String, Vec<Effect>); 2]) -> Self {
        Self { text, answers, cursor: 0 }
    }

    fn answer(&self, row: usize) -> Vec<Effect> {
        [vec![Effect::Close], self.answers[row].1.clone()].concat()
    }
}

impl Screen for Question {
    fn update(&mut self, event: ScreenEvent, _: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Key(key) if key.reads_as('y') => Some(self.answer(0)),
            ScreenEvent::Key(key) if key.reads_as('n') => Some(self.answer(1)),
            ScreenEvent::Action(Action::Confirm) => Some(self.answer(self.cursor)),
            ScreenEvent::Action(Action::Click(Target::Row(row))) => Some(self.answer(row)),
            ScreenEvent::Action(action) if action.direction() != 0 => {
                self.cursor = 1 - self.cursor;
                Some(Vec::new())
            }
            _ => None,
        }
    }

    fn view(&self, _: &Shared, surface: &mut Surface, area: Rect) {
        let text = wrapped(self.text.as_str()).style(surface.palette.strong);
        let inside = dialog("", WIDTH, height_of(&text, WIDTH) + 3, surface, area);
        let rows = Layout::vertical([Constraint::Fill(1), Constraint::Length(2)]);
        let [top, bottom] = inside.layout(&rows);
        let [(yes, _), (no, _)] = &self.answers;
        surface.render(text, top);
        surface.list(
            List::new([format!(" y  {yes}"), format!(" n  {no}")]),
            Some(self.cursor),
            bottom,
        );
    }

    fn keys(&self, _: &Shared) -> Keys {
        let controls = vec![Control::new(Action::Confirm, "answer"), Control::up_down("choose")];
        Keys { title: "A question", help: "", scope: Scope::Everywhere, controls }
    }

    fn commits(&self, action: Action, _: &Shared) -> bool {
        action == Action::Confirm
    }

    fn floats(&self) -> bool {
        true
    }
}

//! A question with two answers.

use ratatui::layout::Rect;
use ratatui::widgets::Row;

use crate::app::effect::Effect;
use crate::app::header::dialog;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::layout::bottom_lines;
use crate::ui::rows::{Rows, pitch};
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
        let pitch = pitch(surface);
        let inside = dialog("", WIDTH, height_of(&text, WIDTH) + 1 + 2 * pitch, surface, area);
        let [top, bottom] = bottom_lines(inside, 2 * pitch);
        surface.render(text, top);
        let keys = if surface.touch { ["", ""] } else { [" y", " n"] };
        let row = |index: usize| Row::new([keys[index], &self.answers[index].0]);
        Rows::new(2, self.cursor).view(row, [3, WIDTH - 4], surface, bottom);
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

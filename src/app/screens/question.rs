//! A question with two answers.

use crate::app::effect::Effect;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{Choice, ChoiceKind, Choices, Prose, Sheet, View, plain, strong};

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

    fn view(&self, _: &Shared) -> View {
        let answer = |row: usize, key: &str| Choice {
            key: key.into(),
            ..Choice::row(row, self.cursor, plain(&self.answers[row].0))
        };
        let choices = vec![answer(0, "y"), answer(1, "n")];
        let sheet = Sheet::default()
            .with(Prose::body(strong(&self.text)))
            .with(Choices { kind: ChoiceKind::Rows, choices });
        View::Dialog(sheet)
    }

    fn keys(&self, _: &Shared) -> Keys {
        let answer = Control::new(Action::Confirm, "answer").for_keys();
        let controls = vec![answer, Control::up_down("choose")];
        Keys { title: "A question", help: "", scope: Scope::Everywhere, controls }
    }

    fn commits(&self, action: Action, _: &Shared) -> bool {
        action == Action::Confirm
    }

    fn floats(&self) -> bool {
        true
    }
}

//! The rules and the keys of whatever screen is underneath.

use crate::app::effect::Effect;
use crate::app::screen::{Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::rules::words::joined;
use crate::ui::action::{Action, Control, Target};
use crate::ui::keymap::Scope;
use crate::ui::view::{Choice, ChoiceKind, Choices, Prose, Sheet, View, plain, quiet};

pub struct Help {
    title: &'static str,
    text: &'static str,
    /// Every key that does a thing, and the thing.
    keys: Vec<(String, Control)>,
    /// In paragraphs and then in keys, since unlike lines those do not depend on the size.
    scrolled: usize,
}

impl Help {
    pub fn init(keys: Keys, shared: &Shared) -> Self {
        let keymap = &shared.settings.keymap;
        let back = Control::new(Action::Back, "back");
        let key_line = Control::new(Action::KeyBar, "line of keys");
        let quit = Control::new(Action::Quit, "quit");
        // A page has buttons for a line of keys, and is left by closing it.
        let general =
            if shared.display.is_a_page { vec![back] } else { vec![key_line, back, quit] };
        let entry = |control: Control| match control.actions[..] {
            [action] => (joined(keymap.keys(action, keys.scope), " "), control),
            _ => (keymap.legend(&control, keys.scope), control),
        };
        let entries = keys.controls.iter().cloned().chain(general).map(entry).collect();
        Self { title: keys.title, text: keys.help, keys: entries, scrolled: 0 }
    }
}

impl Screen for Help {
    fn update(&mut self, event: ScreenEvent, _: &Shared) -> Option<Vec<Effect>> {
        let ScreenEvent::Action(action) = event else { return None };
        match action {
            Action::Up | Action::Down => {
                let scrolled = self.scrolled.saturating_add_signed(action.direction().into());
                self.scrolled = scrolled.min(self.text.lines().count() + self.keys.len() - 1);
                Some(Vec::new())
            }
            Action::Quit => None,
            Action::Click(Target::Row(index)) => {
                Some(vec![Effect::Reply(self.keys[index].1.actions[0])])
            }
            _ => Some(vec![Effect::Close]),
        }
    }

    fn view(&self, _: &Shared) -> View {
        let mut sheet = Sheet { scroll: self.scrolled, ..Sheet::titled(self.title) };
        for paragraph in self.text.lines() {
            sheet = sheet.with(Prose::body(plain(paragraph)));
        }
        let cursor = self.scrolled.saturating_sub(sheet.rows.len());
        let choice = |(row, (keys, control)): (usize, &(String, Control))| {
            let mut choice = Choice::row(row, cursor, quiet(&control.label));
            if !control.works || control.actions.len() > 1 {
                choice.action = None;
            }
            Choice { key: keys.clone(), ..choice }
        };
        let choices = self.keys.iter().enumerate().map(choice).collect();
        View::Dialog(sheet.with(Choices { kind: ChoiceKind::Keys, choices }))
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let close = Control::new(Action::Confirm, "close").when(shared.display.is_a_page);
        let controls = vec![close, Control::up_down("scroll")];
        Keys { title: self.title, help: self.text, scope: Scope::Everywhere, controls }
    }

    fn floats(&self) -> bool {
        true
    }
}

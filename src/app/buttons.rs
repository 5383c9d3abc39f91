//! The line of keys, for a host that shows it as real buttons.

use serde::Serialize;

use super::key_line;
use super::model::Model;
use crate::ui::action::{Action, Control};
use crate::ui::key::Key;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Button {
    #[serde(skip)]
    pub action: Action,
    pub label: String,
    /// What an arrow is for.
    pub about: String,
    /// The key that does the same.
    pub key: String,
    pub role: Role,
    /// One that does not is listed too, so that the others can keep their places.
    pub works: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Role {
    /// One at most.
    Main,
    Own,
    /// These come in pairs.
    Arrow,
    /// Only for a keyboard: what its digits do is done by tapping the table.
    Note,
    Back,
    Help,
}

impl Model {
    pub fn title(&self) -> &'static str {
        self.keys().title
    }

    pub fn buttons(&self) -> Vec<Button> {
        let keys = self.keys();
        let button = |control: &Control, role| Button {
            action: control.actions[0],
            label: control.label.clone(),
            about: String::new(),
            key: self.shared.settings.keymap.legend(control, keys.scope),
            role,
            works: control.works,
        };
        let mut buttons = Vec::new();
        for control in &keys.controls {
            let arrow = |action, key: Key| Button {
                about: control.label.clone(),
                ..button(&Control::new(action, key).when(control.works), Role::Arrow)
            };
            match control.actions[..] {
                // The menu's own rows stand for these.
                [Action::Mode(_) | Action::Playbook] => {}
                [_] => buttons.push(button(control, Role::Own)),
                [Action::Left, _] => buttons
                    .extend([arrow(Action::Left, Key::Left), arrow(Action::Right, Key::Right)]),
                [Action::Up, _] => {
                    buttons.extend([arrow(Action::Up, Key::Up), arrow(Action::Down, Key::Down)])
                }
                _ => buttons.push(button(control, Role::Note)),
            }
        }
        let goes_on =
            |button: &&mut Button| matches!(button.action, Action::Throw | Action::Confirm);
        if let Some(main) = buttons.iter_mut().filter(goes_on).min_by_key(|button| !button.works) {
            main.role = Role::Main;
        }
        buttons.push(button(&key_line::back(self), Role::Back));
        buttons.push(button(&key_line::help(self), Role::Help));
        buttons
    }
}

//! The line of keys, for a host that shows it as real buttons.

use serde::Serialize;

use super::key_line;
use super::model::Model;
use crate::ui::action::{Action, Control, Place, ShowButton};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Button {
    pub action: Action,
    pub label: String,
    pub about: String,
    /// The key that does the same.
    pub key: String,
    pub place: Place,
    pub works: bool,
}

impl Model {
    pub fn title(&self) -> &'static str {
        self.keys().title
    }

    pub fn buttons(&self) -> Vec<Button> {
        let keys = self.keys();
        let button = |action: Action, label: &str, control: &Control| Button {
            action,
            label: label.into(),
            key: self.shared.settings.keymap.label(action, keys.scope),
            about: control.about.clone(),
            place: control.place.unwrap_or(match action {
                Action::Throw | Action::Confirm | Action::Erase | Action::Game(_) => Place::Moves,
                Action::Back => Place::Back,
                Action::Help => Place::Help,
                _ => Place::Aside,
            }),
            works: control.works && control.is_ready,
        };
        let mut buttons = Vec::new();
        for control in keys.controls.iter().chain(&[key_line::back(self), key_line::help(self)]) {
            match control.button {
                ShowButton::Never => {}
                ShowButton::WhenItWorks | ShowButton::Ends(_) if !control.works => {}
                ShowButton::WhenItWorks | ShowButton::Always => {
                    buttons.push(button(control.actions[0], &control.label, control))
                }
                ShowButton::Ends(names) => {
                    let ends = control.actions.iter().zip(names);
                    buttons.extend(ends.map(|(&action, name)| button(action, name, control)));
                }
            }
        }
        buttons
    }
}

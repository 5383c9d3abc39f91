//! What goes in the line of keys. With the arrows and Enter, it reaches every action of a screen.

use super::model::Model;
use super::screen::Activity;
use crate::ui::action::{Action, Control};
use crate::ui::keymap::Scope;
use crate::ui::widgets::KeyHint;

/// How many of a screen's own keys come before the way back, when not all fit.
const FIRST_FEW: usize = 4;

pub fn hints(model: &Model) -> Vec<KeyHint> {
    if model.key_cursor.is_some() { selectable_hints(model) } else { all_hints(model) }
}

/// Those that stand for one action, which is what Enter on them does.
pub fn selectable_hints(model: &Model) -> Vec<KeyHint> {
    all_hints(model).into_iter().filter(|hint| hint.action.is_some()).collect()
}

fn all_hints(model: &Model) -> Vec<KeyHint> {
    let screen = model.top();
    let shared = &model.shared;
    let keys = screen.keys(shared);
    let is_revealing = screen.motion(shared) == Activity::Revealing;
    let hint = |control: &Control, rank: u8| {
        let action = control.actions[0];
        KeyHint {
            legend: shared.settings.keymap.legend(control, keys.scope),
            label: control.label.clone(),
            action: (control.actions.len() == 1).then_some(action),
            ready: !is_revealing && model.guard.is_ready() || !screen.commits(action, shared),
            rank,
        }
    };
    let own = keys.controls.iter().filter(|control| control.works).enumerate();
    let mut hints: Vec<KeyHint> =
        own.map(|(index, control)| hint(control, if index < FIRST_FEW { 1 } else { 3 })).collect();
    if !screen.floats() {
        hints.push(hint(&Control::new(Action::Help, "help"), 0));
    }
    match model.screens.len() {
        1 => {}
        2 if !screen.floats() => hints.push(hint(&Control::new(Action::Back, "menu"), 2)),
        _ => hints
            .push(hint(&Control::new(Action::Back, "back"), if screen.floats() { 0 } else { 2 })),
    }
    if !screen.floats() && keys.scope != Scope::Typing {
        hints.push(hint(&Control::new(Action::Quit, "quit"), 4));
    }

    hints
}

//! What goes in the line of keys. With the arrows and Enter, it reaches every action of a screen.

use super::model::Model;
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

pub fn back(model: &Model) -> Control {
    let label = if model.depth() == 1 && !model.top().floats() { "menu" } else { "back" };
    Control::new(Action::Back, label).when(model.depth() > 0 || model.is_opening)
}

pub fn help(model: &Model) -> Control {
    Control::new(Action::Help, "help").when(!model.top().floats() && !model.is_opening)
}

fn all_hints(model: &Model) -> Vec<KeyHint> {
    let screen = model.top();
    let shared = &model.shared;
    let keys = model.keys();
    let is_ready = !model.is_revealing() && model.guard.is_ready();
    let hint = |control: &Control, rank: u8| {
        let action = control.actions[0];
        KeyHint {
            legend: shared.settings.keymap.legend(control, keys.scope),
            label: control.label.clone(),
            action: (control.actions.len() == 1).then_some(action),
            is_own: keys.controls.contains(control),
            ready: is_ready || !screen.commits(action, shared),
            rank,
        }
    };
    let own = keys.controls.iter().filter(|control| control.works).enumerate();
    let own = own.map(|(index, control)| hint(control, if index < FIRST_FEW { 1 } else { 3 }));
    let floats = screen.floats();
    let quit = Control::new(Action::Quit, "quit").when(!floats);
    let general = [(help(model), 0), (back(model), if floats { 0 } else { 2 }), (quit, 4)];
    // In a field, the keys for help and for quitting are typed.
    let has_a_key =
        |control: &Control| keys.scope != Scope::Typing || control.actions[0] == Action::Back;
    let general = general.iter().filter(|(control, _)| control.works && has_a_key(control));
    own.chain(general.map(|(control, rank)| hint(control, *rank))).collect()
}

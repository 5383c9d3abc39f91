//! Turns keys, clicks and passing time into actions, once the guard lets them through.

use std::time::Duration;

use super::effect::Effect;
use super::model::fits;
use super::root::Root;
use super::screen::{Activity, ScreenEvent};
use super::{key_line, screens};
use crate::tasks::{Opening, Task};
use crate::ui::action::Action;
use crate::ui::key::Key;
use crate::ui::keymap::Scope;
use crate::ui::widgets::KeyHint;

impl Root<'_> {
    pub(super) fn press(&mut self, key: Key) {
        let keymap = &self.model.shared.settings.keymap;
        let action = keymap.action(key, self.model.keys().scope);
        // Nothing is played blind in a window too small to show it.
        if !fits(self.model.size) {
            let quits = keymap.action(key, Scope::Everywhere) == Some(Action::Quit);
            return self.tasks.extend(quits.then_some(Task::Quit));
        }
        if self.model.is_opening {
            return action.into_iter().for_each(|action| self.act_while_opening(action));
        }
        if self.model.key_cursor.is_some()
            && action.is_some_and(|action| self.steer_key_line(action))
        {
            return;
        }
        let skipped = self.interrupt(action);
        if self.send(ScreenEvent::Key(key)) {
            return;
        }
        let understood = action.is_some_and(|action| self.guarded(action));
        if understood || skipped {
            return;
        }
        let scope = self.model.keys().scope;
        if scope != Scope::Typing {
            let key = key.name();
            let help = self.model.shared.settings.keymap.label(Action::Help, scope);
            self.notify(&format!(
                "invalid entry: {key} does nothing here. Press {help} for the keys"
            ));
        }
    }

    pub(super) fn click(&mut self, action: Action) {
        if self.model.is_opening {
            return self.act_while_opening(action);
        }
        // The wheel scrolls the line of keys, when that has the cursor.
        if self.model.key_cursor.is_some() && action.direction() != 0 {
            self.steer_key_line(if action == Action::Up { Action::Left } else { Action::Right });
            return;
        }
        // A key that was held back goes first, and may take away the screen that was clicked on.
        let clicked = self.model.top_id();
        self.interrupt(Some(action));
        if self.model.top_id() == clicked {
            self.guarded(action);
        }
    }

    fn act_while_opening(&mut self, action: Action) {
        match action {
            Action::Back => self.go(Opening::Home),
            Action::Quit => self.tasks.push(Task::Quit),
            _ => {}
        }
    }

    /// Gets ready for a key or a click, and says whether that cut an animation short.
    fn interrupt(&mut self, coming: Option<Action>) -> bool {
        if let Some(earlier) = self.model.guard.release_before(coming) {
            self.act(earlier);
        }
        self.model.notice = None;
        self.model.key_cursor = None;
        let was_revealing = self.model.is_revealing();
        self.send(ScreenEvent::Interrupt);
        was_revealing
    }

    /// Takes an action unless the guard holds it off, and says whether it meant anything.
    fn guarded(&mut self, action: Action) -> bool {
        let commits = self.model.top().commits(action, &self.model.shared);
        !self.model.guard.admits(action, commits) || self.act(action)
    }

    pub(super) fn act(&mut self, action: Action) -> bool {
        self.model.guard.meaning = Some(self.model.meaning());
        self.send(ScreenEvent::Action(action)) || self.act_anywhere(action)
    }

    /// What an action does where the screen has no use for it.
    fn act_anywhere(&mut self, action: Action) -> bool {
        let is_steering = action.direction() != 0 || action == Action::Confirm;
        match action {
            Action::Back => self.carry_out(vec![Effect::Close]),
            Action::Quit => self.tasks.push(Task::Quit),
            Action::Help => self.push(screens::help(self.model.keys(), &self.model.shared), None),
            // A key that only brought the table to rest should not also leave it, and real buttons
            // need no cursor.
            _ if is_steering
                && (self.model.shared.display.is_a_page || !self.model.guard.is_ready()) => {}
            _ if (is_steering || action == Action::KeyBar) && !self.model.top().floats() => {
                // Space and Enter are at hand already, so the cursor starts on some other key.
                let is_at_hand =
                    |hint: &KeyHint| matches!(hint.action, Some(Action::Throw | Action::Confirm));
                let hints = key_line::selectable_hints(self.model);
                self.model.key_cursor = hints.iter().position(|hint| !is_at_hand(hint));
            }
            _ => return false,
        }
        true
    }

    /// While the cursor is on the line of keys. It says whether the action was for that.
    fn steer_key_line(&mut self, action: Action) -> bool {
        let hints = key_line::selectable_hints(self.model);
        let cursor = self.model.key_cursor.unwrap_or(0).min(hints.len() - 1);
        match action {
            Action::Left | Action::Right => {
                self.model.key_cursor = Some(action.step_round(cursor, hints.len()))
            }
            Action::Up | Action::Down | Action::Back | Action::KeyBar => {
                self.model.key_cursor = None
            }
            Action::Confirm => {
                hints[cursor].action.into_iter().for_each(|chosen| self.click(chosen))
            }
            _ => return false,
        }
        true
    }

    pub(super) fn tick(&mut self, elapsed: Duration) {
        let proved = self.model.guard.tick(elapsed);
        if self.model.top().motion(&self.model.shared) != Activity::Still {
            self.send(ScreenEvent::Tick(elapsed));
        }
        if let Some(action) = proved {
            self.act(action);
        }
    }
}

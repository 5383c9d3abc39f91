//! The rules and the keys of whatever screen is underneath.

use crate::app::context::Context;
use crate::app::page::{Nav, Page};
use crate::engine::words::joined;
use crate::ui::key::{Action, Control};
use crate::ui::look::Role;
use crate::ui::stage::{Stage, wrap};

const WIDTH: i32 = 74;
/// Of one entry in the table of keys.
const COLUMN: i32 = 24;

pub struct Help {
    title: &'static str,
    text: &'static str,
    /// Every key that does a thing, and the thing.
    keys: Vec<(String, &'static str)>,
    /// In paragraphs, with the keys as the last: unlike lines, those do not depend on the size.
    scrolled: usize,
}

impl Help {
    pub fn of(page: &dyn Page, context: &Context) -> Self {
        let (keymap, (title, text)) = (&context.settings.keymap, page.about());
        let general = [Control::new(Action::Back, "back"), Control::new(Action::Quit, "quit")];
        let entry = |control: Control| match control.actions[..] {
            [action] => (joined(keymap.keys(action, page.scope()), " "), control.label),
            _ => (keymap.legend(&control, page.scope()), control.label),
        };
        Self {
            title,
            text,
            keys: page.controls(context).into_iter().chain(general).map(entry).collect(),
            scrolled: 0,
        }
    }
}

impl Page for Help {
    fn about(&self) -> (&'static str, &'static str) {
        (self.title, self.text)
    }

    fn floats(&self) -> bool {
        true
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        vec![Control::up_down("scroll")]
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Nav {
        match action {
            Action::Up | Action::Down => {
                self.scrolled = self
                    .scrolled
                    .saturating_add_signed(action.direction().into())
                    .min(self.text.lines().count())
            }
            Action::Quit => return Nav::Unknown,
            _ => return Nav::Back,
        }
        Nav::Stay
    }

    fn draw(&self, _: &Context, stage: &mut Stage) {
        let width = WIDTH.min(stage.width - 4);
        let paragraphs: Vec<Vec<String>> =
            self.text.lines().map(|paragraph| wrap(paragraph, width)).collect();
        let across = (width / COLUMN).max(2);
        let key_rows = self.keys.len().div_ceil(across as usize) as i32;
        let rows = |paragraphs: &[Vec<String>]| {
            paragraphs.iter().map(|lines| lines.len() as i32 + 1).sum::<i32>()
        };
        let mut dialog = stage.dialog(self.title, width, rows(&paragraphs) + key_rows);
        dialog.clickable(Action::Back);
        let overflow = rows(&paragraphs) + key_rows - dialog.height;
        let mut y = -rows(&paragraphs[..self.scrolled]).min(overflow);
        let more = y > -overflow;
        for line in paragraphs.iter().flat_map(|lines| lines.iter().map(String::as_str).chain([""]))
        {
            dialog.put(0, y, Role::Text, line);
            y += 1;
        }
        let indent = self
            .keys
            .iter()
            .map(|(keys, _)| keys.chars().count())
            .max()
            .unwrap_or(0)
            .min(if across > 2 { 9 } else { 5 });
        for (index, (keys, label)) in (0..).zip(&self.keys) {
            let (x, y) = (index / key_rows * (width / across), y + index % key_rows);
            let taken = dialog.put(x, y, Role::Accent, format!("{keys:indent$} "));
            dialog.put(x + taken, y, Role::Dim, label);
        }
        if more {
            dialog.put_right(width, dialog.height - 1, Role::Accent, " ↓");
        }
    }
}

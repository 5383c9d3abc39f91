//! Settings and keys. Each change shows at once and is saved at once.

use std::time::Duration;

use ratatui::layout::Alignment;

use crate::app::context::Context;
use crate::app::message::Effect;
use crate::app::page::{Nav, Page};
use crate::engine::words::{capital, joined};
use crate::games;
use crate::ui::emblem::{self, Token};
use crate::ui::key::{Action, Control, Key};
use crate::ui::look::Role;
use crate::ui::settings::Setting;
use crate::ui::stage::Stage;
use crate::ui::table::THROW;
use crate::ui::theme::Material;

const PREVIEW: &[Token] = &[
    Token::Die(Material::Yours, 5),
    Token::Coin(Material::Gold, "H"),
    Token::Die(Material::Theirs, 3),
];

#[derive(Clone, Copy)]
enum Row {
    Setting(Setting),
    /// An index into the keymap's bindings.
    Binding(usize),
}

fn row(index: usize) -> Row {
    Setting::ALL
        .get(index)
        .map_or_else(|| Row::Binding(index - Setting::ALL.len()), |&setting| Row::Setting(setting))
}

fn rows(context: &Context) -> usize {
    Setting::ALL.len() + context.settings.keymap.bindings.len()
}

#[derive(Default)]
pub struct SettingsPage {
    cursor: usize,
    /// The next key is to be bound.
    listening: bool,
    /// What is left of the preview's throw.
    preview: Duration,
}

fn rebind(index: usize, keys: Vec<Key>, context: &mut Context) {
    match context.settings.rebind(index, keys) {
        Ok(entry) => context.effects.push(Effect::SaveSetting(entry)),
        Err(clash) => context.tell(format!("not changed: {clash}")),
    }
}

impl Page for SettingsPage {
    fn about(&self) -> (&'static str, &'static str) {
        (
            "Settings",
            "Changes are saved to config.toml as you make them, and your own comments in that file are kept.\nBelow the settings are the keys. A key can do only one thing on a screen, so a clash is refused.",
        )
    }

    fn controls(&self, _: &Context) -> Vec<Control> {
        let binding = matches!(row(self.cursor), Row::Binding(_));
        let all = [
            Control::across("change").when(!binding),
            Control::new(Action::Confirm, "rebind").when(binding),
            Control::up_down("choose"),
            Control::new(Action::Erase, "default").when(binding),
        ];
        all.map(|control| control.when(!self.listening)).into()
    }

    fn is_asking(&self) -> bool {
        self.listening
    }

    fn typed(&mut self, key: Key, context: &mut Context) -> Option<Nav> {
        let (true, Row::Binding(index)) = (std::mem::take(&mut self.listening), row(self.cursor))
        else {
            return None;
        };
        if key != Key::Esc {
            rebind(index, vec![key], context);
        }
        Some(Nav::Stay)
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Nav {
        self.listening = false;
        match (action, row(self.cursor)) {
            (Action::Up | Action::Down, _) => self.cursor = action.step(self.cursor, rows(context)),
            (Action::Pick(index), _) if index != self.cursor => self.cursor = index,
            (
                Action::Left | Action::Right | Action::Confirm | Action::Throw | Action::Pick(_),
                Row::Setting(setting),
            ) => {
                let entry =
                    context.settings.step(setting, if action == Action::Left { -1 } else { 1 });
                context.effects.push(Effect::SaveSetting(entry));
                self.preview = context.settings.motion().animate(THROW);
            }
            (Action::Confirm | Action::Pick(_), Row::Binding(_)) => self.listening = true,
            (Action::Erase, Row::Binding(index)) => {
                rebind(index, games::keymap().bindings.swap_remove(index).keys, context)
            }
            _ => return Nav::Unknown,
        }
        Nav::Stay
    }

    fn is_moving(&self, _: &Context) -> bool {
        !self.preview.is_zero()
    }

    fn tick(&mut self, elapsed: Duration, context: &mut Context) {
        self.preview = self.preview.saturating_sub(context.settings.motion().hasten(elapsed));
    }

    fn draw(&self, context: &Context, stage: &mut Stage) {
        let (settings, cramped) = (&context.settings, stage.is_cramped());
        let side = if cramped { stage.width } else { (stage.width / 4).max(40) };
        let mut left = stage.part(0, 0, side, stage.height - 2 * i32::from(cramped));
        let mut list = if cramped { left.padded(1) } else { left.panel("Settings and keys") };
        list.padded(i32::from(!cramped)).list(
            rows(context),
            self.cursor,
            1,
            |line, index| match row(index) {
                Row::Setting(setting) => line.stepper(
                    &capital(setting.key()),
                    settings.shown(setting),
                    index == self.cursor,
                ),
                Row::Binding(binding) => {
                    let binding = &settings.keymap.bindings[binding];
                    let keys = if self.listening && index == self.cursor {
                        "_".into()
                    } else {
                        joined(&binding.keys, " ")
                    };
                    line.put(1, 0, Role::Dim, binding.path());
                    line.put_right(line.width - 3, 0, Role::Accent, keys);
                }
            },
        );
        let about = match row(self.cursor) {
            Row::Setting(setting) => setting.about().into(),
            Row::Binding(_) if self.listening => {
                "Press the new key, or Esc to leave it as it is.".into()
            }
            Row::Binding(index) => {
                format!("The key for {}.", settings.keymap.bindings[index].path())
            }
        };
        if cramped {
            stage.rows(stage.height - 2, 2).padded(1).paragraph(
                0,
                Alignment::Left,
                Role::Dim,
                &about,
            );
            return;
        }
        let mut right = stage.columns(side, stage.width);
        let mut felt = right.panel("Preview");
        felt.fill(felt.look.felt());
        let words = felt.height - 7;
        emblem::draw(&mut felt.rows(0, words), PREVIEW, 1.0 - self.preview.div_duration_f32(THROW));
        let samples = [(Role::Good, "A win  "), (Role::Bad, "A loss  "), (Role::Accent, "A key")]
            .map(|(role, text)| felt.look.span(role, text));
        felt.spans(felt.width / 2, words, Alignment::Center, samples.into());
        felt.padded(2).paragraph(words + 2, Alignment::Center, Role::Text, &about);
    }
}

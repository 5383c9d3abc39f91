//! Settings and keys. Each change shows at once and is saved at once.

use std::time::Duration;

use crate::app::effect::Effect;
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games::CATALOG;
use crate::rules::material::Material;
use crate::rules::turn::Side;
use crate::rules::words::{capital, inert, joined};
use crate::tasks::Task;
use crate::ui::action::{Action, Control, Target};
use crate::ui::key::Key;
use crate::ui::keymap::{Binding, Scope};
use crate::ui::motion::THROW;
use crate::ui::pieces::{Legend, Token};
use crate::ui::settings::{Reach, SETTINGS, Setting};
use crate::ui::settings_file::binding_entry;
use crate::ui::view::{
    Entry, Field, Form, Ground, Panel, Pieces, Prose, Sheet, View, notable, plain, quiet, strong,
};

const PREVIEW: &[Token] = &[
    Token::Die(Material::Yours, 5),
    Token::Coin(Material::Gold, Legend::Side(Side::Heads)),
    Token::Die(Material::Theirs, 3),
];
const HELP: &str = "Changes are saved to config.toml as you make them, and your own comments in that file are kept.\n\
    Below the settings are the keys. A key of your own wins over any default, whose action stays on the line of keys.";
const HELP_IN_A_PAGE: &str = "Changes are kept in this browser as you make them.";

pub struct SettingsScreen {
    offered: Vec<&'static Setting>,
    /// The settings come first, and then the bindings.
    cursor: usize,
    /// The next key is to be bound.
    listening: bool,
    /// What is left of the preview's throw.
    preview: Duration,
}

impl SettingsScreen {
    pub fn init(shared: &Shared) -> Self {
        let is_offered =
            |setting: &&Setting| setting.reach == Reach::Any || !shared.display.is_a_page;
        let offered = SETTINGS.iter().filter(is_offered).collect();
        Self { offered, cursor: 0, listening: false, preview: Duration::ZERO }
    }

    fn setting(&self) -> Option<&'static Setting> {
        self.offered.get(self.cursor).copied()
    }

    fn rows(&self, shared: &Shared) -> usize {
        self.offered.len() + shared.settings.keymap.bindings.len()
    }

    fn rebind(&mut self, keys: Option<Vec<Key>>, shared: &Shared) -> Vec<Effect> {
        self.listening = false;
        let index = self.cursor - self.offered.len();
        let mut settings = shared.settings.clone();
        let keys = keys.unwrap_or_else(|| settings.keymap.bindings[index].defaults.clone());
        if let Err(clash) = settings.keymap.rebind(index, keys) {
            return vec![Effect::notify(format!("not changed: {clash}"))];
        }
        let save = Task::Save(vec![binding_entry(&settings.keymap.bindings[index])]);
        let before = shared.settings.displaced_keys();
        let displaced = settings.displaced_keys().filter(|now| Some(now) != before.as_ref());
        let mut effects = vec![Effect::ChangeSettings(Box::new(settings)), Effect::Do(save)];
        effects.extend(displaced.map(Effect::Notify));
        effects
    }

    fn step(&mut self, setting: &Setting, by: isize, shared: &Shared) -> Vec<Effect> {
        let mut settings = shared.settings.clone();
        setting.step(&mut settings, by);
        self.preview = settings.motion.animate(THROW);
        let save = Task::Save(vec![settings.entry(setting)]);
        vec![Effect::ChangeSettings(Box::new(settings)), Effect::Do(save)]
    }
}

fn binding_name(binding: &Binding) -> String {
    let action = binding.name.replace('-', " ");
    let Some(section) = binding.scope.section() else { return capital(&action) };
    let place = CATALOG.get(section).map_or(capital(section), |rules| rules.info.name.into());
    format!("{place}: {action}")
}

impl Screen for SettingsScreen {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        match event {
            ScreenEvent::Key(Key::Esc) | ScreenEvent::Action(_) if self.listening => {
                self.listening = false
            }
            ScreenEvent::Key(key) if self.listening => {
                return Some(self.rebind(Some(vec![key]), shared));
            }
            ScreenEvent::Tick(elapsed) => {
                self.preview = self.preview.saturating_sub(shared.settings.motion.hasten(elapsed))
            }
            ScreenEvent::Action(action) => match (action, self.setting()) {
                (Action::Up | Action::Down, _) => {
                    self.cursor = action.step_round(self.cursor, self.rows(shared))
                }
                (Action::Click(Target::Row(row)), _) if row != self.cursor => self.cursor = row,
                (Action::Click(Target::Step(row, by)), _) => {
                    let setting = *self.offered.get(row)?;
                    self.cursor = row;
                    return Some(self.step(setting, by.into(), shared));
                }
                (Action::Left, Some(setting)) => return Some(self.step(setting, -1, shared)),
                (
                    Action::Right | Action::Confirm | Action::Throw | Action::Click(_),
                    Some(setting),
                ) => return Some(self.step(setting, 1, shared)),
                (Action::Confirm | Action::Click(_), None) => self.listening = true,
                (Action::Erase, None) => return Some(self.rebind(None, shared)),
                _ => return None,
            },
            _ => return None,
        }
        Some(Vec::new())
    }

    fn view(&self, shared: &Shared) -> View {
        let settings = &shared.settings;
        let mut fields = Vec::new();
        for setting in &self.offered {
            let named = |word: &'static str| match word {
                "terminal" if shared.display.is_a_page => "system",
                word => word,
            };
            let value = strong(named(setting.word(settings)));
            let field = Field::new(strong(capital(setting.name)), value, Entry::Stepped);
            fields.push(field.among(setting.words.iter().map(|word| named(word).into())));
        }
        for binding in &settings.keymap.bindings {
            let keys = inert(&joined(settings.keymap.keys(binding.action, binding.scope), " "));
            let value = plain(if keys.is_empty() { "none" } else { &keys });
            fields.push(Field::new(plain(binding_name(binding)).about_keys(), value, Entry::Asked));
        }
        let about = match self.setting() {
            _ if self.listening => notable("Type the new key, or go back to keep the old one."),
            Some(setting) => quiet(setting.about),
            None => quiet("A key of your own wins over any default."),
        };
        let form = Form { fields, cursor: self.cursor };
        let preview = Pieces::emblem(PREVIEW, 1.0 - self.preview.div_duration_f32(THROW));
        let preview = Panel::spare(preview.on(Ground::Felt));
        let sheet = Sheet::titled("Settings").with_row(vec![form.into(), preview]);
        View::Sheet(sheet.with_foot(Prose::body(about)))
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let is_binding = self.setting().is_none();
        let controls = [
            Control::across("change").when(!is_binding),
            Control::new(Action::Confirm, "rebind").when(is_binding),
            Control::up_down("choose"),
            Control::new(Action::Erase, "default").when(is_binding),
        ];
        Keys {
            title: "Settings",
            help: if shared.display.is_a_page { HELP_IN_A_PAGE } else { HELP },
            scope: Scope::Everywhere,
            controls: controls.map(|control| control.when(!self.listening)).into(),
        }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(!self.preview.is_zero())
    }
}

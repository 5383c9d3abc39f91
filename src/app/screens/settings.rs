//! Settings and keys. Each change shows at once and is saved at once.

use std::time::Duration;

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::Line;
use ratatui::widgets::Row;

use crate::app::effect::Effect;
use crate::app::header::page;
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
use crate::ui::layout::{bottom_lines, is_tall};
use crate::ui::motion::THROW;
use crate::ui::pieces::{Legend, Token, emblem};
use crate::ui::rows::Rows;
use crate::ui::settings::{Reach, SETTINGS, Setting};
use crate::ui::settings_file::binding_entry;
use crate::ui::surface::Surface;
use crate::ui::widgets::wrapped;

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
            |setting: &&Setting| setting.reach == Reach::Any || !shared.display.buttons;
        let offered = SETTINGS.iter().filter(is_offered).collect();
        Self { offered, cursor: 0, listening: false, preview: Duration::ZERO }
    }

    fn setting(&self) -> Option<&'static Setting> {
        self.offered.get(self.cursor).copied()
    }

    /// A touch screen has no keys to bind.
    fn rows(&self, shared: &Shared) -> usize {
        let bindings = if shared.display.touch { 0 } else { shared.settings.keymap.bindings.len() };
        self.offered.len() + bindings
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

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let settings = &shared.settings;
        let [above, foot] = bottom_lines(page("Settings", shared, surface, area), 2);
        let spare = above.height.saturating_sub(2 * self.offered.len() as u16);
        let columns = Layout::horizontal([Constraint::Max(38), Constraint::Fill(1)]).spacing(2);
        let [list, felt] =
            if is_tall(area) { bottom_lines(above, spare) } else { above.layout(&columns) };

        let row = |index: usize| {
            let (name, value, style) = match self.offered.get(index) {
                Some(setting) => {
                    (capital(setting.name), setting.word(settings).into(), palette.strong)
                }
                None => {
                    let binding = &settings.keymap.bindings[index - self.offered.len()];
                    let keys = settings.keymap.keys(binding.action, binding.scope);
                    let keys = inert(&joined(keys, " "));
                    let value = if keys.is_empty() { "none".into() } else { keys };
                    (binding_name(binding), value, palette.text)
                }
            };
            Row::new([Line::from(name), Line::from(value).right_aligned()]).style(style)
        };
        let widths = [Constraint::Fill(1), Constraint::Length(13)];
        Rows::new(self.rows(shared), self.cursor).view(row, widths, surface, list);

        if felt.width > 20 && felt.height > 2 {
            surface.fill(felt, palette.felt);
            surface
                .pieces(&emblem(PREVIEW, 1.0 - self.preview.div_duration_f32(THROW), felt), felt);
        }
        let about = match self.setting() {
            _ if self.listening => {
                Line::styled("Type the new key, or go back to keep the old one.", palette.accent)
            }
            Some(setting) => Line::styled(setting.about, palette.dim),
            None => Line::styled("A key of your own wins over any default.", palette.dim),
        };
        surface.render(wrapped(about), foot);
    }

    fn keys(&self, shared: &Shared) -> Keys {
        let is_binding = self.setting().is_none();
        let controls = [
            Control::across("change").when(!is_binding),
            Control::new(Action::Confirm, if is_binding { "rebind" } else { "change" })
                .when(is_binding || shared.display.buttons),
            Control::up_down("choose"),
            Control::new(Action::Erase, "default").when(is_binding),
        ];
        let is_of_use = |control: &Control| control.works || !shared.display.touch;
        let controls = controls.into_iter().filter(is_of_use);
        Keys {
            title: "Settings",
            help: if shared.display.buttons { HELP_IN_A_PAGE } else { HELP },
            scope: Scope::Everywhere,
            controls: controls.map(|control| control.when(!self.listening)).collect(),
        }
    }

    fn motion(&self, _: &Shared) -> Activity {
        Activity::moving_if(!self.preview.is_zero())
    }
}

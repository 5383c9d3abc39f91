//! What a player can set, and how that maps to the entries of `config.toml`.

use std::time::Duration;

use super::key::Key;
use super::keymap::{Binding, Keymap};
use super::look::{Depth, Look};
use super::theme::THEMES;
use crate::engine::words::BadInput;
use crate::store::config::{Entry, Value};

const KEYS: &str = "keys";
const DEPTHS: [(&str, Option<Depth>); 5] = [
    ("auto", None),
    ("true", Some(Depth::Full)),
    ("256", Some(Depth::Indexed)),
    ("16", Some(Depth::Basic)),
    ("none", Some(Depth::Colourless)),
];
const MOTIONS: [(&str, Motion); 3] =
    [("normal", Motion::Normal), ("fast", Motion::Fast), ("off", Motion::Off)];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Normal,
    Fast,
    Off,
}

impl Motion {
    /// The length of an ornament, which has none when motion is off.
    pub fn animate(self, length: Duration) -> Duration {
        if self == Self::Off { Duration::ZERO } else { length }
    }

    /// How far animations get in this much real time.
    pub fn hasten(self, elapsed: Duration) -> Duration {
        if self == Self::Fast { elapsed * 5 / 2 } else { elapsed }
    }
}

/// A setting that takes one of a few values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    Theme,
    Colours,
    Ascii,
    Motion,
    Mouse,
    Coach,
}

impl Setting {
    pub const ALL: [Self; 6] =
        [Self::Theme, Self::Colours, Self::Ascii, Self::Motion, Self::Mouse, Self::Coach];

    pub fn key(self) -> &'static str {
        ["theme", "colours", "ascii", "motion", "mouse", "coach"][self as usize]
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Theme => "The colours of the table. Terminal keeps your own background.",
            Self::Colours => "How many colours to use. Auto asks the environment.",
            Self::Ascii => "For terminals without block characters.",
            Self::Motion => "How coins and dice move. Off shows only where they land.",
            Self::Mouse => "Click on things, or leave the mouse to the terminal.",
            Self::Coach => "Show the live odds in the sidebar.",
        }
    }

    fn is_flag(self) -> bool {
        matches!(self, Self::Ascii | Self::Mouse | Self::Coach)
    }

    /// The first is the default.
    pub fn choices(self) -> Vec<&'static str> {
        match self {
            Self::Theme => THEMES.iter().map(|theme| theme.0).collect(),
            Self::Colours => DEPTHS.map(|depth| depth.0).into(),
            Self::Motion => MOTIONS.map(|motion| motion.0).into(),
            Self::Ascii => vec!["false", "true"],
            Self::Mouse | Self::Coach => vec!["true", "false"],
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// For each setting, an index into its choices.
    chosen: [usize; Setting::ALL.len()],
    pub keymap: Keymap,
}

impl Settings {
    pub fn new(keymap: Keymap) -> Self {
        Self { chosen: [0; _], keymap }
    }

    pub fn choice(&self, setting: Setting) -> &'static str {
        setting.choices()[self.chosen[setting as usize]]
    }

    /// As the settings screen shows it.
    pub fn shown(&self, setting: Setting) -> &'static str {
        match setting.is_flag() {
            true if self.is_on(setting) => "on",
            true => "off",
            false => self.choice(setting),
        }
    }

    pub fn is_on(&self, flag: Setting) -> bool {
        self.choice(flag) == "true"
    }

    pub fn turn(&mut self, flag: Setting, on: bool) {
        if self.is_on(flag) != on {
            self.step(flag, 1);
        }
    }

    pub fn motion(&self) -> Motion {
        MOTIONS[self.chosen[Setting::Motion as usize]].1
    }

    pub fn look(&self, detected: Depth) -> Look {
        Look {
            theme: &THEMES[self.chosen[Setting::Theme as usize]].1,
            depth: DEPTHS[self.chosen[Setting::Colours as usize]].1.unwrap_or(detected),
            ascii: self.is_on(Setting::Ascii),
        }
    }

    /// Moves a setting along its choices, and gives the entry that saves it.
    pub fn step(&mut self, setting: Setting, by: i16) -> Entry {
        let (chosen, choices) = (&mut self.chosen[setting as usize], setting.choices().len());
        *chosen = (*chosen + choices).saturating_add_signed(by.into()) % choices;
        let value = if setting.is_flag() {
            Value::Flag(self.is_on(setting))
        } else {
            Value::Text(self.choice(setting).into())
        };
        Entry { path: vec![setting.key().into()], value }
    }

    /// Gives a binding new keys unless they clash, and gives the entry that saves them.
    pub fn rebind(&mut self, index: usize, keys: Vec<Key>) -> Result<Entry, String> {
        let old = std::mem::replace(&mut self.keymap.bindings[index].keys, keys);
        if let Some(fault) = self.keymap.fault(index) {
            self.keymap.bindings[index].keys = old;
            return Err(fault);
        }
        let Binding { scope, name, keys, .. } = &self.keymap.bindings[index];
        let path = [Some(KEYS), scope.section(), Some(name)]
            .into_iter()
            .flatten()
            .map(String::from)
            .collect();
        let value = match keys[..] {
            [key] => Value::Text(key.name()),
            _ => Value::List(keys.iter().map(|key| key.name()).collect()),
        };
        Ok(Entry { path, value })
    }

    /// Applies a file's entries, or gives the index of one that is wrong, and why.
    pub fn with(mut self, entries: &[Entry]) -> Result<Self, (usize, String)> {
        let mut rebound = Vec::new();
        for (index, entry) in entries.iter().enumerate() {
            rebound.extend(
                self.apply(entry).map_err(|why| (index, why))?.map(|binding| (index, binding)),
            );
        }
        // Clashes are judged at the end, so that two actions can swap keys.
        let fault = rebound
            .into_iter()
            .rev()
            .find_map(|(index, binding)| Some((index, self.keymap.fault(binding)?)));
        fault.map_or(Ok(self), Err)
    }

    /// Says which binding it changed, if it changed one.
    fn apply(&mut self, Entry { path, value }: &Entry) -> Result<Option<usize>, String> {
        let texts = match value {
            Value::Flag(flag) => vec![flag.to_string()],
            Value::Text(text) => vec![text.clone()],
            Value::List(list) => list.clone(),
        };
        let position = |what: &str, found: &str, choices: &[&str]| {
            choices
                .iter()
                .position(|choice| choice.eq_ignore_ascii_case(found))
                .ok_or_else(|| BadInput::unknown(what, found, choices).0)
        };
        if path.len() == 1 || path[0] != KEYS {
            let setting = Setting::ALL
                [position("setting", &path.join("."), &Setting::ALL.map(Setting::key))?];
            self.chosen[setting as usize] = position(
                &format!("value for {}:", setting.key()),
                &texts.join(", "),
                &setting.choices(),
            )?;
            return Ok(None);
        }
        let names: Vec<String> = self.keymap.bindings.iter().map(Binding::path).collect();
        let index = position(
            "action",
            &path[1..].join("."),
            &names.iter().map(String::as_str).collect::<Vec<_>>(),
        )?;
        if texts.is_empty() {
            return Err(format!("{} needs at least one key", names[index]));
        }
        self.keymap.bindings[index].keys =
            texts.iter().map(|text| Key::parse(text)).collect::<Result<_, _>>()?;
        Ok(Some(index))
    }
}

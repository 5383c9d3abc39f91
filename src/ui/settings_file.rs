//! How the settings map to the entries of `config.toml`.

use std::path::Path;

use strum::VariantArray;

use super::key::Key;
use super::keymap::Binding;
use super::settings::{Setting, Settings};
use crate::rules::input::{BadInput, same_name, yes_or_no};
use crate::rules::setup::{Catalog, Setup};
use crate::rules::words::all_of;
use crate::store::config::{self, Entry, Value};
use crate::store::error::{FileError, Problem};

const KEYS: &str = "keys";
const OPTIONS: &str = "options";

impl Settings {
    /// Applies a file. A mistake costs only its own line, and is among the complaints returned.
    pub fn load(&mut self, path: &Path, catalog: &Catalog) -> Vec<String> {
        let mut config = match config::load(path) {
            Ok(config) => config,
            Err(error) => return vec![format!("using the default settings: {error}")],
        };
        for (line, entry) in &config.entries {
            if let Err(BadInput(why)) = self.apply(entry, catalog) {
                config.mistakes.push((*line, why));
            }
        }
        config.mistakes.sort();
        let located = |(line, why)| {
            format!("ignoring {}", FileError::new(path, Some(line), Problem::Malformed(why)))
        };
        config.mistakes.into_iter().map(located).chain(self.displaced_keys()).collect()
    }

    pub fn displaced_keys(&self) -> Option<String> {
        let displaced = self.keymap.displaced();
        (!displaced.is_empty())
            .then(|| format!("your own keys take the place of {}", all_of(displaced)))
    }

    fn apply(&mut self, Entry { path, value }: &Entry, catalog: &Catalog) -> Result<(), BadInput> {
        let texts = match value {
            Value::Flag(flag) => vec![flag.to_string()],
            Value::Text(text) => vec![text.clone()],
            Value::List(list) => list.clone(),
        };
        let text = texts.join(",");
        let (name, headings) = path.split_last().expect("an entry has a name");
        let setting =
            Setting::VARIANTS.iter().find(|setting| same_name(&setting.to_string(), name));
        let binding =
            self.keymap.bindings.iter().position(|binding| {
                same_name(&format!("{KEYS}.{}", binding.path()), &path.join("."))
            });
        // `coach` is both a setting and an action, but no key is called on or off.
        let is_switch = text.chars().count() > 1 && yes_or_no(&text).is_some();
        match (setting, binding, path.as_slice()) {
            (Some(&setting), ..) if binding.is_none() || is_switch => {
                self.field(setting).read(setting, &text)?;
                self.strays.retain(|&(other, _)| other != setting);
                self.strays.extend((!headings.is_empty()).then(|| (setting, headings.into())));
                Ok(())
            }
            (_, Some(index), _) => {
                let keys = texts.iter().map(|text| Key::parse(text)).collect::<Result<_, _>>();
                keys.and_then(|keys| self.keymap.rebind(index, keys)).map_err(BadInput)
            }
            (.., [heading, game, key]) if same_name(heading, OPTIONS) => {
                self.apply_option(game, key, &text, catalog)
            }
            (.., [heading, action @ ..]) if same_name(heading, KEYS) && !action.is_empty() => {
                let paths: Vec<String> = self.keymap.bindings.iter().map(Binding::path).collect();
                Err(BadInput::unknown("action", &action.join("."), &paths))
            }
            _ => {
                let names: Vec<String> = Setting::VARIANTS.iter().map(Setting::to_string).collect();
                Err(BadInput::unknown("setting", &path.join("."), &names))
            }
        }
    }

    fn apply_option(
        &mut self,
        game: &str,
        key: &str,
        text: &str,
        catalog: &Catalog,
    ) -> Result<(), BadInput> {
        let rules = catalog.named(game)?;
        let earlier = self.options_of(rules.info.id);
        let mut setup = earlier.cloned().unwrap_or_else(|| Setup::new(rules));
        if !setup.options.set(key, text)? {
            let keys: Vec<&str> = rules.info.options.iter().map(|spec| spec.key).collect();
            return Err(BadInput::unknown(&format!("{game} option"), key, &keys));
        }
        self.remember(setup);
        Ok(())
    }

    /// The entry that saves a setting.
    pub fn entry(&self, setting: Setting) -> Entry {
        let stray = self.strays.iter().find(|&&(other, _)| other == setting);
        let mut path = stray.map_or(Vec::new(), |(_, headings)| headings.clone());
        path.push(setting.to_string());
        let shown = self.shown(setting);
        let value =
            yes_or_no(&shown).filter(|_| setting.is_flag()).map_or(Value::Text(shown), Value::Flag);
        Entry { path, value }
    }
}

pub fn binding_entry(Binding { scope, name, keys, .. }: &Binding) -> Entry {
    let path: Vec<&str> = [Some(KEYS), scope.section(), Some(name)].into_iter().flatten().collect();
    let value = match keys[..] {
        [key] => Value::Text(key.name()),
        _ => Value::List(keys.iter().map(|key| key.name()).collect()),
    };
    Entry::new(&path, value)
}

pub fn option_entries(setup: &Setup) -> Vec<Entry> {
    let entry = |(key, value): (&str, &str)| {
        Entry::new(&[OPTIONS, setup.game().0, key], Value::Text(value.into()))
    };
    setup.options.pairs().iter().map(entry).collect()
}

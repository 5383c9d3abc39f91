//! How the settings map to the entries of `config.toml`.

use super::key::Key;
use super::keymap::Binding;
use super::settings::{SETTINGS, Setting, Settings};
use crate::rules::input::{BadInput, same_name, yes_or_no};
use crate::rules::setup::{Catalog, Setup};
use crate::rules::words::{all_of, inert};
use crate::store::config::{self, ConfigEntry, ConfigValue};

const WEB_ADDRESS: &str = "web-address";
const KEYS: &str = "keys";
const OPTIONS: &str = "options";

impl Settings {
    /// Applies the text of a file. A mistake costs only its own line, and is among the complaints
    /// returned, which call the file by `name`.
    pub fn read(&mut self, text: &str, name: &str, catalog: &Catalog) -> Vec<String> {
        let mut config = match config::read(text) {
            Ok(config) => config,
            Err(why) => return vec![format!("using the default settings: {name}: {why}")],
        };
        for (line, entry) in &config.entries {
            if let Err(BadInput(why)) = self.apply(entry, catalog) {
                config.mistakes.push((*line, why));
            }
        }
        config.mistakes.sort();
        let located =
            |(line, why): (_, String)| format!("ignoring {name}, line {line}: {}", inert(&why));
        config.mistakes.into_iter().map(located).chain(self.displaced_keys()).collect()
    }

    pub fn displaced_keys(&self) -> Option<String> {
        let displaced = self.keymap.displaced();
        (!displaced.is_empty())
            .then(|| format!("your own keys take the place of {}", all_of(displaced)))
    }

    fn apply(&mut self, entry: &ConfigEntry, catalog: &Catalog) -> Result<(), BadInput> {
        let ConfigEntry { path, value } = entry;
        let texts = match value {
            ConfigValue::Flag(flag) => vec![flag.to_string()],
            ConfigValue::Text(text) => vec![text.clone()],
            ConfigValue::List(list) => list.clone(),
        };
        let text = texts.join(",");
        let (name, headings) = path.split_last().expect("an entry has a name");
        let setting = SETTINGS.iter().find(|setting| same_name(setting.name, name));
        let dotted = path.join(".");
        let is_named =
            |binding: &Binding| same_name(&format!("{KEYS}.{}", binding.path()), &dotted);
        let binding = self.keymap.bindings.iter().position(is_named);
        // `coach` is both a setting and an action, but no key is called on or off.
        let is_switch = text.chars().count() > 1 && yes_or_no(&text).is_some();
        match (setting, binding, path.as_slice()) {
            (Some(setting), ..) if binding.is_none() || is_switch => {
                self.apply_setting(setting, headings, &text)
            }
            _ if same_name(WEB_ADDRESS, name) => {
                self.web_address = (!text.trim().is_empty()).then(|| text.parse()).transpose()?;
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
                let names: Vec<&str> =
                    SETTINGS.iter().map(|setting| setting.name).chain([WEB_ADDRESS]).collect();
                Err(BadInput::unknown("setting", &dotted, &names))
            }
        }
    }

    fn apply_setting(
        &mut self,
        setting: &Setting,
        headings: &[String],
        text: &str,
    ) -> Result<(), BadInput> {
        let Setting { name, words, .. } = setting;
        let means_it = |word| yes_or_no(word).is_some() && yes_or_no(word) == yes_or_no(text);
        let index = words.iter().position(|word| same_name(word, text) || means_it(word));
        let unknown = || BadInput::unknown(&format!("value for {name}:"), text, words);
        (setting.set)(self, index.ok_or_else(unknown)?);
        match headings {
            [] => self.strays.remove(name),
            _ => self.strays.insert(name, headings.into()),
        };
        Ok(())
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
    pub fn entry(&self, setting: &Setting) -> ConfigEntry {
        let mut path = self.strays.get(setting.name).cloned().unwrap_or_default();
        path.push(setting.name.into());
        let value = match (setting.words, setting.word(self)) {
            (["on", "off"] | ["off", "on"], word) => ConfigValue::Flag(word == "on"),
            (_, word) => ConfigValue::Text(word.into()),
        };
        ConfigEntry { path, value }
    }
}

pub fn binding_entry(Binding { scope, name, keys, .. }: &Binding) -> ConfigEntry {
    let path: Vec<&str> = [Some(KEYS), scope.section(), Some(name)].into_iter().flatten().collect();
    let value = match keys[..] {
        [key] => ConfigValue::Text(key.name()),
        _ => ConfigValue::List(keys.iter().map(|key| key.name()).collect()),
    };
    ConfigEntry::new(&path, value)
}

pub fn option_entries(setup: &Setup) -> Vec<ConfigEntry> {
    let entry = |(key, value): (&str, &str)| {
        ConfigEntry::new(&[OPTIONS, setup.game().0, key], ConfigValue::Text(value.into()))
    };
    setup.options.pairs().iter().map(entry).collect()
}

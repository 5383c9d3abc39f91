//! A game's options, and the keys of a position, read from `KEY=VALUE` pairs.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::words::{BadInput, either, joined, numbers, quoted};

/// An option that a game offers.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Spec {
    pub key: &'static str,
    pub label: &'static str,
    pub kind: Kind,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Number {
        min: u16,
        max: u16,
        default: u16,
    },
    /// The first is the default.
    Choice(&'static [&'static str]),
    /// Up to `most` different numbers from 1 to `max`, always with 1 among them. The first preset
    /// is the default.
    Set {
        most: usize,
        max: u8,
        presets: &'static [&'static [u8]],
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(u16),
    Choice(&'static str),
    Set(Vec<u8>),
}

impl Spec {
    pub const fn number(
        key: &'static str,
        label: &'static str,
        range: RangeInclusive<u16>,
        default: u16,
    ) -> Self {
        Self { key, label, kind: Kind::Number { min: *range.start(), max: *range.end(), default } }
    }

    pub const fn choice(
        key: &'static str,
        label: &'static str,
        choices: &'static [&'static str],
    ) -> Self {
        Self { key, label, kind: Kind::Choice(choices) }
    }

    fn default(&self) -> Value {
        match self.kind {
            Kind::Number { default, .. } => Value::Number(default),
            Kind::Choice(choices) => Value::Choice(choices[0]),
            Kind::Set { presets, .. } => Value::Set(presets[0].to_vec()),
        }
    }

    /// The values that it takes, in words.
    pub fn allowed(&self) -> String {
        match self.kind {
            Kind::Number { min, max, .. } => format!("a whole number from {min} to {max}"),
            Kind::Choice(choices) => either(choices),
            Kind::Set { most, max, .. } => {
                format!("up to {most} different values from 1 to {max}, including 1")
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Value, BadInput> {
        let text = text.trim();
        let value = match self.kind {
            Kind::Number { min, max, .. } => {
                Some(Value::Number(bounded(self.key, text, min..=max)?))
            }
            Kind::Choice(choices) => {
                let choice = choices.iter().find(|choice| choice.eq_ignore_ascii_case(text));
                let unknown =
                    || BadInput::unknown(&format!("value for {}:", self.key), text, choices);
                Some(Value::Choice(choice.ok_or_else(unknown)?))
            }
            Kind::Set { most, max, .. } => numbers::<u8>(text).and_then(|mut set| {
                set.sort_unstable();
                let fits = set.first() == Some(&1) && set.len() <= most && set.last() <= Some(&max);
                (fits && set.is_sorted_by(|a, b| a < b)).then_some(Value::Set(set))
            }),
        };
        value.ok_or_else(|| {
            BadInput(format!("{} must be {}, not {}", self.key, self.allowed(), quoted(text)))
        })
    }

    /// The value so many places along. Numbers stop at their ends, and lists go round.
    fn stepped(&self, value: &Value, by: i16) -> Value {
        let round = |at: Option<usize>, length: usize| {
            at.map_or(0, |at| (at as isize + isize::from(by)).rem_euclid(length as isize) as usize)
        };
        match (&self.kind, value) {
            (&Kind::Number { min, max, .. }, Value::Number(n)) => {
                Value::Number(n.saturating_add_signed(by).clamp(min, max))
            }
            (Kind::Choice(all), Value::Choice(now)) => {
                Value::Choice(all[round(all.iter().position(|c| c == now), all.len())])
            }
            (Kind::Set { presets: all, .. }, Value::Set(now)) => {
                Value::Set(all[round(all.iter().position(|set| set == now), all.len())].to_vec())
            }
            _ => self.default(),
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Choice(choice) => choice.fmt(f),
            Self::Set(set) => joined(set, ",").fmt(f),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => to.serialize_u16(*number),
            _ => to.collect_str(self),
        }
    }
}

/// A valid value for every option of one game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options(Vec<(&'static Spec, Value)>);

impl Options {
    pub fn defaults(specs: &'static [Spec]) -> Self {
        Self(specs.iter().map(|spec| (spec, spec.default())).collect())
    }

    pub fn all(&self) -> &[(&'static Spec, Value)] {
        &self.0
    }

    /// Sets the option called `key`, and says whether there is one.
    pub fn set(&mut self, key: &str, text: &str) -> Result<bool, BadInput> {
        let Some((spec, value)) = self.0.iter_mut().find(|(spec, _)| spec.key == key) else {
            return Ok(false);
        };
        *value = spec.parse(text)?;
        Ok(true)
    }

    pub fn step(&mut self, wanted: &Spec, by: i16) {
        for (spec, value) in self.0.iter_mut().filter(|(spec, _)| spec.key == wanted.key) {
            *value = spec.stepped(value, by);
        }
    }

    pub fn number(&self, spec: &Spec) -> u16 {
        match self.value(spec) {
            Some(Value::Number(number)) => *number,
            _ => panic!("the game declares no number called {}", spec.key),
        }
    }

    pub fn choice(&self, spec: &Spec) -> &'static str {
        match self.value(spec) {
            Some(Value::Choice(choice)) => choice,
            _ => panic!("the game declares no choice called {}", spec.key),
        }
    }

    /// In ascending order.
    pub fn members(&self, spec: &Spec) -> &[u8] {
        match self.value(spec) {
            Some(Value::Set(set)) => set,
            _ => panic!("the game declares no set called {}", spec.key),
        }
    }

    fn value(&self, wanted: &Spec) -> Option<&Value> {
        self.0.iter().find(|(spec, _)| spec.key == wanted.key).map(|(_, value)| value)
    }
}

/// As on the command line: `goal=100 first=you`.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() {
            return f.pad("no options");
        }
        joined(self.0.iter().map(|(spec, value)| format!("{}={value}", spec.key)), " ").fmt(f)
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(spec, value)| (spec.key, value)))
    }
}

/// `KEY=VALUE` pairs in lower case, each key at most once.
#[derive(Debug, Default)]
pub struct Keys(pub Vec<(String, String)>);

impl Keys {
    pub fn parse(pairs: &[impl AsRef<str>]) -> Result<Self, BadInput> {
        let mut keys = Self::default();
        for pair in pairs {
            let pair = pair.as_ref().to_lowercase();
            let Some((key, value)) = pair.split_once('=') else {
                return Err(BadInput(format!("expected KEY=VALUE, found {}", quoted(&pair))));
            };
            if keys.text(key.trim()).is_some() {
                return Err(BadInput(format!("{} is given twice", quoted(key))));
            }
            keys.0.push((key.trim().into(), value.trim().into()));
        }
        Ok(keys)
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str())
    }

    pub fn number(&self, key: &str, range: RangeInclusive<u16>) -> Result<Option<u16>, BadInput> {
        self.text(key).map(|text| bounded(key, text, range)).transpose()
    }

    /// A list of numbers from 1 to `max`.
    pub fn list(&self, key: &str, max: u8) -> Result<Option<Vec<u8>>, BadInput> {
        let read = |text| {
            let list = numbers(text).filter(|list| list.iter().all(|n| (1..=max).contains(n)));
            list.ok_or_else(|| {
                BadInput(format!("{key} must list numbers from 1 to {max}, not {}", quoted(text)))
            })
        };
        self.text(key).map(read).transpose()
    }
}

fn bounded(key: &str, text: &str, range: RangeInclusive<u16>) -> Result<u16, BadInput> {
    text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let (min, max) = range.into_inner();
        BadInput(format!("{key} must be a whole number from {min} to {max}, not {}", quoted(text)))
    })
}

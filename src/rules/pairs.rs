//! `KEY=VALUE` pairs, which give a game's options, a position, or a mode's settings.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::{Map, Value};

use super::input::{BadInput, numbers, same_name, whole_number, yes_or_no};
use super::words::{joined, quoted};

/// Each key appears at most once.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pairs(Vec<(String, String)>);

impl Pairs {
    /// Reads pairs from words, in any letter case. Spaces may surround `=`, and follow a comma.
    pub fn parse(words: &[impl AsRef<str>]) -> Result<Self, BadInput> {
        let text = joined(words.iter().map(AsRef::as_ref), " ").to_lowercase().replace('=', " = ");
        let words: Vec<&str> = text.split_whitespace().collect();
        let mut pairs = Self::default();
        let mut rest = words.as_slice();
        while let [key, after @ ..] = rest {
            let ["=", after @ ..] = after else {
                return Err(expected_pair(key, after.first()));
            };
            if pairs.text(key).is_some() {
                return Err(BadInput(format!("{} is given twice", quoted(key))));
            }
            // A value runs up to the next key, which is the word before the next `=`.
            let next_sign = after.iter().position(|&word| word == "=");
            let length = next_sign.map_or(after.len(), |sign| sign.saturating_sub(1));
            pairs = pairs.with(key, after[..length].join(" ").trim_end_matches(','));
            rest = &after[length..];
        }
        Ok(pairs)
    }

    pub fn with(mut self, key: &str, value: impl ToString) -> Self {
        self.0.push((key.into(), value.to_string()));
        self
    }

    pub fn without(mut self, unwanted: &str) -> Self {
        self.0.retain(|(key, _)| !same_name(key, unwanted));
        self
    }

    /// In the order of these keys, so that the order in which they were written means nothing.
    pub fn in_order(mut self, keys: &[&str]) -> Self {
        self.0.sort_by_key(|(key, _)| keys.iter().position(|known| same_name(known, key)));
        self
    }

    /// Refuses any other key, as an unknown `what`.
    pub fn only(&self, keys: &[&str], what: &str) -> Result<(), BadInput> {
        let other = self.iter().find(|(key, _)| !keys.iter().any(|known| same_name(known, key)));
        other.map_or(Ok(()), |(key, _)| Err(BadInput::unknown(what, key, keys)))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(key, value)| (key.as_str(), value.as_str()))
    }

    /// Each pair as one word of a command.
    pub fn words(&self) -> Vec<String> {
        self.iter().map(|(key, value)| format!("{key}={value}")).collect()
    }

    pub fn text(&self, wanted: &str) -> Option<&str> {
        self.iter().find(|(key, _)| same_name(key, wanted)).map(|(_, value)| value)
    }

    pub fn number(&self, key: &str, range: RangeInclusive<u16>) -> Result<Option<u16>, BadInput> {
        self.text(key).map(|text| number_within(key, text, range)).transpose()
    }

    pub fn flag(&self, key: &str) -> Result<Option<bool>, BadInput> {
        let wrong = |text| BadInput(format!("{key} must be yes or no, not {}", quoted(text)));
        self.text(key).map(|text| yes_or_no(text).ok_or_else(|| wrong(text))).transpose()
    }

    /// A list of numbers from 1 to `max`.
    pub fn list(&self, key: &str, max: u8) -> Result<Option<Vec<u8>>, BadInput> {
        let Some(text) = self.text(key) else { return Ok(None) };
        match numbers(text) {
            Some(list) if list.iter().all(|number| (1..=max).contains(number)) => Ok(Some(list)),
            _ => Err(BadInput(format!(
                "{key} must list numbers from 1 to {max}, not {}",
                quoted(text)
            ))),
        }
    }
}

fn expected_pair(word: &str, next: Option<&&str>) -> BadInput {
    let example = match next {
        Some(value) => format!(". Did you mean {}?", quoted(&format!("{word}={value}"))),
        None => String::new(),
    };
    BadInput(format!("expected KEY=VALUE, found {}{example}", quoted(word)))
}

pub fn number_within<Number: TryFrom<u64> + PartialOrd + fmt::Display>(
    key: &str,
    text: &str,
    range: RangeInclusive<Number>,
) -> Result<Number, BadInput> {
    let number = whole_number(text).and_then(|number| Number::try_from(number).ok());
    number.filter(|number| range.contains(number)).ok_or_else(|| {
        let (min, max) = range.into_inner();
        BadInput(format!("{key} must be a whole number from {min} to {max}, not {}", quoted(text)))
    })
}

impl fmt::Display for Pairs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.words().join(" "))
    }
}

/// In JSON a value is a number where it can be, and otherwise text as a command takes it.
impl Serialize for Pairs {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let json = |text: &str| text.parse::<u64>().map_or_else(|_| text.into(), Value::from);
        to.collect_map(self.iter().map(|(key, value)| (key, json(value))))
    }
}

impl<'de> Deserialize<'de> for Pairs {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Map::deserialize(from).map(Self::from)
    }
}

impl From<Map<String, Value>> for Pairs {
    fn from(fields: Map<String, Value>) -> Self {
        Self(fields.into_iter().map(|(key, value)| (key, as_typed(&value))).collect())
    }
}

fn as_typed(value: &Value) -> String {
    match value {
        Value::String(text) => text.to_lowercase(),
        Value::Array(items) => joined(items.iter().map(as_typed), ","),
        other => other.to_string(),
    }
}

//! The options that a game offers, and the values chosen for them.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::input::{BadInput, numbers, same_name, yes_or_no};
use super::pairs::{Pairs, number_within};
use super::seat::{Opponent, Rival, Seat};
use super::words::{capital, either, joined, quoted};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct OptionSpec {
    pub key: &'static str,
    pub label: &'static str,
    pub kind: OptionKind,
}

/// In each list, the first is the default.
#[derive(Debug, PartialEq, Eq, Hash)]
pub enum OptionKind {
    Number {
        min: u32,
        max: u32,
        step: u32,
        default: u32,
    },
    Choice(&'static [&'static str]),
    /// A choice that may have a number after a colon: up to `max`, in steps of the size that is
    /// listed with it. One with steps of 0 takes none.
    Graded {
        listed: &'static [(&'static str, u16)],
        max: u16,
    },
    Opponent(&'static [Contender]),
    /// Up to `most` different numbers from 1 to `max`, always with 1 among them.
    Set {
        most: usize,
        max: u8,
        presets: &'static [&'static [u8]],
    },
}

/// A value of the `vs` option. Two may be the same opponent under different ids.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Contender {
    pub id: &'static str,
    pub opponent: Opponent,
    /// The name of the strategy that plays the seat, if the computer does.
    pub strategy: Option<&'static str>,
    pub habit: &'static str,
}

impl Contender {
    pub const HUMAN: Self = Self {
        id: "human",
        opponent: Opponent::Person,
        strategy: None,
        habit: "Two people take turns on one screen.",
    };

    pub const OWL: Self = Self::rival(Rival::Owl, "optimal", "Never makes a mistake.");

    /// Its id is the rival's name.
    pub const fn rival(rival: Rival, strategy: &'static str, habit: &'static str) -> Self {
        let id = match rival {
            Rival::Mouse => "mouse",
            Rival::Goat => "goat",
            Rival::Fox => "fox",
            Rival::Owl => "owl",
        };
        Self { id, opponent: Opponent::Rival(rival), strategy: Some(strategy), habit }
    }

    /// The same player under another id.
    pub const fn called(self, id: &'static str) -> Self {
        Self { id, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    Number(u32),
    Choice(&'static str),
    Graded(&'static str, u16),
    Opponent(&'static Contender),
    Set(Vec<u8>),
}

impl OptionSpec {
    pub const fn number(
        key: &'static str,
        label: &'static str,
        range: RangeInclusive<u16>,
        default: u16,
    ) -> Self {
        let (min, max) = (*range.start() as u32, *range.end() as u32);
        let kind = OptionKind::Number { min, max, step: 1, default: default as u32 };
        Self { key, label, kind }
    }

    pub const fn choice(key: &'static str, label: &'static str, all: &'static [&str]) -> Self {
        Self { key, label, kind: OptionKind::Choice(all) }
    }

    pub const fn opponent(all: &'static [Contender]) -> Self {
        Self { key: "vs", label: "Opponent", kind: OptionKind::Opponent(all) }
    }

    fn default(&self) -> Value {
        match self.kind {
            OptionKind::Number { default, .. } => Value::Number(default),
            _ => self.values().swap_remove(0),
        }
    }

    /// Every value that is on a list. A number has none.
    pub fn values(&self) -> Vec<Value> {
        match self.kind {
            OptionKind::Number { .. } => Vec::new(),
            OptionKind::Choice(all) => all.iter().copied().map(Value::Choice).collect(),
            OptionKind::Graded { listed, .. } => {
                listed.iter().map(|&(id, _)| Value::Choice(id)).collect()
            }
            OptionKind::Opponent(all) => all.iter().map(Value::Opponent).collect(),
            OptionKind::Set { presets, .. } => {
                presets.iter().map(|set| Value::Set(set.to_vec())).collect()
            }
        }
    }

    /// What a menu offers: each opponent once, the weakest first.
    pub fn offered(&self) -> Vec<Value> {
        let mut values = self.values();
        values.sort_by_key(|value| match value {
            Value::Opponent(Contender { opponent: Opponent::Rival(rival), .. }) => {
                (1, Some(*rival))
            }
            Value::Opponent(Contender { opponent: Opponent::Person, .. }) => (2, None),
            _ => (0, None),
        });
        values.dedup_by_key(|value| value.label());
        values
    }

    /// The values that it takes, in words.
    pub fn allowed(&self) -> String {
        match self.kind {
            OptionKind::Number { min, max, step: 1, .. } => {
                format!("a whole number from {min} to {max}")
            }
            OptionKind::Number { min, max, step, .. } => {
                format!("{min} to {max}, in steps of {step}")
            }
            OptionKind::Choice(_) | OptionKind::Graded { .. } | OptionKind::Opponent(_) => {
                either(self.values())
            }
            OptionKind::Set { most, max, .. } => {
                format!("up to {most} different values from 1 to {max}, including 1")
            }
        }
    }

    fn parse(&self, text: &str) -> Result<Value, BadInput> {
        let text = text.trim();
        let value = match self.kind {
            OptionKind::Number { min, max, step, .. } => {
                let number = number_within(self.key, text, min..=max).ok();
                number.filter(|number| number % step == 0).map(Value::Number)
            }
            OptionKind::Choice(_) | OptionKind::Opponent(_) => Some(self.parse_listed(text)?),
            OptionKind::Graded { listed, max } => Some(self.parse_graded(text, listed, max)?),
            OptionKind::Set { most, max, .. } => numbers::<u8>(text).and_then(|mut set| {
                set.sort_unstable();
                let fits = set.first() == Some(&1) && set.len() <= most && set.last() <= Some(&max);
                (fits && set.is_sorted_by(|a, b| a < b)).then_some(Value::Set(set))
            }),
        };
        value.ok_or_else(|| {
            BadInput(format!("{} must be {}, not {}", self.key, self.allowed(), quoted(text)))
        })
    }

    fn parse_graded(
        &self,
        text: &str,
        listed: &[(&'static str, u16)],
        max: u16,
    ) -> Result<Value, BadInput> {
        let Some((name, number)) = text.split_once(':') else { return self.parse_listed(text) };
        let choice = self.parse_listed(name.trim())?;
        let found = listed.iter().find(|&&(id, _)| choice == Value::Choice(id));
        let Some(&(id, step @ 1..)) = found else {
            return Err(BadInput(format!("{choice} has no value to set")));
        };
        match number_within(id, number.trim(), step..=max)? {
            number if number % step == 0 => Ok(Value::Graded(id, number)),
            _ => Err(BadInput(format!("{id} goes in steps of {step}"))),
        }
    }

    fn parse_listed(&self, text: &str) -> Result<Value, BadInput> {
        let values = self.values();
        let ids: Vec<String> = values.iter().map(Value::to_string).collect();
        let means_the_same = |id: &str| yes_or_no(id).is_some() && yes_or_no(id) == yes_or_no(text);
        let by_id = ids.iter().position(|id| same_name(id, text) || means_the_same(id));
        let by_label = || values.iter().position(|value| same_name(&value.label(), text));
        let unknown = || BadInput::unknown(&format!("value for {}:", self.key), text, &ids);
        Ok(values[by_id.or_else(by_label).ok_or_else(unknown)?].clone())
    }

    /// The value so many places along. Numbers stop at their ends, and lists go round.
    fn stepped(&self, value: &Value, by: i16) -> Value {
        if let (&OptionKind::Number { min, max, step, .. }, Value::Number(number)) =
            (&self.kind, value)
        {
            let moved = number.saturating_add_signed(i32::from(by) * step as i32);
            return Value::Number(moved.clamp(min, max));
        }
        let mut offered = self.offered();
        let now = offered.iter().position(|other| other.label() == value.label());
        let next = now.map_or(0, |now| now as isize + isize::from(by));
        offered.swap_remove(next.rem_euclid(offered.len() as isize) as usize)
    }
}

impl Value {
    /// As a player reads it.
    pub fn label(&self) -> String {
        match self {
            Self::Opponent(contender) => contender.opponent.label(),
            Self::Set(set) => joined(set, ", "),
            other => capital(&other.to_string()),
        }
    }
}

/// As a command takes it.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::Choice(choice) => choice.fmt(f),
            Self::Graded(choice, number) => write!(f, "{choice}:{number}"),
            Self::Opponent(contender) => contender.id.fmt(f),
            Self::Set(set) => joined(set, ",").fmt(f),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => to.serialize_u32(*number),
            _ => to.collect_str(self),
        }
    }
}

/// A valid value for every option of one game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Options(Vec<(&'static OptionSpec, Value)>);

impl Options {
    pub fn defaults(specs: &'static [OptionSpec]) -> Self {
        Self(specs.iter().map(|spec| (spec, spec.default())).collect())
    }

    pub fn all(&self) -> &[(&'static OptionSpec, Value)] {
        &self.0
    }

    /// Sets the option called `key`, and says whether there is one.
    pub fn set(&mut self, key: &str, text: &str) -> Result<bool, BadInput> {
        let Some((spec, value)) = self.0.iter_mut().find(|(spec, _)| same_name(spec.key, key))
        else {
            return Ok(false);
        };
        *value = spec.parse(text)?;
        Ok(true)
    }

    pub fn step(&mut self, wanted: &OptionSpec, by: i16) {
        for (spec, value) in self.0.iter_mut().filter(|(spec, _)| spec.key == wanted.key) {
            *value = spec.stepped(value, by);
        }
    }

    pub fn value(&self, wanted: &OptionSpec) -> &Value {
        let found = self.0.iter().find(|(spec, _)| spec.key == wanted.key);
        &found.expect("a game only asks for the options that it declares").1
    }

    pub fn number(&self, spec: &OptionSpec) -> u16 {
        self.large_number(spec).try_into().expect("a large option is read as one")
    }

    pub fn large_number(&self, spec: &OptionSpec) -> u32 {
        let Value::Number(number) = self.value(spec) else { panic!("{} is no number", spec.key) };
        *number
    }

    /// Whether a choice has this value.
    pub fn is(&self, spec: &OptionSpec, choice: &'static str) -> bool {
        *self.value(spec) == Value::Choice(choice)
    }

    /// Reads a choice between `you` and `them`.
    pub fn seat(&self, spec: &OptionSpec) -> Seat {
        if self.is(spec, "you") { Seat::You } else { Seat::Them }
    }

    /// In ascending order.
    pub fn members(&self, spec: &OptionSpec) -> &[u8] {
        let Value::Set(set) = self.value(spec) else { panic!("{} is no set", spec.key) };
        set
    }

    pub fn contender(&self) -> Option<&'static Contender> {
        self.0.iter().find_map(|(_, value)| match value {
            Value::Opponent(contender) => Some(*contender),
            _ => None,
        })
    }

    pub fn opponent(&self) -> Opponent {
        self.contender().map_or(Opponent::Nobody, |contender| contender.opponent)
    }

    pub fn pairs(&self) -> Pairs {
        self.0.iter().fold(Pairs::default(), |pairs, (spec, value)| pairs.with(spec.key, value))
    }

    /// As a player reads them: "Goal: 100 · Opponent: Fox".
    pub fn labels(&self, between: &str) -> String {
        self.labels_without(&[], between)
    }

    pub fn labels_without(&self, left_out: &[OptionSpec], between: &str) -> String {
        let kept = self.0.iter().filter(|(spec, _)| !left_out.contains(spec));
        joined(kept.map(|(spec, value)| format!("{}: {}", spec.label, value.label())), between)
    }
}

/// As on the command line: `goal=100 first=you`.
impl fmt::Display for Options {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.0.is_empty() { f.pad("no options") } else { self.pairs().fmt(f) }
    }
}

impl Serialize for Options {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_map(self.0.iter().map(|(spec, value)| (spec.key, value)))
    }
}

//! A key that can be bound, its names, and what it is on other keyboards.

use std::fmt;

use crokey::KeyCombination;
use crossterm::event::KeyCode;

use crate::rules::words::quoted;

/// Letters of other alphabets, and under each the Latin letter on the same key.
const LAYOUTS: [(&str, &str); 3] = [
    // Russian, and the one letter that Ukrainian has in another's place.
    ("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms"),
    (";ςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm"),
    ("/'קראטוןםפשדגכעיחלךזסבהנמצ", "qwertyuiopasdfghjklzxcvbnm"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub KeyCode);

impl Key {
    pub const ENTER: Self = Self(KeyCode::Enter);
    pub const ESC: Self = Self(KeyCode::Esc);

    pub const fn char(c: char) -> Self {
        Self(KeyCode::Char(c))
    }

    /// One character, which keeps its case, or the name of a key in any case.
    pub fn parse(text: &str) -> Result<Self, String> {
        let single = text.parse().ok().filter(|c: &char| !c.is_control()).map(Self::char);
        let named = || crokey::parse_key_code(&text.trim().to_lowercase(), false).ok().map(Self);
        single.or_else(named).ok_or_else(|| {
            format!(
                "{} is not a key: use one character, or a name such as Space, Enter or Up",
                quoted(text)
            )
        })
    }

    pub fn digit(self) -> Option<u8> {
        self.0.as_char()?.to_digit(10).map(|digit| digit as u8)
    }

    /// This key, then the same key without Caps Lock, then that on a Latin layout.
    pub fn readings(self) -> Vec<Self> {
        let Some(small) = self.0.as_char().and_then(|c| c.to_lowercase().next()) else {
            return vec![self];
        };
        let mut pairs = LAYOUTS.iter().flat_map(|(other, latin)| other.chars().zip(latin.chars()));
        let latin = pairs.find(|&(other, _)| other == small && other.is_alphabetic());
        [self, Self::char(small)]
            .into_iter()
            .chain(latin.map(|(_, latin)| Self::char(latin)))
            .collect()
    }

    pub fn reads_as(self, letter: char) -> bool {
        self.readings().contains(&Self::char(letter))
    }

    /// As `config.toml` writes it.
    pub fn name(self) -> String {
        match self.0 {
            KeyCode::Char(c) if c != ' ' => c.into(),
            code => KeyCombination::from(code).to_string(),
        }
    }
}

/// As the line of keys shows it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            KeyCode::Up => f.pad("↑"),
            KeyCode::Down => f.pad("↓"),
            KeyCode::Left => f.pad("←"),
            KeyCode::Right => f.pad("→"),
            _ => f.pad(&self.name()),
        }
    }
}

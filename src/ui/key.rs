//! A key that can be bound, its names, and what it is on other keyboards.

use std::fmt;

use crate::rules::words::quoted;

/// Letters of other alphabets, and under each the Latin letter on the same key.
const LAYOUTS: [(&str, &str); 3] = [
    // Russian, and the one letter that Ukrainian has in another's place.
    ("йцукенгшщзфывапролдячсмитьі", "qwertyuiopasdfghjklzxcvbnms"),
    (";ςερτυθιοπασδφγηξκλζχψωβνμ", "qwertyuiopasdfghjklzxcvbnm"),
    ("/'קראטוןםפשדגכעיחלךזסבהנמצ", "qwertyuiopasdfghjklzxcvbnm"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString)]
#[strum(ascii_case_insensitive)]
pub enum Key {
    #[strum(disabled)]
    Char(char),
    #[strum(disabled)]
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    #[strum(serialize = "delete", serialize = "del")]
    Delete,
    #[strum(serialize = "insert", serialize = "ins")]
    Insert,
    Up,
    Down,
    Left,
    Right,
    Home,
    End,
    PageUp,
    PageDown,
}

impl Key {
    /// One character, which keeps its case, or the name of a key in any case.
    pub fn parse(text: &str) -> Result<Self, String> {
        let single = text.parse().ok().filter(|c: &char| !c.is_control()).map(Self::Char);
        let named = || match text.trim().to_lowercase().as_str() {
            "space" => Some(Self::Char(' ')),
            "hyphen" | "minus" => Some(Self::Char('-')),
            name if name.len() == 1 => name.chars().next().map(Self::Char),
            name => name.parse().ok().or_else(|| {
                (1..=24).map(Self::Function).find(|key| key.name().eq_ignore_ascii_case(name))
            }),
        };
        let advice = "use one character, or a name such as Space, Enter or Up";
        single.or_else(named).ok_or_else(|| format!("{} is not a key: {advice}", quoted(text)))
    }

    pub fn digit(self) -> Option<u8> {
        let Self::Char(c) = self else { return None };
        c.to_digit(10).map(|digit| digit as u8)
    }

    /// This key, then the same key without Caps Lock, then that on a Latin layout.
    pub fn readings(self) -> Vec<Self> {
        let Self::Char(c) = self else { return vec![self] };
        let small = c.to_lowercase().next().unwrap_or(c);
        let mut pairs = LAYOUTS.iter().flat_map(|(other, latin)| other.chars().zip(latin.chars()));
        let latin = pairs.find(|&(other, _)| other == small && other.is_alphabetic());
        [c, small].into_iter().chain(latin.map(|(_, latin)| latin)).map(Self::Char).collect()
    }

    pub fn reads_as(self, letter: char) -> bool {
        self.readings().contains(&Self::Char(letter))
    }

    /// As `config.toml` writes it.
    pub fn name(self) -> String {
        match self {
            Self::Char(' ') => "Space".into(),
            Self::Char(c) => c.into(),
            Self::Function(number) => format!("F{number}"),
            named => format!("{named:?}"),
        }
    }
}

/// As the line of keys shows it.
impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Up => f.pad("↑"),
            Self::Down => f.pad("↓"),
            Self::Left => f.pad("←"),
            Self::Right => f.pad("→"),
            _ => f.pad(&self.name()),
        }
    }
}

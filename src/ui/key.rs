//! The keys that can be bound, and the actions that screens understand.

use std::fmt;

use crate::engine::words::either;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Char(char),
    Up,
    Down,
    Left,
    Right,
    Enter,
    Esc,
    Backspace,
    Tab,
    Home,
    End,
    PageUp,
    PageDown,
}

const NAMED: [(Key, &str); 13] = [
    (Key::Char(' '), "Space"),
    (Key::Up, "Up"),
    (Key::Down, "Down"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Enter, "Enter"),
    (Key::Esc, "Esc"),
    (Key::Backspace, "Backspace"),
    (Key::Tab, "Tab"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
];

impl Key {
    pub fn parse(text: &str) -> Result<Self, String> {
        let named =
            NAMED.iter().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|&(key, _)| key);
        let single = text.parse().ok().filter(|c: &char| !c.is_control()).map(Self::Char);
        named.or(single).ok_or_else(|| {
            format!(
                "\"{text}\" is not a key: use one character, or {}",
                either(NAMED.map(|(_, name)| name))
            )
        })
    }

    /// Why this key cannot be bound, if it cannot.
    pub fn reserved(self) -> Option<&'static str> {
        match self {
            Self::Char('0'..='9') => Some("digits pick dice, tiles and coins"),
            Self::Char('[' | 'A'..='D') => Some("an arrow key can arrive as it"),
            _ => None,
        }
    }

    /// As `config.toml` writes it.
    pub fn name(self) -> String {
        match (NAMED.iter().find(|(key, _)| *key == self), self) {
            (Some((_, name)), _) => (*name).into(),
            (None, Self::Char(c)) => c.into(),
            (None, other) => format!("{other:?}"),
        }
    }
}

/// As the key line shows it.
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

/// An action of one game's own, and its default key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Own(pub &'static str, pub char);

/// What a key or a click means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Up,
    Down,
    Left,
    Right,
    Throw,
    Confirm,
    Erase,
    Back,
    Help,
    Quit,
    Options,
    Hint,
    Coach,
    Review,
    NextMatch,
    PreviousMatch,
    First,
    Last,
    GoTo,
    Branch,
    Resume,
    Afresh,
    Own(Own),
    Digit(u8),
    /// A click on something that the screen numbered as it drew it.
    Pick(usize),
}

impl Action {
    /// -1 for up or left, 1 for down or right, and otherwise 0.
    pub fn direction(self) -> i16 {
        match self {
            Self::Up | Self::Left => -1,
            Self::Down | Self::Right => 1,
            _ => 0,
        }
    }

    /// Moves a cursor in that direction among so many places, going round at the ends.
    pub fn step(self, cursor: usize, places: usize) -> usize {
        (cursor + places).saturating_add_signed(self.direction().into()) % places.max(1)
    }
}

/// An entry in the line of keys: one action, or the two ends of a pair or range.
#[derive(Clone, Debug)]
pub struct Control {
    pub actions: Vec<Action>,
    pub label: &'static str,
    /// The key line shows only what works right now. Help shows everything.
    pub works: bool,
}

impl Control {
    pub fn new(action: Action, label: &'static str) -> Self {
        Self { actions: vec![action], label, works: true }
    }

    pub fn pair(first: Action, second: Action, label: &'static str) -> Self {
        Self { actions: vec![first, second], label, works: true }
    }

    pub fn when(self, works: bool) -> Self {
        Self { works: self.works && works, ..self }
    }

    pub fn across(label: &'static str) -> Self {
        Self::pair(Action::Left, Action::Right, label)
    }

    pub fn up_down(label: &'static str) -> Self {
        Self::pair(Action::Up, Action::Down, label)
    }

    pub fn digits(first: u8, last: u8, label: &'static str) -> Self {
        Self::pair(Action::Digit(first), Action::Digit(last), label)
    }
}

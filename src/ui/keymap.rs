//! Which key does what, and where.

use super::action::{Action, Control, GameKey};
use super::key::Key;
use crate::play::modes;
use crate::rules::info::GameId;

/// Where a binding applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    Home,
    /// At the table of any game.
    Table,
    Game(GameId),
    Replay,
    History,
    /// The review, statistics and the playbook.
    Study,
    Lab,
    /// Text is typed here, so it is left by Enter or Esc whatever the bindings.
    Typing,
}

impl Scope {
    fn covers(self, screen: Self) -> bool {
        self == screen
            || self == Self::Everywhere
            || self == Self::Table && matches!(screen, Self::Game(_))
    }

    /// Its table under `[keys]` in `config.toml`.
    pub fn section(self) -> Option<&'static str> {
        match self {
            Self::Everywhere | Self::Typing => None,
            Self::Home => Some("home"),
            Self::Table => Some("table"),
            Self::Game(game) => Some(game.0),
            Self::Replay => Some("replay"),
            Self::History => Some("history"),
            Self::Study => Some("study"),
            Self::Lab => Some("lab"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub scope: Scope,
    pub name: &'static str,
    pub action: Action,
    pub defaults: Vec<Key>,
    /// The first is the one shown.
    pub keys: Vec<Key>,
}

impl Binding {
    fn new(scope: Scope, name: &'static str, action: Action, keys: &[Key]) -> Self {
        Self { scope, name, action, defaults: keys.into(), keys: keys.into() }
    }

    /// Its place under `[keys]`, such as `pig.hold`.
    pub fn path(&self) -> String {
        self.scope.section().map_or(self.name.into(), |section| format!("{section}.{}", self.name))
    }

    /// Whether the player gave it this key, which then wins over any default.
    fn owns(&self, key: Key) -> bool {
        self.keys.contains(&key) && !self.defaults.contains(&key)
    }

    fn meets(&self, other: &Self) -> bool {
        self != other && (self.scope.covers(other.scope) || other.scope.covers(self.scope))
    }

    /// A game's own letters take over the spare keys for moving, as `h` for hold does.
    fn lends(&self, key: Key, other: &Self) -> bool {
        self.action.direction() != 0 && self.keys[0] != key && matches!(other.scope, Scope::Game(_))
    }

    /// Whether the player has given both this key, somewhere that neither can give way.
    fn clashes(&self, key: Key, other: &Self) -> bool {
        let is_lent = self.lends(key, other) || other.lends(key, self);
        self.meets(other) && self.owns(key) && other.owns(key) && !is_lent
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    /// The wider scopes come first.
    pub bindings: Vec<Binding>,
}

impl Keymap {
    /// All that a key can do.
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.bindings.iter().map(|binding| binding.action).chain((0..=9).map(Action::Digit))
    }

    pub fn new(games: impl Iterator<Item = (GameId, GameKey)>) -> Self {
        use Key::{Backspace, Char, Down, End, Enter, Esc, Left, PageDown, PageUp, Right, Tab, Up};
        use Scope::{Everywhere, History, Replay, Study, Table};
        let shared: [(Scope, &str, Action, &[Key]); _] = [
            (Everywhere, "up", Action::Up, &[Up, Char('k')]),
            (Everywhere, "down", Action::Down, &[Down, Char('j')]),
            (Everywhere, "left", Action::Left, &[Left, Char('h')]),
            (Everywhere, "right", Action::Right, &[Right, Char('l')]),
            (Everywhere, "throw", Action::Throw, &[Char(' ')]),
            (Everywhere, "confirm", Action::Confirm, &[Enter]),
            (Everywhere, "erase", Action::Erase, &[Backspace, Key::Delete]),
            (Everywhere, "back", Action::Back, &[Esc]),
            (Everywhere, "help", Action::Help, &[Char('?')]),
            (Everywhere, "quit", Action::Quit, &[Char('q')]),
            (Everywhere, "key-line", Action::KeyBar, &[Tab]),
            (Everywhere, "options", Action::Options, &[Char('o')]),
            (Everywhere, "review", Action::Review, &[Char('r')]),
            (Everywhere, "coach", Action::Coach, &[Char('c')]),
            (Everywhere, "first", Action::First, &[Key::Home]),
            (Everywhere, "last", Action::Last, &[End]),
            (Table, "hint", Action::Hint, &[Char('i')]),
            (Table, "share", Action::Share, &[Char('f')]),
            (Replay, "next-match", Action::NextMatch, &[Char('n'), PageDown]),
            (Replay, "previous-match", Action::PreviousMatch, &[Char('p'), PageUp]),
            (Replay, "go-to", Action::GoTo, &[Char('g')]),
            (Replay, "play-from-here", Action::Branch, &[Char('b')]),
            (Replay, "share", Action::Share, &[Char('f')]),
            (History, "resume", Action::Resume, &[Char('u')]),
            (History, "play-afresh", Action::Afresh, &[Char('a')]),
            (History, "share", Action::Share, &[Char('f')]),
            (Study, "drill", Action::Drill, &[Char('d')]),
            (Scope::Lab, "spreadsheet", Action::Share, &[Char('f')]),
            (Scope::Home, "playbook", Action::Playbook, &[Char('b')]),
        ];
        let bind = |(scope, name, action, keys)| Binding::new(scope, name, action, keys);
        let mut bindings = Vec::from(shared.map(bind));
        for (mode, key) in modes::listed().filter_map(|mode| Some((mode.id, mode.key?))) {
            bindings.push(Binding::new(Scope::Home, mode.0, Action::Mode(mode), &[Char(key)]));
        }
        for (game, own @ GameKey(name, key)) in games {
            bindings.push(Binding::new(Scope::Game(game), name, Action::Game(own), &[Char(key)]));
        }
        Self { bindings }
    }

    fn within(&self, screen: Scope) -> impl Iterator<Item = &Binding> {
        self.bindings.iter().filter(move |binding| binding.scope.covers(screen))
    }

    /// A player's own binding wins, and after that the narrowest scope.
    fn holder(&self, key: Key, screen: Scope) -> Option<&Binding> {
        let holders = self.within(screen).filter(|binding| binding.keys.contains(&key));
        holders.max_by_key(|binding| binding.owns(key))
    }

    pub fn action(&self, key: Key, screen: Scope) -> Option<Action> {
        match (key, screen) {
            (Key::Enter, Scope::Typing) => Some(Action::Confirm),
            (Key::Esc, Scope::Typing) => Some(Action::Back),
            (_, Scope::Typing) => None,
            _ => {
                let bound = key.readings().into_iter().find_map(|key| self.holder(key, screen));
                key.digit().map(Action::Digit).or(bound.map(|binding| binding.action))
            }
        }
    }

    /// The keys that really do an action on a screen.
    pub fn keys(&self, action: Action, screen: Scope) -> Vec<Key> {
        let mut keys = match action {
            Action::Digit(digit) => vec![Key::Char((b'0' + digit).into())],
            _ if screen == Scope::Typing => vec![Key::Enter, Key::Esc],
            _ => {
                let bindings = self.within(screen).filter(|binding| binding.action == action);
                bindings.flat_map(|binding| binding.keys.clone()).collect()
            }
        };
        keys.retain(|&key| self.action(key, screen) == Some(action));
        keys
    }

    /// It is empty for an action whose key has given way.
    pub fn label(&self, action: Action, screen: Scope) -> String {
        self.keys(action, screen).first().map_or(String::new(), Key::to_string)
    }

    /// "Space", "←→", "a/d" or "1-5"
    pub fn legend(&self, control: &Control, screen: Scope) -> String {
        let actions = control.or.iter().chain(&control.actions);
        let labels: Vec<String> = actions.map(|&action| self.label(action, screen)).collect();
        match control.actions[..] {
            [Action::Digit(first), Action::Digit(last)] if first == last => first.to_string(),
            [Action::Digit(_), _] => labels.join("-"),
            _ if labels.iter().all(|label| "←→↑↓".contains(label.as_str())) => {
                labels.concat()
            }
            _ => labels.join("/"),
        }
    }

    /// Gives a binding new keys, unless one is a digit or is the player's own for something else.
    pub fn rebind(&mut self, index: usize, keys: Vec<Key>) -> Result<(), String> {
        let new = Binding { keys, ..self.bindings[index].clone() };
        let path = new.path();
        if new.keys.is_empty() {
            return Err(format!("{path} needs at least one key"));
        }
        for &key in &new.keys {
            if key.digit().is_some() {
                return Err(format!("{key} cannot be bound: digits pick dice, tiles and coins"));
            }
            let mut others = self.bindings.iter().filter(|other| other.path() != path);
            if let Some(other) = others.find(|other| new.clashes(key, other)) {
                return Err(format!("{} for {path} clashes with {}", key.name(), other.path()));
            }
        }
        self.bindings[index] = new;
        Ok(())
    }

    /// Each default that has given way to a player's own key: "s for match-coins.stop".
    pub fn displaced(&self) -> Vec<String> {
        let changed =
            Vec::from_iter(self.bindings.iter().filter(|binding| binding.keys != binding.defaults));
        let is_taken = |binding: &Binding, key: Key| {
            let mut others = changed.iter().filter(|other| other.meets(binding));
            !binding.owns(key) && others.any(|other| other.owns(key) && !binding.lends(key, other))
        };
        let mut lost = Vec::new();
        for binding in &self.bindings {
            let taken = binding.keys.iter().filter(|&&key| is_taken(binding, key));
            lost.extend(taken.map(|key| format!("{} for {}", key.name(), binding.path())));
        }
        lost
    }
}

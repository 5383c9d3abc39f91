//! Which key does what, and where.

use super::key::{Action, Control, Key, Own};
use crate::engine::game::GameId;

/// Where a binding applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    Everywhere,
    /// At the table of any game.
    Table,
    Game(GameId),
    Replay,
    History,
    /// Letters are typed here, so it is left by Enter or Esc whatever the bindings.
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
            Self::Table => Some("table"),
            Self::Game(game) => Some(game.0),
            Self::Replay => Some("replay"),
            Self::History => Some("history"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Binding {
    pub scope: Scope,
    pub name: &'static str,
    pub action: Action,
    /// Never empty. The first is the one shown.
    pub keys: Vec<Key>,
}

impl Binding {
    /// Its place under `[keys]`, such as `pig.hold`.
    pub fn path(&self) -> String {
        self.scope.section().map_or(self.name.into(), |section| format!("{section}.{}", self.name))
    }

    /// A game's own letters may take over the spare keys for moving, as `h` for hold does.
    fn yields(&self, key: Key, other: &Self) -> bool {
        self.action.direction() != 0 && self.keys[0] != key && matches!(other.scope, Scope::Game(_))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keymap {
    /// The wider scopes come first.
    pub bindings: Vec<Binding>,
}

impl Keymap {
    pub fn new(games: impl Iterator<Item = (GameId, Own)>) -> Self {
        use Key::Char;
        use Scope::{Everywhere, History, Replay, Table};
        let shared: [(Scope, &str, Action, &[Key]); _] = [
            (Everywhere, "up", Action::Up, &[Key::Up, Char('k')]),
            (Everywhere, "down", Action::Down, &[Key::Down, Char('j')]),
            (Everywhere, "left", Action::Left, &[Key::Left, Char('h')]),
            (Everywhere, "right", Action::Right, &[Key::Right, Char('l')]),
            (Everywhere, "throw", Action::Throw, &[Char(' ')]),
            (Everywhere, "confirm", Action::Confirm, &[Key::Enter]),
            (Everywhere, "erase", Action::Erase, &[Key::Backspace]),
            (Everywhere, "back", Action::Back, &[Key::Esc]),
            (Everywhere, "help", Action::Help, &[Char('?')]),
            (Everywhere, "quit", Action::Quit, &[Char('q')]),
            (Everywhere, "options", Action::Options, &[Char('o')]),
            (Everywhere, "review", Action::Review, &[Char('r')]),
            (Everywhere, "coach", Action::Coach, &[Char('c')]),
            (Everywhere, "first", Action::First, &[Key::Home]),
            (Everywhere, "last", Action::Last, &[Key::End]),
            (Table, "hint", Action::Hint, &[Char('i')]),
            (Replay, "next-match", Action::NextMatch, &[Char('n'), Key::PageDown]),
            (Replay, "previous-match", Action::PreviousMatch, &[Char('p'), Key::PageUp]),
            (Replay, "go-to", Action::GoTo, &[Char('g')]),
            (Replay, "play-from-here", Action::Branch, &[Char('b')]),
            (History, "resume", Action::Resume, &[Char('u')]),
            (History, "play-afresh", Action::Afresh, &[Char('a')]),
        ];
        let shared = shared.map(|(scope, name, action, keys)| Binding {
            scope,
            name,
            action,
            keys: keys.into(),
        });
        let own = games.map(|(game, own)| Binding {
            scope: Scope::Game(game),
            name: own.0,
            action: Action::Own(own),
            keys: vec![Char(own.1)],
        });
        Self { bindings: shared.into_iter().chain(own).collect() }
    }

    pub fn within(&self, screen: Scope) -> impl DoubleEndedIterator<Item = &Binding> {
        self.bindings.iter().filter(move |binding| binding.scope.covers(screen))
    }

    /// The narrowest scope wins. An unbound capital acts as its small letter.
    pub fn action(&self, key: Key, screen: Scope) -> Option<Action> {
        let bound = |key| {
            self.within(screen)
                .rfind(|binding| binding.keys.contains(&key))
                .map(|binding| binding.action)
        };
        match key {
            Key::Char(digit @ '0'..='9') => Some(Action::Digit(digit as u8 - b'0')),
            Key::Char(capital @ 'E'..='Z') => {
                bound(key).or_else(|| bound(Key::Char(capital.to_ascii_lowercase())))
            }
            _ => bound(key),
        }
    }

    /// The keys that really do an action on a screen.
    pub fn keys(&self, action: Action, screen: Scope) -> Vec<Key> {
        match (action, screen) {
            (Action::Digit(digit), _) => return vec![Key::Char((b'0' + digit).into())],
            (Action::Confirm, Scope::Typing) => return vec![Key::Enter],
            (Action::Back, Scope::Typing) => return vec![Key::Esc],
            _ => {}
        }
        let bound = self
            .within(screen)
            .filter(|binding| binding.action == action)
            .flat_map(|binding| &binding.keys);
        bound.copied().filter(|&key| self.action(key, screen) == Some(action)).collect()
    }

    pub fn label(&self, action: Action, screen: Scope) -> String {
        self.keys(action, screen).first().map_or(String::new(), Key::to_string)
    }

    /// "Space", "←→", "+/-" or "1-5"
    pub fn legend(&self, control: &Control, screen: Scope) -> String {
        let labels: Vec<String> =
            control.actions.iter().map(|&action| self.label(action, screen)).collect();
        match control.actions[..] {
            [Action::Digit(first), Action::Digit(last)] if first == last => first.to_string(),
            [Action::Digit(_), _] => labels.join("-"),
            _ if labels.iter().all(|label| "←→↑↓".contains(label.as_str())) => {
                labels.concat()
            }
            _ => labels.join("/"),
        }
    }

    /// What is wrong with the keys of the binding at `index`, if anything.
    pub fn fault(&self, index: usize) -> Option<String> {
        let this = &self.bindings[index];
        this.keys.iter().find_map(|&key| {
            if let Some(why) = key.reserved() {
                return Some(format!("{} cannot be bound: {why}", key.name()));
            }
            let meets =
                |other: &&Binding| other.scope.covers(this.scope) || this.scope.covers(other.scope);
            let mut rivals = self
                .bindings
                .iter()
                .filter(meets)
                .filter(|&other| other != this && other.keys.contains(&key));
            let other =
                rivals.find(|other| !this.yields(key, other) && !other.yields(key, this))?;
            Some(format!("{} for {} clashes with {}", key.name(), this.path(), other.path()))
        })
    }
}

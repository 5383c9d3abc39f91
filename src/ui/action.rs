//! What a key or a click means, and how the line of keys names it.

use ratatui::layout::{Position, Rect};
use serde::{Deserialize, Serialize, Serializer};

use crate::play::request::ModeId;

/// An action of one game's own: its name in `config.toml`, and its default key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameKey(pub &'static str, pub char);

/// After a match, it takes up the harder options that the game offers.
pub const HARDER: GameKey = GameKey("harder", 'a');

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string | Target"))]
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
    /// Move to the line of keys, or back from it.
    KeyBar,
    Options,
    Hint,
    Coach,
    Review,
    Share,
    NextMatch,
    PreviousMatch,
    First,
    Last,
    GoTo,
    Branch,
    Resume,
    Afresh,
    Playbook,
    Drill,
    Mode(ModeId),
    Game(GameKey),
    Digit(u8),
    Click(Target),
}

/// Something that a screen numbered in its view.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Target {
    Row(usize),
    Piece(usize),
    Tab(usize),
    /// A place on a slider or a timeline.
    Point(usize),
    /// A row that is only to be selected. A button then takes it.
    Select(usize),
    /// A field of a form, and the way to step it.
    Step(usize, i16),
}

/// The page hands back a target as it is, and anything else by its name.
impl Serialize for Action {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Click(target) => target.serialize(to),
            named => to.serialize_str(&named.name()),
        }
    }
}

impl Action {
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    /// -1 for up or left, 1 for down or right, and otherwise 0.
    pub fn direction(self) -> i16 {
        match self {
            Self::Up | Self::Left => -1,
            Self::Down | Self::Right => 1,
            _ => 0,
        }
    }

    /// Moves a cursor in that direction among so many places, going round at the ends.
    pub fn step_round(self, cursor: usize, places: usize) -> usize {
        (cursor + places).saturating_add_signed(self.direction().into()) % places.max(1)
    }

    /// Moves a cursor in that direction, unless it would leave the places. A cursor that is not
    /// showing yet appears at the first.
    pub fn step(self, cursor: Option<usize>, places: usize) -> Option<usize> {
        let moved =
            cursor.map_or(Some(0), |cursor| cursor.checked_add_signed(self.direction().into()));
        moved.filter(|&moved| moved < places)
    }
}

/// An entry in the line of keys: one action, or the two ends of a pair or range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    pub actions: Vec<Action>,
    pub label: String,
    /// The line shows only what works right now. Help shows everything.
    pub works: bool,
    /// Another action that does the same just now, whose key the line must show too.
    pub or: Option<Action>,
    pub button: ShowButton,
    /// Where its button goes, if not where its action suggests.
    pub place: Option<Place>,
    /// What its button adds to the label: "a 1 loses 17". If it does not work, why not.
    pub about: String,
    /// False while something else must be chosen first. Its key stays in view, and says so.
    pub is_ready: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Place {
    /// What the player decides with.
    Moves,
    Aside,
    /// In a menu.
    More,
    Back,
    Help,
}

/// Whether a control is a button, in a host that has real ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShowButton {
    WhenItWorks,
    /// It keeps its place when it does not, so that no other comes under the finger.
    Always,
    /// Touching the thing itself does the same.
    Never,
    /// Each end of a pair is a button, by these names.
    Ends([&'static str; 2]),
}

impl Control {
    pub fn new(action: Action, label: impl ToString) -> Self {
        let button = ShowButton::WhenItWorks;
        Self {
            actions: vec![action],
            label: label.to_string(),
            works: true,
            or: None,
            button,
            place: None,
            about: String::new(),
            is_ready: true,
        }
    }

    fn pair(first: Action, second: Action, label: &str) -> Self {
        Self { actions: vec![first, second], ..Self::new(first, label).for_keys() }
    }

    pub fn across(label: &str) -> Self {
        Self::pair(Action::Left, Action::Right, label)
    }

    pub fn up_down(label: &str) -> Self {
        Self::pair(Action::Up, Action::Down, label)
    }

    pub fn digits(first: u8, last: u8, label: &str) -> Self {
        Self::pair(Action::Digit(first), Action::Digit(last), label)
    }

    pub fn for_keys(self) -> Self {
        Self { button: ShowButton::Never, ..self }
    }

    pub fn aside(self) -> Self {
        Self { place: Some(Place::Aside), ..self }
    }

    pub fn out_of_sight(self) -> Self {
        Self { place: Some(Place::More), ..self }
    }

    pub fn ready_if(self, is_ready: bool) -> Self {
        Self { is_ready, ..self }
    }

    pub fn saying(self, about: impl ToString) -> Self {
        Self { about: about.to_string(), ..self }
    }

    pub fn with_ends(self, first: &'static str, second: &'static str) -> Self {
        Self { button: ShowButton::Ends([first, second]), ..self }
    }

    pub fn or_enter_if(self, or_enter: bool) -> Self {
        Self { or: or_enter.then_some(Action::Confirm), ..self }
    }

    pub fn or(self, action: Action) -> Self {
        Self { or: Some(action), ..self }
    }

    pub fn when(self, works: bool) -> Self {
        Self { works: self.works && works, ..self }
    }
}

/// What a click on each part of a frame would mean. Later parts lie over earlier ones.
#[derive(Debug, Default)]
pub struct Clicks(Vec<(Rect, Action)>);

impl Clicks {
    pub fn add(&mut self, area: Rect, action: Action) {
        self.0.push((area, action));
    }

    pub fn at(&self, position: Position) -> Option<Action> {
        self.0.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, action)| action)
    }
}

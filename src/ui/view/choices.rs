//! Things to choose among, and fields to fill in.

use serde::Serialize;

use super::figures::Meter;
use super::pieces::{Pieces, Slot};
use super::words::{Phrase, Words, notable, plain};
use crate::play::report::Tone;
use crate::rules::kiln::upgrades::Owned;
use crate::rules::medal::Medal;
use crate::ui::action::{Action, Target};
use crate::ui::pieces::Token;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choices {
    pub kind: ChoiceKind,
    pub choices: Vec<Choice>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ChoiceKind {
    /// A key, a title and a figure each.
    Rows,
    /// Each has much to say, and they are weighed against each other.
    Cards,
    /// Each has a medal.
    Portraits,
    /// A title and a figure each, side by side.
    Answers,
    /// The same, but smaller.
    Chips,
    /// Seven to a week.
    Days,
    /// Keys, and what each does.
    Keys,
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Choice {
    /// The key that does its action.
    pub key: String,
    pub title: Phrase,
    pub figure: Phrase,
    pub text: Words,
    /// Small print. Where room is short only the last is kept, or none.
    pub notes: Vec<String>,
    pub pieces: Pieces,
    /// A page shows it in place of the pieces.
    pub medal: Option<Medal>,
    pub chances: Vec<Meter>,
    /// How it fared, once that is known.
    pub tone: Option<Tone>,
    pub is_selected: bool,
    pub action: Option<Action>,
    /// What a touch sends instead, for a choice that cannot be taken back.
    pub touch: Option<Target>,
    /// It stands for a table of embers.
    pub glows: bool,
}

impl Choice {
    /// Something that is owned in the Kiln.
    pub fn chip(owned: Owned) -> Self {
        let upgrade = owned.upgrade;
        let die = upgrade.is_pair().then(|| Token::Die(upgrade.material(), upgrade.face(6)));
        Self {
            title: plain(owned.upgrade.name()),
            figure: notable(owned.changing_figure().unwrap_or_default()),
            medal: Some(owned.upgrade.medal()),
            pieces: Pieces::of(die.map(Slot::still)),
            ..Self::default()
        }
    }

    /// One of a list, which sends its place there.
    pub fn row(index: usize, cursor: usize, title: Phrase) -> Self {
        let action = Some(Action::Click(Target::Row(index)));
        Self { title, is_selected: index == cursor, action, ..Self::default() }
    }
}

/// Choosing a field sends its place as a `Target::Row`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Form {
    pub fields: Vec<Field>,
    pub cursor: usize,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Field {
    pub label: Phrase,
    pub value: Phrase,
    pub note: String,
    pub entry: Entry,
    /// The values that it steps through, if those are few.
    pub among: Vec<String>,
}

/// How a field's value is changed. A step sends a `Target::Step`, and a host that has text fields
/// of its own sends their whole text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Entry {
    Stepped,
    SteppedOrTyped,
    /// The same, while its value is text that has not been applied.
    BeingTyped,
    /// With the cursor after so many characters.
    Typed(usize),
    /// It is chosen, and the screen then asks for the value.
    Asked,
}

impl Field {
    pub fn new(label: Phrase, value: Phrase, entry: Entry) -> Self {
        Self { label, value, note: String::new(), entry, among: Vec::new() }
    }

    pub fn among(self, values: impl IntoIterator<Item = String>) -> Self {
        Self { among: values.into_iter().collect(), ..self }
    }
}

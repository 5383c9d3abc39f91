//! The things that can happen in a session.

use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::rules::game_move::GameMove;
use crate::rules::setup::Setup;
use crate::rules::turn::{Step, Verdict};
use crate::rules::words::{joined, quoted};

/// A match's place in its session, from 1 in starting order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MatchId(pub u32);

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An event as a recording holds it. Only the referee knows which game's move its text is.
pub type Line = Event<String>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event<Move = GameMove> {
    /// `number` picks the dice of another match than the next of this game.
    Start {
        id: MatchId,
        setup: Box<Setup>,
        number: Option<u32>,
    },
    Step(MatchId, Step<Move>),
    Hint(MatchId),
    /// Another recording here had gone further on this match's dice. It is a fact about the player,
    /// and takes no place in the session's timeline.
    Known(MatchId),
    Result(MatchId, Verdict),
    Note(Note),
}

impl Event {
    /// What it says, if it is a note of this kind.
    pub fn note<Fact: DeserializeOwned>(&self) -> Option<Fact> {
        let Self::Note(note) = self else { return None };
        note.read()
    }
}

/// A fact that belongs to a mode, such as a choice between matches. Only that mode can read it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Note(pub Box<Value>);

impl Note {
    pub fn of(fact: &impl Serialize) -> Self {
        Self(Box::new(serde_json::to_value(fact).expect("a fact has only text keys")))
    }

    pub fn kind(&self) -> &str {
        self.0["kind"].as_str().unwrap_or_default()
    }

    /// Whether it says all that another does. A later version may add fields.
    pub fn agrees_with(&self, expected: &Self) -> bool {
        fn holds(found: &Value, expected: &Value) -> bool {
            match (found, expected) {
                (_, Value::Object(fields)) => {
                    fields.iter().all(|(key, item)| holds(&found[key], item))
                }
                (Value::Array(found), Value::Array(items)) if found.len() == items.len() => {
                    found.iter().zip(items).all(|(found, item)| holds(found, item))
                }
                _ => found == expected,
            }
        }
        holds(&self.0, &expected.0)
    }

    pub fn read<Fact: DeserializeOwned>(&self) -> Option<Fact> {
        Fact::deserialize(&*self.0).ok()
    }
}

/// As an error names it.
impl<Move: fmt::Display> fmt::Display for Event<Move> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Start { id, .. } => write!(f, "the start of match {id}"),
            Self::Step(id, Step::Move(seat, choice)) => {
                let text = quoted(&choice.to_string());
                write!(f, "seat {}'s move {text} in match {id}", u8::from(*seat))
            }
            Self::Step(id, Step::Throw(seat, faces)) => {
                write!(f, "seat {}'s draw [{}] in match {id}", u8::from(*seat), joined(faces, ", "))
            }
            Self::Hint(id) => write!(f, "a hint in match {id}"),
            Self::Known(id) => write!(f, "known dice in match {id}"),
            Self::Result(id, Verdict { outcome, score }) => {
                write!(f, "a {outcome} with score {score} in match {id}")
            }
            Self::Note(note) => write!(f, "{}", quoted(&note.0.to_string())),
        }
    }
}

/// An event that the seed, the rules or the mode do not allow.
#[derive(Debug, thiserror::Error)]
#[error("expected {expected}, found {found}")]
pub struct Mismatch {
    expected: String,
    found: String,
}

impl Mismatch {
    pub fn new(expected: impl ToString, found: impl ToString) -> Self {
        Self { expected: expected.to_string(), found: found.to_string() }
    }
}

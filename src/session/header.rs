//! What is settled before a session's first event.

use jiff::Timestamp;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::seed::Seed;
use super::terms::Terms;
use crate::rules::pairs::Pairs;

/// Where a session's seed came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Fresh,
    /// From a date.
    Daily,
    /// The player could have known the dice, so this is practice.
    #[serde(other)]
    Chosen,
}

/// The first line of a recording, but for the format.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Header {
    pub seed: Seed,
    pub started: Timestamp,
    pub origin: Origin,
    /// How many of the following lines were copied from another recording.
    #[serde(default)]
    pub inherited: usize,
    /// For a seed made from a date: the player's own date at the start.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub day: Option<Date>,
    /// For a try at a day: whether it is the one that counts. That is settled with its first move,
    /// so that nothing played later can change it. Older recordings go by when they began.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counts: Option<bool>,
    /// Where the clock had been set back: a time later than the start of the mode's last session.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Timestamp>,
    /// None in free play and the daily run, which the origin tells apart.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mode: Option<String>,
    #[serde(default, skip_serializing_if = "Pairs::is_empty")]
    pub settings: Pairs,
    #[serde(flatten)]
    pub terms: Terms,
}

impl Header {
    /// Whether free play can meet this session's dice. A mode that is named here keeps lines and
    /// settings of its own, which free play would not have.
    pub fn suits_free_play(&self) -> bool {
        self.mode.is_none()
    }

    /// Sessions are in order of this.
    pub fn order(&self) -> Timestamp {
        self.after.unwrap_or(self.started)
    }

    pub fn new(seed: Seed, origin: Origin, started: Timestamp) -> Self {
        Self {
            seed,
            started,
            origin,
            inherited: 0,
            day: None,
            counts: None,
            after: None,
            mode: None,
            settings: Pairs::default(),
            terms: Terms::default(),
        }
    }
}

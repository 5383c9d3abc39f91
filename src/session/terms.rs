//! Who is playing, and with what help.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::rules::input::BadInput;
use crate::rules::words::{is_active, joined};

const LONGEST_NAME: usize = 60;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Terms {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<Name>,
    /// The coach and its hints are silent until a match is over.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub no_coach: bool,
}

/// A player's name: one line, in normal form, with nothing that a terminal would obey.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// In any letter case.
    pub fn is_the_same_as(&self, other: &Self) -> bool {
        self.0.to_lowercase() == other.0.to_lowercase()
    }
}

impl FromStr for Name {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let is_a_gap =
            |c: char| c.is_whitespace() || is_active(c) || "\u{200b}\u{feff}".contains(c);
        let words = text.split(is_a_gap).filter(|word| !word.is_empty());
        let name: String = joined(words, " ").nfc().collect();
        match name.chars().count() {
            0 => Err(BadInput("a name cannot be empty".into())),
            1..=LONGEST_NAME => Ok(Self(name)),
            length => {
                Err(BadInput(format!("a name has at most {LONGEST_NAME} characters, not {length}")))
            }
        }
    }
}

impl TryFrom<String> for Name {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Self, BadInput> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

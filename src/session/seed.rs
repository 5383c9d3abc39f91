//! The text from which every throw of a session follows.

use std::fmt;
use std::str::FromStr;

use data_encoding::HEXLOWER_PERMISSIVE;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::rules::input::BadInput;
use crate::rules::words::{inert, shell_word};

const WORDS: &str = include_str!("../../assets/seed-words.txt");
pub const LONGEST: usize = 64;

/// Held in normal form, so that seeds which look the same throw the same dice.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Seed(String);

impl Seed {
    /// Three words and a number that are easy to read aloud. They keep over 32 bits of `entropy`.
    pub fn spell(mut entropy: u64) -> Self {
        let words: Vec<&str> = WORDS.split_whitespace().collect();
        let mut take = |choices: usize| {
            let taken = entropy % choices as u64;
            entropy /= choices as u64;
            taken as usize
        };
        let [a, b, c] = [(); 3].map(|()| words[take(words.len())]);
        Self(format!("{a}-{b}-{c}-{}", 100 + take(900)))
    }

    /// The flag that chooses it, in any shell.
    pub fn as_a_flag(&self) -> String {
        match shell_word(&self.0) {
            Some(word) => format!("--seed {word}"),
            None => format!("--seed-hex {}", HEXLOWER_PERMISSIVE.encode(self.0.as_bytes())),
        }
    }

    pub fn from_hex(digits: &str) -> Result<Self, BadInput> {
        let bytes = HEXLOWER_PERMISSIVE.decode(digits.trim().as_bytes()).ok();
        let text = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        text.ok_or_else(|| BadInput("it takes text in UTF-8, as pairs of hex digits".into()))?
            .parse()
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Seed {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        // Lower-casing can leave a letter and its accent composable, hence the second pass.
        let normal: String = text.trim().nfc().map(|c| c.to_ascii_lowercase()).nfc().collect();
        if normal.chars().any(char::is_control) {
            return Err(BadInput("a seed cannot hold control characters".into()));
        }
        match normal.chars().count() {
            1..=LONGEST => Ok(Self(normal)),
            length => Err(BadInput(format!("a seed has 1 to {LONGEST} characters, not {length}"))),
        }
    }
}

impl TryFrom<String> for Seed {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Self, BadInput> {
        text.parse()
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&inert(&self.0))
    }
}

#[cfg(test)]
mod tests;

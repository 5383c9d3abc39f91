//! Text, as phrases that each have a tone.

use serde::Serialize;

use crate::play::report::Tone;
use crate::ui::action::Action;

/// A line ends wherever a phrase has `\n`.
pub type Words = Vec<Phrase>;

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Phrase {
    pub text: String,
    pub tone: Tone,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Role {
    #[default]
    Usual,
    /// It is left out where room is short, the last such first.
    Extra,
    /// It is about keys, and means nothing to a finger.
    Keys,
    /// It stands out on a patch of its tone.
    Banner,
    /// It no longer holds.
    Struck,
}

impl Phrase {
    pub fn new(tone: Tone, text: impl ToString) -> Self {
        Self { text: text.to_string(), tone, role: Role::Usual }
    }

    pub fn extra(self) -> Self {
        Self { role: Role::Extra, ..self }
    }

    pub fn about_keys(self) -> Self {
        Self { role: Role::Keys, ..self }
    }

    pub fn banner(self) -> Self {
        Self { role: Role::Banner, ..self }
    }
}

impl From<Phrase> for Words {
    fn from(phrase: Phrase) -> Self {
        vec![phrase]
    }
}

pub fn plain(text: impl ToString) -> Phrase {
    Phrase::new(Tone::Plain, text)
}

pub fn quiet(text: impl ToString) -> Phrase {
    Phrase::new(Tone::Quiet, text)
}

pub fn strong(text: impl ToString) -> Phrase {
    Phrase::new(Tone::Strong, text)
}

pub fn notable(text: impl ToString) -> Phrase {
    Phrase::new(Tone::Notable, text)
}

pub fn good(text: impl ToString) -> Phrase {
    Phrase::new(Tone::Good, text)
}

pub fn bad(text: impl ToString) -> Phrase {
    Phrase::new(Tone::Bad, text)
}

/// Paragraphs, one to a line, of which only the first sentence must be shown.
pub fn sentences(tone: Tone, paragraphs: &str) -> Words {
    let mut words = Words::new();
    for paragraph in paragraphs.lines() {
        let mut gap = if words.is_empty() { "" } else { "\n\n" };
        for sentence in paragraph.split_inclusive(". ") {
            let phrase = Phrase::new(tone, [gap, sentence].concat());
            words.push(if words.is_empty() { phrase } else { phrase.extra() });
            gap = "";
        }
    }
    words
}

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Prose {
    pub words: Words,
    pub kind: ProseKind,
    pub action: Option<Action>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum ProseKind {
    /// To be read through.
    #[default]
    Body,
    /// A line or two that stands alone.
    Remark,
    /// To be copied as it is.
    Quote,
    /// A phrase for each thing that happened, of which the last matter most.
    Log,
}

impl Prose {
    pub fn new(kind: ProseKind, words: impl Into<Words>) -> Self {
        Self { words: words.into(), kind, action: None }
    }

    pub fn body(words: impl Into<Words>) -> Self {
        Self::new(ProseKind::Body, words)
    }

    pub fn remark(words: impl Into<Words>) -> Self {
        Self::new(ProseKind::Remark, words)
    }

    pub fn doing(self, action: Action) -> Self {
        Self { action: Some(action), ..self }
    }
}

//! Asking for a session in some mode.

use std::fmt;

use crate::rules::pairs::Pairs;
use crate::session::seed::Seed;
use crate::session::terms::Terms;

/// A mode's name in commands and recordings. It never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ModeId(pub &'static str);

impl ModeId {
    pub const FREE: Self = Self("free");
}

impl fmt::Display for ModeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.0)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Request {
    pub mode: ModeId,
    pub seed: Option<Seed>,
    /// What each key means is the mode's own business.
    pub settings: Pairs,
    /// Begin a new session, even if there is one to go back to.
    pub afresh: bool,
    pub terms: Terms,
}

impl Request {
    pub fn new(mode: ModeId) -> Self {
        Self::with_settings(mode, Pairs::default())
    }

    pub fn with_settings(mode: ModeId, settings: Pairs) -> Self {
        Self { mode, seed: None, settings, afresh: false, terms: Terms::default() }
    }

    pub fn on(self, seed: &Seed) -> Self {
        Self { seed: Some(seed.clone()), ..self }
    }

    /// On the seed that the player has chosen for the whole arcade, unless it asks for a day's.
    pub fn on_any(self, seed: Option<Seed>) -> Self {
        let seed = if self.settings.text("date").is_some() { None } else { seed };
        Self { seed, ..self }
    }

    pub fn afresh(self) -> Self {
        Self { afresh: true, ..self }
    }

    pub fn with(self, key: &str, value: impl ToString) -> Self {
        Self { settings: self.settings.with(key, value), ..self }
    }

    /// Whether a session's settings have all that this asks for.
    pub fn is_met_by(&self, settings: &Pairs) -> bool {
        self.settings.iter().all(|(key, value)| settings.text(key) == Some(value))
    }
}

//! Keeps a key from making a choice about something that the player has not seen.
//!
//! A terminal reports no releases, so a held key can only be told by its rhythm: one press, a
//! pause, and then a quick stream of them.

use std::time::Duration;

use crate::tasks::Asker;
use crate::ui::action::Action;

/// How long something new is on show before a key may commit.
const TIME_TO_SEE: Duration = Duration::from_millis(250);
/// The same where the key has come to mean something else. It outlasts a double press.
const TIME_TO_READ: Duration = Duration::from_millis(500);
/// Longer than a keyboard waits before a held key begins to repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(720);
/// Longer than the gap between its repeats, and shorter than between two presses.
const NEXT_REPEAT: Duration = Duration::from_millis(110);

/// What the keys that go on do, on some screen.
#[derive(PartialEq, Eq)]
pub struct Meaning {
    pub screen: Asker,
    pub labels: Vec<String>,
}

#[derive(Default)]
pub struct Guard {
    /// When an action was last taken.
    pub meaning: Option<Meaning>,
    /// What is left of the time to see.
    unseen: Duration,
    /// The last action, and how long ago it came.
    last: Option<(Action, Duration)>,
    /// Whether that may be the first repeat of a held key, and is waiting to see if more follow.
    is_held_back: bool,
}

impl Guard {
    pub fn revealed(&mut self, meaning: &Meaning) {
        let is_as_before = self.meaning.as_ref() == Some(meaning);
        self.unseen = if is_as_before { TIME_TO_SEE } else { TIME_TO_READ };
        self.is_held_back = false;
    }

    pub fn is_ready(&self) -> bool {
        self.unseen.is_zero()
    }

    pub fn is_waiting(&self) -> bool {
        !self.is_ready() || self.is_held_back
    }

    /// Lets time pass, and gives an action that was held back if it has proved to be a real press.
    pub fn tick(&mut self, elapsed: Duration) -> Option<Action> {
        self.unseen = self.unseen.saturating_sub(elapsed);
        let (action, age) = self.last.as_mut()?;
        *age += elapsed;
        if !self.is_held_back || *age <= NEXT_REPEAT {
            return None;
        }
        self.is_held_back = false;
        Some(*action)
    }

    /// Another key proves that too, and it comes first.
    pub fn release_before(&mut self, next: Option<Action>) -> Option<Action> {
        let (action, _) = self.last.filter(|&(action, _)| Some(action) != next)?;
        std::mem::take(&mut self.is_held_back).then_some(action)
    }

    /// Notes an action, and says whether to take it now.
    pub fn admits(&mut self, action: Action, commits: bool) -> bool {
        let earlier = self.last.replace((action, Duration::ZERO));
        let since_same =
            earlier.filter(|&(last, _)| last == action).map_or(Duration::MAX, |(_, age)| age);
        let is_fresh = since_same >= FIRST_REPEAT;
        let is_repeating = since_same <= NEXT_REPEAT;
        self.is_held_back = commits && self.is_ready() && !is_fresh && !is_repeating;
        !commits || (self.is_ready() && is_fresh)
    }
}

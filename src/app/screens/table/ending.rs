//! A result that is on show, and how it is kept from a key that is held down.

use std::time::Duration;

use crate::engine::review::Review;

/// Longer than a keyboard waits before a held key begins to repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(700);
/// Longer than the gap between its repeats.
const NEXT_REPEAT: Duration = Duration::from_millis(130);

pub struct Ending {
    /// None until the solver has arrived.
    pub review: Option<Review>,
    pub flourish: Duration,
    /// For this long, the key that led here counts as still held down.
    guard: Duration,
}

impl Ending {
    pub fn new(flourish: Duration) -> Self {
        Self { review: None, flourish, guard: FIRST_REPEAT }
    }

    /// Whether the result stays up against a key: one that only just skipped to it, or one that is
    /// still repeating.
    pub fn holds(&mut self, skipped: bool, repeated: bool) -> bool {
        let holds = skipped || repeated && !self.guard.is_zero();
        if holds {
            self.guard = self.guard.max(NEXT_REPEAT);
        }
        holds
    }

    pub fn is_moving(&self) -> bool {
        !(self.flourish + self.guard).is_zero()
    }

    pub fn tick(&mut self, elapsed: Duration) {
        self.flourish = self.flourish.saturating_sub(elapsed);
        self.guard = self.guard.saturating_sub(elapsed);
    }
}

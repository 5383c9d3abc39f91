//! When frames are drawn.

use std::time::{Duration, Instant};

pub const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);

/// A frame that was slow to write earns the connection a rest. Time is real, so the frames that it
/// misses are dropped, not queued.
pub fn next_frame(was_due: Instant, began: Instant, took: Duration) -> Instant {
    let was_on_time = (was_due..was_due + FRAME).contains(&began);
    let beat = if was_on_time { was_due } else { began };
    (beat + FRAME).max(began + 2 * took)
}

#[cfg(test)]
mod tests;

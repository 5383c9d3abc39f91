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

#[test]
fn a_quick_connection_keeps_the_beat_and_a_slow_one_drops_frames() {
    let due = Instant::now();
    let ms = Duration::from_millis;
    assert_eq!(next_frame(due, due + ms(3), ms(1)), due + FRAME);
    assert_eq!(next_frame(due, due, ms(40)), due + ms(80));
    assert_eq!(next_frame(due, due + ms(500), ms(1)), due + ms(500) + FRAME);
}

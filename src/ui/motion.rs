//! Curves for animation. Each takes a time from 0 to 1.

use std::time::Duration;

/// How long a coin or a handful of dice is in the air.
pub const THROW: Duration = Duration::from_millis(850);
/// As quick as a throw may be, for a game in which they come thick and fast.
pub const QUICK_THROW: Duration = Duration::from_millis(600);
/// How long it takes to move something that is already on the table.
pub const SHIFT: Duration = Duration::from_millis(350);
pub const CONFETTI: Duration = Duration::from_millis(1600);

/// How far the confetti has gone, given what is left of its time.
pub fn confetti(left: Duration) -> Option<f32> {
    if left.is_zero() { None } else { Some(1.0 - left.div_duration_f32(CONFETTI)) }
}

/// How far `time` is through the part of an animation between `start` and `end`.
pub fn during(time: f32, start: f32, end: f32) -> f32 {
    ((time - start) / (end - start)).clamp(0.0, 1.0)
}

/// Slow at both ends.
pub fn ease(time: f32) -> f32 {
    time * time * (3.0 - 2.0 * time)
}

/// Up to 1 and down again, as a thrown thing goes.
pub fn arc(time: f32) -> f32 {
    4.0 * time * (1.0 - time)
}

/// A number from -1 to 1 that depends only on `salt`. It varies how things look, and has nothing
/// to do with the dice stream.
pub fn scatter(salt: usize) -> f32 {
    let mixed = (salt as u32).wrapping_add(1).wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    (mixed >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// A number from 1 to `most` that changes ever more slowly, like a reel coming to rest.
pub fn reel(time: f32, salt: usize, most: u8) -> u8 {
    let tick = (14.0 * time.sqrt()) as usize;
    1 + (scatter(31 * salt + tick).abs() * f32::from(most - 1)).round() as u8
}

//! The curves that pieces move along. Time runs from 0 to 1 through an animation.

use std::f32::consts::{PI, TAU};

use super::look::Role;
use super::stage::Stage;

/// Time within the part of an animation from `start` to `end`.
pub fn during(time: f32, start: f32, end: f32) -> f32 {
    ((time - start) / (end - start)).clamp(0.0, 1.0)
}

/// Fast at first, and slowing to a stop.
pub fn ease_out(time: f32) -> f32 {
    1.0 - (1.0 - time).powi(2)
}

/// Slow at both ends.
pub fn ease(time: f32) -> f32 {
    (1.0 - (time * PI).cos()) / 2.0
}

/// Up to 1 and down again, as under gravity.
pub fn arc(time: f32) -> f32 {
    4.0 * time * (1.0 - time)
}

/// One high arc and two smaller ones.
pub fn bounce(time: f32) -> f32 {
    arc(during(time, 0.0, 0.5))
        + 0.35 * arc(during(time, 0.5, 0.8))
        + 0.1 * arc(during(time, 0.8, 1.0))
}

pub fn between(from: i32, to: i32, time: f32) -> i32 {
    from + ((to - from) as f32 * time).round() as i32
}

/// A number from 0 to 1 that looks random, and depends on `salt` alone. Looks never touch the dice
/// stream.
pub fn scatter(salt: usize) -> f32 {
    let mixed = (salt as u32).wrapping_add(1).wrapping_mul(0x9E37_79B9);
    ((mixed ^ mixed >> 15).wrapping_mul(0x85EB_CA6B) >> 8) as f32 / (1 << 24) as f32
}

/// A number from 1 to `sides` that changes a dozen times in an animation, and tells nothing.
pub fn flicker(time: f32, salt: usize, sides: u8) -> u8 {
    1 + (scatter(31 * salt + (12.0 * time) as usize) * f32::from(sides)) as u8
}

/// A ring of sparks that spreads over the bare felt, for a win.
pub fn flourish(stage: &mut Stage, time: f32) {
    const SPARK: [&str; 5] = ["·", "+", "✦", "+", "·"];
    for spark in 0..(stage.width * stage.height / 7).min(400) as usize {
        let (angle, reach) = (TAU * scatter(2 * spark), scatter(2 * spark + 1).sqrt());
        let age = (time - 0.55 * reach) / 0.45;
        let [x, y] = [(angle.cos(), stage.width), (angle.sin(), stage.height)]
            .map(|(along, size)| (size as f32 * (0.5 + 0.62 * reach * along)) as i32);
        if (0.0..1.0).contains(&age)
            && (-1..=1).all(|beside| stage.is_bare(x + beside, y, stage.look.felt()))
        {
            let role = [Role::Accent, Role::Good, Role::Accent, Role::Strong][spark % 4];
            stage.put(x, y, role, SPARK[(age * SPARK.len() as f32) as usize]);
        }
    }
}

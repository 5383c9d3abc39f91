//! One lamp, above the table and to the player's left.

use glam::{Vec3, vec3};

/// Toward the lamp, and halfway between that and the eye.
const LAMP: Vec3 = vec3(-0.371_390_7, -0.557_086, 0.742_781_4);
const HALFWAY: Vec3 = vec3(-0.198_927, -0.298_391, 0.933_483);

/// What a ray finds on a piece.
#[derive(Clone, Copy)]
pub struct Hit {
    /// How much of the pixel the piece covers.
    pub coverage: f32,
    /// In the piece's own frame.
    pub normal: Vec3,
    /// How much of it is pip or lettering.
    pub mark: f32,
}

/// The colour of a surface that faces this way. One that faces the player has its own colour.
pub fn shade(colour: Vec3, normal: Vec3, gloss: f32) -> Vec3 {
    const AMBIENT: f32 = 0.5;
    let diffuse = normal.dot(LAMP).max(0.0) / LAMP.z;
    // Only surfaces that are turned further toward the lamp than the felt is catch its shine.
    let shine = ((normal.dot(HALFWAY) - HALFWAY.z) / (1.0 - HALFWAY.z)).max(0.0);
    let lit = colour * (AMBIENT + (1.0 - AMBIENT) * diffuse);
    lit.lerp(Vec3::ONE, gloss * shine * shine).min(Vec3::ONE)
}

/// 1 well inside an edge and 0 well outside, changing over one pixel. `depth` is how far inside.
pub fn inside(depth: f32, pixel: f32) -> f32 {
    (depth / pixel + 0.5).clamp(0.0, 1.0)
}

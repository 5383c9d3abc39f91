//! Rays against a coin: a raised rim, a ring of beads, lettering in relief and a milled edge.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, vec2};

use super::light::{Hit, inside};
use super::strokes::Lettering;

/// As shares of the radius.
const RIM: f32 = 0.86;
const BEADS: f32 = 0.76;

pub struct Disc {
    pub radius: f32,
    pub half_thickness: f32,
    /// On the top, and underneath.
    pub letters: [Lettering; 2],
    /// Whether there are enough pixels for beads, relief and milling.
    pub fine: bool,
}

impl Disc {
    /// `direction` has length 1, and `pixel` is a pixel's width.
    pub fn trace(&self, origin: Vec3, direction: Vec3, pixel: f32) -> Option<Hit> {
        let side = -direction.z.signum();
        let slant = direction.z.abs().max(1e-4);
        let to_face = (side * origin.z - self.half_thickness) / slant;
        let on_face = origin.truncate() + direction.truncate() * to_face;
        // The ray's way across the coin as it goes down through its thickness.
        let way = direction.truncate() * (2.0 * self.half_thickness / slant);
        let deepest = (-on_face.dot(way) / way.length_squared().max(f32::EPSILON)).clamp(0.0, 1.0);
        let nearest = (on_face + way * deepest).length();
        let coverage = inside(self.radius - nearest, pixel);
        if coverage == 0.0 {
            return None;
        }
        let hit = if on_face.length() > self.radius && deepest > 0.0 {
            self.edge(on_face, way)
        } else {
            self.face(on_face, side, pixel / slant.max(0.4))
        };
        Some(Hit { coverage, ..hit })
    }

    fn edge(&self, from: Vec2, way: Vec2) -> Hit {
        const REEDS: f32 = 56.0;
        let along = way.normalize();
        let closest = from - along * from.dot(along);
        let half_chord = (self.radius * self.radius - closest.length_squared()).max(0.0).sqrt();
        let outward = (closest - along * half_chord).normalize_or(Vec2::Y);
        let groove = if self.fine { (outward.to_angle() * REEDS).sin() } else { 0.0 };
        Hit {
            coverage: 1.0,
            normal: (outward + outward.perp() * 0.6 * groove).normalize().extend(0.0),
            mark: 0.12 + 0.12 * groove,
        }
    }

    fn face(&self, place: Vec2, side: f32, pixel: f32) -> Hit {
        let out = place.length() / self.radius;
        let outward = place.normalize_or_zero();
        let (slope, mark) = if out > RIM {
            // The rim rises from the field, and rolls over toward the edge. A cell has only two
            // colours, and on the edge it needs both for the outline, so there the rim stays level.
            let slope = 1.5 * ((out - RIM) / (1.0 - RIM) - 0.45);
            (outward * if self.fine { slope } else { slope.min(0.0) }, 0.0)
        } else if self.fine && (out - BEADS).abs() < 0.04 {
            self.bead(place)
        } else {
            self.field(place, side, pixel)
        };
        Hit { coverage: 1.0, normal: slope.extend(side).normalize(), mark }
    }

    fn bead(&self, place: Vec2) -> (Vec2, f32) {
        const APART: f32 = TAU / 44.0;
        let middle = Vec2::from_angle((place.to_angle() / APART).round() * APART) * BEADS;
        let offset = (place / self.radius - middle) / 0.036;
        if offset.length() < 1.0 { (offset * 1.2, 0.12) } else { (Vec2::ZERO, self.field_tint()) }
    }

    /// The field is a little darker than what stands out of it.
    fn field_tint(&self) -> f32 {
        if self.fine { 0.24 } else { 0.1 }
    }

    fn field(&self, place: Vec2, side: f32, pixel: f32) -> (Vec2, f32) {
        // A coin is tossed end over end, so the underside is lettered the other way up.
        let upright = vec2(1.0, side);
        let letters = &self.letters[usize::from(side < 0.0)];
        // In cells, so gentle a slope would show as steps.
        let dish = if self.fine { place * (-0.12 / self.radius) } else { Vec2::ZERO };
        let Some(offset) = letters.offset(place * upright) else {
            return (dish, self.field_tint());
        };
        let out = offset.length() / letters.weight;
        let letter = inside(letters.weight - offset.length(), pixel);
        if !self.fine {
            return (dish, self.field_tint().max(0.8 * letter));
        }
        // A letter has a flat top and a bevel, and a dark line round its foot to read it by.
        let bevel =
            offset.normalize_or_zero() * upright * (2.2 * (out - 0.55)).clamp(0.0, 1.0) * letter;
        let foot = (1.0 - letter) * (1.0 - (out - 1.0) / 0.5).clamp(0.0, 1.0);
        (dish * (1.0 - letter) + bevel, self.field_tint() * (1.0 - letter) + 0.85 * foot)
    }
}

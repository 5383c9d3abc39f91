//! Rays against a box with rounded edges, which is a die or a tile.

use glam::{Vec2, Vec3, vec2};

use super::light::{Hit, inside};
use super::piece::{face_toward, pips};
use super::strokes::Lettering;

pub enum Markings {
    /// With the face that is on top.
    Pips(u8),
    /// On top, with pips on the other faces.
    Emblem(Lettering),
    Letters(Lettering),
    None,
}

pub struct RoundedBox {
    pub half: Vec3,
    pub rounding: f32,
    pub markings: Markings,
}

impl RoundedBox {
    /// `direction` has length 1, and `pixel` is a pixel's width.
    pub fn trace(&self, origin: Vec3, direction: Vec3, pixel: f32) -> Option<Hit> {
        const MOST_STEPS: usize = 8;
        // Start where the ray enters the sharp box, grown to leave room for a soft edge.
        let across = direction.recip();
        let slab = (self.half + pixel / 2.0) * across.abs();
        let enter = (-origin * across - slab).max_element();
        let leave = (-origin * across + slab).min_element();
        if enter > leave {
            return None;
        }
        // Then walk along it, each time as far as the surface is known to be.
        let core = self.half - self.rounding;
        let mut point = origin + direction * enter;
        let mut nearest = (f32::INFINITY, point, Vec3::Z);
        for _ in 0..MOST_STEPS {
            let outward = point - point.clamp(-core, core);
            let length = outward.length();
            let distance = length - self.rounding;
            if distance >= nearest.0 {
                break;
            }
            let normal = outward / length.max(f32::EPSILON);
            nearest = (distance, point, normal);
            if distance < pixel / 16.0 {
                break;
            }
            point += direction * distance / (-normal.dot(direction)).max(0.1);
        }
        let (distance, point, normal) = nearest;
        let coverage = if distance < pixel / 16.0 { 1.0 } else { 1.0 - 2.0 * distance / pixel };
        (coverage > 0.0)
            .then(|| self.marked(Hit { coverage, normal, mark: 0.0 }, point, direction, pixel))
    }

    fn marked(&self, hit: Hit, point: Vec3, direction: Vec3, pixel: f32) -> Hit {
        // A face that is seen aslant is squeezed, so a pixel covers more of it.
        let pixel = pixel / (-hit.normal.dot(direction)).max(0.4);
        match &self.markings {
            Markings::Pips(top) => self.pipped(hit, *top, point, pixel),
            Markings::Emblem(_) if point.z < point.truncate().abs().max_element() => {
                self.pipped(hit, 2, point, pixel)
            }
            Markings::Letters(letters) | Markings::Emblem(letters) if hit.normal.z > 0.9 => {
                let Some(offset) = letters.offset(point.truncate()) else { return hit };
                Hit { mark: inside(letters.weight - offset.length(), pixel), ..hit }
            }
            _ => hit,
        }
    }

    /// Each pip is a bowl sunk into its face.
    fn pipped(&self, hit: Hit, top: u8, point: Vec3, pixel: f32) -> Hit {
        let radius = 0.2 * self.half.x;
        let spacing = 0.52 * self.half.x;
        let axis = point.abs().max_position();
        let across = Vec3::AXES[(axis + 1) % 3];
        let down = Vec3::AXES[(axis + 2) % 3];
        let place = vec2(point.dot(across), point.dot(down));
        let grid = (place / spacing).round().clamp(Vec2::NEG_ONE, Vec2::ONE);
        let offset = place - grid * spacing;
        let mark = inside(radius - offset.length(), pixel);
        if mark == 0.0 || !pips(face_toward(top, point)).contains(&grid) {
            return hit;
        }
        let slope = (across * offset.x + down * offset.y) * (0.9 * mark / radius);
        Hit { normal: (hit.normal - slope).normalize(), mark, ..hit }
    }
}

//! A die: a cube that is ray-cast while it tumbles, and comes to rest exactly on the pixel grid.
//!
//! A tumbling face is shaded flat and in a few steps, so most of its cells stay the same from one
//! frame to the next and need not be sent again.

use std::array::from_fn;

use ratatui::layout::Alignment;
use ratatui::text::Span;

use super::coin::shadow;
use super::font::Lettering;
use super::look::{Depth, Pigment, Role};
use super::motion::{bounce, during, ease_out, flicker, scatter};
use super::stage::Stage;
use super::theme::Material;
use crate::engine::turn::Seat;

/// For each face, which places of a three-by-three grid have a pip. Face 0 is blank.
const PIPS: [u16; 7] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555];
/// The smallest die with room for pips. Smaller ones show a digit.
const PIPPED: i32 = 7;

/// A size at which the pips fall evenly on pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Size {
    pub width: i32,
    pub rows: i32,
}

impl Size {
    /// The largest that fits in so many cells, or else the smallest there is.
    pub fn within(width: i32, rows: i32) -> Self {
        let width = match width.min(2 * rows).min(48) {
            15..18 => 15,
            room @ 10.. => room / 2 * 2,
            9 => 9,
            7 | 8 => PIPPED,
            _ => {
                return Self {
                    width: if width >= 5 && rows >= 3 { 5 } else { 3 },
                    rows: if rows >= 3 { 3 } else { 1 },
                };
            }
        };
        Self { width, rows: (width + 1) / 2 }
    }
}

#[derive(Clone, Copy)]
pub struct Die {
    pub material: Material,
    pub size: Size,
    /// 0 for a die that has not been thrown.
    pub face: u8,
}

pub fn material(seat: Seat) -> Material {
    if seat == Seat::You { Material::Yours } else { Material::Theirs }
}

/// How far along die `index` of `count` is when their throw is at `time`: they settle in turn.
pub fn in_turn(time: f32, index: usize, count: usize) -> f32 {
    during(time, 0.0, 1.0 - 0.35 * (count - 1 - index) as f32 / (count.max(2) - 1) as f32)
}

impl Die {
    /// Draws it at rest, from the cell (`x`, `row`).
    pub fn draw(self, stage: &mut Stage, x: i32, row: i32) {
        let (look, Size { width, rows }) = (stage.look, self.size);
        if look.ascii || rows == 1 {
            return self.outline(stage, x, row);
        }
        let (top, height) =
            if width < PIPPED { (2 * row + 1, 4) } else { (2 * row + width % 2, width) };
        let (light, bevel) = (if self.face == 0 { 0.85 } else { 1.0 }, (width / 14).max(1));
        let query =
            (self.face == 0 && width >= PIPPED).then(|| Lettering::new("?", (width / 9).max(1)));
        let face = Face::new(width);
        stage.paint(x, top, width, height, |px, py| {
            let [u, v] = [px, py].map(|p| (2 * p + 1 - width) as f32 / width as f32);
            let shade = match () {
                () if width < PIPPED => {
                    if py == height - 1 {
                        0.78
                    } else {
                        1.0
                    }
                }
                () if face.is_rounded_off(u, v) => return None,
                () if face.has_pip(self.face, u, v) => return Some(look.mark(self.material)),
                () if query.as_ref().is_some_and(|q| {
                    q.covers(px - (width - q.width) / 2, py - (width - q.height) / 2)
                }) =>
                {
                    0.6
                }
                () if px.max(py) >= width - bevel => 0.78,
                () if px.min(py) < bevel && width > 10 => 1.2,
                () if look.depth == Depth::Full => 0.97 - 0.04 * (u + v),
                () => 1.0,
            };
            Some(look.lit(self.material, shade * light))
        });
        if width < PIPPED && self.face > 0 {
            stage.spans(
                x + width / 2,
                row + 1,
                Alignment::Left,
                vec![Span::styled(self.face.to_string(), look.lettering(self.material, 1.0))],
            );
        }
    }

    /// Draws it `time` of the way through a throw that ends at (`x`, `row`). It hops up to `hop`
    /// pixels, and `salt` makes each throw look different.
    pub fn tumble(self, stage: &mut Stage, x: i32, row: i32, time: f32, hop: i32, salt: usize) {
        if time >= 1.0 {
            return self.draw(stage, x, row);
        }
        let (look, Size { width, rows }) = (stage.look, self.size);
        let (rise, left) = (bounce(time) * hop as f32, 1.0 - ease_out(time));
        if look.ascii || rows == 1 {
            return Self { face: flicker(time, salt, 6), ..self }.outline(
                stage,
                x,
                row - (rise / 2.0).round() as i32,
            );
        }
        let spin = |axis: usize, least: f32| {
            let chance = 2.0 * scatter(3 * salt + axis) - 1.0;
            left * (least * chance.signum() + 2.0 * chance)
        };
        let axes = rotation([spin(0, 5.0), spin(1, 3.0), spin(2, 0.5) / 3.0]);
        // It shrinks a little in the air, so that its corners keep clear of its neighbours.
        let half = width as f32 / 2.0 * (1.0 - 0.22 * (8.0 * left).min(1.0));
        let (reach, middle) = (width * 3 / 4 + 1, width as f32 / 2.0);
        let (centre_x, centre_y) =
            (x as f32 + middle, (2 * (row + rows)) as f32 - middle.max(3.0) - rise.round());
        shadow(stage, x + width / 2, 2 * (row + rows), width - 2);
        let (left_edge, top_edge) = (centre_x as i32 - reach, centre_y as i32 - reach);
        // Of the two faces on each axis, the one that is turned to the viewer.
        let visible: [(u8, Pigment); 3] = from_fn(|axis| {
            let side = axes[axis][2].signum();
            let [right, down, out] = axes[axis].map(|part| part * side);
            let light = 0.52 + 0.55 * (0.86 * out - 0.3 * right - 0.42 * down).max(0.0);
            (self.face_on(axis, side), look.lit(self.material, (light * 6.0).round() / 6.0))
        });
        let face = Face::new(width);
        stage.paint(left_edge, top_edge, 2 * reach + 1, 2 * reach + 1, |px, py| {
            let (across, down) = (
                ((left_edge + px) as f32 + 0.5 - centre_x) / half,
                ((top_edge + py) as f32 + 0.5 - centre_y) / half,
            );
            let (axis, point) = cast(&axes, across, down)?;
            let (u, v) = (point[(axis + 1) % 3], point[(axis + 2) % 3]);
            let (number, pigment) = visible[axis];
            match () {
                () if left < 0.03 && face.is_rounded_off(across, down) => None,
                () if width >= PIPPED && face.has_pip(number, u, v) => {
                    Some(look.mark(self.material))
                }
                () if look.depth == Depth::Colourless
                    && width >= 2 * PIPPED
                    && u.abs().max(v.abs()) > 0.88 =>
                {
                    Some(Pigment::Paper)
                }
                () => Some(pigment),
            }
        });
    }

    /// Opposite faces add up to seven, and the third axis carries the face that will land up.
    fn face_on(self, axis: usize, side: f32) -> u8 {
        let pair = self.face.min(7 - self.face);
        let face = if axis == 2 { self.face } else { (pair + axis as u8) % 3 + 1 };
        if side > 0.0 { face } else { 7 - face }
    }

    /// In characters alone.
    fn outline(self, stage: &mut Stage, x: i32, row: i32) {
        let Size { width, rows } = self.size;
        let role = if self.material == Material::Theirs { Role::Bad } else { Role::Strong };
        let digit = if self.face == 0 { " ".into() } else { self.face.to_string() };
        if rows == 1 {
            let text = if stage.look.ascii { format!("[{digit}]") } else { format!(" {digit} ") };
            stage.spans(
                x,
                row,
                Alignment::Left,
                vec![Span::styled(text, stage.look.lettering(self.material, 1.0))],
            );
            return;
        }
        let (inside, rows) = (((width - 3) | 1) as usize, (rows - 1) | 1);
        for y in 0..rows {
            stage.put(
                x,
                row + y,
                role,
                if y % (rows - 1) == 0 {
                    format!("+{}+", "-".repeat(inside))
                } else {
                    format!("|{:inside$}|", "")
                },
            );
        }
        let (middle_x, middle_y) = (x + 1 + inside as i32 / 2, row + rows / 2);
        if rows < 5 {
            stage.put(middle_x, middle_y, role, digit);
            return;
        }
        for place in (0..9).filter(|place| PIPS[usize::from(self.face)] >> place & 1 == 1) {
            stage.put(
                middle_x + (place % 3 - 1) * (width / 4),
                middle_y + (place / 3 - 1) * (rows / 4),
                role,
                "O",
            );
        }
    }
}

/// The shape of a face at one size. `u` and `v` run from -1 to 1 across it, and so do its lengths.
struct Face {
    corner: f32,
    spacing: f32,
    pip: f32,
}

impl Face {
    fn new(width: i32) -> Self {
        let pip = match width {
            ..10 => 1,
            15 => 3,
            _ => 2 * ((width + 2) / 10),
        };
        let (margin, half) = (((width - 3 * pip) as f32 / 3.0).round(), width as f32 / 2.0);
        Self {
            corner: (1.8 / half).max(0.3),
            spacing: ((width - pip) as f32 / 2.0 - margin) / half,
            pip: (pip as f32 / 2.0 + if pip <= 2 { 0.12 } else { 0.0 }) / half,
        }
    }

    fn is_rounded_off(&self, u: f32, v: f32) -> bool {
        let [across, down] = [u, v].map(|along| (along.abs() - 1.0 + self.corner).max(0.0));
        across * across + down * down > self.corner * self.corner
    }

    fn has_pip(&self, number: u8, u: f32, v: f32) -> bool {
        let [(column, across), (row, down)] = [u, v].map(|along| {
            let place =
                i32::from(2.0 * along > self.spacing) - i32::from(2.0 * along < -self.spacing);
            (place + 1, along - place as f32 * self.spacing)
        });
        PIPS[usize::from(number)] >> (3 * row + column) & 1 == 1
            && across * across + down * down <= self.pip * self.pip
    }
}

type Vector = [f32; 3];

/// The cube's three axes, as the viewer sees them after turning it about each.
fn rotation(angles: Vector) -> [Vector; 3] {
    let mut axes: [Vector; 3] = from_fn(|axis| from_fn(|part| f32::from(u8::from(axis == part))));
    for (about, angle) in angles.into_iter().enumerate() {
        let ((sin, cos), a, b) = (angle.sin_cos(), (about + 1) % 3, (about + 2) % 3);
        for axis in &mut axes {
            (axis[a], axis[b]) = (axis[a] * cos - axis[b] * sin, axis[a] * sin + axis[b] * cos);
        }
    }
    axes
}

/// Where a ray straight into the screen at (`x`, `y`) meets the cube: the axis of that face, and
/// the point in the cube's own coordinates.
fn cast(axes: &[Vector; 3], x: f32, y: f32) -> Option<(usize, Vector)> {
    let origin = axes.map(|axis| axis[0] * x + axis[1] * y);
    let (mut entry, mut exit) = ((f32::INFINITY, 0), f32::NEG_INFINITY);
    for (index, axis) in axes.iter().enumerate() {
        let [a, b] = [-1.0, 1.0].map(|wall| (wall - origin[index]) / axis[2]);
        if a.max(b) < entry.0 {
            entry = (a.max(b), index);
        }
        exit = exit.max(a.min(b));
    }
    (entry.0 > exit).then(|| (entry.1, from_fn(|index| origin[index] + entry.0 * axes[index][2])))
}

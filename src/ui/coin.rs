//! A coin: a thick disc that spins about its horizontal axis, lit from the upper left.

use std::f32::consts::PI;

use ratatui::layout::Alignment;
use ratatui::text::Span;

use super::font::Lettering;
use super::look::{Depth, Look, Pigment, Role};
use super::motion::{arc, during};
use super::stage::Stage;
use super::theme::Material;
use crate::engine::turn::Side;

/// Beyond this, a coin only costs more to draw.
const LARGEST: i32 = 64;

#[derive(Clone, Copy)]
pub struct Disc<'a> {
    pub metal: Material,
    /// In pixels. Below 4 it is just its lettering, in one row.
    pub diameter: i32,
    pub front: &'a str,
    pub back: &'a str,
    pub light: f32,
}

impl<'a> Disc<'a> {
    pub fn new(metal: Material, diameter: i32, front: &'a str) -> Self {
        Self { metal, diameter: diameter.min(LARGEST), front, back: "", light: 1.0 }
    }

    pub fn showing(metal: Material, diameter: i32, side: Side) -> Self {
        let legend = |side| if side == Side::Heads { "H" } else { "T" };
        Self { back: legend(side.other()), ..Self::new(metal, diameter, legend(side)) }
    }

    /// The pixel lettering that fits, if any does, and a diameter that centres it.
    fn lettering(&self, text: &str) -> (Option<Lettering>, i32) {
        let scale = match text.chars().count() {
            0 | 3.. => 0,
            1 => (self.diameter + 1 + self.diameter / 14) / 8,
            _ if self.diameter < 16 => 0,
            _ => self.diameter / 12,
        };
        if scale == 0 {
            (None, self.diameter)
        } else {
            (Some(Lettering::new(text, scale)), self.diameter - (self.diameter + scale) % 2)
        }
    }

    /// Draws it around the pixel (`x`, `y`), turned by `angle` from lying front up.
    pub fn draw(&self, stage: &mut Stage, x: i32, y: i32, angle: f32) {
        let (look, (sin, cos)) = (stage.look, angle.sin_cos());
        let text = if cos >= 0.0 { self.front } else { self.back };
        if self.diameter < 4 {
            let text = if cos.abs() < 0.5 { "-" } else { text };
            stage.spans(
                x,
                y.div_euclid(2),
                Alignment::Center,
                vec![Span::styled(format!("({text})"), look.lettering(self.metal, self.light))],
            );
            return;
        }
        if look.ascii {
            return self.outline(stage, x, y, cos.abs(), text);
        }
        let (letters, width) = (self.lettering(text).0, self.lettering(self.front).1);
        // Text sits in a whole row, so a coin that bears it is centred on that row.
        let in_text = letters.is_none() && !text.is_empty();
        let (y, height) = if in_text { (y | 1, width + width % 2) } else { (y, width) };
        let (radius, squash) =
            (width as f32 / 2.0, cos.abs().max(0.04) * height as f32 / width as f32);
        let thickness = (0.2 * radius).max(1.0) * sin.abs();
        let lean = if sin * cos >= 0.0 { 1.0 } else { -1.0 };
        let glint = self.light * (1.0 + 0.22 * (2.0 * angle).sin());
        stage.paint(x - width / 2, y - height / 2, width, height, |px, py| {
            let across = px as f32 + 0.5 - radius;
            let down = py as f32 + 0.5 - height as f32 / 2.0 + lean * thickness;
            let reach = (radius * radius - across * across).max(0.0).sqrt() * squash;
            if down.abs() <= reach {
                Some(self.face(look, across, down / squash, radius, letters.as_ref(), glint))
            } else {
                let milled = if px % 2 == 0 { 0.62 } else { 0.5 };
                (0.0..=reach + 2.0 * thickness)
                    .contains(&(lean * down))
                    .then(|| look.lit(self.metal, milled * self.light))
            }
        });
        if in_text && cos.abs() > 0.9 {
            stage.spans(
                x,
                y.div_euclid(2),
                Alignment::Center,
                vec![Span::styled(text, look.lettering(self.metal, self.light))],
            );
        }
    }

    /// The colour of the face at a point, in pixels from its centre.
    fn face(
        &self,
        look: Look,
        x: f32,
        y: f32,
        radius: f32,
        letters: Option<&Lettering>,
        light: f32,
    ) -> Pigment {
        let lettered = |shift: f32| {
            letters.is_some_and(|l| {
                l.covers(
                    (x - shift + l.width as f32 / 2.0).floor() as i32,
                    (y - shift + l.height as f32 / 2.0).floor() as i32,
                )
            })
        };
        if lettered(0.0) {
            return look.mark(self.metal);
        }
        let distance = (x * x + y * y).sqrt();
        let (inset, rim) = (radius - distance, (0.11 * radius).max(1.0));
        let toward_light = -(x + y) / (distance.max(0.1) * 2.0_f32.sqrt());
        let grooved = radius >= if letters.is_some() { 7.5 } else { 4.0 }
            && (rim..1.9 * rim).contains(&inset);
        let shade = match look.depth {
            // With one ink, a groove would run into the lettering.
            Depth::Colourless if grooved && radius >= 12.0 && letters.is_none() => {
                return Pigment::Paper;
            }
            _ if inset < rim => 1.0 + if toward_light > 0.0 { 0.45 } else { 0.32 } * toward_light,
            _ if grooved => 0.88 - 0.13 * toward_light,
            _ if radius >= 12.0 && lettered(1.0) => 1.4,
            // Text will lie here, on cells of one colour.
            _ if letters.is_none() && y.abs() <= 1.0 => 1.0,
            Depth::Full => 1.02 - 0.13 * (x + y) / radius,
            _ => 1.0,
        };
        look.lit(self.metal, shade * light)
    }

    fn outline(&self, stage: &mut Stage, x: i32, y: i32, squash: f32, text: &str) {
        let role = if self.light < 1.0 {
            Role::Dim
        } else if self.metal == Material::Silver {
            Role::Strong
        } else {
            Role::Accent
        };
        let (half, middle) =
            ((((self.diameter - 1) / 4) as f32 * squash).round() as i32, y.div_euclid(2));
        for row in -half..=half {
            let chord = (1.0 - (row as f32 / (half as f32 + 0.6)).powi(2)).sqrt();
            let inside = ((self.diameter as f32 * chord - 2.0) / 2.0) as usize * 2
                + text.chars().count() % 2;
            let line = match row {
                _ if half == 0 => "=".repeat(inside + 2),
                0 => format!("({text:^inside$})"),
                _ if row == -half => format!(".{}.", "-".repeat(inside)),
                _ if row == half => format!("'{}'", "-".repeat(inside)),
                ..0 => format!("/{:inside$}\\", ""),
                1.. => format!("\\{:inside$}/", ""),
            };
            stage.put_centred(x, middle + row, role, line);
        }
    }
}

/// Draws a coin at the bottom of the stage, with the room above it to rise in. `flight` is the side
/// that it will land on, and how far through its toss it is.
pub fn toss(stage: &mut Stage, metal: Material, side: Side, flight: Option<(Side, f32)>) {
    let room = 2 * stage.height;
    let diameter =
        if room < 12 { room - 1 } else { room * 2 / 3 }.min(stage.width - 2).min(LARGEST);
    let (landing, time) = flight.unwrap_or((side, 0.0));
    // Up and down, then a small hop and a wobble.
    let (air, settle) = (during(time, 0.0, 0.8), during(time, 0.8, 1.0));
    let height = arc(air) + 0.1 * arc(settle);
    let half_turns = if landing == side { 6.0 } else { 5.0 };
    let angle = PI * half_turns * air + 0.7 * (2.0 * PI * settle).sin() * (1.0 - settle);
    let floor = room - 1 - (room - 2 * diameter).max(0) / 2;
    let (x, rise) = (stage.width / 2, (height * (floor - diameter).max(0) as f32).round() as i32);
    shadow(stage, x, floor, (diameter as f32 * (0.75 - 0.35 * height)) as i32);
    Disc::showing(metal, diameter, side).draw(stage, x, floor - (diameter + 1) / 2 - rise, angle);
}

/// A patch of shade on the felt, around `x`.
pub fn shadow(stage: &mut Stage, x: i32, y: i32, width: i32) {
    let shadow = stage.look.shadow().filter(|_| !stage.look.ascii && width > 3);
    stage.paint(x - width / 2, y, width / 2 * 2, 1, |_, _| shadow);
}

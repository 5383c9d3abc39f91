//! Lettering as lines, which can be drawn at any size and angle.

use glam::{Vec2, vec2};

/// Each stroke is a run of points on a grid 4 wide and 8 tall, written as pairs of digits.
fn strokes(character: char) -> &'static [&'static str] {
    match character {
        '0' => &["10 30 41 47 38 18 07 01 10"],
        '1' => &["12 20 28", "18 38"],
        '2' => &["01 10 30 41 43 08 48"],
        '3' => &["01 10 30 41 43 34 24", "34 45 47 38 18 07"],
        '4' => &["38 30 06 46"],
        '5' => &["40 00 03 33 44 47 38 18 07"],
        '6' => &["30 20 03 07 18 38 47 45 34 04"],
        '7' => &["00 40 18"],
        '8' => &["14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34"],
        '9' => &["18 28 45 41 30 10 01 03 14 44"],
        '*' => &["21 27", "02 46", "42 06"],
        'H' => &["00 08", "40 48", "04 44"],
        'T' => &["01 00 40 41", "20 28", "18 38"],
        _ => &["01 10 30 41 43 24 25", "28 28"],
    }
}

/// Some characters, set in a box about its middle.
pub struct Lettering {
    segments: Vec<[Vec2; 2]>,
    /// Half of a stroke's width.
    pub weight: f32,
    /// No stroke comes further than this from the middle.
    reach: Vec2,
}

impl Lettering {
    /// The letters are at most `size` across, strokes and all.
    pub fn new(text: &str, size: Vec2) -> Self {
        const ADVANCE: f32 = 6.6;
        let columns = ADVANCE * text.len() as f32 - (ADVANCE - 4.0);
        let down = size.y / 9.6;
        let across = (size.x / (columns + 1.6)).min(1.25 * down);
        let mut segments = Vec::new();
        for (place, character) in text.chars().enumerate() {
            let point = |pair: &str| {
                let [x, y] = [0, 1].map(|index| f32::from(pair.as_bytes()[index] - b'0'));
                vec2((x + ADVANCE * place as f32 - columns / 2.0) * across, (y - 4.0) * down)
            };
            for stroke in strokes(character) {
                let points: Vec<Vec2> = stroke.split(' ').map(point).collect();
                segments.extend(points.windows(2).map(|pair| [pair[0], pair[1]]));
            }
        }
        Self { segments, weight: 0.85 * across.min(down), reach: size * 0.6 }
    }

    /// From the nearest point of any stroke's middle line to `point`, if one is near.
    pub fn offset(&self, point: Vec2) -> Option<Vec2> {
        if point.abs().cmpgt(self.reach).any() {
            return None;
        }
        let from_segment = |&[start, end]: &[Vec2; 2]| {
            let along = end - start;
            let share = (point - start).dot(along) / along.length_squared().max(f32::EPSILON);
            point - start - along * share.clamp(0.0, 1.0)
        };
        let offsets = self.segments.iter().map(from_segment);
        offsets.min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
    }
}

//! Pips and lettering for a piece that lies flat, aligned to the grid of cells so that they are
//! sharp. A cell has four quadrants, each half a unit wide and one tall.

use glam::{Vec2, vec2};
use ratatui::layout::Position;

use super::piece::{DieSize, Piece, Shape, pips};
use crate::ui::widgets::PixelText;

pub enum Crisp {
    Pips {
        centres: Vec<Vec2>,
        radius: f32,
    },
    Letters {
        text: PixelText,
        corner: Vec2,
        scale: Vec2,
    },
    /// Too small for pixels, so real characters are put on it, each at a place in units.
    Characters(Vec<(Vec2, String)>),
}

impl Crisp {
    /// None for a piece that is tilted, or is between sizes.
    pub fn of(piece: &Piece) -> Option<Self> {
        match piece.shape {
            _ if !piece.is_flat() => None,
            Shape::Die(0 | 7..) => Some(Self::letters(piece, piece.size * 0.55)),
            Shape::Die(face) => DieSize::of(piece).map(|size| Self::pips(piece, face, size)),
            Shape::Coin(_) => Some(Self::letters(piece, piece.size * vec2(0.66, 0.58))),
            Shape::Tile(_) => {
                let room = vec2(piece.size.x - 1.0, 0.72 * piece.size.y);
                Some(Self::letters(piece, room.min(Vec2::splat(1.2 * piece.size.x))))
            }
        }
    }

    fn pips(piece: &Piece, face: u8, size: DieSize) -> Self {
        let centre = piece.seen_at();
        if size.pip == 0.0 {
            let pip = if size.spacing > 1.0 { "●" } else { "•" };
            let place = |grid: &Vec2| (centre + *grid * vec2(size.spacing, 2.0), pip.into());
            return Self::Characters(pips(face).iter().map(place).collect());
        }
        // The top face is as tall as it is wide, and any more of the die's height is its front.
        let face_centre = centre - vec2(0.0, (piece.size.y - piece.size.x) / 2.0);
        let centres = pips(face).iter().map(|&grid| face_centre + grid * size.spacing).collect();
        Self::Pips { centres, radius: size.pip / 2.0 }
    }

    fn letters(piece: &Piece, room: Vec2) -> Self {
        let text = piece.showing();
        let centre = piece.seen_at();
        let pixels = PixelText::new(&text);
        let natural = vec2(pixels.width().into(), PixelText::HEIGHT.into());
        let down = (room.y / natural.y).floor();
        let across = ((2.0 * room.x / natural.x).floor() / 2.0).min(down);
        if text.is_empty() || across < 0.5 || down < 1.0 {
            return Self::Characters(vec![(centre, text)]);
        }
        let scale = vec2(across, down.min((2.0 * across).floor()));
        let corner = centre - natural * scale / 2.0;
        let corner = vec2((2.0 * corner.x).round() / 2.0, corner.y.round());
        Self::Letters { text: pixels, corner, scale }
    }

    /// Whether the quadrant that holds this point is marked.
    pub fn covers(&self, point: Vec2) -> bool {
        let quadrant = vec2(((2.0 * point.x).floor() + 0.5) / 2.0, point.y.floor() + 0.5);
        match self {
            Self::Pips { centres, radius } => {
                centres.iter().any(|centre| centre.distance(quadrant) <= *radius)
            }
            Self::Letters { text, corner, scale } => {
                let pixel = ((quadrant - *corner) / *scale).floor();
                pixel.min_element() >= 0.0 && text.covers(pixel.x as u16, pixel.y as u16)
            }
            Self::Characters(_) => false,
        }
    }

    /// Each character that is put on the piece, and its cell.
    pub fn characters(&self) -> Vec<(Position, char)> {
        let Self::Characters(texts) = self else { return Vec::new() };
        let mut all = Vec::new();
        for (centre, text) in texts {
            let left = (centre.x - text.chars().count() as f32 / 2.0).round();
            if left >= 0.0 && centre.y >= 0.0 {
                let place =
                    |index| Position::new(left as u16 + index as u16, (centre.y / 2.0) as u16);
                all.extend(text.chars().enumerate().map(|(index, letter)| (place(index), letter)));
            }
        }
        all
    }
}

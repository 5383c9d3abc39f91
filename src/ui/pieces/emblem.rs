//! A row of pieces that stands for a game or a mode in a menu.

use ratatui::layout::{Margin, Rect};

use super::piece::{DieSize, Legend, Piece};
use super::throw::{Roll, toss};
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::layout::{centred, row_of};
use crate::ui::motion::during;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Die(Material, u8),
    Coin(Material, Legend),
    Tile(u8),
}

/// The pieces, as large as fit, part of the way through being thrown into place.
pub fn emblem(tokens: &[Token], time: f32, area: Rect) -> Vec<Piece> {
    let size = DieSize::fitting(tokens.len(), area.inner(Margin::new(1, 0)));
    let slots = row_of(area, tokens.len(), size.columns, size.gap());
    let mut pieces = Vec::new();
    let mut dice = Vec::new();
    for (index, (&token, slot)) in tokens.iter().zip(slots).enumerate() {
        match token {
            Token::Die(material, face) => dice.push(Piece::die(face, material, size, slot)),
            Token::Tile(number) => {
                let slot = centred(slot, (size.columns * 3 / 4).max(3), size.rows);
                pieces.push(Piece::tile(number, Material::Wood, slot));
            }
            Token::Coin(material, legend) => {
                // A coin by itself has no dice to be in scale with. Its lettering needs a middle row.
                let odd_rows = centred(area, area.width, area.height.saturating_sub(1) | 1);
                let (diameter, slot) =
                    if tokens.len() == 1 { (u16::MAX, odd_rows) } else { (size.columns, slot) };
                let coin = Piece::coin(legend, material, diameter, slot);
                let delay = 0.05 * index as f32;
                pieces.push(if time > delay {
                    toss(coin, false, during(time, delay, 1.0), area)
                } else {
                    coin
                });
            }
        }
    }
    let thrown =
        Roll { arena: area, thrower: Seat::You, time, salt: tokens.len() }.dice(&dice, &pieces);
    pieces.extend(thrown);
    pieces
}

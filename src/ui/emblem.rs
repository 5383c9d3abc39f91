//! A few pieces in a row, to stand for a game in the menu.

use std::f32::consts::TAU;

use super::coin::{Disc, shadow};
use super::die::{Die, Size, in_turn};
use super::motion::{arc, ease_out};
use super::stage::Stage;
use super::theme::Material;

#[derive(Clone, Copy)]
pub enum Token {
    Coin(Material, &'static str),
    Die(Material, u8),
}

/// Draws the tokens `time` of the way through being thrown onto the stage.
pub fn draw(stage: &mut Stage, tokens: &[Token], time: f32) {
    let count = tokens.len() as i32;
    let size = Size::within((stage.width - 2) / count - 1 - stage.width / 60, stage.height * 3 / 4);
    let pitch = (size.width + 2 + size.width / 5).min((stage.width - 2) / count);
    let (left, row) =
        ((stage.width - pitch * (count - 1) - size.width) / 2, (stage.height - size.rows) * 2 / 3);
    for (index, &token) in tokens.iter().enumerate() {
        let (x, time, hop) = (
            left + pitch * index as i32,
            in_turn(time, index, tokens.len()),
            (2 * row).min(size.width / 2),
        );
        match token {
            Token::Die(material, face) => {
                Die { material, size, face }.tumble(stage, x, row, time, hop, index)
            }
            Token::Coin(metal, legend) => {
                let (x, floor) = (x + size.width / 2, 2 * (row + size.rows));
                shadow(stage, x, floor, size.width * 3 / 4);
                Disc::new(metal, size.width, legend).draw(
                    stage,
                    x,
                    floor - size.rows - (arc(time) * hop as f32) as i32,
                    TAU * ease_out(time),
                );
            }
        }
    }
}

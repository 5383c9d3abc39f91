//! The pixels of one piece of a row, for a canvas of its own that the page lays over its slot.

use ratatui::layout::Rect;

use crate::ui::pieces::{Look, Picture, Token, knocks, posed};
use crate::ui::theme::ThemeName;

/// The row is laid out in cells, as in a terminal, with slots of this width and gaps of this.
const SLOT: u16 = 20;
const GAP: u16 = 4;
/// Room over a slot for a coin to rise, and under it for a shadow.
const ABOVE: u16 = 5;
const BELOW: u16 = 4;

#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen(getter_with_clone))]
pub struct Sprite {
    /// In slots' widths, its left edge and top from those of its slot, and its width and height.
    pub place: Vec<f32>,
    /// Red, green, blue and alpha, so many to a line.
    pub pixels: Vec<u8>,
    pub across: usize,
    /// How many times it has struck the table in this throw, and whether it rings when it does.
    pub knocks: u8,
    pub rings: bool,
}

/// A slot is `across` pixels wide.
pub fn sprite(row: &[Look], index: usize, theme: ThemeName, across: f32) -> Sprite {
    let slot = |index: usize| Rect::new(SLOT + index as u16 * (SLOT + GAP), ABOVE, SLOT, SLOT / 2);
    let arena = Rect::new(0, 0, slot(row.len()).right(), ABOVE + SLOT / 2 + BELOW);
    let resting = |(index, &look): (usize, &Look)| {
        let place = match look.token {
            // A die shows its front too, which takes another row.
            Token::Die(..) => Rect { height: SLOT / 2 + 1, ..slot(index) },
            Token::Tile(..) => Rect { x: slot(index).x + 2, width: SLOT - 4, ..slot(index) },
            Token::Coin(..) => slot(index),
        };
        (look, look.resting(SLOT, place))
    };
    let piece = posed(&Vec::from_iter(row.iter().enumerate().map(resting)), arena)[index];
    let picture = Picture { piece, arena, theme };
    let (area, slot) = (picture.area(), slot(index));
    let sprite = picture.traced((across / f32::from(SLOT)).ceil());
    let edges = [
        f32::from(area.x) - f32::from(slot.x),
        2.0 * (f32::from(area.y) - f32::from(slot.y)),
        f32::from(area.width),
        2.0 * f32::from(area.height),
    ];
    Sprite {
        place: edges.map(|units| units / f32::from(SLOT)).into(),
        pixels: sprite.pixels.into_flattened(),
        across: sprite.width,
        knocks: knocks(row, index),
        rings: matches!(row[index].token, Token::Coin(..)),
    }
}

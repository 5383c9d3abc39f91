//! What a piece is made of. Each theme gives these their colours.

use serde::{Deserialize, Serialize};

use super::seat::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::VariantArray)]
pub enum Material {
    Gold,
    Silver,
    Copper,
    /// Your dice.
    Yours,
    Theirs,
    Wood,
    /// The Kiln's dice, which are alike in every theme.
    Ember,
    Iron,
    Jade,
    Lead,
    Glass,
    Amethyst,
    Ruby,
}

impl Material {
    pub fn of_dice(seat: Seat) -> Self {
        [Self::Yours, Self::Theirs][seat]
    }
}

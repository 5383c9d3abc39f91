//! What each upgrade looks like.

use crate::rules::kiln::upgrades::{Boost, Power, Upgrade};
use crate::ui::pieces::{Legend, Token};
use crate::ui::theme::Material;

pub fn material(kind: Upgrade) -> Material {
    match kind.row().id {
        "gold" => Material::Gold,
        "ember" => Material::Ember,
        "iron" => Material::Iron,
        "sixes" => Material::Jade,
        "mirror" => Material::Silver,
        "lead" => Material::Lead,
        "glass" => Material::Glass,
        "wild" => Material::Amethyst,
        "ruby" => Material::Ruby,
        _ => Material::Yours,
    }
}

/// A charm is shown by dice that would set it off, or else by a coin with what it adds.
pub fn picture(charm: Upgrade) -> Vec<Token> {
    let faces: &[u8] = match charm.row().id {
        "hat-trick" => &[4, 4, 4],
        "stairs" => &[2, 3, 4, 5],
        "high-five" => &[5],
        "devil" => &[6, 6, 6],
        "couple" => &[1, 5],
        "snake-eyes" => &[1, 1],
        "underdog" => &[3, 3, 3],
        "fistful" => &[1, 5, 5],
        "tightrope" => &[1],
        "nest-egg" => &[0, 0],
        "avalanche" => &[2, 2, 2, 5],
        _ => return vec![coin(charm.row().power)],
    };
    faces.iter().map(|&face| Token::Die(Material::Yours, face)).collect()
}

/// Heat is copper, and points are gold.
pub fn coin(power: Power) -> Token {
    let boost = match power {
        Power::OnKeep(boost, _) | Power::OnBank(boost, _) => boost,
        Power::FirstTurnTimes(times) | Power::LastTurnTimes(times) => Boost::TimesPoints(times),
        _ => return Token::Coin(Material::Gold, Legend::Star),
    };
    let (material, amount) = match boost {
        Boost::Heat(amount) | Boost::TimesHeat(amount) => (Material::Copper, amount),
        Boost::Points(amount) | Boost::TimesPoints(amount) => (Material::Gold, amount),
        Boost::HalfHeat => (Material::Copper, 0),
    };
    Token::Coin(material, u8::try_from(amount).map_or(Legend::Star, Legend::Number))
}

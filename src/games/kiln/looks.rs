//! What each upgrade looks like, in pieces.

use crate::rules::kiln::list::{BLANK, Kind};
use crate::rules::kiln::powers::Effect;
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::material::Material;
use crate::ui::pieces::{Legend, Token};

/// A die of each special pair, showing what sets it apart, and a coin for each charm.
pub fn tokens(upgrades: &[Upgrade]) -> Vec<Token> {
    let plain = |&face: &u8| Token::Die(Material::Yours, face);
    match *upgrades {
        [] => vec![plain(&1), plain(&5)],
        [only] => match only.row().kind {
            Kind::Pair(..) => vec![token(only); 2],
            Kind::Charm(_, []) => vec![token(only)],
            Kind::Charm(_, set_off_by) => set_off_by.iter().map(plain).collect(),
        },
        _ => upgrades.iter().copied().map(token).collect(),
    }
}

/// Among coins, heat is copper and points are gold.
fn token(upgrade: Upgrade) -> Token {
    let row = upgrade.row();
    if let Kind::Pair(material, faces) = row.kind {
        let highest = faces.into_iter().filter(|&face| face != BLANK).max();
        return Token::Die(material, highest.unwrap_or(BLANK));
    }
    let is_heat = matches!(row.power.effect(), Some(Effect::Heat | Effect::TimesHeat));
    Token::Coin(if is_heat { Material::Copper } else { Material::Gold }, Legend::Star)
}

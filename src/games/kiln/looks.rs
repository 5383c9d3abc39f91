//! What each upgrade looks like.

use crate::rules::kiln::upgrades::{BLANK, Boost, Power, Upgrade};
use crate::rules::material::Material;
use crate::ui::pieces::{Legend, Token};

/// A die of each special pair, showing what sets it apart, and a coin for each charm.
pub fn tokens(upgrades: &[Upgrade]) -> Vec<Token> {
    let plain = |&face: &u8| Token::Die(Material::Yours, face);
    match *upgrades {
        [] => vec![plain(&1), plain(&5)],
        [only] if only.is_pair() => vec![token(only); 2],
        [charm] if !charm.row().set_off_by.is_empty() => {
            charm.row().set_off_by.iter().map(plain).collect()
        }
        _ => upgrades.iter().copied().map(token).collect(),
    }
}

fn token(upgrade: Upgrade) -> Token {
    let row = upgrade.row();
    let Some(faces) = row.faces else { return coin(row.power) };
    let highest = faces.into_iter().filter(|&face| face != BLANK).max();
    Token::Die(row.material, highest.unwrap_or(BLANK))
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

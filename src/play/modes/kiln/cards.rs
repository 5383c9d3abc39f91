//! The cards that a run offers, and the ways to take one.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::climb::{CARDS, Climb};
use super::terms::{Stake, Twist};
use crate::rules::kiln::build::Build;
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::turn::{Chance, shuffle};

/// One card in so many is rare, where nothing has earned that.
const RARITY: u32 = 6;
const GLAZE: &str = "glaze:";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Card {
    New(Upgrade),
    /// It makes something that is owned stronger.
    Glaze(Upgrade),
}

impl Card {
    pub fn upgrade(self) -> Upgrade {
        let (Self::New(upgrade) | Self::Glaze(upgrade)) = self;
        upgrade
    }
}

/// Its name.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::New(upgrade) => f.pad(upgrade.name()),
            Self::Glaze(upgrade) => write!(f, "Glaze {}", upgrade.name()),
        }
    }
}

/// In a recording it is "gold" or "glaze:gold".
impl Serialize for Card {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let kind = if let Self::Glaze(_) = self { GLAZE } else { "" };
        to.serialize_str(&[kind, self.upgrade().row().id].concat())
    }
}

impl<'de> Deserialize<'de> for Card {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = String::deserialize(from)?;
        let card = match text.strip_prefix(GLAZE) {
            Some(id) => Upgrade::with_id(id).map(Self::Glaze),
            None => Upgrade::with_id(&text).map(Self::New),
        };
        card.ok_or(de::Error::custom("unknown card"))
    }
}

/// One way to take a card. Giving up its own upgrade leaves the build as it was.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fitting {
    pub given_up: Option<Upgrade>,
    pub build: Build,
}

impl Climb {
    pub fn could_offer(&self, card: Card) -> bool {
        match (card, self.build.get(card.upgrade())) {
            (Card::Glaze(_), Some(owned)) => {
                // A rare multiplier that grew too would be in most builds that win.
                let multiplies = owned.power().effect().is_some_and(|effect| effect.multiplies());
                let is_strong_enough = multiplies && owned.upgrade.row().is_rare;
                self.offers_a_glaze() && owned.glazed().is_some() && !is_strong_enough
            }
            (Card::New(upgrade), None) => {
                upgrade != Upgrade::PLAIN
                    && upgrade.row().since <= self.terms.edition
                    && self.terms.feats.lacking_for(upgrade).is_none()
            }
            _ => false,
        }
    }

    /// Whether a kind of slot is full, in an edition that has glazes.
    pub fn offers_a_glaze(&self) -> bool {
        let has_plain_dice = self.build.pairs.iter().any(|pair| pair.upgrade == Upgrade::PLAIN);
        !self.is_first_edition() && (!has_plain_dice || self.build.charms.len() == self.room)
    }

    /// Every card that could be offered, with those to offer on top. All are shuffled first, so
    /// that two players on one seed see much the same cards, whatever each has taken.
    pub fn shuffled(&self, chance: &mut dyn Chance) -> Vec<Card> {
        let mut all = Vec::from_iter(Upgrade::all(self.terms.edition));
        shuffle(&mut all, chance);
        let mut deck = Vec::from_iter(all.iter().copied().map(Card::New));
        deck.retain(|&card| self.could_offer(card));
        let owned = all.iter().find(|&&upgrade| self.build.get(upgrade).is_some());
        let favoured = match self.terms.twist {
            Some(Twist::Favours(family)) => Some(family),
            _ => owned.filter(|_| !self.is_first_edition()).map(|upgrade| upgrade.row().family),
        };
        let earned = self.rare_cards.max((self.terms.twist == Some(Twist::AlwaysRare)).into());
        for place in 0..CARDS {
            let is_lucky = chance.below(RARITY) == 0 && !self.terms.has(Stake::NothingRare);
            let is_rare = is_lucky || place < earned;
            // The second card is of a family that the build has begun, if it can be.
            let family = favoured.filter(|_| place == 1);
            let fit = |card: &Card| {
                let row = card.upgrade().row();
                (row.is_rare != is_rare, family.is_some_and(|family| family != row.family))
            };
            let next = (place..deck.len()).min_by_key(|&other| fit(&deck[other]));
            deck[place..=next.unwrap_or(place)].rotate_right(1);
        }
        let glaze = all.into_iter().map(Card::Glaze).find(|&card| self.could_offer(card));
        if let Some(glaze) = glaze.filter(|_| earned < CARDS) {
            deck.insert(CARDS - 1, glaze);
        }
        deck
    }

    /// There is only one while the build has room.
    pub fn fittings(&self, card: Card) -> Vec<Fitting> {
        let Card::New(upgrade) = card else {
            return vec![Fitting { given_up: None, build: self.glazing(card.upgrade()) }];
        };
        let put = |slot: usize| {
            let mut build = self.build;
            let slots =
                if upgrade.is_pair() { &mut build.pairs[..] } else { &mut build.charms[..] };
            let old = std::mem::replace(&mut slots[slot], upgrade.into()).upgrade;
            Fitting { given_up: Some(old).filter(|&old| old != Upgrade::PLAIN), build }
        };
        let Build { pairs, mut charms } = self.build;
        let slots = match pairs.iter().position(|pair| pair.upgrade == Upgrade::PLAIN) {
            Some(free) if upgrade.is_pair() => return vec![put(free)],
            None if upgrade.is_pair() => pairs.len(),
            _ if charms.len() < self.room => {
                charms.push(upgrade.into());
                return vec![Fitting { given_up: None, build: Build { pairs, charms } }];
            }
            _ => charms.len(),
        };
        (0..slots)
            .map(put)
            .chain([Fitting { given_up: Some(upgrade), build: self.build }])
            .collect()
    }
}

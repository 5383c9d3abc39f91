//! An upgrade, and one that is owned, which has a value of its own.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::edition::Edition;
use super::list::{Kind, UPGRADES, UpgradeRow};
use super::powers::{Boost, Family, Growth, Power};
use crate::rules::material::Material;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::words::thousands;

/// No upgrade's value passes this.
pub const GREATEST_VALUE: u16 = 50_000;

/// A row of [`UPGRADES`]. The default is the plain pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Upgrade(u8);

impl Upgrade {
    pub const PLAIN: Self = Self(0);

    /// All that an edition can offer.
    pub fn all(edition: Edition) -> impl Iterator<Item = Self> {
        (1..UPGRADES.len() as u8).map(Self).filter(move |upgrade| upgrade.row().since <= edition)
    }

    pub fn with_id(id: &str) -> Option<Self> {
        UPGRADES.iter().position(|row| row.id == id).map(|index| Self(index as u8))
    }

    /// For an id that the code gives.
    pub fn listed(id: &str) -> Self {
        Self::with_id(id).expect("the code names only listed upgrades")
    }

    pub fn row(self) -> &'static UpgradeRow {
        &UPGRADES[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn is_pair(self) -> bool {
        matches!(self.row().kind, Kind::Pair(..))
    }

    /// It has its family's colour.
    pub fn medal(self) -> Medal {
        let art = if let Kind::Charm(art, _) = self.row().kind { art } else { Art::Cubes };
        let enamel = match self.row().family {
            Family::Sets => Enamel::Violet,
            Family::Runs => Enamel::Teal,
            Family::AllSix => Enamel::Gold,
            Family::BigThrow => Enamel::Blue,
            Family::LastDie => Enamel::Red,
            Family::Singles => Enamel::Green,
        };
        Medal(art, enamel)
    }

    fn dice(self) -> (Material, [u8; 6]) {
        let Kind::Pair(material, faces) = self.row().kind else { panic!("a charm is no die") };
        (material, faces)
    }

    pub fn material(self) -> Material {
        self.dice().0
    }

    /// The face that a draw from 1 to 6 brings up.
    pub fn face(self, drawn: u8) -> u8 {
        self.dice().1[usize::from(drawn - 1)]
    }

    pub fn lands_alike(self) -> bool {
        matches!(self.row().power, Power::LandAlike)
    }
}

/// In a recording it is its id.
impl Serialize for Upgrade {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.row().id)
    }
}

impl<'de> Deserialize<'de> for Upgrade {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::with_id(&String::deserialize(from)?).ok_or(de::Error::custom("unknown upgrade"))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Owned {
    pub upgrade: Upgrade,
    pub value: u16,
}

impl From<Upgrade> for Owned {
    fn from(upgrade: Upgrade) -> Self {
        Self { upgrade, value: upgrade.row().value }
    }
}

/// As an option takes it: "devil", or "devil:12".
impl fmt::Display for Owned {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let row = self.upgrade.row();
        if self.value == row.value { row.id.fmt(f) } else { write!(f, "{}:{}", row.id, self.value) }
    }
}

impl Owned {
    pub fn power(self) -> Power {
        self.upgrade.row().power
    }

    pub fn boost(self) -> Option<Boost> {
        self.power().effect().map(|effect| effect.of(self.value.into()))
    }

    fn plus(self, change: i16) -> Self {
        Self { value: self.value.saturating_add_signed(change).clamp(1, GREATEST_VALUE), ..self }
    }

    /// A multiplier gains 1, and anything else its first value again. None if it has no value.
    pub fn glazed(self) -> Option<Self> {
        let multiplies = self.power().effect()?.multiplies();
        Some(self.plus(if multiplies { 1 } else { self.upgrade.row().value as i16 }))
    }

    /// Rounded up.
    pub fn halved(self) -> Self {
        let unit = self.power().unit().max(1);
        Self { value: self.value.div_ceil(2 * unit) * unit, ..self }
    }

    /// After a table that was cleared, given how often each thing was done there.
    pub fn grown(self, times: impl Fn(Growth) -> u8) -> Self {
        let Some(growth) = self.upgrade.row().growth else { return self };
        self.plus(growth.by * i16::from(times(growth).min(growth.most)))
    }

    /// "×2" or "250"
    pub fn figure(self) -> String {
        let multiplies = self.power().effect().is_some_and(|effect| effect.multiplies());
        format!("{}{}", if multiplies { "×" } else { "" }, thousands(self.value))
    }

    /// Its value, if that changes or has changed.
    pub fn changing_figure(self) -> Option<String> {
        let row = self.upgrade.row();
        (row.growth.is_some() || self.value != row.value).then(|| self.figure())
    }

    /// What it does now.
    pub fn effect(self) -> String {
        self.upgrade.row().text.replace('#', &thousands(self.value))
    }

    /// The same, with how it grows.
    pub fn text(self) -> String {
        match self.upgrade.row().growth {
            Some(Growth { on, by: by @ 1.., .. }) => {
                format!("{} Grows {by} {}.", self.effect(), on.each())
            }
            Some(Growth { on, by, .. }) => {
                format!("{} Fades {} {}.", self.effect(), -by, on.each())
            }
            None => self.effect(),
        }
    }

    /// "Scar 300 → 600"
    pub fn becoming(self, later: Self) -> String {
        format!("{} {} → {}", self.upgrade.name(), self.figure(), later.figure())
    }

    /// "Gold: Each adds 250 points when kept."
    pub fn told(self) -> String {
        format!("{}: {}", self.upgrade.name(), self.text())
    }
}

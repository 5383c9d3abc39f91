//! Every upgrade, with its words beside its effect.
//!
//! Recordings name the version of this list. A change to a row changes how stored tables score, so
//! an upgrade that is to differ needs a new id, and any change to what is offered a new version.

use Boost::{Heat, Points, TimesHeat, TimesPoints};
use Power::{BothAside, EachKept, EachLeft, OnBank, OnKeep};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::rules::material::Material;
use crate::rules::medal::{Art, Enamel, Medal};

pub const VERSION: u16 = 1;

/// The two faces that are no number.
pub const STAR: u8 = 7;
pub const BLANK: u8 = 8;
const USUAL: [u8; 6] = [1, 2, 3, 4, 5, 6];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boost {
    Points(u32),
    Heat(u32),
    TimesPoints(u32),
    TimesHeat(u32),
    /// Rounded up.
    HalfHeat,
}

/// Dice as they are set aside.
pub struct Kept {
    /// How many show each number, with a star as the number that it stands for.
    pub counts: [u8; 7],
    pub dice: usize,
    pub thrown: usize,
    pub is_first_throw: bool,
    pub is_last_throw: bool,
}

/// A turn as it is banked.
pub struct Banking {
    pub dice_left: usize,
    pub is_first_throw: bool,
    pub is_last_throw: bool,
}

/// What an upgrade does. More points or heat must never lead to less, which the solver relies on.
#[derive(Clone, Copy)]
pub enum Power {
    /// Its faces are all that there is to it.
    None,
    /// Its dice all land on the face of the first.
    LandAlike,
    /// Four and five numbers in a row score so much.
    Runs([u32; 2]),
    /// For each of its dice, as it is set aside.
    EachKept(Boost),
    /// For each of its dice that is not aside when the turn banks.
    EachLeft(Boost),
    /// When the turn banks with none of its dice left.
    BothAside(Boost),
    /// So many times over, on the dice that are being set aside.
    OnKeep(Boost, fn(&Kept) -> u8),
    OnBank(Boost, fn(&Banking) -> bool),
    FirstTurnTimes(u32),
    LastTurnTimes(u32),
}

pub struct UpgradeRow {
    pub id: &'static str,
    pub name: &'static str,
    art: Art,
    pub text: &'static str,
    pub is_rare: bool,
    /// A pair of dice has them, and a charm does not.
    pub faces: Option<[u8; 6]>,
    pub power: Power,
    /// Of a pair.
    pub material: Material,
    /// Dice that would set a charm off, to show it by. With none, it is shown by a coin.
    pub set_off_by: &'static [u8],
}

impl UpgradeRow {
    const fn shown_by(self, set_off_by: &'static [u8]) -> Self {
        Self { set_off_by, ..self }
    }
}

const fn charm(
    id: &'static str,
    name: &'static str,
    art: Art,
    text: &'static str,
    power: Power,
) -> UpgradeRow {
    UpgradeRow {
        id,
        name,
        art,
        text,
        is_rare: false,
        faces: None,
        power,
        material: Material::Gold,
        set_off_by: &[],
    }
}

const fn pair(
    id: &'static str,
    name: &'static str,
    material: Material,
    text: &'static str,
    faces: [u8; 6],
    power: Power,
) -> UpgradeRow {
    UpgradeRow { faces: Some(faces), material, ..charm(id, name, Art::Cubes, text, power) }
}

const fn rare(row: UpgradeRow) -> UpgradeRow {
    UpgradeRow { is_rare: true, ..row }
}

fn alike(kept: &Kept) -> u8 {
    kept.counts.into_iter().max().unwrap_or(0)
}

/// The first is the pair that is never offered. The pairs come before the charms.
#[rustfmt::skip]
pub static UPGRADES: [UpgradeRow; 31] = [
    pair("plain", "Plain", Material::Yours, "Ordinary dice.", USUAL, Power::None),
    pair("gold", "Gold", Material::Gold, "Each adds 250 points when kept.", USUAL, EachKept(Points(250))),
    pair("ember", "Ember", Material::Ember, "Each adds 3 more heat when kept.", USUAL, EachKept(Heat(3))),
    pair("iron", "Iron", Material::Iron, "Each adds 3 heat if you bank without it.", USUAL, EachLeft(Heat(3))),
    pair("sixes", "Sixes", Material::Jade, "Their faces are 1 5 6 6 6 6.", [1, 5, 6, 6, 6, 6], Power::None),
    pair("mirror", "Mirror", Material::Silver, "Thrown together, they land alike.", USUAL, Power::LandAlike),
    pair("lead", "Lead", Material::Lead, "The 5 is blank. Each adds 600 points when kept.", [1, 2, 3, 4, BLANK, 6], EachKept(Points(600))),
    rare(pair("glass", "Glass", Material::Glass, "The 1 is blank. Each doubles the keep it is in.", [BLANK, 2, 3, 4, 5, 6], EachKept(TimesPoints(2)))),
    rare(pair("wild", "Wild", Material::Amethyst, "The 2 is a star: whichever number scores most.", [1, STAR, 3, 4, 5, 6], Power::None)),
    rare(pair("ruby", "Ruby", Material::Ruby, "Bank with both aside to double the heat.", USUAL, BothAside(TimesHeat(2)))),

    charm("hat-trick", "Hat trick", Art::TopHat, "A keep with three alike scores double.", OnKeep(TimesPoints(2), |kept| (alike(kept) >= 3).into())).shown_by(&[4, 4, 4]),
    charm("stairs", "Stairs", Art::Stairs, "Four in a row score 600, and five 1,000.", Power::Runs([600, 1000])).shown_by(&[2, 3, 4, 5]),
    charm("high-five", "High five", Art::Hand, "Each 5 kept adds 200 points.", OnKeep(Points(200), |kept| kept.counts[5])).shown_by(&[5]),
    charm("devil", "Devil", Art::DevilMask, "Each 6 kept adds 6 heat.", OnKeep(Heat(6), |kept| kept.counts[6])).shown_by(&[6, 6, 6]),
    charm("couple", "Couple", Art::LinkedRings, "Keeping a 1 with a 5 adds 700 points.", OnKeep(Points(700), |kept| (kept.counts[1] > 0 && kept.counts[5] > 0).into())).shown_by(&[1, 5]),
    charm("snake-eyes", "Snake eyes", Art::Snake, "Keeping two or more 1s adds 9 heat.", OnKeep(Heat(9), |kept| (kept.counts[1] >= 2).into())).shown_by(&[1, 1]),
    charm("underdog", "Underdog", Art::SittingDog, "Each 2, 3 or 4 kept adds 350 points.", OnKeep(Points(350), |kept| kept.counts[2..=4].iter().sum())).shown_by(&[3, 3, 3]),
    charm("fistful", "Fistful", Art::Fist, "Keeping three or more at once adds 4 heat.", OnKeep(Heat(4), |kept| (kept.dice >= 3).into())).shown_by(&[1, 5, 5]),
    charm("bellows", "Bellows", Art::Bellows, "Each keep after a turn's first adds 3 heat.", OnKeep(Heat(3), |kept| (!kept.is_first_throw).into())),
    charm("tightrope", "Tightrope", Art::Tightrope, "Scoring with a throw of one or two dice adds 1,200 points.", OnKeep(Points(1200), |kept| (kept.thrown <= 2).into())).shown_by(&[1]),
    charm("closer", "Closer", Art::ClosedDoors, "A turn's last throw scores five times over.", OnKeep(TimesPoints(5), |kept| kept.is_last_throw.into())),
    charm("nest-egg", "Nest egg", Art::NestEggs, "Banking with two or more dice left adds 600 points.", OnBank(Points(600), |turn| turn.dice_left >= 2)).shown_by(&[0, 0]),
    charm("furnace", "Furnace", Art::Furnace, "Using all six dice adds 16 more heat.", OnBank(Heat(16), |turn| turn.dice_left == 0)),
    charm("last-gasp", "Last gasp", Art::CandleLight, "Your last turn banks double.", Power::LastTurnTimes(2)),
    rare(charm("opener", "Opener", Art::Key, "A turn's first throw scores double.", OnKeep(TimesPoints(2), |kept| kept.is_first_throw.into()))),
    rare(charm("avalanche", "Avalanche", Art::FallingRocks, "A keep of four or more dice adds 1,200 points.", OnKeep(Points(1200), |kept| (kept.dice >= 4).into()))).shown_by(&[2, 2, 2, 5]),
    rare(charm("daredevil", "Daredevil", Art::LuciferCannon, "Banking after the last throw triples the heat.", OnBank(TimesHeat(3), |turn| turn.is_last_throw))),
    rare(charm("quick-draw", "Quick draw", Art::Electric, "Banking after the first throw adds 10 heat.", OnBank(Heat(10), |turn| turn.is_first_throw))),
    rare(charm("straggler", "Straggler", Art::Snail, "Banking with just one die left adds 15 heat.", OnBank(Heat(15), |turn| turn.dice_left == 1))),
    rare(charm("midas", "Midas", Art::Crown, "Every die kept adds 100 points.", OnKeep(Points(100), |kept| kept.dice as u8))),
    rare(charm("early-bird", "Early bird", Art::Sparrow, "Your first turn banks triple.", Power::FirstTurnTimes(3))),
];

/// How many rows are pairs.
pub const KINDS_OF_PAIR: usize = 10;

/// A row of [`UPGRADES`]. The default is the plain pair.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Upgrade(u8);

impl Upgrade {
    pub const PLAIN: Self = Self(0);

    /// All that can be offered.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..UPGRADES.len() as u8).map(Self)
    }

    pub fn with_id(id: &str) -> Option<Self> {
        UPGRADES.iter().position(|row| row.id == id).map(|index| Self(index as u8))
    }

    pub fn row(self) -> &'static UpgradeRow {
        &UPGRADES[usize::from(self.0)]
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// "Gold: Each adds 250 points when kept."
    pub fn told(self) -> String {
        format!("{}: {}", self.name(), self.row().text)
    }

    /// A pair of dice is shown by itself. Heat is red, points are gold, and what is rare is violet.
    pub fn medal(self) -> Option<Medal> {
        let row = self.row();
        let enamel = match row.power {
            _ if self.is_pair() => return None,
            _ if row.is_rare => Enamel::Violet,
            OnKeep(Heat(_), _) | OnBank(Heat(_), _) => Enamel::Red,
            _ => Enamel::Gold,
        };
        Some(Medal(row.art, enamel))
    }

    pub fn is_pair(self) -> bool {
        self.row().faces.is_some()
    }

    /// The face that a draw from 1 to 6 brings up.
    pub fn face(self, drawn: u8) -> u8 {
        self.row().faces.unwrap_or(USUAL)[usize::from(drawn - 1)]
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

//! Every upgrade, with its words beside its effect.
//!
//! A change to a released row changes how stored tables score. So an upgrade that is to differ needs
//! a new id, and a new one a new edition.

use Kind::{Charm, Pair};

use super::edition::Edition;
use super::powers::Effect::{Heat, Points, TimesHeat, TimesPoints};
use super::powers::Family::{AllSix, BigThrow, LastDie, Runs, Sets, Singles};
use super::powers::Power::{BothAside, EachKept, EachLeft, OnBank, OnKeep};
use super::powers::{Deed, Family, Growth, Kept, Power};
use crate::rules::material::Material;
use crate::rules::medal::Art;

/// The two faces that are no number.
pub const STAR: u8 = 7;
pub const BLANK: u8 = 8;
const USUAL: [u8; 6] = [1, 2, 3, 4, 5, 6];

#[derive(Clone, Copy)]
pub enum Kind {
    Pair(Material, [u8; 6]),
    /// With any dice that would set it off.
    Charm(Art, &'static [u8]),
}

pub struct UpgradeRow {
    pub id: &'static str,
    pub name: &'static str,
    pub kind: Kind,
    pub family: Family,
    /// Its value goes in place of `#`.
    pub text: &'static str,
    pub power: Power,
    /// Before any growth or glaze.
    pub value: u16,
    pub growth: Option<Growth>,
    pub is_rare: bool,
    pub since: Edition,
}

const fn row(
    id: &'static str,
    name: &'static str,
    kind: Kind,
    family: Family,
    text: &'static str,
    value: u16,
    power: Power,
) -> UpgradeRow {
    UpgradeRow {
        id,
        name,
        kind,
        family,
        text,
        power,
        value,
        growth: None,
        is_rare: false,
        since: Edition::First,
    }
}

impl UpgradeRow {
    const fn rare(self) -> Self {
        Self { is_rare: true, ..self }
    }

    const fn second(self) -> Self {
        Self { since: Edition::Second, ..self }
    }

    const fn grows(self, on: Deed, by: i16, most: u8) -> Self {
        Self { growth: Some(Growth { on, by, most }), ..self.second() }
    }
}

/// The first is the pair that is never offered. The pairs come before the charms.
#[rustfmt::skip]
pub static UPGRADES: [UpgradeRow; 51] = [
    row("plain", "Plain", Pair(Material::Yours, USUAL), Singles, "Ordinary dice.", 0, Power::None),
    row("gold", "Gold", Pair(Material::Gold, USUAL), AllSix, "Each adds # points when kept.", 250, EachKept(Points)),
    row("ember", "Ember", Pair(Material::Ember, USUAL), AllSix, "Each adds # more heat when kept.", 3, EachKept(Heat)),
    row("iron", "Iron", Pair(Material::Iron, USUAL), BigThrow, "Each adds # heat if you bank without it.", 3, EachLeft(Heat)),
    row("sixes", "Sixes", Pair(Material::Jade, [1, 5, 6, 6, 6, 6]), Sets, "Their faces are 1 5 6 6 6 6.", 0, Power::None),
    row("mirror", "Mirror", Pair(Material::Silver, USUAL), Sets, "Thrown together, they land alike.", 0, Power::LandAlike),
    row("lead", "Lead", Pair(Material::Lead, [1, 2, 3, 4, BLANK, 6]), Runs, "The 5 is blank. Each adds # points when kept.", 600, EachKept(Points)),
    row("glass", "Glass", Pair(Material::Glass, [BLANK, 2, 3, 4, 5, 6]), BigThrow, "The 1 is blank. Each makes its keep score ×#.", 2, EachKept(TimesPoints)).rare(),
    row("wild", "Wild", Pair(Material::Amethyst, [1, STAR, 3, 4, 5, 6]), Runs, "The 2 is a star: whichever number scores most.", 0, Power::None).rare(),
    row("ruby", "Ruby", Pair(Material::Ruby, USUAL), AllSix, "Bank with both aside for ×# heat.", 2, BothAside(TimesHeat)).rare(),
    row("bronze", "Bronze", Pair(Material::Copper, USUAL), Singles, "Each adds # more heat when kept.", 3, EachKept(Heat)).grows(Deed::Table, 2, 1).rare(),
    row("oak", "Oak", Pair(Material::Wood, USUAL), Singles, "Each adds # points if you bank without it.", 400, EachLeft(Points)).second(),

    row("hat-trick", "Hat trick", Charm(Art::TopHat, &[4, 4, 4]), Sets, "A keep with three alike scores ×#.", 2, OnKeep(TimesPoints, |kept| kept.has_three_alike().into())),
    row("stairs", "Stairs", Charm(Art::Stairs, &[2, 3, 4, 5]), Runs, "Four in a row score #, and five 400 more.", 600, Power::Runs { shortest: 4, each_more: 400 }),
    row("high-five", "High five", Charm(Art::Hand, &[5]), Singles, "Each 5 kept adds # points.", 200, OnKeep(Points, |kept| kept.counts[5])),
    row("devil", "Devil", Charm(Art::DevilMask, &[6, 6, 6]), Sets, "Each 6 kept adds # heat.", 6, OnKeep(Heat, |kept| kept.counts[6])),
    row("couple", "Couple", Charm(Art::LinkedRings, &[1, 5]), Singles, "Keeping a 1 with a 5 adds # points.", 700, OnKeep(Points, |kept| (kept.counts[1] > 0 && kept.counts[5] > 0).into())),
    row("snake-eyes", "Snake eyes", Charm(Art::Snake, &[1, 1]), Singles, "Keeping two or more 1s adds # heat.", 9, OnKeep(Heat, |kept| (kept.counts[1] >= 2).into())),
    row("underdog", "Underdog", Charm(Art::SittingDog, &[3, 3, 3]), Runs, "Each 2, 3 or 4 kept adds # points.", 350, OnKeep(Points, |kept| kept.counts[2..=4].iter().sum())),
    row("fistful", "Fistful", Charm(Art::Fist, &[1, 5, 5]), BigThrow, "Keeping three or more at once adds # heat.", 4, OnKeep(Heat, |kept| (kept.dice >= 3).into())),
    row("bellows", "Bellows", Charm(Art::Bellows, &[]), LastDie, "Each keep after a turn's first adds # heat.", 3, OnKeep(Heat, |kept| (!kept.is_first_throw).into())),
    row("tightrope", "Tightrope", Charm(Art::Tightrope, &[1]), LastDie, "Scoring with one or two dice thrown adds # points.", 1200, OnKeep(Points, |kept| (kept.thrown <= 2).into())),
    row("closer", "Closer", Charm(Art::ClosedDoors, &[]), LastDie, "A turn's last throw scores ×#.", 5, OnKeep(TimesPoints, |kept| kept.is_last_throw.into())),
    row("nest-egg", "Nest egg", Charm(Art::NestEggs, &[0, 0]), Singles, "Banking with two or more dice left adds # points.", 600, OnBank(Points, |turn| turn.dice_left >= 2)),
    row("furnace", "Furnace", Charm(Art::Furnace, &[]), AllSix, "Using all six dice adds # more heat.", 16, OnBank(Heat, |turn| turn.dice_left == 0)),
    row("last-gasp", "Last gasp", Charm(Art::CandleLight, &[]), LastDie, "Your last turn banks ×#.", 2, Power::LastTurnTimes),
    row("opener", "Opener", Charm(Art::Key, &[]), BigThrow, "A turn's first throw scores ×#.", 2, OnKeep(TimesPoints, |kept| kept.is_first_throw.into())).rare(),
    row("avalanche", "Avalanche", Charm(Art::FallingRocks, &[2, 2, 2, 5]), BigThrow, "A keep of four or more dice adds # points.", 1200, OnKeep(Points, |kept| (kept.dice >= 4).into())).rare(),
    row("daredevil", "Daredevil", Charm(Art::LuciferCannon, &[]), LastDie, "Bank after the last throw for ×# heat.", 3, OnBank(TimesHeat, |turn| turn.is_last_throw)).rare(),
    row("quick-draw", "Quick draw", Charm(Art::Electric, &[]), BigThrow, "Banking after the first throw adds # heat.", 10, OnBank(Heat, |turn| turn.is_first_throw)).rare(),
    row("straggler", "Straggler", Charm(Art::Snail, &[]), LastDie, "Banking with just one die left adds # heat.", 15, OnBank(Heat, |turn| turn.dice_left == 1)).rare(),
    row("midas", "Midas", Charm(Art::Crown, &[]), AllSix, "Every die kept adds # points.", 100, OnKeep(Points, |kept| kept.dice as u8)).rare(),
    row("early-bird", "Early bird", Charm(Art::Sparrow, &[]), BigThrow, "Your first turn banks ×#.", 3, Power::FirstTurnTimes).rare(),

    row("triplets", "Triplets", Charm(Art::Triforce, &[2, 2, 2]), Sets, "Three alike add # points.", 700, OnKeep(Points, |kept| kept.has_three_alike().into())).grows(Deed::ThreeAlike, 350, 2),
    row("twins", "Twins", Charm(Art::Gemini, &[3, 3]), Sets, "Any two alike score #.", 150, Power::TwoAlike).second(),
    row("anvil", "Anvil", Charm(Art::Anvil, &[5, 5, 5]), Sets, "Three alike add # heat.", 12, OnKeep(Heat, |kept| kept.has_three_alike().into())).second(),
    row("steps", "Steps", Charm(Art::Footsteps, &[2, 3, 4]), Runs, "Three in a row score #, and each more adds 100.", 150, Power::Runs { shortest: 3, each_more: 100 }).second(),
    row("ladder", "Ladder", Charm(Art::Ladder, &[3, 4, 5, 6]), Runs, "Four or more in a row score #.", 700, Power::Runs { shortest: 4, each_more: 0 }).grows(Deed::Run, 400, 2),
    row("rainbow", "Rainbow", Charm(Art::RainbowStar, &[1, 5]), Runs, "Each different number in a keep adds # heat.", 2, OnKeep(Heat, Kept::different_numbers)).second(),
    row("river", "River", Charm(Art::WaveCrest, &[1, 2, 3, 4]), Runs, "A keep with three different numbers scores ×#.", 3, OnKeep(TimesPoints, |kept| (kept.different_numbers() >= 3).into())).second().rare(),
    row("crucible", "Crucible", Charm(Art::Cauldron, &[]), AllSix, "Use all six dice for ×# heat.", 2, OnBank(TimesHeat, |turn| turn.dice_left == 0)).grows(Deed::AllSix, 1, 1).rare(),
    row("feast", "Feast", Charm(Art::RoastChicken, &[]), AllSix, "Using all six dice adds # points.", 3000, OnBank(Points, |turn| turn.dice_left == 0)).second(),
    row("brimful", "Brimful", Charm(Art::BeerStein, &[]), AllSix, "Banking with five or six aside adds # heat.", 10, OnBank(Heat, |turn| turn.dice_left <= 1)).second(),
    row("comet", "Comet", Charm(Art::BurningMeteor, &[]), BigThrow, "Every bank has ×# heat.", 4, OnBank(TimesHeat, |_| true)).grows(Deed::Table, -1, 1).rare(),
    row("thunder", "Thunder", Charm(Art::ThunderStruck, &[1, 1, 5, 5]), BigThrow, "A keep of four or more dice adds # heat.", 8, OnKeep(Heat, |kept| (kept.dice >= 4).into())).grows(Deed::BigKeep, 4, 2),
    row("needle", "Needle", Charm(Art::SewingNeedle, &[5]), LastDie, "Scoring with one or two dice thrown adds # heat.", 16, OnKeep(Heat, |kept| (kept.thrown <= 2).into())).grows(Deed::LastDice, 8, 2),
    row("scar", "Scar", Charm(Art::ScarWound, &[]), LastDie, "Every bank gains # points.", 300, OnBank(Points, |_| true)).grows(Deed::Bust, 300, 2),
    row("finale", "Finale", Charm(Art::FireworkRocket, &[]), LastDie, "Scoring on a turn's last throw adds # points.", 900, OnKeep(Points, |kept| kept.is_last_throw.into())).second(),
    row("acorn", "Acorn", Charm(Art::Acorn, &[1]), Singles, "Each 1 kept adds # points.", 200, OnKeep(Points, |kept| kept.counts[1])).grows(Deed::Table, 100, 1),
    row("kindling", "Kindling", Charm(Art::Log, &[]), Singles, "Every bank gains # heat.", 4, OnBank(Heat, |_| true)).grows(Deed::Table, 2, 1),
    row("echo", "Echo", Charm(Art::EchoRipples, &[]), Singles, "It repeats your first charm.", 0, Power::Repeats).second().rare(),
];

/// How many rows are pairs.
pub const KINDS_OF_PAIR: usize = 12;

//! What a run is played on: its edition, its stake, what is open, and any twist of the day.

use std::fmt;

use strum::VariantArray;

use crate::rules::input::BadInput;
use crate::rules::kiln::edition::Edition;
use crate::rules::kiln::feats::Feats;
use crate::rules::kiln::powers::Family;
use crate::rules::pairs::Pairs;

/// A win at one opens the next. In the second edition each adds a rule to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, VariantArray)]
pub enum Stake {
    First = 1,
    FarFlame,
    NothingRare,
    BossesReturn,
    Inferno,
}

impl fmt::Display for Stake {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (*self as u16).fmt(f)
    }
}

impl Stake {
    pub fn among(settings: &Pairs) -> Result<Option<Self>, BadInput> {
        let number = settings.number("stake", 1..=Self::VARIANTS.len() as u16)?;
        Ok(number.map(|number| Self::VARIANTS[usize::from(number) - 1]))
    }

    /// In the first edition, its targets in hundredths of the first stake's.
    pub fn hundredths(self) -> u32 {
        [100, 115, 135, 160, 190][self as usize - 1]
    }

    /// What it adds. The first adds nothing.
    pub fn rule(self) -> Option<&'static str> {
        match self {
            Self::First => None,
            Self::FarFlame => Some("The flame takes three times as much to light."),
            Self::NothingRare => Some("A card is rare only if you earn it."),
            Self::BossesReturn => Some("Beaten bosses come back, at tables 5 and 8."),
            Self::Inferno => Some("The last three tables ask half as much again."),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Twist {
    Favours(Family),
    NearFlame,
    AlwaysRare,
    Roomy,
}

impl Twist {
    /// With their ids. Days take them in turn.
    pub const ALL: [(&str, Self); 9] = [
        ("sets", Self::Favours(Family::Sets)),
        ("near-flame", Self::NearFlame),
        ("runs", Self::Favours(Family::Runs)),
        ("all-six", Self::Favours(Family::AllSix)),
        ("rare", Self::AlwaysRare),
        ("big-throw", Self::Favours(Family::BigThrow)),
        ("last-die", Self::Favours(Family::LastDie)),
        ("roomy", Self::Roomy),
        ("ones-and-fives", Self::Favours(Family::Singles)),
    ];

    pub fn told(self) -> String {
        match self {
            Self::Favours(family) => format!("The cards favour one family: {family}."),
            Self::NearFlame => "Almost any bank lights the flame.".into(),
            Self::AlwaysRare => "One card is always rare.".into(),
            Self::Roomy => "You have room for one more charm from the start.".into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Terms {
    pub edition: Edition,
    pub stake: Stake,
    /// Those whose prizes are open.
    pub feats: Feats,
    pub twist: Option<Twist>,
}

impl Terms {
    pub const KEYS: [&str; 3] = ["stake", "edition", "feats"];

    pub fn new(edition: Edition, stake: Stake) -> Self {
        Self { edition, stake, feats: Feats::ALL, twist: None }
    }

    /// Whether a rule of the second edition's stakes is in force.
    pub fn has(self, rule: Stake) -> bool {
        self.edition >= Edition::Second && self.stake >= rule
    }

    /// What sets it apart from a run at the first stake.
    pub fn news(self) -> Option<String> {
        let by_stake = match self.edition {
            _ if self.stake == Stake::First => None,
            Edition::First => {
                Some(format!("Targets are {}% higher.", self.stake.hundredths() - 100))
            }
            Edition::Second => self.stake.rule().map(String::from),
        };
        self.twist.map(Twist::told).or(by_stake)
    }

    /// As a player asks for them. What is not said is as it would be for anyone.
    pub fn asked(options: &Pairs) -> Result<Self, BadInput> {
        options.only(&Self::KEYS, "kiln option")?;
        let edition = options.number("edition", 1..=Edition::LATEST as u16)?;
        Self::read(edition.and_then(Edition::numbered).unwrap_or(Edition::LATEST), options)
    }

    /// As a recording has them.
    pub fn recorded(settings: &Pairs) -> Result<Self, BadInput> {
        let newer =
            || BadInput("a newer version of Tossup is needed for this run's upgrades".into());
        let edition = settings.number("upgrades", 1..=u16::MAX)?.and_then(Edition::numbered);
        let twist = |id| Twist::ALL.into_iter().find(|twist| twist.0 == id).ok_or_else(newer);
        let twist = settings.text("twist").map(twist).transpose()?.map(|(_, twist)| twist);
        Ok(Self { twist, ..Self::read(edition.ok_or_else(newer)?, settings)? })
    }

    fn read(edition: Edition, pairs: &Pairs) -> Result<Self, BadInput> {
        let stake = Stake::among(pairs)?.unwrap_or(Stake::First);
        let feats = pairs.text("feats").map_or(Ok(Feats::ALL), str::parse)?;
        Ok(Self { feats, ..Self::new(edition, stake) })
    }

    pub fn settings(self) -> Pairs {
        let mut settings =
            Pairs::default().with("stake", self.stake).with("upgrades", self.edition);
        if self.edition >= Edition::Second {
            settings = settings.with("feats", self.feats);
        }
        let twist = Twist::ALL.into_iter().filter(|twist| Some(twist.1) == self.twist);
        twist.fold(settings, |settings, (id, _)| settings.with("twist", id))
    }
}

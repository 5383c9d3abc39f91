//! What an upgrade can do, and what makes it grow.

/// Every score is a multiple of this.
pub const STEP: u32 = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boost {
    Points(u32),
    Heat(u32),
    TimesPoints(u32),
    TimesHeat(u32),
    /// Rounded up.
    HalfHeat,
}

/// What an upgrade's value counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Points,
    Heat,
    TimesPoints,
    TimesHeat,
}

impl Effect {
    pub fn of(self, value: u32) -> Boost {
        match self {
            Self::Points => Boost::Points(value),
            Self::Heat => Boost::Heat(value),
            Self::TimesPoints => Boost::TimesPoints(value),
            Self::TimesHeat => Boost::TimesHeat(value),
        }
    }

    pub const fn multiplies(self) -> bool {
        matches!(self, Self::TimesPoints | Self::TimesHeat)
    }
}

/// Dice as they are set aside.
pub struct Kept {
    /// How many show each number, with a star as the number that it stands for.
    pub counts: [u8; 7],
    pub dice: usize,
    pub thrown: usize,
    pub is_a_run: bool,
    pub is_first_throw: bool,
    pub is_last_throw: bool,
}

impl Kept {
    pub fn has_three_alike(&self) -> bool {
        self.counts.iter().any(|&count| count >= 3)
    }

    pub fn different_numbers(&self) -> u8 {
        self.counts.iter().filter(|&&count| count > 0).count() as u8
    }
}

/// A turn as it is banked.
pub struct Banking {
    pub dice_left: usize,
    pub is_first_throw: bool,
    pub is_last_throw: bool,
}

/// What an upgrade does with its value. More points or heat must never lead to less, which the
/// solver relies on.
#[derive(Clone, Copy)]
pub enum Power {
    /// Its faces are all that there is to it.
    None,
    /// Its dice all land on the face of the first.
    LandAlike,
    /// It does whatever the first charm does.
    Repeats,
    /// So many numbers in a row score it, and each one more adds so much.
    Runs {
        shortest: usize,
        each_more: u32,
    },
    TwoAlike,
    /// For each of its dice, as it is set aside.
    EachKept(Effect),
    /// For each of its dice that is not aside when the turn banks.
    EachLeft(Effect),
    /// When the turn banks with none of its dice left.
    BothAside(Effect),
    /// So many times over, on the dice that are being set aside.
    OnKeep(Effect, fn(&Kept) -> u8),
    OnBank(Effect, fn(&Banking) -> bool),
    FirstTurnTimes,
    LastTurnTimes,
}

impl Power {
    /// None for one that has no value.
    pub const fn effect(self) -> Option<Effect> {
        match self {
            Self::None | Self::LandAlike | Self::Repeats => None,
            Self::Runs { .. } | Self::TwoAlike => Some(Effect::Points),
            Self::FirstTurnTimes | Self::LastTurnTimes => Some(Effect::TimesPoints),
            Self::EachKept(effect)
            | Self::EachLeft(effect)
            | Self::BothAside(effect)
            | Self::OnKeep(effect, _)
            | Self::OnBank(effect, _) => Some(effect),
        }
    }

    /// What its value is a multiple of. It is 0 for one that has none.
    pub const fn unit(self) -> u16 {
        match self.effect() {
            Some(Effect::Points) => STEP as u16,
            Some(_) => 1,
            None => 0,
        }
    }
}

/// Something that happens at a table, and that an upgrade may grow by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount)]
pub enum Deed {
    Table,
    ThreeAlike,
    Run,
    AllSix,
    BigKeep,
    LastDice,
    Bust,
}

impl Deed {
    /// "Grows by 2 ..."
    pub fn each(self) -> &'static str {
        match self {
            Self::Table => "each table",
            Self::Bust => "with each bust",
            Self::Run => "with each run",
            Self::ThreeAlike | Self::AllSix | Self::BigKeep | Self::LastDice => "with each use",
        }
    }
}

/// It comes once a table is cleared.
#[derive(Clone, Copy)]
pub struct Growth {
    pub on: Deed,
    pub by: i16,
    /// How many times it counts at one table.
    pub most: u8,
}

/// Upgrades that want the same play.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::IntoStaticStr, strum::VariantArray,
)]
pub enum Family {
    Sets,
    Runs,
    #[strum(serialize = "All six")]
    AllSix,
    #[strum(serialize = "One big throw")]
    BigThrow,
    #[strum(serialize = "The last die")]
    LastDie,
    #[strum(serialize = "Ones and fives")]
    Singles,
}

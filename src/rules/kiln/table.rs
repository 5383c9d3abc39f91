//! A build at a table: what it may keep, and what each keep and bank comes to.

use tinyvec::ArrayVec;

use super::boss::Boss;
use super::dice::{DICE, Hand, KilnDice, KilnDie, splits};
use super::scoring::FaceValues;
use super::upgrades::{Banking, Boost, Kept, Power, Upgrade};
use crate::rules::pairs::Pairs;

/// The table's id among the games, and the run's among the modes.
pub const ID: &str = "kiln";
pub const PAIR_KEYS: [&str; PAIRS] = ["pair1", "pair2", "pair3"];
pub const CHARM_KEYS: [&str; MOST_CHARMS] = ["charm1", "charm2", "charm3", "charm4"];
pub const PAIRS: usize = 3;
pub const MOST_CHARMS: usize = 4;
/// Every score is a multiple of this.
pub const STEP: u32 = 50;
pub const LARGEST_TARGET: u32 = 5_000_000;
/// Using all six dice makes the heat 10, not 6.
const ALL_SIX: Boost = Boost::Heat(4);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Build {
    pub pairs: [Upgrade; PAIRS],
    pub charms: ArrayVec<[Upgrade; MOST_CHARMS]>,
}

impl Build {
    /// Its special pairs, and then its charms.
    pub fn upgrades(&self) -> impl Iterator<Item = Upgrade> {
        self.pairs.into_iter().chain(self.charms).filter(|&upgrade| upgrade != Upgrade::PLAIN)
    }
}

/// A turn so far. It banks the one times the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Haul {
    pub points: u32,
    pub heat: u32,
}

impl Haul {
    pub fn plus(self, other: Self) -> Self {
        Self { points: self.points.saturating_add(other.points), heat: self.heat + other.heat }
    }

    pub fn product(self) -> u32 {
        self.points.saturating_mul(self.heat)
    }

    pub fn boosted(self, boost: Boost) -> Self {
        match boost {
            Boost::Points(points) => self.plus(Self { points, heat: 0 }),
            Boost::Heat(heat) => self.plus(Self { points: 0, heat }),
            Boost::TimesPoints(by) => Self { points: self.points.saturating_mul(by), ..self },
            Boost::TimesHeat(by) => Self { heat: self.heat * by, ..self },
            Boost::HalfHeat => Self { heat: self.heat.div_ceil(2), ..self },
        }
    }
}

/// What a boost comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Faces,
    /// One of the dice that are kept, by its place among them.
    Die(usize),
    Upgrade(Upgrade),
    AllSix,
    Boss(Boss),
}

/// Dice that may be set aside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Keep {
    pub dice: KilnDice,
    pub haul: Haul,
    pub left: Hand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KilnTable {
    pub build: Build,
    pub boss: Option<Boss>,
    pub target: u32,
}

impl KilnTable {
    /// As the game's options.
    pub fn options(&self) -> Pairs {
        let build = PAIR_KEYS
            .into_iter()
            .zip(self.build.pairs)
            .chain(CHARM_KEYS.into_iter().zip(self.build.charms));
        let pairs = Pairs::default()
            .with("target", self.target)
            .with("boss", self.boss.map_or("none", Boss::id));
        build.fold(pairs, |pairs, (key, upgrade)| pairs.with(key, upgrade.row().id))
    }

    fn has(&self, boss: Boss) -> bool {
        self.boss == Some(boss)
    }

    pub fn turns(&self) -> u8 {
        if self.has(Boss::Clock) { 2 } else { 3 }
    }

    pub fn throws(&self) -> u8 {
        if self.has(Boss::Gale) { 2 } else { 3 }
    }

    /// The kind of each die, as they lie on the table.
    pub fn kinds(&self) -> [Upgrade; DICE] {
        let is_stolen = |pair: usize| pair == 0 && self.has(Boss::Thief);
        std::array::from_fn(|die| {
            if is_stolen(die / 2) { Upgrade::PLAIN } else { self.build.pairs[die / 2] }
        })
    }

    pub fn full_hand(&self) -> Hand {
        let mut hand = Hand::from(self.kinds());
        hand.sort_unstable();
        hand
    }

    /// Those that work here.
    pub fn charms(&self) -> impl Iterator<Item = Upgrade> + use<> {
        self.build.charms.into_iter().skip(self.has(Boss::Magpie).into())
    }

    fn face_values(&self) -> FaceValues {
        let runs = self.charms().find_map(|charm| match charm.row().power {
            Power::Runs(points) => Some(points),
            _ => None,
        });
        FaceValues { lone_five: (!self.has(Boss::Miser)).then_some(50), runs }
    }

    /// What setting these dice aside adds, if they all score. Throws are counted from 1.
    pub fn keep(&self, dice: KilnDice, left: Hand, throw: u8) -> Option<Keep> {
        let mut haul = Haul::default();
        self.score_keep(&dice, dice.len() + left.len(), throw, |_, boost| {
            haul = haul.boosted(boost)
        });
        (haul.points > 0).then_some(Keep { dice, haul, left })
    }

    /// Every way to set aside some of a roll, each once.
    pub fn keeps(&self, roll: KilnDice, throw: u8) -> Vec<Keep> {
        let keep = |(dice, left): (KilnDice, KilnDice)| {
            self.keep(dice, left.iter().map(|die| die.kind).collect(), throw)
        };
        let mut keeps = splits(roll).filter_map(keep).collect();
        self.allow(&mut keeps, |keep| keep.left.len());
        keeps
    }

    pub fn can_score(&self, roll: KilnDice) -> bool {
        let values = self.face_values();
        splits(roll).any(|(dice, _)| values.of(dice).is_some())
    }

    /// Takes from a roll's keeps those that the boss forbids, given how many dice each leaves.
    pub fn allow<T>(&self, keeps: &mut Vec<T>, left: impl Fn(&T) -> usize) {
        if self.has(Boss::Glutton) {
            let fewest = keeps.iter().map(&left).min();
            keeps.retain(|keep| Some(left(keep)) == fewest);
        }
    }

    /// Tells each thing that a keep scores by, in order. The screen shows what the solver counts.
    pub fn score_keep(
        &self,
        kept: &[KilnDie],
        thrown: usize,
        throw: u8,
        mut tell: impl FnMut(Cause, Boost),
    ) {
        let Some((points, counts)) = self.face_values().of(kept.iter().copied()) else { return };
        tell(Cause::Faces, Boost::Points(points));
        (0..kept.len()).for_each(|index| tell(Cause::Die(index), Boost::Heat(1)));
        let facts = Kept {
            counts,
            dice: kept.len(),
            thrown,
            is_first_throw: throw == 1,
            is_last_throw: throw == self.throws(),
        };
        adding_first(tell, |tell| {
            for (index, die) in kept.iter().enumerate() {
                if let Power::EachKept(boost) = die.kind.row().power {
                    tell(Cause::Die(index), boost);
                }
            }
            for charm in self.charms() {
                if let Power::OnKeep(boost, times) = charm.row().power {
                    (0..times(&facts)).for_each(|_| tell(Cause::Upgrade(charm), boost));
                }
            }
        });
    }

    /// Tells each thing that banking adds, with these dice left, whichever turn it is.
    fn score_bank(&self, left: &[Upgrade], throw: u8, mut tell: impl FnMut(Cause, Boost)) {
        if left.is_empty() {
            tell(Cause::AllSix, ALL_SIX);
        }
        let banking = Banking {
            dice_left: left.len(),
            is_first_throw: throw == 1,
            is_last_throw: throw == self.throws(),
        };
        let pairs = self.kinds().into_iter().step_by(2);
        adding_first(&mut tell, |tell| {
            for upgrade in pairs.clone().chain(self.charms()) {
                let (boost, times) = match upgrade.row().power {
                    Power::EachLeft(boost) => {
                        (boost, left.iter().filter(|&&kind| kind == upgrade).count())
                    }
                    Power::BothAside(boost) => (boost, (!left.contains(&upgrade)).into()),
                    Power::OnBank(boost, applies) => (boost, applies(&banking).into()),
                    _ => continue,
                };
                (0..times).for_each(|_| tell(Cause::Upgrade(upgrade), boost));
            }
        });
        if self.has(Boss::Frost) {
            tell(Cause::Boss(Boss::Frost), Boost::HalfHeat);
        }
    }

    /// What banking gives, before [`Self::turn_factor`].
    pub fn banked(&self, mut haul: Haul, left: &[Upgrade], throw: u8) -> u32 {
        self.score_bank(left, throw, |_, boost| haul = haul.boosted(boost));
        haul.product()
    }

    /// Tells all that banking adds in one turn. Turns are counted from 1.
    pub fn score_turn(
        &self,
        left: &[Upgrade],
        throw: u8,
        turn: u8,
        mut tell: impl FnMut(Cause, Boost),
    ) {
        self.score_bank(left, throw, &mut tell);
        for (charm, by) in self.turn_bonuses(turn) {
            tell(Cause::Upgrade(charm), Boost::TimesPoints(by));
        }
    }

    /// A turn as it is banked.
    pub fn final_haul(&self, mut haul: Haul, left: &[Upgrade], throw: u8, turn: u8) -> Haul {
        self.score_turn(left, throw, turn, |_, boost| haul = haul.boosted(boost));
        haul
    }

    /// The charms that multiply all that a turn banks.
    fn turn_bonuses(&self, turn: u8) -> impl Iterator<Item = (Upgrade, u32)> {
        self.charms().filter_map(move |charm| match charm.row().power {
            Power::FirstTurnTimes(by) if turn == 1 => Some((charm, by)),
            Power::LastTurnTimes(by) if turn == self.turns() => Some((charm, by)),
            _ => None,
        })
    }

    pub fn turn_factor(&self, turn: u8) -> u32 {
        self.turn_bonuses(turn).map(|(_, by)| by).product()
    }
}

/// Tells all that adds before all that multiplies, so that the order of a build never matters.
fn adding_first(mut tell: impl FnMut(Cause, Boost), boosts: impl Fn(&mut dyn FnMut(Cause, Boost))) {
    for adding in [true, false] {
        boosts(&mut |cause, boost| {
            if matches!(boost, Boost::Points(_) | Boost::Heat(_)) == adding {
                tell(cause, boost);
            }
        });
    }
}

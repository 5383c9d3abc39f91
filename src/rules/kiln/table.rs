//! A build at a table: what it may keep, and what each keep and bank comes to.

use tinyvec::ArrayVec;

use super::boss::Boss;
use super::build::{Build, MOST_CHARMS};
use super::dice::{DICE, Hand, KilnDice, KilnDie, splits};
use super::edition::Edition;
use super::powers::{Banking, Boost, Kept, Power, STEP};
use super::scoring::{Combination, FaceValues, Shape};
use super::upgrades::{Owned, Upgrade};

/// The table's id among the games, and the run's among the modes.
pub const ID: &str = "kiln";
pub const LARGEST_TARGET: u32 = 20_000_000;
/// Where the flame usually lies, in hundredths of the target.
pub const USUAL_FLAME: u8 = 5;
const DAMP_FLAME: u8 = 25;
/// Past the flame, a turn's heat is multiplied by this.
pub const FLAME: u32 = 3;
/// A bank by choice must be at least this part of what is still needed, or else reach the flame.
const LEAST_BANK: u32 = 10;
const ALL_SIX: Boost = Boost::Heat(4);

/// A turn so far. It banks the one times the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Haul {
    pub points: u32,
    pub heat: u32,
}

impl Haul {
    pub fn plus(self, other: Self) -> Self {
        Self {
            points: self.points.saturating_add(other.points),
            heat: self.heat.saturating_add(other.heat),
        }
    }

    pub fn product(self) -> u32 {
        self.points.saturating_mul(self.heat)
    }

    pub fn boosted(self, boost: Boost) -> Self {
        match boost {
            Boost::Points(points) => self.plus(Self { points, heat: 0 }),
            Boost::Heat(heat) => self.plus(Self { points: 0, heat }),
            Boost::TimesPoints(by) => Self { points: self.points.saturating_mul(by), ..self },
            Boost::TimesHeat(by) => Self { heat: self.heat.saturating_mul(by), ..self },
            Boost::HalfHeat => Self { heat: self.heat.div_ceil(2), ..self },
        }
    }
}

/// What a boost comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Faces,
    /// One of the dice that are kept, by its place among them.
    Kept(usize),
    /// The same, for what it is made of.
    Die(usize),
    Upgrade(Upgrade),
    AllSix,
    Flame,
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
    pub edition: Edition,
    pub build: Build,
    pub boss: Option<Boss>,
    pub target: u32,
    /// In hundredths of the target. The first edition has none.
    pub flame: u8,
}

impl KilnTable {
    fn has(&self, boss: Boss) -> bool {
        self.boss == Some(boss)
    }

    /// "The Frost: heat is halved"
    pub fn boss_told(&self) -> Option<String> {
        self.boss.map(|boss| format!("{}: {}", boss.name(), boss.rule(self.edition, &self.build)))
    }

    pub fn turns(&self) -> u8 {
        if self.has(Boss::Clock) { 2 } else { 3 }
    }

    pub fn throws(&self) -> u8 {
        if self.has(Boss::Gale) { 2 } else { 3 }
    }

    /// Once so much is banked, later turns have more heat.
    pub fn flame_at(&self) -> Option<u32> {
        let hundredths = if self.has(Boss::Damp) { DAMP_FLAME } else { self.flame };
        let mark = (self.target * u32::from(hundredths) / 100).next_multiple_of(STEP);
        (self.edition >= Edition::Second).then_some(mark)
    }

    pub fn is_lit(&self, need: u32) -> bool {
        self.flame_at().is_some_and(|mark| self.target - need >= mark)
    }

    /// The least that may be banked while there is still a throw to make.
    pub fn least_bank(&self, need: u32) -> u32 {
        let Some(mark) = self.flame_at() else { return 0 };
        let least = need.div_ceil(LEAST_BANK).next_multiple_of(STEP);
        if self.is_lit(need) { least } else { least.min(mark - (self.target - need)) }
    }

    fn pairs(&self) -> [Owned; DICE / 2] {
        let mut pairs = self.build.pairs;
        if self.has(Boss::Thief) {
            pairs[0] = Owned::default();
        }
        pairs
    }

    /// The kind of each die, as they lie on the table.
    pub fn kinds(&self) -> [Upgrade; DICE] {
        let pairs = self.pairs();
        std::array::from_fn(|die| pairs[die / 2].upgrade)
    }

    pub fn full_hand(&self) -> Hand {
        let mut hand = Hand::from(self.kinds());
        hand.sort_unstable();
        hand
    }

    /// Each that works here, and what it works as.
    pub fn charms(&self) -> ArrayVec<[(Upgrade, Owned); MOST_CHARMS]> {
        let is_pecked = self.has(Boss::Magpie);
        let first = self.build.first_charm();
        let working = |charm: Owned| match charm.power() {
            Power::Repeats => Some((charm.upgrade, first?)),
            _ if is_pecked && Some(charm) == first && self.edition >= Edition::Second => {
                Some((charm.upgrade, charm.halved()))
            }
            _ => Some((charm.upgrade, charm)),
        };
        let stolen = usize::from(is_pecked && self.edition == Edition::First);
        self.build.charms.into_iter().skip(stolen).filter_map(working).collect()
    }

    pub fn face_values(&self) -> FaceValues {
        let miser = self.has(Boss::Miser).then_some(self.edition);
        let mut values = FaceValues {
            lone_one: if miser == Some(Edition::Second) { 50 } else { 100 },
            lone_five: (miser != Some(Edition::First)).then_some(50),
            two_alike: None,
            runs: [None; 6],
        };
        let charms = self.charms();
        // One that is given twice counts once.
        let is_new = |&place: &usize| !charms[..place].contains(&charms[place]);
        for (_, charm) in (0..charms.len()).filter(is_new).map(|place| charms[place]) {
            let value = u32::from(charm.value);
            match charm.power() {
                Power::TwoAlike => *values.two_alike.get_or_insert(0) += value,
                Power::Runs { shortest, each_more } => {
                    for (more, run) in (0..).zip(&mut values.runs[shortest..]) {
                        *run.get_or_insert(0) += value + more * each_more;
                    }
                }
                _ => {}
            }
        }
        values
    }

    pub fn combination(&self, dice: &[KilnDie]) -> Option<Combination> {
        self.face_values().of(dice.iter().copied())
    }

    /// What setting these dice aside adds. Throws are counted from 1.
    pub fn haul(&self, kept: &[KilnDie], combination: Combination, left: usize, throw: u8) -> Haul {
        let mut haul = Haul::default();
        self.score_keep(kept, combination, left, throw, |_, boost| haul = haul.boosted(boost));
        haul
    }

    /// Every way to set aside some of a roll, each once.
    pub fn keeps(&self, roll: KilnDice, throw: u8) -> Vec<Keep> {
        let values = self.face_values();
        let keep = |(dice, left): (KilnDice, KilnDice)| {
            let haul = self.haul(&dice, values.of(dice)?, left.len(), throw);
            Some(Keep { dice, haul, left: left.iter().map(|die| die.kind).collect() })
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

    pub fn facts(&self, combination: Combination, left: usize, throw: u8) -> Kept {
        let dice = combination.counts.iter().map(|&count| usize::from(count)).sum();
        Kept {
            counts: combination.counts,
            dice,
            thrown: dice + left,
            is_a_run: matches!(combination.shape, Shape::Run { .. }),
            is_first_throw: throw == 1,
            is_last_throw: throw == self.throws(),
        }
    }

    /// Tells each thing that a keep scores by, in order. The screen shows what the solver counts.
    pub fn score_keep(
        &self,
        kept: &[KilnDie],
        combination: Combination,
        left: usize,
        throw: u8,
        mut tell: impl FnMut(Cause, Boost),
    ) {
        tell(Cause::Faces, Boost::Points(combination.points));
        // Dice that are kept together are hotter, so that the smallest keep is not always best.
        let heat = if kept.len() > 1 && self.edition >= Edition::Second { 2 } else { 1 };
        (0..kept.len()).for_each(|index| tell(Cause::Kept(index), Boost::Heat(heat)));
        let (facts, pairs, charms) =
            (self.facts(combination, left, throw), self.pairs(), self.charms());
        adding_first(tell, |tell| {
            for (index, die) in kept.iter().enumerate() {
                if let Power::EachKept(_) = die.kind.row().power
                    && let Some(&pair) = pairs.iter().find(|pair| pair.upgrade == die.kind)
                {
                    tell(Cause::Die(index), pair, 1);
                }
            }
            for (shown, charm) in charms {
                if let Power::OnKeep(_, times) = charm.power() {
                    tell(Cause::Upgrade(shown), charm, times(&facts).into());
                }
            }
        });
    }

    /// Tells each thing that banking adds, with these dice left, whichever turn it is.
    pub fn score_bank(&self, left: &[Upgrade], throw: u8, mut tell: impl FnMut(Cause, Boost)) {
        if left.is_empty() {
            tell(Cause::AllSix, ALL_SIX);
        }
        let banking = Banking {
            dice_left: left.len(),
            is_first_throw: throw == 1,
            is_last_throw: throw == self.throws(),
        };
        let pairs = self.pairs().map(|pair| (pair.upgrade, pair));
        adding_first(&mut tell, |tell| {
            for (shown, owned) in pairs.into_iter().chain(self.charms()) {
                let times = match owned.power() {
                    Power::EachLeft(_) => left.iter().filter(|&&kind| kind == shown).count(),
                    Power::BothAside(_) => (!left.contains(&shown)).into(),
                    Power::OnBank(_, applies) => applies(&banking).into(),
                    _ => 0,
                };
                tell(Cause::Upgrade(shown), owned, times);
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

    /// Tells what multiplies all that a turn banks. Turns are counted from 1.
    pub fn score_turn(&self, turn: u8, need: u32, mut tell: impl FnMut(Cause, Boost)) {
        for (shown, charm) in self.charms() {
            let applies = match charm.power() {
                Power::FirstTurnTimes => turn == 1,
                Power::LastTurnTimes => turn == self.turns(),
                _ => false,
            };
            if applies {
                tell(Cause::Upgrade(shown), Boost::TimesPoints(charm.value.into()));
            }
        }
        if self.is_lit(need) {
            tell(Cause::Flame, Boost::TimesHeat(FLAME));
        }
    }

    pub fn turn_factor(&self, turn: u8, need: u32) -> u32 {
        let mut factor = Haul { points: 1, heat: 1 };
        self.score_turn(turn, need, |_, boost| factor = factor.boosted(boost));
        factor.product()
    }
}

/// Tells all that adds before all that multiplies, so that the order of a build never matters.
/// `upgrades` gives each with how many times it counts.
fn adding_first(
    mut tell: impl FnMut(Cause, Boost),
    upgrades: impl Fn(&mut dyn FnMut(Cause, Owned, usize)),
) {
    for multiplying in [false, true] {
        upgrades(&mut |cause, owned, times| {
            let effect = owned.power().effect().filter(|effect| effect.multiplies() == multiplying);
            if let Some(effect) = effect {
                (0..times).for_each(|_| tell(cause, effect.of(owned.value.into())));
            }
        });
    }
}

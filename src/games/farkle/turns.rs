//! One turn played best, given what banking and losing it are worth.
//!
//! Points are counted in steps of 50. The 923 rolls of one to six dice fall into far fewer kinds,
//! since all that matters is the most that a roll scores with each number of dice left over.

use std::array::from_fn;
use std::collections::BTreeMap;

use super::scoring::{DICE, Scoring, dice_left, steps};
use crate::rules::handful::Handful;

/// How far one roll can reach in a table with a row for each turn total: six 1s are 160 steps.
const REACH: usize = 1024;

/// Rolls that offer the same choices.
pub struct Kind {
    pub chance: f64,
    pub example: Handful,
    /// The steps that banking takes.
    pub most: usize,
    /// Each choice, as how far along the table it leads: see [`slot`].
    pub choices: Vec<usize>,
}

/// Where a turn total and a number of dice to roll are in a table.
pub fn slot(steps: usize, dice: usize) -> usize {
    steps * DICE + dice - 1
}

pub struct Rolls {
    /// By the number of dice, less one.
    pub kinds: [Vec<Kind>; DICE],
    pub misses: [f64; DICE],
    /// The kinds again, by how many choices they have. A loop of a known length is unrolled.
    groups: [Groups; DICE],
}

/// One chance in each lane of a vector. Out of line with the processor's cache, a load takes two.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Aligned<const N: usize>([f64; N]);

impl Rolls {
    pub fn new(scoring: Scoring) -> Self {
        let kinds = from_fn(|index| kinds(scoring, index + 1));
        let miss = |kinds: &Vec<Kind>| 1.0 - kinds.iter().map(|kind| kind.chance).sum::<f64>();
        let misses = kinds.each_ref().map(miss);
        let groups = kinds.each_ref().map(|kinds| {
            (group(kinds), group(kinds), group(kinds), group(kinds), group(kinds), group(kinds))
        });
        Self { kinds, misses, groups }
    }

    /// Plays `N` turns side by side, one in each lane of a vector, from the highest total down.
    /// `banking` has a row for each total short of a win. `rolled` is told the chance of winning
    /// by rolling on from each slot, and the last that it is told is that of the whole turn.
    #[inline(always)]
    pub fn play<const N: usize>(
        &self,
        banking: &[[f64; N]],
        after_miss: [f64; N],
        best: &mut Vec<Aligned<N>>,
        mut rolled: impl FnMut(usize, [f64; N]),
    ) {
        // Past the rows that are filled in below, banking has won.
        best.resize(banking.len() * DICE + REACH, Aligned([1.0; N]));
        best[banking.len() * DICE..].fill(Aligned([1.0; N]));

        for (steps, banked) in banking.iter().enumerate().rev() {
            for dice in 1..=DICE {
                let ahead = best[steps * DICE..].first_chunk().expect("the table reaches this far");
                let rolling = self.roll(dice, ahead, after_miss);
                best[slot(steps, dice)] = Aligned(higher(rolling, *banked));
                rolled(slot(steps, dice), rolling);
            }
        }
    }

    /// The chance that a turn banks each number of steps up to those needed, where 0 is a miss.
    /// `choose` is given a slot and the index of a kind that does not win. It gives the slot to roll
    /// on from, or None to bank.
    pub fn follow(
        &self,
        needed: usize,
        choose: impl Fn(usize, usize) -> Option<usize>,
    ) -> Vec<f64> {
        let mut ends = vec![0.0; needed + 1];
        let mut reached = vec![0.0; needed * DICE];
        reached[slot(0, DICE)] = 1.0;
        for from in 0..reached.len() {
            let chance = reached[from];
            if chance == 0.0 {
                continue;
            }
            ends[0] += chance * self.misses[from % DICE];
            for (index, kind) in self.kinds[from % DICE].iter().enumerate() {
                let total = needed.min(from / DICE + kind.most);
                let next = if total < needed { choose(from, index) } else { None };
                match next {
                    Some(to) => reached[to] += chance * kind.chance,
                    None => ends[total] += chance * kind.chance,
                }
            }
        }
        ends
    }

    #[inline(always)]
    fn roll<const N: usize>(
        &self,
        dice: usize,
        ahead: &[Aligned<N>; REACH],
        after_miss: [f64; N],
    ) -> [f64; N] {
        let mut mean = after_miss.map(|chance| chance * self.misses[dice - 1]);
        let groups = &self.groups[dice - 1];
        add(&groups.0, ahead, &mut mean);
        add(&groups.1, ahead, &mut mean);
        add(&groups.2, ahead, &mut mean);
        add(&groups.3, ahead, &mut mean);
        add(&groups.4, ahead, &mut mean);
        add(&groups.5, ahead, &mut mean);
        mean
    }
}

type Group<const CHOICES: usize> = Vec<(f64, [usize; CHOICES])>;
type Groups = (Group<1>, Group<2>, Group<3>, Group<4>, Group<5>, Group<6>);

fn group<const CHOICES: usize>(kinds: &[Kind]) -> Group<CHOICES> {
    kinds.iter().filter_map(|kind| Some((kind.chance, kind.choices[..].try_into().ok()?))).collect()
}

/// Adds the best choice of each kind, weighed by its chance.
#[inline(always)]
fn add<const CHOICES: usize, const N: usize>(
    group: &Group<CHOICES>,
    ahead: &[Aligned<N>; REACH],
    mean: &mut [f64; N],
) {
    // The remainder changes nothing, but shows the compiler that the index is in range.
    let after = |choice: usize| ahead[choice % REACH].0;
    for (chance, choices) in group {
        let best = choices[1..]
            .iter()
            .fold(after(choices[0]), |best, &choice| higher(best, after(choice)));
        for lane in 0..N {
            mean[lane] += chance * best[lane];
        }
    }
}

/// A comparison is one instruction, where `f64::max` would also have to mind NaN.
#[inline(always)]
fn higher<const N: usize>(mut a: [f64; N], b: [f64; N]) -> [f64; N] {
    for lane in 0..N {
        a[lane] = if a[lane] > b[lane] { a[lane] } else { b[lane] };
    }
    a
}

fn kinds(scoring: Scoring, dice: usize) -> Vec<Kind> {
    let mut kinds: BTreeMap<Vec<usize>, Kind> = BTreeMap::new();
    for (roll, chance) in Handful::rolls(dice) {
        // With the same dice left over, more points are never worse.
        let mut most = [0; DICE + 1];
        for (kept, points) in scoring.keeps(roll) {
            let left = dice_left(dice, usize::from(kept.size()));
            most[left] = most[left].max(steps(points));
        }
        let choices: Vec<usize> =
            (1..=DICE).filter(|&left| most[left] > 0).map(|left| slot(most[left], left)).collect();
        if let Some(most) = choices.iter().max().map(|slot| slot / DICE) {
            let kind = Kind { chance: 0.0, example: roll, most, choices: choices.clone() };
            kinds.entry(choices).or_insert(kind).chance += chance;
        }
    }
    kinds.into_values().collect()
}

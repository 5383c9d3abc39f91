//! Dice that are made of something, and every way that some of them can land.

use std::fmt;

use tinyvec::ArrayVec;

use super::upgrades::Upgrade;

pub const DICE: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct KilnDie {
    pub kind: Upgrade,
    pub face: u8,
}

/// "5", "gold 5" or "wild star"
impl fmt::Display for KilnDie {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.kind != Upgrade::PLAIN {
            write!(f, "{} ", self.kind.row().id)?;
        }
        f.write_str(FACE_NAMES[usize::from(self.face)])
    }
}

/// By face. A die that has not landed has face 0.
pub const FACE_NAMES: [&str; 9] = ["?", "1", "2", "3", "4", "5", "6", "star", "blank"];

/// In order, so that the same dice are always equal.
pub type KilnDice = ArrayVec<[KilnDie; DICE]>;

/// The kinds of the dice that are still to be thrown, in order.
pub type Hand = ArrayVec<[Upgrade; DICE]>;

/// Every different way to pick one or more of some things that are in order, and what each leaves.
pub fn splits<T: Copy + Default + PartialEq>(
    all: ArrayVec<[T; DICE]>,
) -> impl Iterator<Item = (ArrayVec<[T; DICE]>, ArrayVec<[T; DICE]>)> {
    let places = 0..all.len();
    (1..1u8 << all.len()).filter_map(move |bits| {
        let is_picked = |place: usize| bits >> place & 1 == 1;
        let skips_a_twin = |place: usize| {
            all[place] == all[place - 1] && is_picked(place) && !is_picked(place - 1)
        };
        let those = |picked| {
            places
                .clone()
                .filter(|&place| is_picked(place) == picked)
                .map(|place| all[place])
                .collect()
        };
        (!places.clone().skip(1).any(skips_a_twin)).then(|| (those(true), those(false)))
    })
}

/// Every different throw of a hand, with its chance.
pub fn landings(hand: Hand) -> Vec<(KilnDice, f64)> {
    let mut all = vec![(KilnDice::new(), 1.0)];
    for alike in hand.chunk_by(|a, b| a == b) {
        let more = landings_of_a_kind(alike[0], alike.len());
        let longer = |&(dice, chance): &(KilnDice, f64)| {
            more.iter()
                .map(move |&(rest, times)| (dice.into_iter().chain(rest).collect(), chance * times))
        };
        all = all.iter().flat_map(longer).collect();
    }
    all
}

fn landings_of_a_kind(kind: Upgrade, count: usize) -> Vec<(KilnDice, f64)> {
    let mut all = vec![(KilnDice::new(), 1.0)];
    for _ in 0..count {
        let mut longer = Vec::new();
        for (dice, chance) in all {
            let twin = dice.last().filter(|_| kind.lands_alike());
            for drawn in 1..=6 {
                let mut dice = dice;
                dice.push(twin.copied().unwrap_or(KilnDie { kind, face: kind.face(drawn) }));
                dice.sort_unstable();
                longer.push((dice, chance / 6.0));
            }
        }
        longer.sort_by_key(|&(dice, _)| dice);
        let alike = longer.chunk_by(|a, b| a.0 == b.0);
        all = alike.map(|same| (same[0].0, same.iter().map(|landing| landing.1).sum())).collect();
    }
    all
}

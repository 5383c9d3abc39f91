//! Every way that one turn can go, whatever its result is then worth.

use std::collections::{BTreeMap, HashMap};

use multiversion::multiversion;

use super::dice::Hand;
use super::table::{Haul, KilnTable};
use super::throws::OutcomeCache;

/// A throw that is about to be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NextThrow {
    pub haul: Haul,
    pub hand: Hand,
    pub throw: u8,
}

impl NextThrow {
    pub fn first(table: &KilnTable) -> Self {
        Self { haul: Haul::default(), hand: table.full_hand(), throw: 1 }
    }
}

/// Banking an amount, or making a throw. Each has a place, and comes after all that it leads to.
pub type Node = usize;

/// One way for a throw to land: its chance, and how many of the tree's choices it offers.
#[derive(Clone, Copy)]
struct Landing {
    chance: f32,
    choices: u8,
}

#[derive(Default)]
pub struct TurnTree {
    /// Each amount that can be banked, up to the target. A bust is a bank of 0.
    pub banks: BTreeMap<u32, Node>,
    pub next_throws: HashMap<NextThrow, Node>,
    /// Each throw, and how many of the landings are its own.
    throws: Vec<(Node, usize)>,
    landings: Vec<Landing>,
    choices: Vec<u32>,
}

impl TurnTree {
    /// All that can follow a throw.
    pub fn new(table: KilnTable, from: NextThrow) -> Self {
        let mut tree = Self::default();
        tree.bank(0);
        tree.throw(from, &mut OutcomeCache::new(table));
        tree
    }

    pub fn nodes(&self) -> usize {
        self.banks.len() + self.next_throws.len()
    }

    pub fn bytes(&self) -> usize {
        64 * self.nodes() + size_of_val(&self.landings[..]) + size_of_val(&self.choices[..])
    }

    fn bank(&mut self, amount: u32) -> Node {
        let next = self.nodes();
        *self.banks.entry(amount).or_insert(next)
    }

    fn throw(&mut self, next_throw: NextThrow, cache: &mut OutcomeCache) -> Node {
        if let Some(&node) = self.next_throws.get(&next_throw) {
            return node;
        }
        let table = cache.table;
        let outcomes = cache.of(next_throw.hand, next_throw.throw);
        let mut amounts = Vec::with_capacity(outcomes.keeps.len());
        let mut onward = Vec::with_capacity(outcomes.keeps.len());
        for &(more, hand) in &outcomes.keeps {
            let haul = next_throw.haul.plus(more);
            let amount = table.banked(haul, &hand, next_throw.throw).min(table.target);
            let can_go_on =
                !hand.is_empty() && next_throw.throw < table.throws() && amount < table.target;
            amounts.push(amount);
            onward.push(
                can_go_on.then(|| {
                    self.throw(NextThrow { haul, hand, throw: next_throw.throw + 1 }, cache)
                }),
            );
        }
        let landings_before = self.landings.len();
        // Landings that can only be banked are merged, by what they bank.
        let mut ends: BTreeMap<u32, f64> = BTreeMap::new();
        for (keeps, &chance) in &outcomes.throws {
            let richest = keeps.iter().map(|&keep| amounts[usize::from(keep)]).max().unwrap_or(0);
            let mut throws = keeps.iter().filter_map(|&keep| onward[usize::from(keep)]).peekable();
            if richest == table.target || throws.peek().is_none() {
                *ends.entry(richest).or_default() += chance;
            } else {
                self.add_landing(chance, richest, throws);
            }
        }
        ends.into_iter().for_each(|(amount, chance)| self.add_landing(chance, amount, []));
        let node = self.nodes();
        self.throws.push((node, self.landings.len() - landings_before));
        self.next_throws.insert(next_throw, node);
        node
    }

    fn add_landing(&mut self, chance: f64, amount: u32, throws: impl IntoIterator<Item = Node>) {
        let before = self.choices.len();
        let bank = self.bank(amount);
        self.choices.extend([bank].into_iter().chain(throws).map(|node| node as u32));
        self.landings
            .push(Landing { chance: chance as f32, choices: (self.choices.len() - before) as u8 });
    }
}

/// Given the worth of each bank, fills in that of each throw under best play. The tree's first
/// throw is the last node. It does so for `N` cases side by side, which processors are quick at.
#[multiversion(targets("x86_64+avx2"))]
pub fn weigh<const N: usize>(tree: &TurnTree, worths: &mut [[f32; N]]) {
    let (mut landings, mut choices) = (tree.landings.iter(), tree.choices.iter());
    for &(node, count) in &tree.throws {
        let mut mean = [0.0; N];
        for landing in landings.by_ref().take(count) {
            let mut best = [0.0; N];
            for &choice in choices.by_ref().take(landing.choices.into()) {
                let worth = &worths[choice as usize];
                for case in 0..N {
                    best[case] = if worth[case] > best[case] { worth[case] } else { best[case] };
                }
            }
            for case in 0..N {
                mean[case] += landing.chance * best[case];
            }
        }
        worths[node] = mean;
    }
}

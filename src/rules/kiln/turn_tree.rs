//! Every way that one turn can go, whatever its result is then worth.

use multiversion::multiversion;
use rustc_hash::FxHashMap;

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

/// One way for a turn to end. A bust is a bank of 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bank {
    /// Up to the target.
    pub amount: u32,
    /// Whether throwing on is open too.
    pub is_a_choice: bool,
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
    pub banks: FxHashMap<Bank, Node>,
    pub next_throws: FxHashMap<NextThrow, Node>,
    /// Each throw, and how many of the landings are its own.
    throws: Vec<(Node, usize)>,
    landings: Vec<Landing>,
    choices: Vec<u32>,
}

impl TurnTree {
    /// All that can follow a throw.
    pub fn new(table: KilnTable, from: NextThrow) -> Self {
        let mut tree = Self::default();
        tree.bank(Bank { amount: 0, is_a_choice: false });
        tree.throw(from, &mut OutcomeCache::new(table));
        tree
    }

    pub fn nodes(&self) -> usize {
        self.banks.len() + self.next_throws.len()
    }

    /// Every amount that can be banked, from the least.
    pub fn amounts(&self) -> Vec<u32> {
        let mut amounts = Vec::from_iter(self.banks.keys().map(|bank| bank.amount));
        amounts.sort_unstable();
        amounts.dedup();
        amounts
    }

    pub fn bytes(&self) -> usize {
        64 * self.nodes() + size_of_val(&self.landings[..]) + size_of_val(&self.choices[..])
    }

    fn bank(&mut self, bank: Bank) -> Node {
        let next = self.nodes();
        *self.banks.entry(bank).or_insert(next)
    }

    fn throw(&mut self, next_throw: NextThrow, cache: &mut OutcomeCache) -> Node {
        if let Some(&node) = self.next_throws.get(&next_throw) {
            return node;
        }
        let table = cache.table;
        let outcomes = cache.of(next_throw.hand, next_throw.throw);
        let mut amounts = Vec::with_capacity(outcomes.keeps.len());
        let mut onward = Vec::with_capacity(outcomes.keeps.len());
        for (&(more, hand), banking) in outcomes.keeps.iter().zip(&outcomes.banking) {
            let haul = next_throw.haul.plus(more);
            let amount =
                banking.iter().copied().fold(haul, Haul::boosted).product().min(table.target);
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
        let mut ends: Vec<(u32, f64)> = Vec::new();
        for &(ref keeps, chance) in &outcomes.throws {
            let richest = keeps.iter().map(|&keep| amounts[usize::from(keep)]).max().unwrap_or(0);
            let mut throws = keeps.iter().filter_map(|&keep| onward[usize::from(keep)]).peekable();
            if richest == table.target || throws.peek().is_none() {
                ends.push((richest, chance));
            } else {
                self.add_landing(chance, Bank { amount: richest, is_a_choice: true }, throws);
            }
        }
        ends.sort_by_key(|&(amount, _)| amount);
        for alike in ends.chunk_by(|a, b| a.0 == b.0) {
            let chance = alike.iter().map(|&(_, chance)| chance).sum();
            self.add_landing(chance, Bank { amount: alike[0].0, is_a_choice: false }, []);
        }
        let node = self.nodes();
        self.throws.push((node, self.landings.len() - landings_before));
        self.next_throws.insert(next_throw, node);
        node
    }

    fn add_landing(&mut self, chance: f64, bank: Bank, throws: impl IntoIterator<Item = Node>) {
        let before = self.choices.len();
        let bank = self.bank(bank);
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

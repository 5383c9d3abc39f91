//! The exact chance of clearing a table.
//!
//! A turn can bank only so many different amounts, so only so many scores can be needed at the
//! start of the next. The turn's tree is weighed once for each of those, however large the target.

use rustc_hash::FxHashMap;

use super::powers::STEP;
use super::table::KilnTable;
use super::turn_tree::{Bank, NextThrow, TurnTree, weigh};

const SIDE_BY_SIDE: usize = 32;

pub struct KilnSolver {
    table: KilnTable,
    tree: TurnTree,
    /// The chance that a turn banks at least so many steps, if it is played for that.
    at_least: Vec<f32>,
    /// In a table of three turns, the chance as the second begins, by what is needed.
    second: FxHashMap<u32, f32>,
    first: f32,
}

fn steps(need: u32) -> usize {
    need.div_ceil(STEP) as usize
}

/// A turn that is under way, with what is worked out once for all its banks.
#[derive(Clone, Copy)]
struct TurnStart {
    turn: u8,
    need: u32,
    factor: u32,
    least_bank: u32,
}

impl KilnSolver {
    pub fn new(table: KilnTable) -> Self {
        let tree = TurnTree::new(table, NextThrow::first(&table));
        let places = steps(table.target) + 1;
        let mut solver = Self {
            table,
            tree,
            at_least: vec![0.0; places],
            second: FxHashMap::default(),
            first: 0.0,
        };
        let amounts = solver.tree.amounts();
        solver.solve_the_last_turn(&amounts);
        if table.turns() > 2 {
            solver.solve_the_second_turn(&amounts);
        }
        solver.first = solver.at_next_throws(1, table.target, &[NextThrow::first(&table)])[0];
        solver
    }

    pub fn chance(&self) -> f64 {
        self.first.into()
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + size_of_val(&self.at_least[..]) + 16 * self.second.len()
    }

    /// The worth of a turn in each of some cases, given that of each bank in that case.
    fn weigh_all<Case: Copy>(
        &self,
        cases: &[Case],
        worth_of: impl Fn(Case, Bank) -> f32,
    ) -> Vec<f32> {
        let mut worths = vec![[0.0; SIDE_BY_SIDE]; self.tree.nodes()];
        let mut weighed = Vec::new();
        for cases in cases.chunks(SIDE_BY_SIDE) {
            for (&bank, &node) in &self.tree.banks {
                for (worth, &case) in worths[node].iter_mut().zip(cases) {
                    *worth = worth_of(case, bank);
                }
            }
            weigh(&self.tree, &mut worths);
            weighed.extend(&worths[worths.len() - 1][..cases.len()]);
        }
        weighed
    }

    /// Any need is as hard as the least amount that meets it.
    fn solve_the_last_turn(&mut self, amounts: &[u32]) {
        let chances = self.weigh_all(amounts, |need, bank| f32::from(bank.amount >= need));
        let mut from = 0;
        for (&amount, chance) in amounts.iter().zip(chances) {
            self.at_least[from..=steps(amount)].fill(chance);
            from = steps(amount) + 1;
        }
    }

    fn solve_the_second_turn(&mut self, amounts: &[u32]) {
        let first = self.start(1, self.table.target);
        let needs = amounts
            .iter()
            .map(|amount| first.need.saturating_sub(amount.saturating_mul(first.factor)));
        let starts = Vec::from_iter(needs.filter(|&need| need > 0).map(|need| self.start(2, need)));
        let factors = [self.table.target, 0].map(|need| self.table.turn_factor(3, need));
        let lit_from = self.table.flame_at().map_or(0, |mark| self.table.target - mark);
        let last =
            |need: u32| self.at_least[steps(need.div_ceil(factors[usize::from(need <= lit_from)]))];
        let chances = self.weigh_all(&starts, |start, bank| match start.need_after(bank) {
            Some(0) => 1.0,
            need => need.map_or(0.0, last),
        });
        self.second = starts.iter().map(|start| start.need).zip(chances).collect();
    }

    fn start(&self, turn: u8, need: u32) -> TurnStart {
        let (factor, least_bank) =
            (self.table.turn_factor(turn, need), self.table.least_bank(need));
        TurnStart { turn, need, factor, least_bank }
    }

    /// The chance as a turn begins. One past the last is the end of the table.
    pub fn at_start(&self, turn: u8, need: u32) -> f32 {
        let unsolved = || self.at_next_throws(turn, need, &[NextThrow::first(&self.table)])[0];
        match turn {
            _ if need == 0 => 1.0,
            _ if turn > self.table.turns() => 0.0,
            _ if turn == self.table.turns() => {
                self.at_least[steps(need.div_ceil(self.table.turn_factor(turn, need)))]
            }
            1 => self.first,
            _ => self.second.get(&need).copied().unwrap_or_else(unsolved),
        }
    }

    /// The chance from each of some throws of a turn that began with this need.
    pub fn at_next_throws(&self, turn: u8, need: u32, next_throws: &[NextThrow]) -> Vec<f32> {
        let start = self.start(turn, need);
        self.expect(next_throws, |bank| {
            start.need_after(bank).map_or(0.0, |need| self.at_start(start.turn + 1, need))
        })
    }

    /// The most that can be expected from each of some throws, given the worth of each bank.
    pub fn expect(&self, next_throws: &[NextThrow], worth_of: impl Fn(Bank) -> f32) -> Vec<f32> {
        let weighed = |tree: &TurnTree| {
            let mut worths = vec![[0.0]; tree.nodes()];
            for (&bank, &node) in &tree.banks {
                worths[node] = [worth_of(bank)];
            }
            weigh(tree, &mut worths);
            worths.into_flattened()
        };
        let worths = weighed(&self.tree);
        let worth = |next_throw: &NextThrow| match self.tree.next_throws.get(next_throw) {
            Some(&node) => worths[node],
            // No sensible play leads here, so it needs a tree of its own.
            None => weighed(&TurnTree::new(self.table, *next_throw)).pop().unwrap_or(0.0),
        };
        next_throws.iter().map(worth).collect()
    }
}

impl TurnStart {
    /// None if the bank is too small to be chosen.
    fn need_after(self, bank: Bank) -> Option<u32> {
        let banked = bank.amount.saturating_mul(self.factor);
        (!bank.is_a_choice || banked >= self.least_bank).then(|| self.need.saturating_sub(banked))
    }
}

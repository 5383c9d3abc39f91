//! The exact chance of clearing a table.
//!
//! A turn can bank only so many different amounts, so only so many scores can be needed at the
//! start of the next. The turn's tree is weighed once for each of those, however large the target.

use super::table::{KilnTable, STEP};
use super::turn_tree::{NextThrow, TurnTree, weigh};

const SIDE_BY_SIDE: usize = 32;

pub struct KilnSolver {
    table: KilnTable,
    tree: TurnTree,
    /// For each turn, the chance as it begins, by how many steps are needed, where that can arise.
    starts: Vec<Vec<Option<f32>>>,
}

fn steps(need: u32) -> usize {
    need.div_ceil(STEP) as usize
}

impl KilnSolver {
    pub fn new(table: KilnTable) -> Self {
        let tree = TurnTree::new(table, NextThrow::first(&table));
        let mut solver = Self { table, tree, starts: vec![Vec::new(); table.turns().into()] };
        for turn in (1..=table.turns()).rev() {
            solver.starts[usize::from(turn - 1)] = solver.solve(turn);
        }
        solver
    }

    pub fn chance(&self) -> f64 {
        self.at_start(1, self.table.target).into()
    }

    pub fn bytes(&self) -> usize {
        self.tree.bytes() + self.starts.iter().map(|turn| size_of_val(&turn[..])).sum::<usize>()
    }

    /// The needs that a turn must be solved for.
    fn needs(&self, turn: u8) -> Vec<u32> {
        let target = self.table.target;
        let banked_in = |turn| {
            let factor = self.table.turn_factor(turn);
            self.tree.banks.keys().map(move |amount| amount.saturating_mul(factor).min(target))
        };
        let mut needs: Vec<u32> = match turn {
            1 => vec![target],
            _ if turn == self.table.turns() => banked_in(turn).collect(),
            _ => banked_in(1).map(|amount| target - amount).collect(),
        };
        needs.dedup();
        needs
    }

    fn solve(&self, turn: u8) -> Vec<Option<f32>> {
        let factor = self.table.turn_factor(turn);
        let mut solved = vec![None; steps(self.table.target) + 1];
        let mut worths = vec![[0.0; SIDE_BY_SIDE]; self.tree.nodes()];
        for needs in self.needs(turn).chunks(SIDE_BY_SIDE) {
            for (&amount, &node) in &self.tree.banks {
                let banked = amount.saturating_mul(factor);
                for (worth, need) in worths[node].iter_mut().zip(needs) {
                    *worth = self.at_start(turn + 1, need.saturating_sub(banked));
                }
            }
            weigh(&self.tree, &mut worths);
            for (&need, chance) in needs.iter().zip(worths[worths.len() - 1]) {
                solved[steps(need)] = Some(chance);
            }
        }
        if turn == self.table.turns() {
            // In the last turn, any other need is as hard as the least amount that meets it.
            let mut above = 0.0;
            solved.iter_mut().rev().for_each(|chance| above = *chance.get_or_insert(above));
        }
        solved
    }

    /// The chance as a turn begins. One past the last is the end of the table.
    pub fn at_start(&self, turn: u8, need: u32) -> f32 {
        let unsolved = || self.at_next_throws(turn, need, &[NextThrow::first(&self.table)])[0];
        match self.starts.get(usize::from(turn - 1)) {
            _ if need == 0 => 1.0,
            Some(solved) => solved[steps(need)].unwrap_or_else(unsolved),
            None => 0.0,
        }
    }

    fn after_banking(&self, turn: u8, need: u32, amount: u32) -> f32 {
        let banked = amount.saturating_mul(self.table.turn_factor(turn));
        self.at_start(turn + 1, need.saturating_sub(banked))
    }

    /// The chance from each of some throws of a turn that began with this need.
    pub fn at_next_throws(&self, turn: u8, need: u32, next_throws: &[NextThrow]) -> Vec<f32> {
        self.expect(next_throws, |amount| self.after_banking(turn, need, amount))
    }

    /// The most that can be expected from each of some throws, given the worth of each amount that
    /// the turn may bank.
    pub fn expect(&self, next_throws: &[NextThrow], worth_of: impl Fn(u32) -> f32) -> Vec<f32> {
        let weighed = |tree: &TurnTree| {
            let mut worths = vec![[0.0]; tree.nodes()];
            for (&amount, &node) in &tree.banks {
                worths[node] = [worth_of(amount)];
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

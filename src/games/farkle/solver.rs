//! The mover's chance at the start of every turn.
//!
//! A turn ends with more points banked, or with the same scores and the other player to move. So,
//! working down from the highest sum of scores, only two chances are unknown at a time: each
//! player's with these scores. Each is nearly a straight line in the other, so the secant method
//! finds both in two or three tries. The pairs with one sum do not depend on each other, and go
//! side by side in vector lanes and on threads.

use std::array::from_fn;
use std::sync::Arc;

use multiversion::multiversion;
use rayon::prelude::*;

use super::scoring::{DICE, Scoring};
use super::turns::{Aligned, Rolls, slot};
use crate::rules::progress::breathe;
use crate::rules::recent::Recent;

const LANES: usize = 8;
/// Once a try moves the chances by less than this, they are within a thousandth of it.
const SETTLED: f64 = 1e-7;
/// The most that is spent on remembering turns, and on how they end. With the usual goal, that is
/// room for every turn.
const TURNS_BYTES: usize = 12_500_000;
const ENDS_BYTES: usize = 2_500_000;

type Lanes = [f64; LANES];

/// The mover's score, and the other's.
type Scores = (usize, usize);

/// The chance at the start of a turn, and how it changes with the chance after a miss.
#[derive(Clone, Copy)]
struct Opening {
    chance: f64,
    slope: f64,
}

/// Scores are in steps of 50.
pub struct Solver {
    pub goal: usize,
    pub rolls: Rolls,
    /// By the mover's score, and then the other's.
    openings: Vec<Opening>,
    turns: Recent<Scores, [f64]>,
    ends: Recent<Scores, [f64]>,
}

impl Solver {
    pub async fn new(goal: usize, scoring: Scoring) -> Self {
        let mut solver = Self {
            goal,
            rolls: Rolls::new(scoring),
            openings: vec![Opening { chance: 0.5, slope: 0.1 }; goal * goal],
            // The average turn starts halfway to the goal.
            turns: Recent::new(TURNS_BYTES, goal / 2 * DICE * size_of::<f64>()),
            ends: Recent::new(ENDS_BYTES, (goal / 2 + 2) * size_of::<f64>()),
        };
        for sum in (0..2 * goal - 1).rev() {
            let lower_scores = sum.saturating_sub(goal - 1)..=sum / 2;
            let pairs: Vec<[usize; 2]> = lower_scores.map(|low| [low, sum - low]).collect();
            let settle = |table: &mut _, pairs| fastest_settle(&solver, pairs, table);
            let settled: Vec<_> = pairs.par_chunks(LANES).map_init(Vec::new, settle).collect();
            for (&[a, b], [a_moves, b_moves]) in pairs.iter().zip(settled.into_iter().flatten()) {
                solver.openings[a * goal + b] = a_moves;
                solver.openings[b * goal + a] = b_moves;
            }
            breathe().await;
        }
        solver
    }

    pub fn bytes(&self) -> usize {
        let turns = self.openings.len();
        size_of_val(self.openings.as_slice()) + self.turns.bytes(turns) + self.ends.bytes(turns)
    }

    pub fn opening(&self, me: usize, them: usize) -> f64 {
        self.openings[me * self.goal + them].chance
    }

    /// The mover's chance after banking so much. Nothing at all stands for a miss.
    pub fn banking(&self, me: usize, them: usize, steps: usize) -> f64 {
        if me + steps >= self.goal { 1.0 } else { 1.0 - self.opening(them, me + steps) }
    }

    /// The mover's chance on rolling so many dice with so much at risk.
    pub fn rolling(&self, me: usize, them: usize, steps: usize, dice: usize) -> f64 {
        if steps == 0 {
            return self.opening(me, them);
        }
        if me + steps >= self.goal {
            let miss = self.rolls.misses[dice - 1];
            return 1.0 - miss + miss * self.banking(me, them, 0);
        }
        self.turns.get((me, them), || self.turn(me, them))[slot(steps, dice)]
    }

    /// The chance on rolling from each slot of one turn.
    fn turn(&self, me: usize, them: usize) -> Vec<f64> {
        let banking: Vec<[f64; 1]> =
            (0..self.goal - me).map(|steps| [self.banking(me, them, steps)]).collect();
        let mut rolling = vec![0.0; banking.len() * DICE];
        self.rolls
            .play(&banking, banking[0], &mut Vec::new(), |slot, [chance]| rolling[slot] = chance);
        rolling
    }

    /// How a turn that is played best ends: see [`Rolls::follow`].
    pub fn best_ends(&self, me: usize, them: usize) -> Arc<[f64]> {
        self.ends.get((me, them), || self.follow_best(me, them))
    }

    fn follow_best(&self, me: usize, them: usize) -> Vec<f64> {
        let rolling = self.turn(me, them);
        let banking =
            Vec::from_iter((0..self.goal - me).map(|steps| self.banking(me, them, steps)));
        self.rolls.follow(banking.len(), |from, index| {
            let (at_risk, kind) = (from / DICE, &self.rolls.kinds[from % DICE][index]);
            let (mut best, mut most) = (None, banking[at_risk + kind.most]);
            for to in kind.choices.iter().map(|choice| at_risk * DICE + choice) {
                if rolling[to] > most {
                    (best, most) = (Some(to), rolling[to]);
                }
            }
            best
        })
    }

    /// From the neighbours with higher scores, which lie nearly in a plane with it.
    fn guess(&self, me: usize, them: usize) -> Opening {
        let at = |me: usize, them: usize| {
            self.openings[me.min(self.goal - 1) * self.goal + them.min(self.goal - 1)]
        };
        if me + 1 == self.goal || them + 1 == self.goal {
            return at(me + 1, them + 1);
        }
        let [ahead, behind, both] = [at(me + 1, them), at(me, them + 1), at(me + 1, them + 1)];
        Opening { chance: ahead.chance + behind.chance - both.chance, slope: both.slope }
    }

    /// Solves up to [`LANES`] pairs of scores, each with either player to move.
    #[inline(always)]
    fn settle(
        &self,
        pairs: &[[usize; 2]],
        table: &mut Vec<Aligned<LANES>>,
    ) -> [[Opening; 2]; LANES] {
        let pairs: [[usize; 2]; LANES] = from_fn(|lane| pairs[lane.min(pairs.len() - 1)]);
        let banking = [0, 1].map(|side| {
            let rows = pairs.iter().map(|pair| self.goal - pair[side]).max().unwrap_or(0);
            let row = |steps| pairs.map(|pair| self.banking(pair[side], pair[1 - side], steps));
            Vec::from_iter((0..rows).map(row))
        });
        let mut openings = pairs.map(|[a, b]| [self.guess(a, b), self.guess(b, a)]);
        let mut earlier: Option<[Try; 2]> = None;
        loop {
            let mut tries = [Try::default(); 2];
            for (side, Try { after_miss, chance }) in tries.iter_mut().enumerate() {
                *after_miss = openings.map(|pair| 1.0 - pair[1 - side].chance);
                self.rolls.play(&banking[side], *after_miss, table, |_, rolling| *chance = rolling);
            }
            let mut moved: f64 = 0.0;
            for (lane, pair) in openings.iter_mut().enumerate() {
                let slopes = [0, 1].map(|side| {
                    earlier
                        .and_then(|earlier| tries[side].slope_from(&earlier[side], lane))
                        .unwrap_or(pair[side].slope)
                });
                let [miss_a, miss_b] =
                    [0, 1].map(|side| tries[side].chance[lane] - pair[side].chance);
                // Where the two lines cross.
                let steps = [miss_a - slopes[0] * miss_b, miss_b - slopes[1] * miss_a]
                    .map(|step| step / (1.0 - slopes[0] * slopes[1]));
                *pair = from_fn(|side| Opening {
                    chance: pair[side].chance + steps[side],
                    slope: slopes[side],
                });
                moved = moved.max(steps[0].abs()).max(steps[1].abs());
            }
            if moved < SETTLED {
                return openings;
            }
            earlier = Some(tries);
        }
    }
}

/// What a turn came to in each lane, with a guess at the chance after a miss.
#[derive(Clone, Copy, Default)]
struct Try {
    after_miss: Lanes,
    chance: Lanes,
}

impl Try {
    /// None if the two are too close to tell.
    fn slope_from(&self, earlier: &Self, lane: usize) -> Option<f64> {
        let across = self.after_miss[lane] - earlier.after_miss[lane];
        (across.abs() > 1e-10).then(|| (self.chance[lane] - earlier.chance[lane]) / across)
    }
}

#[multiversion(targets("x86_64+avx2"))]
fn fastest_settle(
    solver: &Solver,
    pairs: &[[usize; 2]],
    table: &mut Vec<Aligned<LANES>>,
) -> [[Opening; 2]; LANES] {
    solver.settle(pairs, table)
}

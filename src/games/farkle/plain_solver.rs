//! Farkle solved the plain way: one number at a time, going round until nothing moves. The tests
//! check the real solver against it, and the benchmark measures it against this.

use std::collections::BTreeMap;

use super::scoring::{DICE, STEP, Scoring, dice_left};
use crate::rules::handful::Handful;

/// For each number of dice, each set of choices that a roll can offer and its chance. A choice is
/// so many steps of 50, and the dice left to roll.
type Rolls = [Vec<(Vec<(usize, usize)>, f64)>; DICE + 1];

/// The mover's chance at the start of a turn, by their score and the other's in steps of 50.
pub fn solve(goal: usize, scoring: Scoring) -> Vec<Vec<f64>> {
    let rolls: Rolls = std::array::from_fn(|dice| {
        let mut alike = BTreeMap::new();
        for (roll, chance) in Handful::rolls(dice) {
            let mut most = [0; DICE + 1];
            for (kept, points) in scoring.keeps(roll) {
                let left = dice_left(dice, usize::from(kept.size()));
                most[left] = most[left].max(usize::from(points / STEP));
            }
            let choices: Vec<_> =
                (1..=DICE).map(|left| (most[left], left)).filter(|&(steps, _)| steps > 0).collect();
            *alike.entry(choices).or_default() += chance;
        }
        alike.into_iter().collect()
    });
    let mut chances = vec![vec![0.5; goal]; goal];
    for a in (0..goal).rev() {
        for b in (a..goal).rev() {
            chances[b][a] = chances[(b + 1).min(goal - 1)][a];
            loop {
                let before = chances[b][a];
                chances[a][b] = turn(&rolls, &chances, a, b);
                chances[b][a] = turn(&rolls, &chances, b, a);
                if (chances[b][a] - before).abs() < 1e-9 {
                    break;
                }
            }
        }
    }
    chances
}

fn turn(rolls: &Rolls, chances: &[Vec<f64>], me: usize, them: usize) -> f64 {
    let needed = chances.len() - me;
    let mut rolling = vec![[0.0; DICE + 1]; needed];
    for at_risk in (0..needed).rev() {
        for dice in 1..=DICE {
            let after = |&(steps, left): &(usize, usize)| match at_risk + steps {
                total if total >= needed => 1.0,
                total => f64::max(rolling[total][left], 1.0 - chances[them][me + total]),
            };
            let best = |choices: &[(usize, usize)]| {
                choices.iter().map(after).reduce(f64::max).unwrap_or(1.0 - chances[them][me])
            };
            rolling[at_risk][dice] =
                rolls[dice].iter().map(|(choices, chance)| chance * best(choices)).sum();
        }
    }
    rolling[0][DICE]
}

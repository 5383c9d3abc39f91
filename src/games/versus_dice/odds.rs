use super::rules::{DICE, Move, Place, SIDES, VersusDice};
use crate::rules::game::{Fraction, Odds, Strategy, decimal};
use crate::rules::options::OptionSpec;
use crate::rules::seat::Seat;

/// The chance of winning a place, given whichever of its two dice have landed.
pub fn place_chance(yours: Option<u8>, theirs: Option<u8>) -> Fraction {
    let possible = |face: Option<u8>| face.map_or(1..=SIDES, |face| face..=face);
    let pairs = || {
        possible(yours)
            .flat_map(|yours| possible(theirs).map(move |theirs| Place { yours, theirs }))
    };
    Fraction::new(pairs().filter(|place| place.won()).count() as u128, pairs().count() as u128)
}

impl VersusDice {
    /// Twenty dice need a denominator of 12^20, which fits.
    fn chance(&self) -> Fraction {
        // `ways[k]` of `all` outcomes win exactly k of the places so far.
        let mut ways = vec![1];
        let mut all = 1;
        for place in 0..usize::from(self.dice) {
            let [yours, theirs] = self.faces.map(|faces| faces.get(place).copied());
            let (win, out_of) = place_chance(yours, theirs).into_raw();
            ways.push(0);
            for k in (0..ways.len()).rev() {
                ways[k] = ways[k] * (out_of - win) + if k > 0 { ways[k - 1] * win } else { 0 };
            }
            all *= out_of;
        }
        Fraction::new(ways[usize::from(self.needed())..].iter().sum(), all)
    }
}

impl Odds for VersusDice {
    /// The chance before the roll.
    type Solver = f64;

    const SOLVED_BY: &'static [OptionSpec] = &[DICE];
    const STRATEGIES: &'static [Strategy<Self>] = &[Strategy {
        name: "roll",
        about: "Rolls. There is nothing else to do.",
        examples: &[],
        choose: |_, _| Move::Roll,
    }];

    async fn solve(&self) -> f64 {
        decimal(self.chance())
    }

    fn worth(&self, _: &f64, _: Seat) -> f64 {
        decimal(self.chance())
    }

    fn fraction(&self, _: &f64) -> Option<Fraction> {
        Some(self.chance())
    }
}

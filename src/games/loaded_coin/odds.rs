//! Backward induction over the flips left, trying every stake at every purse.

use serde_json::{Map, Value, json};

use super::rules::{BIAS, Bet, CAP, FLIPS, LoadedCoin, SIDES};
use crate::rules::game::{Game, Odds, Players, Strategy, fields};
use crate::rules::input::BadInput;
use crate::rules::options::{OptionSpec, Options};
use crate::rules::pairs::Pairs;
use crate::rules::seat::Seat;

/// For each purse, the final purse to expect from it.
pub type ExpectedPurses = [f64; CAP as usize + 1];

impl LoadedCoin {
    /// The worth of a stake, given what to expect after the flip.
    fn staking(&self, stake: u16, after: &ExpectedPurses) -> f64 {
        let heads = f64::from(self.bias) / f64::from(SIDES);
        heads * after[usize::from(CAP.min(self.purse + stake))]
            + (1.0 - heads) * after[usize::from(self.purse - stake)]
    }

    /// What to expect with each number of flips left, when `worth` values each decision.
    fn by_flips_left(
        mut self,
        worth: impl Fn(&Self, &ExpectedPurses) -> f64,
    ) -> Vec<ExpectedPurses> {
        let mut by_flips_left = vec![std::array::from_fn(|purse| purse as f64)];
        for left in 1..=self.flips {
            let after = &by_flips_left[by_flips_left.len() - 1];
            let mut expected: ExpectedPurses = *after;
            for purse in 1..CAP {
                self.purse = purse;
                self.left = left;
                expected[usize::from(purse)] = worth(&self, after);
            }
            by_flips_left.push(expected);
        }
        by_flips_left
    }
}

impl Odds for LoadedCoin {
    type Solver = Vec<ExpectedPurses>;

    const SOLVED_BY: &'static [OptionSpec] = &[FLIPS, BIAS];
    const STRATEGIES: &'static [Strategy<Self>] = &[
        Strategy {
            name: "kelly",
            about: "Stakes the edge: a fifth of the purse at 60% heads.",
            examples: &[],
            choose: |game, _| game.kelly(),
        },
        Strategy {
            name: "all-in",
            about: "Stakes everything, and usually goes broke.",
            examples: &[],
            choose: |game, _| Bet(game.purse),
        },
        Strategy {
            name: "flat-N",
            about: "Stakes {N} every time.",
            examples: &[5],
            choose: |game, stake| Bet(stake.min(game.purse)),
        },
    ];

    async fn solve(&self) -> Vec<ExpectedPurses> {
        let higher = |a: f64, b: f64| if b > a { b } else { a };
        self.by_flips_left(|game, after| {
            (0..game.useful() + 1).map(|stake| game.staking(stake, after)).fold(0.0, higher)
        })
    }

    fn solver_bytes(by_flips_left: &Vec<ExpectedPurses>) -> usize {
        size_of_val(by_flips_left.as_slice())
    }

    fn worth(&self, by_flips_left: &Vec<ExpectedPurses>, _: Seat) -> f64 {
        match self.bet {
            Some(Bet(stake)) => self.staking(stake, &by_flips_left[usize::from(self.left) - 1]),
            None => by_flips_left[usize::from(self.left)][usize::from(self.purse)],
        }
    }

    fn result_bounds(&self) -> [i32; 2] {
        [0, CAP.into()]
    }

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        game.purse = pairs.number("purse", 0..=CAP)?.unwrap_or(game.purse);
        game.left = pairs
            .number("left", 0..=game.flips)
            .map_err(|why| BadInput(format!("{why}, since flips={}", game.flips)))?
            .unwrap_or(game.left);
        Ok(game)
    }

    fn describe(&self) -> Map<String, Value> {
        fields(json!({ "purse": self.purse, "left": self.left }))
    }

    fn expect(&self, _: &Vec<ExpectedPurses>, players: &Players<Self>) -> Option<f64> {
        let by_flips_left = self.by_flips_left(|game, after| {
            let bets = (players.shortlist)(game);
            bets.iter().map(|bet| game.staking(bet.0, after)).sum::<f64>() / bets.len() as f64
        });
        Some(self.worth(&by_flips_left, Seat::You))
    }
}

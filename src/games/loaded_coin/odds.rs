//! Backward induction over the flips left, trying every stake at every purse.

use serde_json::{Map, Value, json};

use super::rules::{BIAS, Bet, CAP, FLIPS, LoadedCoin, SIDES};
use crate::rules::game::{Game, Odds, Players, Strategy, fields};
use crate::rules::input::BadInput;
use crate::rules::options::{OptionSpec, Options};
use crate::rules::pairs::Pairs;
use crate::rules::seat::Seat;

/// For each purse, the final purse to expect from it.
pub type Outlook = [f64; CAP as usize + 1];

impl LoadedCoin {
    /// The worth of a stake, given the outlook after the flip.
    fn staking(&self, stake: u16, after: &Outlook) -> f64 {
        let heads = f64::from(self.bias) / f64::from(SIDES);
        heads * after[usize::from(CAP.min(self.purse + stake))]
            + (1.0 - heads) * after[usize::from(self.purse - stake)]
    }

    /// The outlook with each number of flips left, when `worth` values each decision.
    fn outlooks(mut self, worth: impl Fn(&Self, &Outlook) -> f64) -> Vec<Outlook> {
        let mut outlooks = vec![std::array::from_fn(|purse| purse as f64)];
        for left in 1..=self.flips {
            let after = &outlooks[outlooks.len() - 1];
            let mut outlook: Outlook = *after;
            for purse in 1..CAP {
                self.purse = purse;
                self.left = left;
                outlook[usize::from(purse)] = worth(&self, after);
            }
            outlooks.push(outlook);
        }
        outlooks
    }
}

impl Odds for LoadedCoin {
    type Solver = Vec<Outlook>;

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

    fn solve(&self) -> Vec<Outlook> {
        let higher = |a: f64, b: f64| if b > a { b } else { a };
        self.outlooks(|game, after| {
            (0..game.useful() + 1).map(|stake| game.staking(stake, after)).fold(0.0, higher)
        })
    }

    fn solver_bytes(outlooks: &Vec<Outlook>) -> usize {
        size_of_val(outlooks.as_slice())
    }

    fn worth(&self, outlooks: &Vec<Outlook>, _: Seat) -> f64 {
        match self.bet {
            Some(Bet(stake)) => self.staking(stake, &outlooks[usize::from(self.left) - 1]),
            None => outlooks[usize::from(self.left)][usize::from(self.purse)],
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

    fn expect(&self, _: &Vec<Outlook>, players: &Players<Self>) -> Option<f64> {
        let outlooks = self.outlooks(|game, after| {
            let bets = (players.shortlist)(game);
            bets.iter().map(|bet| game.staking(bet.0, after)).sum::<f64>() / bets.len() as f64
        });
        Some(self.worth(&outlooks, Seat::You))
    }
}

//! Backward induction over the flips left, trying every stake at every purse.

use super::rules::{Bet, CAP, LoadedCoin, SIDES};
use crate::engine::advice::best_moves;
use crate::engine::game::{Game, Gauge, Habit, Odds};
use crate::engine::options::{Keys, Options};
use crate::engine::strategy::Strategy;
use crate::engine::turn::Seat;
use crate::engine::words::{BadInput, count};

/// For each purse, the final purse to expect from it.
type Outlook = [f64; CAP as usize + 1];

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
                (self.purse, self.left) = (purse, left);
                outlook[usize::from(purse)] = worth(&self, after);
            }
            outlooks.push(outlook);
        }
        outlooks
    }
}

impl Odds for LoadedCoin {
    type Solver = Vec<Outlook>;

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
        // A stake past the cap wins no more and loses more.
        let stakes = |game: &Self| 0..game.purse.min(CAP - game.purse) + 1;
        let higher = |a: f64, b: f64| if b > a { b } else { a };
        self.outlooks(|game, after| {
            stakes(game).map(|stake| game.staking(stake, after)).fold(0.0, higher)
        })
    }

    fn worth(&self, outlooks: &Vec<Outlook>, _: Seat) -> f64 {
        match self.bet {
            Some(Bet(stake)) => self.staking(stake, &outlooks[usize::from(self.left) - 1]),
            None => outlooks[usize::from(self.left)][usize::from(self.purse)],
        }
    }

    fn position(options: &Options, keys: &Keys) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        game.purse = keys.number("purse", 0..=CAP)?.unwrap_or(game.purse);
        game.left = keys
            .number("left", 0..=game.flips)
            .map_err(|why| BadInput(format!("{why}, since flips={}", game.flips)))?
            .unwrap_or(game.left);
        Ok(game)
    }

    fn gauges(&self, outlooks: &Vec<Outlook>) -> Vec<Gauge> {
        let label = if self.turn().verdict().is_some() { "Final purse" } else { "Heading for" };
        let mut gauges = vec![(label.into(), format!("{:.1}", self.worth(outlooks, Seat::You)))];
        if let Some(Bet(best)) = best_moves(self, outlooks, Seat::You).first() {
            gauges.push(("Best stake".into(), count(best, "coin")));
            gauges.push(("Kelly stake".into(), count(self.kelly().0, "coin")));
        }
        gauges
    }

    fn expect(&self, _: &Vec<Outlook>, habit: Habit<Self>) -> Option<f64> {
        let outlooks = self.outlooks(|game, after| {
            let bets = habit(game);
            bets.iter().map(|bet| game.staking(bet.0, after)).sum::<f64>() / bets.len() as f64
        });
        Some(self.worth(&outlooks, Seat::You))
    }
}

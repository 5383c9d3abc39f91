//! Each toss is fair, so the purse you can expect is the purse you have, whenever you stop. That
//! also makes your share of the coins your chance of taking them all.

use super::rules::{MatchCoins, Move};
use crate::engine::game::{Fraction, Game, Gauge, Odds};
use crate::engine::options::{Keys, Options};
use crate::engine::strategy::Strategy;
use crate::engine::turn::Seat;
use crate::engine::words::{BadInput, percent};

impl MatchCoins {
    fn toss_unless(&self, enough: bool) -> Move {
        if enough || self.check(Move::Toss).is_err() { Move::Stop } else { Move::Toss }
    }
}

impl Odds for MatchCoins {
    type Solver = ();

    const STRATEGIES: &'static [Strategy<Self>] = &[
        Strategy {
            name: "quit-one-ahead",
            about: "Stops once ahead. It nearly always wins, yet gains nothing.",
            examples: &[],
            choose: |game, _| {
                game.toss_unless(game.coins[Seat::You].amount > game.coins[Seat::Them].amount)
            },
        },
        Strategy {
            name: "stop-after-N",
            about: "Stops after {N} tosses, ahead or behind.",
            examples: &[10, 100],
            choose: |game, tosses| game.toss_unless(game.tosses >= tosses.into()),
        },
        Strategy {
            name: "never-stop",
            about: "Tosses until a purse is empty: the gambler's ruin.",
            examples: &[],
            choose: |game, _| game.toss_unless(false),
        },
    ];

    fn solve(&self) {}

    fn worth(&self, (): &(), seat: Seat) -> f64 {
        self.coins[seat].amount.into()
    }

    fn quote(&self, worth: f64) -> f64 {
        worth / f64::from(self.all_coins())
    }

    fn fraction(&self, (): &()) -> Option<Fraction> {
        Some(Fraction::new(self.coins[Seat::You].amount.into(), self.all_coins().into()))
    }

    fn position(options: &Options, keys: &Keys) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        let (all, start) = (game.all_coins(), game.coins[Seat::You].amount);
        let purse = keys.number("purse", 0..=all)?.unwrap_or(start);
        game.coins[Seat::You].amount = purse;
        game.coins[Seat::Them].amount = all - purse;
        game.tosses = purse.abs_diff(start).into();
        Ok(game)
    }

    fn gauges(&self, (): &()) -> Vec<Gauge> {
        let every_coin = percent(self.quote(self.worth(&(), Seat::You)));
        vec![
            ("Next toss".into(), percent(1.0 / 2.0)),
            (format!("All {} coins", self.all_coins()), every_coin),
        ]
    }
}

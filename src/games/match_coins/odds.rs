//! Each toss is fair, so the purse you can expect is the purse you have, whenever you stop. That
//! also makes your share of the coins your chance of taking them all.

use serde_json::{Map, Value, json};

use super::rules::{MatchCoins, Move};
use crate::rules::game::{Fraction, Game, Odds, Strategy, fields};
use crate::rules::input::BadInput;
use crate::rules::options::Options;
use crate::rules::pairs::Pairs;
use crate::rules::seat::Seat;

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
            choose: |game, _| game.toss_unless(game.coins[Seat::You] > game.coins[Seat::Them]),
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

    async fn solve(&self) {}

    fn worth(&self, (): &(), seat: Seat) -> f64 {
        self.coins[seat].into()
    }

    fn fraction(&self, (): &()) -> Option<Fraction> {
        Some(Fraction::new(self.coins[Seat::You].into(), self.all_coins().into()))
    }

    fn result_bounds(&self) -> [i32; 2] {
        [0, self.all_coins().into()]
    }

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        let all = game.all_coins();
        let start = game.coins[Seat::You];
        game.may_stop = pairs.flag("stop")?.unwrap_or(true);
        let purse = pairs.number("purse", 0..=all)?.unwrap_or(start);
        game.coins = [purse, all - purse];
        game.tosses = purse.abs_diff(start).into();
        Ok(game)
    }

    fn describe(&self) -> Map<String, Value> {
        fields(json!({ "purse": self.coins[Seat::You] }))
    }
}

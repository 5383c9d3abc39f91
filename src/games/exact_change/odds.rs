use serde_json::{Map, Value, json};

use super::rules::{COINS, ExactChange, Fewest, HIGHEST, Move};
use crate::rules::game::{Fraction, Game, Odds, Players, Strategy, decimal, fields};
use crate::rules::input::BadInput;
use crate::rules::measure::MISS;
use crate::rules::options::{OptionSpec, Options};
use crate::rules::pairs::Pairs;
use crate::rules::seat::Seat;

pub fn mean_par(fewest: &Fewest) -> Fraction {
    Fraction::new(fewest.iter().map(|&coins| u128::from(coins)).sum(), HIGHEST.into())
}

impl Odds for ExactChange {
    type Solver = Fewest;

    const SOLVED_BY: &'static [OptionSpec] = &[COINS];
    const STRATEGIES: &'static [Strategy<Self>] = &[Strategy {
        name: "largest-first",
        about: "Pays the largest coin that fits. With some sets of coins that misses par.",
        examples: &[],
        choose: |game, _| game.fitting().next().map_or(Move::Done, Move::Pay),
    }];

    async fn solve(&self) -> Fewest {
        self.fewest()
    }

    fn worth(&self, fewest: &Fewest, _: Seat) -> f64 {
        match (self.target, self.owed()) {
            (None, _) => -decimal(mean_par(fewest)),
            (_, Some(owed)) => -f64::from(self.used + fewest[usize::from(owed)]),
            (_, None) => MISS,
        }
    }

    fn fraction(&self, fewest: &Fewest) -> Option<Fraction> {
        self.target.is_none().then(|| mean_par(fewest))
    }

    fn result_bounds(&self) -> [i32; 2] {
        [MISS as i32, -1]
    }

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        game.target = pairs.number("target", 1..=HIGHEST.into())?.map(|target| target as u8);
        game.needs_par = pairs.flag("par")?.unwrap_or(false);
        Ok(game)
    }

    fn describe(&self) -> Map<String, Value> {
        let mut described = fields(json!({ "target": self.owed() }));
        if self.needs_par {
            described.insert("par".into(), "yes".into());
        }
        described
    }

    fn expect(&self, _: &Fewest, players: &Players<Self>) -> Option<f64> {
        // For each amount owed: the chance of paying it exactly, and the coins used when that works.
        let mut owing = vec![(1.0, 0.0)];
        for owed in 1..=HIGHEST {
            let mut game = *self;
            game.target = Some(owed);
            let moves = (players.shortlist)(&game);
            let rests = moves.iter().filter_map(|&choice| game.after(choice).owed());
            let (hit, coins) = rests
                .map(|rest| owing[usize::from(rest)])
                .fold((0.0, 0.0), |sum, (hit, coins)| (sum.0 + hit, sum.1 + coins + hit));
            owing.push((hit / moves.len() as f64, coins / moves.len() as f64));
        }
        let worths = owing[1..].iter().map(|(hit, coins)| (1.0 - hit) * MISS - coins);
        Some(worths.sum::<f64>() / f64::from(HIGHEST))
    }
}

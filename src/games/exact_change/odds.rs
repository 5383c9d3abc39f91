use super::rules::{ExactChange, Fewest, HIGHEST, Move};
use crate::engine::game::{Fraction, Game, Gauge, Habit, Odds, decimal};
use crate::engine::measure::MISS;
use crate::engine::options::{Keys, Options};
use crate::engine::strategy::Strategy;
use crate::engine::turn::Seat;
use crate::engine::words::{BadInput, count};

fn mean_par(fewest: &Fewest) -> Fraction {
    Fraction::new(fewest.iter().map(|&coins| u128::from(coins)).sum(), HIGHEST.into())
}

impl Odds for ExactChange {
    type Solver = Fewest;

    const STRATEGIES: &'static [Strategy<Self>] = &[Strategy {
        name: "largest-first",
        about: "Pays the largest coin that fits. With some sets of coins that misses par.",
        examples: &[],
        choose: |game, _| {
            game.coins
                .iter()
                .rfind(|&&coin| Some(coin) <= game.owed())
                .map_or(Move::Done, |&coin| Move::Pay(coin))
        },
    }];

    fn solve(&self) -> Fewest {
        self.fewest()
    }

    fn worth(&self, fewest: &Fewest, _: Seat) -> f64 {
        match (self.target, self.owed()) {
            (None, _) => -decimal(mean_par(fewest)),
            (_, Some(owed)) => -f64::from(self.used + fewest[usize::from(owed)]),
            (_, None) => MISS,
        }
    }

    fn quote(&self, worth: f64) -> f64 {
        -worth - f64::from(self.used)
    }

    fn fraction(&self, fewest: &Fewest) -> Option<Fraction> {
        self.target.is_none().then(|| mean_par(fewest))
    }

    fn position(options: &Options, keys: &Keys) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        game.target = keys.number("target", 1..=HIGHEST.into())?.map(|target| target as u8);
        Ok(game)
    }

    fn gauges(&self, fewest: &Fewest) -> Vec<Gauge> {
        let par =
            self.target.map(|target| ("Par".into(), count(fewest[usize::from(target)], "coin")));
        par.into_iter()
            .chain([("Average par".into(), format!("{:.2}", decimal(mean_par(fewest))))])
            .collect()
    }

    fn expect(&self, _: &Fewest, habit: Habit<Self>) -> Option<f64> {
        // For each amount owed: the chance of paying it exactly, and the coins used when that works.
        let mut owing = vec![(1.0, 0.0)];
        for owed in 1..=HIGHEST {
            let mut game = *self;
            game.target = Some(owed);
            let moves = habit(&game);
            let rests = moves.iter().filter_map(|&choice| game.after(choice).owed());
            let (hit, coins) = rests
                .map(|rest| owing[usize::from(rest)])
                .fold((0.0, 0.0), |sum, (hit, coins)| (sum.0 + hit, sum.1 + coins + hit));
            owing.push((hit / moves.len() as f64, coins / moves.len() as f64));
        }
        Some(
            owing[1..].iter().map(|(hit, coins)| (1.0 - hit) * MISS - coins).sum::<f64>()
                / f64::from(HIGHEST),
        )
    }
}

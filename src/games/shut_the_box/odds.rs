//! Shutting only removes tiles, so each set of open tiles depends on smaller sets alone. The
//! chances are whole numbers of [`CERTAIN`], which keeps them exact.

use super::rules::{MOST_TILES, Move, Phase, SIDES, ShutTheBox, Tiles};
use crate::engine::game::{Fraction, Game, Gauge, Habit, Odds, decimal};
use crate::engine::options::{Keys, Options};
use crate::engine::strategy::Strategy;
use crate::engine::turn::Seat;
use crate::engine::words::{BadInput, count, percent};

/// The outcomes of two dice.
const PAIRS: u128 = 36;
/// Every roll shuts a tile, so no match has more rolls than tiles.
const CERTAIN: u128 = PAIRS.pow(MOST_TILES as u32);

/// By set of open tiles, the chance of shutting them all, before the roll.
pub struct Chances(Vec<u128>);

impl Chances {
    fn after_roll(&self, open: Tiles, sum: u8) -> u128 {
        open.ways(sum)
            .into_iter()
            .map(|way| self.0[usize::from(open.without(way).0)])
            .max()
            .unwrap_or(0)
    }
}

impl ShutTheBox {
    /// Each sum that can be rolled with these tiles open, and its weight out of [`PAIRS`].
    fn sums(&self, open: Tiles) -> impl Iterator<Item = (u8, u128)> + use<> {
        let dice = self.dice_for(open);
        (dice..=dice * SIDES).map(move |sum| {
            (sum, u128::from(SIDES - if dice == 1 { 0 } else { sum.abs_diff(SIDES + 1) }))
        })
    }

    fn chance(&self, chances: &Chances) -> u128 {
        match self.phase {
            Phase::Rolled(sum) => chances.after_roll(self.open, sum),
            Phase::Ready | Phase::Rolling => chances.0[usize::from(self.open.0)],
        }
    }

    fn can_arise(&self) -> bool {
        let all = Tiles::up_to(self.tiles);
        let mut reached = vec![false; usize::from(all.0) + 1];
        reached[usize::from(all.0)] = true;
        for open in (0..=all.0).rev().map(Tiles) {
            if reached[usize::from(open.0)] {
                for way in self.sums(open).flat_map(|(sum, _)| open.ways(sum)) {
                    reached[usize::from(open.without(way).0)] = true;
                }
            }
        }
        reached[usize::from(self.open.0)]
    }
}

impl Odds for ShutTheBox {
    type Solver = Chances;

    const STRATEGIES: &'static [Strategy<Self>] = &[
        Strategy {
            name: "high-tiles",
            about: "Shuts the highest tile that it can.",
            examples: &[],
            choose: |game, _| game.moves()[0],
        },
        Strategy {
            name: "low-tiles",
            about: "Shuts the lowest tiles that it can, and runs out of them.",
            examples: &[],
            choose: |game, _| game.moves().pop().unwrap_or(Move::Roll),
        },
    ];

    fn solve(&self) -> Chances {
        let mut chances = Chances(vec![CERTAIN]);
        for open in (1..=Tiles::up_to(self.tiles).0).map(Tiles) {
            let weighed: u128 =
                self.sums(open).map(|(sum, weight)| weight * chances.after_roll(open, sum)).sum();
            chances.0.push(weighed / PAIRS);
        }
        chances
    }

    fn worth(&self, chances: &Chances, _: Seat) -> f64 {
        decimal(Fraction::new_raw(self.chance(chances), CERTAIN))
    }

    fn fraction(&self, chances: &Chances) -> Option<Fraction> {
        Some(Fraction::new(self.chance(chances), CERTAIN))
    }

    fn position(options: &Options, keys: &Keys) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        if let Some(open) = keys.list("open", game.tiles)? {
            game.open =
                Tiles::of(&open).ok_or_else(|| BadInput::impossible("open names a tile twice"))?;
            if !game.can_arise() {
                return Err(BadInput::impossible("no rolls shut exactly the other tiles"));
            }
        }
        if let Some(sum) = keys.number("roll", 1..=(2 * SIDES).into())?.map(|sum| sum as u8) {
            if game.open.is_empty() {
                return Err(BadInput::impossible("nobody rolls once the box is shut"));
            }
            if game.sums(game.open).all(|(possible, _)| possible != sum) {
                let dice =
                    if game.dice_for(game.open) == 1 { "one die is" } else { "two dice are" };
                return Err(BadInput::impossible(format!(
                    "{dice} rolled with those tiles open, and cannot make {sum}"
                )));
            }
            game.phase = Phase::Rolled(sum);
        }
        Ok(game)
    }

    fn gauges(&self, chances: &Chances) -> Vec<Gauge> {
        let chance = ("Your chance".into(), percent(self.worth(chances, Seat::You)));
        let other = match self.phase {
            Phase::Rolled(sum) => {
                (format!("Making {sum}"), count(self.open.ways(sum).len(), "way"))
            }
            _ if self.open.is_empty() => return vec![chance],
            _ => {
                let fitting = self.sums(self.open).filter(|&(sum, _)| self.open.can_make(sum));
                (
                    "Next roll fits".into(),
                    percent(decimal(Fraction::new(fitting.map(|(_, weight)| weight).sum(), PAIRS))),
                )
            }
        };
        vec![chance, other]
    }

    fn expect(&self, _: &Chances, habit: Habit<Self>) -> Option<f64> {
        let mut chances = vec![1.0];
        for open in (1..=self.open.0).map(Tiles) {
            let mut chance = 0.0;
            for (sum, weight) in self.sums(open) {
                let mut game = *self;
                (game.open, game.phase) = (open, Phase::Rolled(sum));
                let moves = habit(&game);
                let each = weight as f64 / PAIRS as f64 / moves.len() as f64;
                chance += moves
                    .iter()
                    .map(|&choice| each * chances[usize::from(game.after(choice).open.0)])
                    .sum::<f64>();
            }
            chances.push(chance);
        }
        chances.pop()
    }
}

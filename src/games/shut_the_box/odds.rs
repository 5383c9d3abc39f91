//! Shutting only removes tiles, so each set of open tiles depends on smaller sets alone. The
//! chances are whole numbers of [`CERTAIN`], which keeps them exact.

use serde_json::{Map, Value, json};

use super::rules::{MOST_TILES, Move, ONE_DIE, Phase, SIDES, ShutTheBox, TILES, Tiles};
use crate::rules::game::{Fraction, Game, Odds, Players, PuzzleSource, Strategy, decimal, fields};
use crate::rules::input::BadInput;
use crate::rules::options::{OptionSpec, Options};
use crate::rules::pairs::Pairs;
use crate::rules::seat::Seat;

/// The outcomes of two dice.
const PAIRS: u128 = 36;
/// Every roll shuts a tile, so no match has more rolls than tiles.
const CERTAIN: u128 = PAIRS.pow(MOST_TILES as u32);

/// By set of open tiles, the chance of shutting them all, before the roll.
pub struct Chances(Vec<u128>);

impl Chances {
    pub(super) fn after_roll(&self, open: Tiles, sum: u8) -> u128 {
        let left = open.ways(sum).into_iter().map(|way| open.without(way));
        left.map(|left| self.0[usize::from(left.0)]).max().unwrap_or(0)
    }
}

impl ShutTheBox {
    /// Each sum that can be rolled with these tiles open, and its weight out of [`PAIRS`].
    pub(super) fn sums(&self, open: Tiles) -> impl Iterator<Item = (u8, u128)> + use<> {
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

    /// The chance that some of the open tiles add up to the next roll.
    pub fn next_roll_fits(&self) -> f64 {
        let fitting = self.sums(self.open).filter(|&(sum, _)| self.open.can_make(sum));
        fitting.map(|(_, weight)| weight).sum::<u128>() as f64 / PAIRS as f64
    }

    /// The sums that could shut this tile on the next roll.
    pub(super) fn rolls_that_shut(&self, tile: u8) -> Vec<u8> {
        let others = self.open.toggled(tile);
        let sums = self.sums(self.open).map(|(sum, _)| sum);
        sums.filter(|&sum| sum >= tile && others.can_make(sum - tile)).collect()
    }

    /// Whether some rolls and choices leave just these tiles open. It undoes one roll at a time.
    pub(super) fn can_arise(&self, open: Tiles) -> bool {
        let shut = Tiles::up_to(self.tiles).without(open);
        let was_shut_last = |way: Tiles| {
            let before = Tiles(open.0 | way.0);
            self.sums(before).any(|(sum, _)| sum == way.sum()) && self.can_arise(before)
        };
        shut.is_empty() || (1..=2 * SIDES).flat_map(|sum| shut.ways(sum)).any(was_shut_last)
    }
}

impl Odds for ShutTheBox {
    type Solver = Chances;

    const SOLVED_BY: &'static [OptionSpec] = &[TILES, ONE_DIE];
    const PUZZLES: Option<PuzzleSource> = Some(PuzzleSource {
        options: &["tiles=9"],
        rule_of_thumb: "high-tiles",
        clear_by: 0.005,
        complexity: 0.4,
        primer: "Shut open tiles that add up to the roll. You win by shutting them all, and lose once none fit.",
    });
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

    async fn solve(&self) -> Chances {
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

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        if let Some(open) = pairs.list("open", game.tiles)? {
            game.open =
                Tiles::of(&open).ok_or_else(|| BadInput::impossible("open names a tile twice"))?;
            if !game.can_arise(game.open) {
                return Err(BadInput::impossible("no rolls shut exactly the other tiles"));
            }
        }
        if let Some(sum) = pairs.number("roll", 1..=(2 * SIDES).into())?.map(|sum| sum as u8) {
            if game.open.is_empty() {
                return Err(BadInput::impossible("nobody rolls once the box is shut"));
            }
            let dice = game.dice_for(game.open);
            if game.sums(game.open).all(|(possible, _)| possible != sum) {
                let dice = if dice == 1 { "one die is" } else { "two dice are" };
                let why = format!("{dice} rolled with those tiles open, and cannot make {sum}");
                return Err(BadInput::impossible(why));
            }
            game.phase = Phase::Rolled(sum);
            // Any dice that make the sum will do to lie on the table.
            game.dice = (0..dice).map(|die| (sum + die) / dice).collect();
        }
        Ok(game)
    }

    fn describe(&self) -> Map<String, Value> {
        let mut position = fields(json!({ "open": Vec::from_iter(self.open.iter()) }));
        if let Phase::Rolled(sum) = self.phase {
            position.insert("roll".into(), sum.into());
        }
        position
    }

    fn expect(&self, _: &Chances, players: &Players<Self>) -> Option<f64> {
        let mut chances = vec![1.0];
        for open in (1..=self.open.0).map(Tiles) {
            let mut chance = 0.0;
            for (sum, weight) in self.sums(open) {
                let mut game = *self;
                game.open = open;
                game.phase = Phase::Rolled(sum);
                let moves = (players.shortlist)(&game);
                let each = weight as f64 / PAIRS as f64 / moves.len() as f64;
                let after = |&choice: &Move| chances[usize::from(game.after(choice).open.0)];
                chance += moves.iter().map(|choice| each * after(choice)).sum::<f64>();
            }
            chances.push(chance);
        }
        chances.pop()
    }
}

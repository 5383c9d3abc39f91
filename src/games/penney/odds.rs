//! Conway's leading numbers give the chances outright.
//!
//! Picture a gambler arriving before each toss and letting one coin ride on a run. `stake(a, b)`
//! is what the backers of `b` hold once `a` has just come up. The bets are fair, so both runs'
//! backers expect to gain one coin a toss, and equating their gains gives the chance.

use super::rules::{Penney, Pick, Run};
use crate::engine::game::{Fraction, Game, Gauge, Habit, Odds, decimal};
use crate::engine::options::{Keys, Options};
use crate::engine::turn::Seat;
use crate::engine::words::{BadInput, percent, quoted};

fn stake(tossed: Run, backed: Run) -> u128 {
    tossed.overlaps(backed).map(|length| 1 << length).sum()
}

impl Penney {
    /// Yours, with best picks from anyone who has yet to pick. Not in lowest terms.
    fn chance(&self) -> Fraction {
        if let [Some(yours), Some(theirs)] = self.picks {
            let [own, other] =
                [(theirs, yours), (yours, theirs)].map(|(a, b)| stake(a, a) - stake(a, b));
            return Fraction::new_raw(
                own + stake(self.recent, yours) - stake(self.recent, theirs),
                own + other,
            );
        }
        let chances = self.moves().into_iter().map(|pick| self.after(pick).chance());
        if self.picker() == Some(Seat::You) { chances.max() } else { chances.min() }
            .unwrap_or_default()
    }
}

impl Odds for Penney {
    type Solver = ();

    fn solve(&self) {}

    fn worth(&self, (): &(), seat: Seat) -> f64 {
        let yours = decimal(self.chance());
        if seat == Seat::You { yours } else { 1.0 - yours }
    }

    fn fraction(&self, (): &()) -> Option<Fraction> {
        Some(self.chance().reduced())
    }

    fn position(options: &Options, keys: &Keys) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        for (key, seat) in [("mine", Seat::You), ("theirs", Seat::Them)] {
            let Some(text) = keys.text(key) else { continue };
            let run =
                Run::parse(text).filter(|run| run.length == game.length).ok_or_else(|| {
                    BadInput(format!(
                        "{key} must be {0} letters, each H or T, since length={0}, not {1}",
                        game.length,
                        quoted(text)
                    ))
                })?;
            game.check(Pick(run)).map_err(BadInput::impossible)?;
            game.picks[seat] = Some(run);
        }
        match (game.first, game.picks) {
            (Seat::You, [None, Some(_)]) => {
                Err(BadInput::impossible("with first=you, they pick after you: give mine= too"))
            }
            (Seat::Them, [Some(_), None]) => {
                Err(BadInput::impossible("with first=them, you pick after them: give theirs= too"))
            }
            _ => Ok(game),
        }
    }

    fn gauges(&self, (): &()) -> Vec<Gauge> {
        let gauge = |seat| {
            let whose = if self.rival().asks(Seat::Them) {
                self.rival().name(seat)
            } else {
                ["Your chance", "Their chance"][seat].into()
            };
            (whose, percent(self.worth(&(), seat)))
        };
        Seat::BOTH.map(gauge).into()
    }

    fn expect(&self, (): &(), habit: Habit<Self>) -> Option<f64> {
        let picks = habit(self);
        if picks.is_empty() {
            return Some(self.worth(&(), Seat::You));
        }
        picks
            .iter()
            .map(|&pick| Some(self.after(pick).expect(&(), habit)? / picks.len() as f64))
            .sum()
    }
}

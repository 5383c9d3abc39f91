//! Conway's leading numbers give the chances outright.
//!
//! Picture a gambler arriving before each toss and letting one coin ride on a run. `stake(a, b)`
//! is what the backers of `b` hold once `a` has just come up. The bets are fair, so both runs'
//! backers expect to gain one coin a toss, and equating their gains gives the chance.

use serde_json::{Map, Value};

use super::rules::{Penney, Pick, Run};
use crate::rules::game::{Fraction, Game, Odds, Players, PuzzleSource, Strategy, decimal};
use crate::rules::input::BadInput;
use crate::rules::options::Options;
use crate::rules::pairs::Pairs;
use crate::rules::seat::Seat;
use crate::rules::words::quoted;

pub fn stake(tossed: Run, backed: Run) -> u128 {
    tossed.overlaps(backed).map(|length| 1 << length).sum()
}

impl Penney {
    /// The well-known answer to a run of three, which is not always best for longer ones.
    fn mirror(&self) -> Pick {
        let answer = self.first_pick().map(|theirs| Pick(theirs.cut_in_on(1)));
        answer.filter(|&pick| self.check(pick).is_ok()).unwrap_or_else(|| self.moves()[1])
    }

    /// Yours, with best picks from anyone who has yet to pick. Not in lowest terms.
    fn chance(&self) -> Fraction {
        if let [Some(yours), Some(theirs)] = self.picks {
            let [own, other] =
                [(theirs, yours), (yours, theirs)].map(|(a, b)| stake(a, a) - stake(a, b));
            let wins = own + stake(self.recent, yours) - stake(self.recent, theirs);
            return Fraction::new_raw(wins, own + other);
        }
        let chances = self.moves().into_iter().map(|pick| self.after(pick).chance());
        let best = if self.picker() == Some(Seat::You) { chances.max() } else { chances.min() };
        best.unwrap_or_default()
    }
}

impl Odds for Penney {
    type Solver = ();

    const PUZZLES: Option<PuzzleSource> = Some(PuzzleSource {
        options: &["length=3 vs=goat", "length=4 vs=goat", "length=5 vs=goat"],
        rule_of_thumb: "mirror",
        clear_by: 0.005,
        complexity: 0.3,
        primer: "Pick a run of heads and tails. One coin is tossed until either run comes up, and its owner wins.",
    });

    const STRATEGIES: &'static [Strategy<Self>] = &[Strategy {
        name: "mirror",
        about: "Opens with the opposite of their second toss, then copies their run's start.",
        examples: &[],
        choose: |game, _| game.mirror(),
    }];

    async fn solve(&self) {}

    fn worth(&self, (): &(), seat: Seat) -> f64 {
        let yours = decimal(self.chance());
        if seat == Seat::You { yours } else { 1.0 - yours }
    }

    fn fraction(&self, (): &()) -> Option<Fraction> {
        Some(self.chance().reduced())
    }

    fn position(options: &Options, pairs: &Pairs) -> Result<Self, BadInput> {
        let mut game = Self::start(options);
        let length = game.length;
        for (key, seat) in [("mine", Seat::You), ("theirs", Seat::Them)] {
            let Some(text) = pairs.text(key) else { continue };
            let Some(run) = Run::parse(text).filter(|run| run.length == length) else {
                let wanted = format!("{length} letters, each H or T, since length={length}");
                return Err(BadInput(format!("{key} must be {wanted}, not {}", quoted(text))));
            };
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

    fn describe(&self) -> Map<String, Value> {
        let picks = ["mine", "theirs"].into_iter().zip(self.picks);
        picks.filter_map(|(key, run)| Some((key.into(), run?.to_string().into()))).collect()
    }

    fn expect(&self, (): &(), players: &Players<Self>) -> Option<f64> {
        let picks = (players.shortlist)(self);
        if picks.is_empty() {
            return Some(self.worth(&(), Seat::You));
        }
        let share =
            |&pick: &Pick| Some(self.after(pick).expect(&(), players)? / picks.len() as f64);
        picks.iter().map(share).sum()
    }
}

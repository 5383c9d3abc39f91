//! Ways of playing that have a name: computer opponents, and the players in a simulation.

use super::advice::best_moves;
use super::dice::Stream;
use super::game::{Game, Nature, Odds};
use super::turn::Seat;
use super::words::BadInput;

pub const OPTIMAL: &str = "optimal";
const RANDOM: &str = "random";

/// A rule of thumb that a game offers.
pub struct Strategy<G: Game> {
    /// A final `N` stands for a number, which `choose` is given.
    pub name: &'static str,
    pub about: &'static str,
    /// The numbers to offer in menus.
    pub examples: &'static [u16],
    pub choose: fn(&G, u16) -> G::Move,
}

/// A strategy as a menu lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Named {
    pub name: String,
    pub about: String,
}

/// A game's strategies. The first is the default.
pub fn listed<G: Odds>() -> Vec<Named> {
    let named = |name: &str, about: &str| Named { name: name.into(), about: about.into() };
    let mut all = Vec::new();
    for Strategy { name, about, examples, .. } in G::STRATEGIES {
        if examples.is_empty() {
            all.push(named(name, about));
        }
        for number in examples.iter().map(u16::to_string) {
            all.push(named(&name.replace('N', &number), &about.replace("{N}", &number)));
        }
    }
    if G::INFO.nature != Nature::Luck {
        all.insert(0, named(OPTIMAL, "Always plays a best move."));
        all.push(named(RANDOM, "Plays any legal move, all equally often."));
    }
    all
}

fn unknown<G: Odds>(name: &str) -> BadInput {
    let general = [OPTIMAL, RANDOM].into_iter().filter(|_| G::INFO.nature != Nature::Luck);
    let names: Vec<&str> = G::STRATEGIES.iter().map(|rule| rule.name).chain(general).collect();
    let example = G::STRATEGIES.iter().find_map(|rule| {
        let name = rule.name.replace('N', &rule.examples.first()?.to_string());
        Some(format!(" N is a whole number from 1, as in {name}."))
    });
    BadInput(BadInput::unknown("strategy", name, &names).0 + &example.unwrap_or_default())
}

pub enum Player<G: Game> {
    Optimal,
    Random,
    Rule(fn(&G, u16) -> G::Move, u16),
}

impl<G: Odds> Player<G> {
    pub fn named(name: &str) -> Result<Self, BadInput> {
        let skill = G::INFO.nature != Nature::Luck;
        let rule = |strategy: &Strategy<G>| {
            let number = match strategy.name.strip_suffix('N') {
                Some(stem) => name.strip_prefix(stem)?.parse().ok().filter(|&n| n > 0)?,
                None => (strategy.name == name).then_some(0)?,
            };
            Some(Self::Rule(strategy.choose, number))
        };
        match name {
            OPTIMAL if skill => Ok(Self::Optimal),
            RANDOM if skill => Ok(Self::Random),
            _ => G::STRATEGIES.iter().find_map(rule).ok_or_else(|| unknown::<G>(name)),
        }
    }

    /// The moves that it picks among. None yet, if it needs a solver that has not arrived.
    pub fn shortlist(&self, game: &G, seat: Seat, solver: Option<&G::Solver>) -> Vec<G::Move> {
        match self {
            Self::Rule(choose, number) => vec![choose(game, *number)],
            Self::Random => game.moves(),
            Self::Optimal => {
                let mut best = solver.map_or(Vec::new(), |solver| best_moves(game, solver, seat));
                // An opponent varies among equals; "best play" for you is one definite line.
                if seat == Seat::You {
                    best.truncate(1);
                }
                best
            }
        }
    }

    pub fn choose(
        &self,
        game: &G,
        seat: Seat,
        solver: Option<&G::Solver>,
        whims: &mut Stream,
    ) -> Option<G::Move> {
        if let Self::Rule(choose, number) = self {
            return Some(choose(game, *number));
        }
        match self.shortlist(game, seat, solver).as_slice() {
            [] => None,
            &[only] => Some(only),
            moves => Some(moves[whims.below(moves.len() as u32) as usize]),
        }
    }
}

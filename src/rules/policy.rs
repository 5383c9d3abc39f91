//! Ways of playing that have a name: computer opponents, and the players in a simulation.

use super::game::{Narration, top};
use super::info::Nature;
use super::input::BadInput;
use super::seat::Seat;
use super::turn::Chance;

pub const OPTIMAL: &str = "optimal";
pub const RANDOM: &str = "random";

/// How one seat of one game chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Optimal,
    Random,
    /// One of the game's strategies, and the number in its name.
    Rule {
        index: usize,
        number: u16,
    },
}

/// A strategy as a menu lists it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listed {
    pub name: String,
    pub about: String,
}

/// A game's strategies. The first is the default.
pub fn list<G: Narration>() -> Vec<Listed> {
    let listed = |name: &str, about: &str| Listed { name: name.into(), about: about.into() };
    let mut all = Vec::new();
    for rule in G::STRATEGIES {
        if rule.examples.is_empty() {
            all.push(listed(rule.name, rule.about));
        }
        for number in rule.examples.iter().map(u16::to_string) {
            all.push(listed(&rule.name.replace('N', &number), &rule.about.replace("{N}", &number)));
        }
    }
    if G::INFO.nature != Nature::Luck {
        all.insert(0, listed(OPTIMAL, "Always plays a best move."));
        all.push(listed(RANDOM, "Plays any legal move, all equally often."));
    }
    all
}

fn unknown<G: Narration>(name: &str) -> BadInput {
    let mut names: Vec<&str> = G::STRATEGIES.iter().map(|rule| rule.name).collect();
    if G::INFO.nature != Nature::Luck {
        names.extend([OPTIMAL, RANDOM]);
    }
    let example = G::STRATEGIES.iter().find_map(|rule| {
        let name = rule.name.replace('N', &rule.examples.first()?.to_string());
        Some(format!(" N is a whole number from 1, as in {name}."))
    });
    BadInput(BadInput::unknown("strategy", name, &names).0 + &example.unwrap_or_default())
}

/// The only way that a strategy is asked, so that none can make a move that the rules refuse.
fn by_rule<G: Narration>(game: &G, index: usize, number: u16) -> G::Move {
    let wanted = (G::STRATEGIES[index].choose)(game, number);
    if game.check(wanted).is_ok() { wanted } else { game.moves()[0] }
}

impl Policy {
    pub fn named<G: Narration>(name: &str) -> Result<Self, BadInput> {
        let skill = G::INFO.nature != Nature::Luck;
        let rule = |index: usize| {
            let pattern = G::STRATEGIES[index].name;
            let number = match pattern.strip_suffix('N') {
                Some(stem) => name.strip_prefix(stem)?.parse().ok().filter(|&n| n > 0)?,
                None => (pattern == name).then_some(0)?,
            };
            Some(Self::Rule { index, number })
        };
        match name {
            OPTIMAL if skill => Ok(Self::Optimal),
            RANDOM if skill => Ok(Self::Random),
            _ => (0..G::STRATEGIES.len()).find_map(rule).ok_or_else(|| unknown::<G>(name)),
        }
    }

    pub(super) fn name<G: Narration>(self) -> &'static str {
        match self {
            Self::Optimal => OPTIMAL,
            Self::Random => RANDOM,
            Self::Rule { index, .. } => G::STRATEGIES[index].name,
        }
    }

    /// The moves that it picks among. There are none if it needs a solver that it was not given.
    pub(super) fn shortlist<G: Narration>(
        self,
        game: &G,
        seat: Seat,
        solver: Option<&G::Solver>,
    ) -> Vec<G::Move> {
        match (self, solver) {
            (Self::Rule { index, number }, _) => vec![by_rule(game, index, number)],
            (Self::Random, _) => game.moves(),
            (Self::Optimal, None) => Vec::new(),
            (Self::Optimal, Some(solver)) => {
                let worths = game.worths(solver, seat);
                let floor = top(&worths) - G::INFO.nature.tie();
                let best = worths.into_iter().filter(|&(_, worth)| worth >= floor);
                // An opponent varies among equals; "best play" for you is one definite line.
                let most = if seat == Seat::You { 1 } else { usize::MAX };
                best.map(|(choice, _)| choice).take(most).collect()
            }
        }
    }

    #[inline]
    pub(super) fn choose<G: Narration>(
        self,
        game: &G,
        seat: Seat,
        solver: Option<&G::Solver>,
        chance: &mut (impl Chance + ?Sized),
    ) -> Option<G::Move> {
        // A simulation makes millions of these, so a rule skips the list.
        if let Self::Rule { index, number } = self {
            return Some(by_rule(game, index, number));
        }
        match self.shortlist(game, seat, solver).as_slice() {
            [] => None,
            &[only] => Some(only),
            moves => Some(moves[chance.below(moves.len() as u32) as usize]),
        }
    }
}

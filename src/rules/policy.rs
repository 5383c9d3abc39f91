//! Ways of playing that have a name: computer opponents, and the players in a simulation.

use super::game::{Narration, top};
use super::info::Nature;
use super::input::BadInput;
use super::seat::Seat;
use super::turn::Chance;

pub const OPTIMAL: &str = "optimal";
pub const PLAYBOOK: &str = "playbook";
pub const RANDOM: &str = "random";

/// How one seat of one game chooses its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    Optimal,
    Random,
    /// The first so many rules of the game's playbook.
    Playbook(usize),
    /// One of the game's strategies, and the number in its name.
    Strategy {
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
    for strategy in G::STRATEGIES {
        if strategy.examples.is_empty() {
            all.push(listed(strategy.name, strategy.about));
        }
        for number in strategy.examples.iter().map(u16::to_string) {
            let name = strategy.name.replace('N', &number);
            all.push(Listed { name, about: strategy.about.replace("{N}", &number) });
        }
    }
    if G::PLAYBOOK.is_some() {
        all.push(listed(PLAYBOOK, "Keeps every rule of the playbook."));
    }
    if G::INFO.nature != Nature::Luck {
        all.insert(0, listed(OPTIMAL, "Always plays a best move."));
        all.push(listed(RANDOM, "Plays any legal move, all equally often."));
    }
    all
}

fn unknown<G: Narration>(name: &str) -> BadInput {
    let mut names: Vec<&str> = G::STRATEGIES.iter().map(|strategy| strategy.name).collect();
    if G::INFO.nature != Nature::Luck {
        names.extend([OPTIMAL, RANDOM]);
    }
    if G::PLAYBOOK.is_some() {
        names.extend([PLAYBOOK, "playbook-N"]);
    }
    let example = G::STRATEGIES.iter().find_map(|strategy| {
        let name = strategy.name.replace('N', &strategy.examples.first()?.to_string());
        Some(format!(" N is a whole number from 1, as in {name}."))
    });
    BadInput(BadInput::unknown("strategy", name, &names).0 + &example.unwrap_or_default())
}

/// `playbook`, or `playbook-N` for its first N rules.
fn read_playbook<G: Narration>(name: &str) -> Option<Result<Policy, BadInput>> {
    let all = G::PLAYBOOK?.rules.len();
    let known = match name.strip_prefix(PLAYBOOK)? {
        "" => Some(all),
        rest => rest.strip_prefix('-')?.parse().ok().filter(|known| (1..=all).contains(known)),
    };
    let game = G::INFO.name;
    let refusal = || BadInput(format!("the N in playbook-N is from 1 to {all} in {game}"));
    Some(known.map(Policy::Playbook).ok_or_else(refusal))
}

impl Policy {
    pub fn named<G: Narration>(name: &str) -> Result<Self, BadInput> {
        let skill = G::INFO.nature != Nature::Luck;
        let strategy = |index: usize| {
            let pattern = G::STRATEGIES[index].name;
            let number = match pattern.strip_suffix('N') {
                Some(stem) => name.strip_prefix(stem)?.parse().ok().filter(|&n| n > 0)?,
                None => (pattern == name).then_some(0)?,
            };
            Some(Self::Strategy { index, number })
        };
        match name {
            OPTIMAL if skill => Ok(Self::Optimal),
            RANDOM if skill => Ok(Self::Random),
            _ => read_playbook::<G>(name).unwrap_or_else(|| {
                (0..G::STRATEGIES.len()).find_map(strategy).ok_or_else(|| unknown::<G>(name))
            }),
        }
    }

    /// The move of one that needs neither a solver nor chance. This is the only way that they are
    /// asked, so that none can make a move that the rules refuse.
    #[inline]
    fn fixed_move<G: Narration>(self, game: &G) -> Option<G::Move> {
        let wanted = match self {
            Self::Optimal | Self::Random => return None,
            Self::Playbook(known) => G::PLAYBOOK?.ruling(game, known).map(|(_, choice)| choice),
            Self::Strategy { index, number } => Some((G::STRATEGIES[index].choose)(game, number)),
        };
        wanted
            .filter(|&choice| game.check(choice).is_ok())
            .or_else(|| game.moves().first().copied())
    }

    pub(super) fn name<G: Narration>(self) -> &'static str {
        match self {
            Self::Optimal => OPTIMAL,
            Self::Random => RANDOM,
            Self::Playbook(_) => PLAYBOOK,
            Self::Strategy { index, .. } => G::STRATEGIES[index].name,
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
            (Self::Playbook(_) | Self::Strategy { .. }, _) => Vec::from_iter(self.fixed_move(game)),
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
        // A simulation makes millions of these, so they skip the list where they can.
        let at_a_look = match self {
            Self::Optimal => solver.and_then(|solver| game.clear_best(solver)),
            _ => self.fixed_move(game),
        };
        at_a_look.or_else(|| self.draw(game, seat, solver, chance))
    }

    #[inline(never)]
    fn draw<G: Narration>(
        self,
        game: &G,
        seat: Seat,
        solver: Option<&G::Solver>,
        chance: &mut (impl Chance + ?Sized),
    ) -> Option<G::Move> {
        match self.shortlist(game, seat, solver).as_slice() {
            [] => None,
            &[only] => Some(only),
            moves => Some(moves[chance.below(moves.len() as u32) as usize]),
        }
    }
}

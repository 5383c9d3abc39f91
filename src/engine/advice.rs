//! A position's legal moves, ranked.

use super::game::{Fraction, Info, Nature, Odds};
use super::turn::{Seat, Turn};

/// How many moves a hint shows.
pub const HINTED_MOVES: usize = 5;

pub struct Ranked {
    pub text: String,
    pub worth: f64,
    /// As `tossup odds` reports it.
    pub value: f64,
    pub exact: Option<Fraction>,
}

pub struct Advice {
    pub info: &'static Info,
    pub value: f64,
    pub exact: Option<Fraction>,
    /// Best first. Empty unless a person is to move.
    pub moves: Vec<Ranked>,
}

impl Advice {
    pub fn of<G: Odds>(game: &G, solver: &G::Solver) -> Self {
        let mover = match game.turn() {
            Turn::Seat(seat) if game.rival().asks(seat) => Some(seat),
            _ => None,
        };
        let mut worths = mover.map_or(Vec::new(), |seat| game.worths(solver, seat));
        // Rounding must not decide the order of moves that are equally good.
        let top = top(&worths);
        for (_, worth) in worths.iter_mut().filter(|(_, worth)| top - worth <= Nature::SKILL.tie())
        {
            *worth = top;
        }
        worths.sort_by(|a, b| b.1.total_cmp(&a.1));
        let rank = |(choice, worth): (G::Move, f64)| {
            let after = game.after(choice);
            // The next position's fraction is this move's only if both are quoted alike.
            let exact = after.fraction(solver).filter(|_| after.quote(worth) == game.quote(worth));
            Ranked { text: choice.to_string(), worth, value: game.quote(worth), exact }
        };
        Self {
            info: G::INFO,
            value: game.quote(game.worth(solver, mover.unwrap_or(Seat::You))),
            exact: game.fraction(solver),
            moves: worths.into_iter().map(rank).collect(),
        }
    }

    /// What a move gives up against the best, in words, unless it is among the best.
    pub fn cost(&self, choice: &Ranked) -> Option<String> {
        let best = self.moves.first()?.worth;
        (best - choice.worth > self.info.nature.tie())
            .then(|| self.info.measure.cost(best, choice.worth))
    }
}

/// The highest worth on offer.
pub fn top<M>(worths: &[(M, f64)]) -> f64 {
    worths.iter().map(|&(_, worth)| worth).fold(f64::NEG_INFINITY, f64::max)
}

/// The moves that tie for best, in the game's own order.
pub fn best_moves<G: Odds>(game: &G, solver: &G::Solver, seat: Seat) -> Vec<G::Move> {
    let worths = game.worths(solver, seat);
    let floor = top(&worths) - G::INFO.nature.tie();
    worths.into_iter().filter(|&(_, worth)| worth >= floor).map(|(choice, _)| choice).collect()
}

//! What best play makes of the dice that a match had.

use crate::rules::solver::Solver;
use crate::rules::turn::Turn;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::session::Session;

/// Against the same computer, or against best play where a second person played.
pub fn best_play(seed: &Seed, played: &Match, solver: &Solver) -> Match {
    let setup = &played.setup;
    let yours = setup.default_policy();
    let policies = [yours, setup.opponent_policy().unwrap_or(yours)];
    let mut session = Session::scratch(seed);
    let id = session.start(setup, Some(played.number));
    loop {
        session.throw(id);
        let Turn::Seat(seat) = session.get(id).now().turn() else {
            return session.get(id).clone();
        };
        session.delegate(id, policies[seat], Some(solver));
    }
}

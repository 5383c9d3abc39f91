//! What best play makes of the dice that a match had.

use crate::rules::policy::Policy;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::Turn;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::session::Session;

/// Against the same computer, or against best play where a second person played.
pub fn best_play(seed: &Seed, played: &Match, solver: &Solver) -> Match {
    play_by(played.setup.default_policy(), seed, &played.setup, played.number, solver)
}

/// One of a seed's matches, as a strategy plays it.
pub fn play_by(yours: Policy, seed: &Seed, setup: &Setup, number: u32, solver: &Solver) -> Match {
    let policies = [yours, setup.opponent_policy().unwrap_or(setup.default_policy())];
    let mut session = Session::scratch(seed);
    let id = session.start(setup, Some(number));
    loop {
        session.throw(id);
        let Turn::Seat(seat) = session.get(id).now().turn() else {
            return session.get(id).clone();
        };
        session.delegate(id, policies[seat], Some(solver));
    }
}

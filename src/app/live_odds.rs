//! What the solver says about the match on show. It is worked out as the match moves on, so that
//! drawing a frame never has to ask.

use crate::analysis::advice::{Mark, advised_seat};
use crate::rules::game::Readout;
use crate::rules::measure::Measure;
use crate::rules::seat::Seat;
use crate::rules::solver::Solver;
use crate::rules::turn::Step;
use crate::session::event::MatchId;
use crate::session::played::Match;
use crate::ui::game_screen::AnyScene;

/// More than the sidebar's line has room for.
const MOST_POINTS: usize = 100;

#[derive(Default)]
pub struct LiveOdds {
    /// The match, and how many of its positions the worths go up to.
    followed: Option<(MatchId, usize)>,
    /// Seat 0's, in the latest positions.
    pub worths: Vec<f64>,
    /// Whoever has the keyboard, and their worth now.
    pub now: Option<(Seat, f64)>,
    pub readouts: Vec<Readout>,
    /// The step that the mark is for.
    marked: Option<(MatchId, usize)>,
    /// A person's latest move, if it was a choice, and why the best is best.
    pub mark: Option<(Mark, String)>,
}

impl LiveOdds {
    pub fn follow(&mut self, played: &Match, scene: AnyScene, solver: &Solver) {
        // Where only counting the score is left, the odds wait for the count.
        let now = scene.now();
        let is_counting = now.is_a_formality() && now.moves().len() == 1 && scene.past.len() > 1;
        let told = &scene.past[..scene.past.len() - usize::from(is_counting && !scene.choosing)];
        self.follow_worths(played, AnyScene::still(told), solver);
        // A move is marked as it is made, which tells nothing of the throw that follows.
        let made = scene.past.len() - usize::from(scene.coming.is_none());
        self.follow_mark(played, made, solver);
    }

    fn follow_worths(&mut self, played: &Match, scene: AnyScene, solver: &Solver) {
        let length = scene.past.len();
        let mut known = match self.followed.replace((played.id, length)) {
            Some((id, known)) if id == played.id && known == length => return,
            Some((id, known))
                if id == played.id && (known..known + MOST_POINTS).contains(&length) =>
            {
                known
            }
            _ => {
                self.worths.clear();
                length.saturating_sub(MOST_POINTS)
            }
        };
        // A throw that only sets the task is no change in fortune.
        let sets_a_task =
            played.setup.info().measure == Measure::Par && played.setup.position().is_none();
        if sets_a_task && known <= 1 && length > 1 {
            self.worths.clear();
            known = 1;
        }
        self.worths
            .extend(scene.past[known..].iter().map(|position| position.worth(solver, Seat::You)));
        self.worths.drain(..self.worths.len().saturating_sub(MOST_POINTS));
        let now = scene.now();
        self.now = Some((advised_seat(now), now.worth(solver, advised_seat(now))));
        self.readouts = now.readouts(solver);
    }

    fn follow_mark(&mut self, played: &Match, steps_made: usize, solver: &Solver) {
        let mut before = played.positions()[..steps_made].iter();
        let latest = before.rposition(|position| position.person_to_move().is_some());
        if self.marked == latest.map(|at| (played.id, at)) {
            return;
        }
        self.marked = latest.map(|at| (played.id, at));
        self.mark = latest.and_then(|at| {
            let Step::Move(_, text) = &played.steps()[at] else { return None };
            Mark::explained(&played.positions()[at], text, solver)
        });
    }
}

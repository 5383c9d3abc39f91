//! A hint: the best moves with their costs, and the reason.

use crate::analysis::advice::Advice;
use crate::rules::game_move::GameMove;
use crate::rules::position::GamePosition;
use crate::rules::solver::Solver;
use crate::ui::view::{Words, good, plain, quiet};

/// None inside, where every move is as good as another.
pub struct Hint(Option<(Advice, String)>);

impl Hint {
    pub fn of(position: &GamePosition, solver: &Solver) -> Self {
        Self(Advice::of(position, solver).map(|advice| {
            let reason = advice.reason(solver, None);
            (advice, reason)
        }))
    }

    pub fn best(&self) -> Option<&GameMove> {
        self.0.as_ref().map(|(advice, _)| &advice.best().choice)
    }

    /// The best move, the reason, and then a few others for as far as there is room.
    pub fn words(&self) -> Words {
        let Some((advice, reason)) = &self.0 else {
            return plain("Every move here is as good as another.").into();
        };
        let best = good(format!("Hint: {}. ", advice.name(advice.best())));
        let in_the_reason = advice.comparison();
        let others = advice.moves[1..].iter().filter(|&choice| choice != in_the_reason);
        let others = others
            .take(5)
            .map(|choice| format!(" Or {}, which {}.", advice.name(choice), advice.judge(choice)));
        [best, plain(reason)].into_iter().chain(others.map(|other| quiet(other).extra())).collect()
    }
}

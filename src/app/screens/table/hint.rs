//! A hint: the best moves with their costs, and the reason.

use ratatui::text::{Line, Span};

use crate::analysis::advice::Advice;
use crate::rules::position::Position;
use crate::rules::solver::Solver;
use crate::rules::words::capital;
use crate::ui::palette::Palette;

/// None inside, where every move is as good as another.
pub struct Hint(Option<(Advice, String)>);

impl Hint {
    pub fn of(position: &Position, solver: &Solver) -> Self {
        Self(Advice::of(position, solver).map(|advice| {
            let reason = advice.reason(solver, None);
            (advice, reason)
        }))
    }

    pub fn best(&self) -> Option<&str> {
        self.0.as_ref().map(|(advice, _)| advice.best().text.as_str())
    }

    pub fn lines(&self, palette: &Palette) -> Vec<Line<'_>> {
        let Some((advice, reason)) = &self.0 else {
            return vec![Line::styled("Every move here is as good as another.", palette.text)];
        };
        let best = Span::styled(format!("Hint: {}. ", advice.name(advice.best())), palette.good);
        let others = advice.moves[1..]
            .iter()
            .take(3)
            .map(|choice| format!(" {} {}.", capital(&advice.name(choice)), advice.judge(choice)));
        vec![Line::from_iter([
            best,
            Span::styled(reason, palette.text),
            Span::styled(others.collect::<String>(), palette.dim),
        ])]
    }
}

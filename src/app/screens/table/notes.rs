//! What the table says besides the story of the match: a hint, or a question.

use ratatui::layout::Alignment;

use crate::engine::advice::{Advice, HINTED_MOVES, Ranked};
use crate::ui::key::Action;
use crate::ui::look::Role;
use crate::ui::stage::Stage;

/// The best moves and their costs, padded alike so that they line up when centred.
pub fn hint(advice: &Advice) -> Vec<(Role, String)> {
    let moves = &advice.moves[..advice.moves.len().min(HINTED_MOVES)];
    let width = moves.iter().map(|choice| choice.text.len()).max().unwrap_or(0);
    let line = |choice: &Ranked| {
        let (role, note) = match advice.cost(choice) {
            None => (Role::Good, format!("best: {}", advice.info.measure.level(choice.worth))),
            Some(cost) => (Role::Text, format!("costs {cost}")),
        };
        (role, format!("{:width$}  {note:17}", choice.text))
    };
    moves.iter().map(line).collect()
}

pub fn draw_question(question: &str, stage: &mut Stage) {
    let mut dialog = stage.dialog("Are you sure?", 34, 4);
    dialog.paragraph(0, Alignment::Center, Role::Strong, question);
    let half = dialog.width / 2;
    for (x, action, word) in [(0, Action::Confirm, "yes"), (half, Action::Back, "no")] {
        let mut button = dialog.part(x, 3, half, 1);
        button.clickable(action);
        button.put_centred(half / 2, 0, Role::Accent, format!("{} {word}", button.key(action)));
    }
}

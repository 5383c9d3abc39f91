//! The keys that the table shows.

use super::ending::Ending;
use super::state::Table;
use crate::app::screen::Keys;
use crate::app::shared::Shared;
use crate::games;
use crate::play::controller::Waiting;
use crate::play::mode::Coach;
use crate::rules::info::Nature;
use crate::ui::action::{Action, Control};
use crate::ui::keymap::Scope;

impl Table {
    pub(super) fn shown_keys(&self, shared: &Shared) -> Keys {
        let controller = shared.controller(self.mode);
        let Some((seat, (played, scene))) = self.seat.as_ref().zip(self.scene(controller)) else {
            return Keys {
                title: controller.entry.name,
                help: controller.entry.rules,
                scope: Scope::Table,
                controls: Vec::new(),
            };
        };
        let info = played.setup.info();
        let is_free = controller.picks_games();
        let speaks = controller.mode().coach() == Coach::Speaks;
        let plays_straight_on = games::entry(info.id).one_throw && is_free;
        let ending = seat.ending.as_ref();
        let is_unbegun = *controller.waiting() == Waiting::Start;

        // The keys go by what has been shown, since those for what follows could give a result
        // away. Through a throw they stay as they were.
        let asked = scene.past.iter().rfind(|position| position.person_to_move().is_some());
        let in_play = asked.is_some() && (ending.is_none() || plays_straight_on);
        let own = seat.screen.controls(asked.unwrap_or(scene.now()));
        let mut controls: Vec<Control> =
            own.into_iter().map(|control| control.when(in_play)).collect();
        controls.retain(|control| {
            is_free || !games::entry(info.id).one_throw || control.actions == [Action::Throw]
        });
        let has_a_choice = asked.is_some_and(|position| position.moves().len() > 1);
        let third = controls
            .iter()
            .enumerate()
            .filter(|(_, control)| control.works)
            .nth(2)
            .map(|(index, _)| index + 1);
        let hint = Control::new(Action::Hint, "hint").when(
            in_play && has_a_choice && controller.marks_moves() && info.nature != Nature::Luck,
        );
        controls.insert(third.unwrap_or(controls.len()), hint);

        controls.extend(is_unbegun.then(|| Control::new(Action::Throw, "start")));
        if ending.is_some() && !plays_straight_on {
            controls.push(Control::new(Action::Throw, if is_free { "again" } else { "go on" }));
        }
        controls.extend([
            Control::new(Action::Review, "review").when(ending.is_some() && speaks),
            Control::new(Action::Share, "challenge")
                .when(ending.is_some() && played.verdict().is_some()),
            Control::new(
                Action::Down,
                if ending.is_some_and(Ending::is_up) { "table" } else { "card" },
            )
            .when(ending.is_some_and(Ending::can_be_lifted)),
            Control::up_down("scroll").when(ending.is_some_and(Ending::is_an_answer)),
            Control::new(Action::Options, "options")
                .when(is_free && (ending.is_some() || !controller.has_started())),
            Control::new(Action::Coach, "coach").when(controller.marks_moves()),
        ]);
        Keys { title: info.name, help: info.rules, scope: Scope::Game(info.id), controls }
    }
}

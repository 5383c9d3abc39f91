//! The keys that the table shows.

use super::state::TableScreen;
use crate::app::screen::Keys;
use crate::app::shared::Shared;
use crate::games;
use crate::play::controller::Waiting;
use crate::play::mode::Coach;
use crate::rules::info::Nature;
use crate::ui::action::{Action, Control, HARDER, ShowButton};
use crate::ui::keymap::Scope;

impl TableScreen {
    pub(super) fn shown_keys(&self, shared: &Shared) -> Keys {
        let controller = shared.controller(self.mode);
        let Some((on_show, (played, scene))) = self.on_show.as_ref().zip(self.scene(controller))
        else {
            return Keys {
                title: controller.info.name,
                help: controller.info.rules,
                scope: Scope::Table,
                controls: Vec::new(),
            };
        };
        let info = played.setup.info();
        let speaks = controller.coach() == Coach::Speaks;
        let plays_straight_on = self.plays_straight_on(controller);
        let has_cards = controller.info.has_cards();
        let ending = on_show.ending.as_ref().filter(|_| has_cards);
        let is_unbegun = *controller.waiting() == Waiting::Start;

        // The keys go by what has been shown, since those for what follows could give a result
        // away. Through a throw they stay as they were.
        let asked = scene.past.iter().rfind(|position| position.person_to_move().is_some());
        let in_play = asked.is_some() && (ending.is_none() || plays_straight_on);
        let own = on_show.screen.controls(asked.unwrap_or(scene.now()));
        let mut controls = Vec::from_iter(own.into_iter().map(|control| control.when(in_play)));
        let is_choosing = !self.is_hiding(controller) && *controller.waiting() == Waiting::Move;
        for control in &mut controls {
            if !is_choosing && control.place.is_none() {
                control.about.clear();
                control.is_ready = true;
            }
            if in_play && control.place.is_none() && control.button == ShowButton::WhenItWorks {
                control.button = ShowButton::Always;
            }
        }
        controls.retain(|control| {
            self.is_free || !games::cabinet(info.id).one_throw || control.actions == [Action::Throw]
        });
        if self.would_answer_by_default(controller) {
            for control in &mut controls {
                control.or = None;
                if control.actions == [Action::Confirm] {
                    control.is_ready = false;
                    control.about = "Choose a move first".into();
                }
            }
        }
        let has_a_choice = asked.is_some_and(|position| position.moves().len() > 1);
        // The hint comes early, so that a narrow line keeps it.
        if controller.marks_moves() && info.nature != Nature::Luck {
            let hint = Control::new(Action::Hint, "hint").when(in_play && has_a_choice);
            controls.insert(controls.len().min(3), hint);
        }

        controls.extend(is_unbegun.then(|| Control::new(Action::Throw, "start")));
        if ending.is_some() && !plays_straight_on {
            controls
                .push(Control::new(Action::Throw, if self.is_free { "again" } else { "go on" }));
        }
        if let Some((harder, _)) = played.harder().filter(|_| ending.is_some() && self.is_free) {
            controls.push(Control::new(Action::Game(HARDER), harder.name));
        }
        if has_cards {
            controls.push(Control::new(Action::Review, "review").when(ending.is_some() && speaks));
            let has_a_result = ending.is_some() && played.verdict().is_some();
            controls.push(Control::new(Action::Share, "challenge").when(has_a_result));
        }
        if let Some(ending) = ending {
            let lift = if ending.is_up() { "see table" } else { "see result" };
            controls.extend(ending.can_be_lifted().then(|| Control::new(Action::Down, lift)));
            controls.extend(ending.is_an_answer().then(|| Control::up_down("scroll")));
        }
        if self.is_free {
            let is_between_matches = ending.is_some() || !controller.has_started();
            controls.push(Control::new(Action::Options, "options").when(is_between_matches));
        }
        controls.extend(controller.marks_moves().then(|| shared.coach_key()));
        let help = played.setup.how_to_play();
        Keys { title: info.name, help, scope: Scope::Game(info.id), controls }
    }
}

//! What each action does at the table.

use super::hint::Hint;
use super::state::Table;
use crate::app::effect::{Effect, Route, Snapshot};
use crate::app::shared::Shared;
use crate::games;
use crate::play::challenge::Challenge;
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::mode::Coach;
use crate::rules::position::Position;
use crate::session::played::Match;
use crate::ui::action::Action;
use crate::ui::game_screen::{AnyGameScreen, Intent};

impl Table {
    /// The position that the game's own keys apply to. After a match of one throw, they apply to
    /// the next.
    fn open_position(&self, controller: &Controller) -> Option<Position> {
        let played = controller.table()?;
        let plays_straight_on =
            games::entry(played.setup.game()).one_throw && controller.picks_games();
        match controller.waiting() {
            Waiting::Move => Some(played.now().clone()),
            Waiting::Next if plays_straight_on => Some(played.setup.begin()),
            _ => None,
        }
    }

    /// What the game's screen would make of an action, and how it would then stand.
    pub(super) fn intent(
        &self,
        action: Action,
        controller: &Controller,
    ) -> Option<(Intent<String>, Box<dyn AnyGameScreen>)> {
        let mut screen = self.seat.as_ref()?.screen.clone();
        let intent = screen.update(&self.open_position(controller)?, action);
        (intent != Intent::Unknown).then_some((intent, screen))
    }

    pub(super) fn act(&mut self, action: Action, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        let Some(played) = controller.table() else { return vec![Effect::Pass(action)] };
        if let Some((intent, screen)) = self.intent(action, controller) {
            return self.carry_out(intent, screen, controller);
        }
        let is_over = *controller.waiting() == Waiting::Next;
        let goes_on = matches!(action, Action::Throw | Action::Confirm);
        vec![match (action, controller.mode().coach()) {
            _ if goes_on && is_over => return self.play_again(action, controller),
            _ if goes_on && *controller.waiting() == Waiting::Start => self.play(Command::Next),
            _ if goes_on && matches!(controller.waiting(), Waiting::Work(_)) => {
                Effect::notify("the computer is still working out its odds")
            }
            (Action::Up | Action::Down, _) if is_over => {
                self.seat
                    .iter_mut()
                    .flat_map(|seat| &mut seat.ending)
                    .for_each(|ending| ending.steer(action));
                return Vec::new();
            }
            (Action::Hint, _) => return self.toggle_hint(played, shared),
            (Action::Share, _) if is_over && played.verdict().is_some() => {
                return challenge(played, controller);
            }
            (Action::Coach | Action::Review, Coach::Silent(why)) => Effect::notify(why),
            (Action::Coach, _) if controller.marks_moves() => shared.toggle_coach(),
            (Action::Review, _) if is_over => {
                Effect::Open(Route::Review(Snapshot::of(controller.clone()), played.id))
            }
            (Action::Review, _) => Effect::notify("the review opens when the match is over"),
            (Action::Options, _) if controller.picks_games() => {
                Effect::Open(Route::Options(played.setup.game()))
            }
            (Action::Options, _) => {
                Effect::notify("these matches have the same options for everyone")
            }
            _ => Effect::Pass(action),
        }]
    }

    fn carry_out(
        &mut self,
        intent: Intent<String>,
        screen: Box<dyn AnyGameScreen>,
        controller: &Controller,
    ) -> Vec<Effect> {
        let position = self.open_position(controller);
        let mode = self.mode;
        let Some((seat, mut position)) = self.seat.as_mut().zip(position) else {
            return Vec::new();
        };
        let moving = |text| Effect::Play(mode, Command::Move(text));
        vec![match intent {
            Intent::Play(text) | Intent::PlayAtOnce(text) => {
                // A move that is refused must leave the cursor as it was.
                if let Err(why) = position.play(&text) {
                    return vec![Effect::notify(why)];
                }
                seat.screen = screen;
                seat.hint = None;
                let leave_result = (*controller.waiting() == Waiting::Next)
                    .then_some(Effect::Play(mode, Command::Next));
                return leave_result.into_iter().chain([moving(text)]).collect();
            }
            Intent::Ask(text, question) => Effect::Open(Route::Question(
                question.into(),
                [("Yes".into(), vec![moving(text)]), ("No".into(), Vec::new())],
            )),
            Intent::Adjust(spec, by) if controller.picks_games() => {
                let mut setup = seat.setup.clone();
                setup.options.step(spec, by);
                Effect::Choose(setup)
            }
            Intent::Adjust(..) => Effect::Pass(Action::KeyBar),
            Intent::Leave => Effect::Close,
            Intent::Refuse(why) => Effect::Notify(why),
            Intent::Handled | Intent::Unknown => {
                seat.screen = screen;
                return Vec::new();
            }
        }]
    }

    /// In free play the throw key also opens the next match, where that is no choice and the game
    /// does not put it as a question.
    fn play_again(&self, action: Action, controller: &Controller) -> Vec<Effect> {
        let mut effects = vec![self.play(Command::Next)];
        if let Some(seat) =
            self.seat.as_ref().filter(|_| action == Action::Throw && controller.picks_games())
        {
            let start = seat.setup.begin();
            if start.person_to_move().is_none() {
                effects.push(self.play(Command::Next));
            } else if let (Intent::Play(text), 1) = (
                (games::entry(seat.setup.game()).screen)().update(&start, action),
                start.moves().len(),
            ) {
                effects.push(self.play(Command::Move(text)));
            }
        }
        effects
    }

    fn toggle_hint(&mut self, played: &Match, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        let request = self.play(Command::Hint);
        let Some(seat) = &mut self.seat else { return Vec::new() };
        if seat.hint.take().is_some() {
            return Vec::new();
        }
        if controller.may_hint(&shared.known).is_ok() {
            seat.hint = shared
                .known
                .solver(&played.setup)
                .ok()
                .map(|solver| Hint::of(played.now(), solver));
        }
        // If there is to be no hint, the controller says why.
        vec![request]
    }
}

fn challenge(played: &Match, controller: &Controller) -> Vec<Effect> {
    let challenge =
        Challenge { seed: controller.session().header.seed.clone(), played: played.clone() };
    challenge.line().map_or_else(|why| vec![Effect::notify(why)], Effect::share)
}

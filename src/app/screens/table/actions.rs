//! What each action does at the table.

use super::hint::Hint;
use super::state::{MatchOnShow, TableScreen};
use crate::app::board::fresh_screen;
use crate::app::effect::{Effect, Route};
use crate::app::shared::Shared;
use crate::play::controller::{Command, Controller, Waiting};
use crate::play::mode::Coach;
use crate::rules::game_move::GameMove;
use crate::rules::position::GamePosition;
use crate::session::played::Match;
use crate::tasks::Snapshot;
use crate::ui::action::{Action, HARDER};
use crate::ui::game_screen::{AnyGameScreen, Intent};

impl TableScreen {
    /// The position that the game's own keys apply to. After a match of one throw, they apply to
    /// the next.
    fn open_position(&self, controller: &Controller) -> Option<GamePosition> {
        let played = controller.table()?;
        match controller.waiting() {
            Waiting::Move => Some(played.now().clone()),
            Waiting::Next if self.plays_straight_on(controller) => Some(played.setup.begin()),
            _ => None,
        }
    }

    /// What the game's screen would make of an action, and how it would then stand.
    pub(super) fn intent(
        &self,
        action: Action,
        controller: &Controller,
    ) -> Option<(Intent<GameMove>, Box<dyn AnyGameScreen>)> {
        let mut screen = self.on_show.as_ref()?.screen.clone();
        let intent = match screen.update(&self.open_position(controller)?, action) {
            _ if action == Action::Confirm && self.would_answer_by_default(controller) => {
                Intent::Refuse("choose a move first".into())
            }
            intent => intent,
        };
        (intent != Intent::Unknown).then_some((intent, screen))
    }

    /// Whether confirming would answer a puzzle with the move that it makes when nothing is chosen.
    pub(super) fn would_answer_by_default(&self, controller: &Controller) -> bool {
        if !controller.info.sets_puzzles() {
            return false;
        }
        let position = self.open_position(controller);
        let Some((on_show, position)) = self.on_show.as_ref().zip(position) else { return false };
        let [default, now] = [fresh_screen(&on_show.setup), on_show.screen.clone()]
            .map(|mut screen| screen.update(&position, Action::Confirm));
        matches!(now, Intent::Play(_)) && now == default
    }

    pub(super) fn act(&mut self, action: Action, shared: &Shared) -> Option<Vec<Effect>> {
        let controller = shared.controller(self.mode);
        let played = controller.table()?;
        if let Some((intent, screen)) = self.intent(action, controller) {
            return self.carry_out(intent, screen, controller);
        }
        let is_over = *controller.waiting() == Waiting::Next;
        let goes_on = matches!(action, Action::Throw | Action::Confirm);
        Some(vec![match (action, controller.coach()) {
            _ if goes_on && is_over => return Some(self.play_again(action)),
            _ if goes_on && *controller.waiting() == Waiting::Start => self.play(Command::Next),
            (Action::Digit(_) | Action::Game(_) | Action::Click(_), _)
                if *controller.waiting() == Waiting::Start =>
            {
                Effect::notify("start the match first")
            }
            _ if goes_on && matches!(controller.waiting(), Waiting::Work(_)) => {
                Effect::notify("the computer is still working out its odds")
            }
            (Action::Up | Action::Down, _) if is_over => {
                if let Some(ending) =
                    self.on_show.as_mut().and_then(|on_show| on_show.ending.as_mut())
                {
                    ending.steer(action);
                }
                return Some(Vec::new());
            }
            (Action::Game(HARDER), _) if is_over && self.is_free => {
                let (_, setup) = played.harder()?;
                let sit = self.play(Command::Sit(setup.clone()));
                return Some(vec![Effect::Choose(setup), sit, self.play(Command::Next)]);
            }
            (Action::Hint, _) => return Some(self.toggle_hint(played, shared)),
            (Action::Share, _) if is_over && played.verdict().is_some() => {
                shared.send(controller.to_send(Some(played.id)))
            }
            (Action::Coach | Action::Review, Coach::Silent(why)) => Effect::notify(why),
            (Action::Coach, _) if controller.marks_moves() => shared.toggle_coach(),
            (Action::Review, _) if is_over => {
                Effect::Open(Route::Review(Snapshot::of(controller.clone()), played.id))
            }
            (Action::Review, _) => Effect::notify(format!(
                "the review opens when the {} is over",
                played.now().match_noun()
            )),
            (Action::Options, _) if self.is_free => {
                Effect::Open(Route::Options(played.setup.game()))
            }
            (Action::Options, _) => {
                Effect::notify("these matches have the same options for everyone")
            }
            _ => return None,
        }])
    }

    fn carry_out(
        &mut self,
        intent: Intent<GameMove>,
        screen: Box<dyn AnyGameScreen>,
        controller: &Controller,
    ) -> Option<Vec<Effect>> {
        let position = self.open_position(controller)?;
        let mode = self.mode;
        let on_show = self.on_show.as_mut()?;
        let moving = |choice| Effect::Play(mode, Command::Move(choice));
        Some(vec![match intent {
            Intent::Play(choice) | Intent::PlayAtOnce(choice) => {
                // A move that is refused must leave the cursor as it was.
                if let Err(why) = position.check(&choice) {
                    return Some(vec![Effect::notify(why)]);
                }
                on_show.screen = screen;
                on_show.hint = None;
                let leave_result = (*controller.waiting() == Waiting::Next)
                    .then_some(Effect::Play(mode, Command::Next));
                return Some(leave_result.into_iter().chain([moving(choice)]).collect());
            }
            Intent::Ask(choice, question) => Effect::Open(Route::Question(
                question.into(),
                [("Yes".into(), vec![moving(choice)]), ("No".into(), Vec::new())],
            )),
            Intent::Adjust(spec, by) if self.is_free => {
                let mut setup = on_show.setup.clone();
                setup.options.step(spec, by);
                Effect::Choose(setup)
            }
            Intent::Adjust(..) => return None,
            Intent::Leave => Effect::Close,
            Intent::Refuse(why) => Effect::Notify(why),
            Intent::Handled | Intent::Unknown => {
                on_show.screen = screen;
                return Some(Vec::new());
            }
        }])
    }

    /// In free play the throw key also opens the next match, where that is no choice and the game
    /// does not put it as a question.
    fn play_again(&self, action: Action) -> Vec<Effect> {
        let mut effects = vec![self.play(Command::Next)];
        if action != Action::Throw || !self.is_free {
            return effects;
        }
        let Some(MatchOnShow { setup, .. }) = &self.on_show else { return effects };
        let start = setup.begin();
        if start.person_to_move().is_none() {
            effects.push(self.play(Command::Next));
        } else if let Intent::Play(choice) = fresh_screen(setup).update(&start, action)
            && start.moves().len() == 1
        {
            effects.push(self.play(Command::Move(choice)));
        }
        effects
    }

    fn toggle_hint(&mut self, played: &Match, shared: &Shared) -> Vec<Effect> {
        let controller = shared.controller(self.mode);
        let request = self.play(Command::Hint);
        let Some(on_show) = &mut self.on_show else { return Vec::new() };
        if on_show.hint.take().is_some() {
            return Vec::new();
        }
        if controller.may_hint(&shared.known).is_ok() {
            let solver = shared.known.solver(&played.setup).ok();
            on_show.hint = solver.map(|solver| Hint::of(played.now(), solver));
        }
        if let Some(best) = on_show.hint.as_ref().and_then(Hint::best) {
            on_show.screen.choose(played.now(), best);
        }
        // If there is to be no hint, the controller says why.
        vec![request]
    }
}

//! The table's `update` and `view`.

use std::time::Duration;

use super::ending::Ending;
use super::hint::Hint;
use super::puzzle::Puzzle;
use super::state::TableScreen;
use crate::app::board::{InView, opening};
use crate::app::effect::Effect;
use crate::app::marks::Marks;
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::games;
use crate::play::controller::Waiting;
use crate::play::report::Tone;
use crate::session::played::Match;
use crate::ui::action::Action;
use crate::ui::game_screen::Intent;
use crate::ui::motion::confetti;
use crate::ui::view::{Phrase, Sheet, View, notable, quiet, sentences};

impl Screen for TableScreen {
    fn update(&mut self, event: ScreenEvent, shared: &Shared) -> Option<Vec<Effect>> {
        let controller = shared.controller(self.mode);
        let motion = shared.settings.motion;
        let mut effects = Vec::new();
        match event {
            ScreenEvent::Action(action) => return self.act(action, shared),
            ScreenEvent::Changed => {
                effects.extend(self.refresh(shared));
                effects.extend(self.run_pause(Duration::ZERO, shared));
            }
            ScreenEvent::Interrupt => {
                self.confetti = Duration::ZERO;
                effects
                    .extend(self.follow(shared, |playback| playback.seek(controller, usize::MAX)));
                effects.extend(self.run_pause(Duration::MAX, shared));
            }
            ScreenEvent::Tick(elapsed) => {
                self.confetti = self.confetti.saturating_sub(elapsed);
                effects.extend(self.run_pause(motion.hasten(elapsed), shared));
                effects.extend(
                    self.follow(shared, |playback| playback.advance(controller, elapsed, motion)),
                );
            }
            _ => return None,
        }
        Some(effects)
    }

    fn view(&self, shared: &Shared) -> View {
        let controller = shared.controller(self.mode);
        let (Some(on_show), Some((played, mut scene))) = (&self.on_show, self.scene(controller))
        else {
            return View::Sheet(Sheet::titled(controller.info.name).saying("Setting the table..."));
        };
        let ending = on_show.ending.as_ref();
        let answer = ending.filter(|ending| ending.is_an_answer());
        let puzzle = if ending.is_none() { on_show.puzzle.as_ref() } else { None };
        let hint = on_show.hint.as_ref();
        let is_coached = shared.settings.coach && controller.marks_moves();
        scene.lit = hint.and_then(Hint::best).or(ending.and_then(Ending::lit));
        let advice = hint.map(Hint::words).or(answer.map(Ending::reason));
        let in_view = InView {
            controller,
            playback: &self.playback,
            played,
            scene,
            screen: &*on_show.screen,
            live_odds: is_coached.then_some(&on_show.live_odds),
            advice: advice.or(puzzle.and_then(Puzzle::introduction)),
            ranking: answer.map(Ending::ranking).or(puzzle.and_then(Puzzle::ranking)),
        };
        let mut board = in_view.board(shared);
        board.tag = self.practice.map(|practice| <&str>::from(practice).into());
        if on_show.is_a_first && ending.is_none() {
            let cabinet = games::cabinet(played.setup.game());
            let has_a_choice = scene.coming.is_none()
                && scene.now().person_to_move().is_some()
                && (cabinet.one_throw || scene.now().moves().len() > 1)
                && *controller.waiting() != Waiting::Start;
            board.to_touch = Some(if has_a_choice { cabinet.to_touch } else { "" });
        }
        if ending.is_some() {
            board.stage = None;
            board
                .track
                .iter_mut()
                .filter(|tone| **tone == Tone::Notable)
                .for_each(|next| *next = Tone::Quiet);
        }
        board.is_hint = hint.is_some();
        board.card = ending.and_then(Ending::card);
        board.verdict = answer.map(|answer| answer.card.tone);
        board.confetti = confetti(self.confetti);
        match controller.waiting() {
            Waiting::Work(_) if !self.playback.is_behind(controller.session()) => {
                board.caption = Some(quiet("Working out the odds...").into());
            }
            Waiting::Start => {
                let key = shared.settings.keymap.label(Action::Throw, self.keys(shared).scope);
                let mut words = vec![notable(format!("Press {key} to begin. ")).about_keys()];
                words.extend(
                    sentences(Tone::Strong, &opening(played)).into_iter().map(Phrase::extra),
                );
                board.caption = Some(words);
            }
            _ => board.caption = ending.and_then(|ending| ending.caption(played)).or(board.caption),
        }
        View::Board(Box::new(board))
    }

    fn keys(&self, shared: &Shared) -> Keys {
        self.shown_keys(shared)
    }

    fn motion(&self, shared: &Shared) -> Activity {
        let controller = shared.controller(self.mode);
        if self.ending().is_some_and(Ending::is_pausing) || self.is_hiding(controller) {
            return Activity::Revealing;
        }
        Activity::moving_if(
            self.playback.is_behind(controller.session()) || !self.confetti.is_zero(),
        )
    }

    fn marks(&self, shared: &Shared) -> Option<Marks> {
        let controller = shared.controller(self.mode);
        let pieces = self.on_show.as_ref()?.screen.marks();
        Some(Marks::new(controller.session(), controller.table()?, pieces))
    }

    fn commits(&self, action: Action, shared: &Shared) -> bool {
        let controller = shared.controller(self.mode);
        match self.intent(action, controller) {
            // The key that set a match up must not also make its first choice.
            Some((Intent::PlayAtOnce(_), _)) => {
                let is_a_first_choice = |played: &Match| {
                    let has_moved = played.your_moves().next().is_some();
                    !has_moved && !played.steps().is_empty() && played.now().moves().len() > 1
                };
                matches!(action, Action::Throw | Action::Confirm)
                    && controller.table().is_some_and(is_a_first_choice)
            }
            Some((intent, _)) => {
                matches!(intent, Intent::Play(_) | Intent::Ask(..) | Intent::Refuse(_))
            }
            // A key that brought the card up must not also put it away.
            None if matches!(action, Action::Up | Action::Down) => {
                self.ending().is_some_and(Ending::can_be_lifted)
            }
            None => {
                matches!(action, Action::Throw | Action::Confirm)
                    && *controller.waiting() != Waiting::Move
            }
        }
    }
}

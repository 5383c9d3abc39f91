//! The table's `update` and `view`.

use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::ending::Ending;
use super::hint::Hint;
use super::state::TableScreen;
use crate::app::board::{Board, caption_of, opening};
use crate::app::effect::Effect;
use crate::app::header::{page, remark};
use crate::app::screen::{Activity, Keys, Screen, ScreenEvent};
use crate::app::shared::Shared;
use crate::play::controller::Waiting;
use crate::session::played::Match;
use crate::ui::action::Action;
use crate::ui::game_screen::Intent;
use crate::ui::layout::{is_cramped, is_tall};
use crate::ui::surface::Surface;
use crate::ui::widgets::Confetti;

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

    fn view(&self, shared: &Shared, surface: &mut Surface, area: Rect) {
        let controller = shared.controller(self.mode);
        let Some((on_show, (played, mut scene))) =
            self.on_show.as_ref().zip(self.scene(controller))
        else {
            let inside = page(controller.info.name, shared, surface, area);
            return remark("Setting the table...", surface, inside);
        };
        let palette = surface.palette;
        let ending = on_show.ending.as_ref();
        scene.lit = on_show.hint.as_ref().and_then(Hint::best).or(ending.and_then(Ending::lit));
        let is_thinking = matches!(controller.waiting(), Waiting::Work(_))
            && !self.playback.is_behind(controller.session());
        let thinking = is_thinking.then(|| Line::styled("Working out the odds...", palette.dim));
        let invitation = (*controller.waiting() == Waiting::Start).then(|| {
            let how = match surface.touch {
                true => "Tap Start".into(),
                false => format!("Press {}", surface.key(Action::Throw)),
            };
            let words =
                [how, " to begin. ".into()].map(|words| Span::styled(words, palette.accent));
            caption_of(&words, &opening(played), palette)
        });
        let is_coached = shared.settings.coach && controller.marks_moves();
        // An answer goes beside the table, where there is room, so that its position stays in view.
        let has_room = is_tall(area) || !is_cramped(area);
        let answer = ending.filter(|ending| ending.is_an_answer() && has_room);
        let card = ending.filter(|ending| ending.is_up() && answer.is_none());
        let hint = on_show.hint.as_ref().map(|hint| hint.sentences(palette));
        let puzzle = on_show.puzzle.as_ref().filter(|_| ending.is_none() && has_room);
        let introduction = puzzle.and_then(|puzzle| puzzle.introduction(palette));
        let unranked = puzzle.and_then(|puzzle| puzzle.ranking(palette)).filter(|_| !is_tall(area));
        // An answer's card has the verdict for its title.
        let under_a_card = card.filter(|card| card.is_an_answer()).map(|_| Line::default());
        let board = Board {
            controller,
            playback: &self.playback,
            played,
            scene,
            screen: &*on_show.screen,
            live_odds: is_coached.then_some(&on_show.live_odds),
            tag: self.practice.map(Into::into),
            caption: (under_a_card.or(thinking).or(invitation))
                .or_else(|| ending?.caption(played, palette)),
            hint: hint.or(answer.map(|answer| answer.reason(palette))).or(introduction),
            ranking: answer.map(|answer| answer.ranking(palette)).or(unranked),
        };
        if card.is_some() {
            surface.expect_a_cover();
        }
        let felt = board.view(shared, surface, area);
        if let Some(answer) = answer.filter(|_| !is_cramped(area)) {
            answer.view_edge(surface, felt);
        }
        if let Some(card) = card {
            card.view(&self.keys(shared).controls, surface, felt);
        }
        surface.render(Confetti { left: self.confetti, palette }, felt);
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

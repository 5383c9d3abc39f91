//! One machine of the arcade: a game's rules and its screen, with their types hidden.

use std::time::Duration;

use crate::rules::position::GamePosition;
use crate::rules::setup::Rules;
use crate::ui::action::GameKey;
use crate::ui::game_screen::{self, AnyGameScreen, GameScreen};
use crate::ui::pieces::Token;

pub struct Cabinet {
    pub rules: Rules,
    pub screen: fn() -> Box<dyn AnyGameScreen>,
    /// How long the step between two positions takes to show.
    pub duration: fn(&GamePosition, &GamePosition) -> Duration,
    pub emblem: &'static [Token],
    pub tokens: fn(&GamePosition) -> Vec<Token>,
    pub one_throw: bool,
    pub glows: bool,
    pub to_touch: &'static str,
    pub keys: &'static [GameKey],
}

impl Cabinet {
    pub const fn of<S: GameScreen>() -> Self {
        Self {
            rules: Rules::of::<S::Game>(),
            screen: game_screen::hide::<S>,
            duration: |before, after| S::duration(before.game(), after.game()),
            emblem: S::EMBLEM,
            tokens: |position| S::tokens(position.game()),
            one_throw: S::ONE_THROW,
            glows: S::GLOWS,
            to_touch: S::TO_TOUCH,
            keys: S::KEYS,
        }
    }
}

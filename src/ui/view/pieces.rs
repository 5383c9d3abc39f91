//! Coins, dice and tiles in a row.

use serde::Serialize;

use super::words::Words;
use crate::rules::seat::Seat;
use crate::ui::action::Action;
use crate::ui::motion::during;
use crate::ui::pieces::{Look, Movement, Token};

#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Pieces {
    pub slots: Vec<Slot>,
    pub ground: Ground,
    /// Each stands across from one of another row, so the row is never folded.
    pub is_paired: bool,
    /// Its words are few and brief, and may lie on the pieces.
    pub has_badges: bool,
    /// What choosing any part of it does, where a slot has no action of its own.
    pub action: Option<Action>,
}

/// What they lie on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Ground {
    /// Whatever is there already.
    #[default]
    Bare,
    Felt,
    /// For pieces that have been played, and are kept as a record.
    Tray,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Slot {
    #[cfg_attr(test, ts(type = "{ movement: \"Still\" | object }"))]
    pub look: Look,
    /// The piece in words, for whoever cannot see it.
    pub told: String,
    /// Over it, and under it. A blank phrase keeps the line for later.
    pub name: Words,
    pub label: Words,
    /// The key that does its action.
    pub key: String,
    pub mark: Mark,
    pub has_cursor: bool,
    pub action: Option<Action>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Mark {
    #[default]
    None,
    Chosen,
    /// A hint means it.
    Hinted,
    /// It was chosen from an earlier throw.
    Aside,
}

impl Slot {
    pub fn new(token: Token, movement: Movement) -> Self {
        Self {
            look: Look { token, movement, is_dimmed: false, smaller_by: 0 },
            told: if movement.hides_the_face() { "in the air".into() } else { token.told() },
            name: Words::new(),
            label: Words::new(),
            key: String::new(),
            mark: Mark::None,
            has_cursor: false,
            action: None,
        }
    }

    pub fn still(token: Token) -> Self {
        Self::new(token, Movement::Still)
    }

    pub fn dimmed_if(self, is_dimmed: bool) -> Self {
        Self { look: Look { is_dimmed, ..self.look }, ..self }
    }
}

impl Pieces {
    pub fn of(slots: impl IntoIterator<Item = Slot>) -> Self {
        Self { slots: slots.into_iter().collect(), ..Self::default() }
    }

    /// Those that stand for a game or a mode, part of the way through being thrown into place.
    pub fn emblem(tokens: &[Token], time: f32) -> Self {
        Self::of(tokens.iter().enumerate().map(|(index, &token)| {
            let movement = match token {
                Token::Die(..) => Movement::roll(Seat::You, time, tokens.len()),
                Token::Coin(..) => Movement::toss(false, during(time, 0.05 * index as f32, 1.0)),
                Token::Tile(..) => Movement::Still,
            };
            Slot::new(token, movement)
        }))
    }

    pub fn on(self, ground: Ground) -> Self {
        Self { ground, ..self }
    }

    pub fn doing(self, action: Action) -> Self {
        Self { action: Some(action), ..self }
    }
}

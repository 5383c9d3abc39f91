//! What a game's screen must provide, and the view of it that hides the game's type.

use std::any::Any;
use std::time::Duration;

use super::emblem::Token;
use super::key::{Action, Control, Own};
use super::stage::Stage;
use crate::engine::game::{Complete, Game};
use crate::engine::options::Spec;
use crate::engine::trail::{AnyTrail, Trail};

/// How long a coin or a handful of dice is in the air.
pub const THROW: Duration = Duration::from_millis(750);
/// How long it takes to move something that is already on the table.
pub const SHIFT: Duration = Duration::from_millis(400);

/// What a screen wants done about an action.
pub enum Intent<Move> {
    Play(Move),
    /// Play it once the player has said yes to a question.
    Ask(Move, &'static str),
    /// Step one of the game's options.
    Adjust(&'static Spec, i16),
    Refuse(String),
    /// Only the screen's own cursor changed.
    Handled,
    Unknown,
}

/// What is to be drawn. The rules have already settled, but the screen is only told as much as the
/// player has seen, and the one step that is under way.
pub struct Scene<'a, G> {
    /// Every position shown so far. The last is `now`.
    pub past: &'a [G],
    pub now: &'a G,
    /// The position that is arriving, and how far it has come, from 0 to 1.
    pub coming: Option<(&'a G, f32)>,
    /// Whether a person is choosing a move, so that cursors should show.
    pub choosing: bool,
    /// Differs from throw to throw, to vary how they look.
    pub salt: usize,
}

/// A game's screen. Its own state is only a cursor: the game's state arrives in a [`Scene`].
pub trait Table: Default + 'static {
    type Game: Complete;

    const EMBLEM: &'static [Token];
    const KEYS: &'static [Own] = &[];
    /// A match is a single throw, so a held key may run on into the next.
    const BRISK: bool = false;

    fn controls(&self, game: &Self::Game) -> Vec<Control>;

    fn act(&mut self, game: &Self::Game, action: Action) -> Intent<<Self::Game as Game>::Move>;

    /// How long a step takes to show. One that takes no time is shown together with the next.
    fn pace(before: &Self::Game, after: &Self::Game) -> Duration;

    fn draw(&self, scene: &Scene<Self::Game>, stage: &mut Stage);
}

/// A [`Scene`], as places in a trail.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub shown: usize,
    pub coming: Option<(usize, f32)>,
    pub choosing: bool,
    pub salt: usize,
}

/// A [`Table`] of any game. It must be given trails of that game.
pub trait AnyTable {
    fn controls(&self, trail: &dyn AnyTrail, at: usize) -> Vec<Control>;
    fn act(&mut self, trail: &dyn AnyTrail, action: Action) -> Intent<String>;
    fn draw(&self, trail: &dyn AnyTrail, moment: Moment, stage: &mut Stage);
}

fn positions<T: Table>(trail: &dyn AnyTrail) -> &[T::Game] {
    let trail: &dyn Any = trail;
    &trail.downcast_ref::<Trail<T::Game>>().expect("a table is only given its own game").positions
}

/// How long the step taken from `at` takes to show.
pub fn pace<T: Table>(trail: &dyn AnyTrail, at: usize) -> Duration {
    let positions = positions::<T>(trail);
    T::pace(&positions[at], &positions[at + 1])
}

impl<T: Table> AnyTable for T {
    fn controls(&self, trail: &dyn AnyTrail, at: usize) -> Vec<Control> {
        Table::controls(self, &positions::<T>(trail)[at])
    }

    fn act(&mut self, trail: &dyn AnyTrail, action: Action) -> Intent<String> {
        match Table::act(self, &positions::<T>(trail)[trail.end()], action) {
            Intent::Play(choice) => Intent::Play(choice.to_string()),
            Intent::Ask(choice, question) => Intent::Ask(choice.to_string(), question),
            Intent::Adjust(spec, by) => Intent::Adjust(spec, by),
            Intent::Refuse(why) => Intent::Refuse(why),
            Intent::Handled => Intent::Handled,
            Intent::Unknown => Intent::Unknown,
        }
    }

    fn draw(
        &self,
        trail: &dyn AnyTrail,
        Moment { shown, coming, choosing, salt }: Moment,
        stage: &mut Stage,
    ) {
        let all = positions::<T>(trail);
        let coming = coming.map(|(at, time)| (&all[at], time));
        Table::draw(
            self,
            &Scene { past: &all[..=shown], now: &all[shown], coming, choosing, salt },
            stage,
        );
    }
}

//! What a game's screen must provide, and the view of it that hides the game's type.

use std::time::Duration;

use dyn_clone::DynClone;

use super::action::{Action, Control, GameKey};
use super::keymap::{Keymap, Scope};
use super::pieces::Token;
use super::view::{Felt, FeltLayout};
use crate::rules::game::{Game, Narration};
use crate::rules::game_move::GameMove;
use crate::rules::options::OptionSpec;
use crate::rules::position::GamePosition;

/// What a game's screen wants done about an action.
#[derive(Debug, PartialEq)]
pub enum Intent<Move> {
    /// Play it, if the player has had time to see the position.
    Play(Move),
    /// Play it whatever is still moving, since it is no choice about anything unseen.
    PlayAtOnce(Move),
    /// Play it once the player has said yes to a question.
    Ask(Move, &'static str),
    /// Step one of the game's options.
    Adjust(&'static OptionSpec, i16),
    /// The player has turned the match down before it began.
    Leave,
    Refuse(String),
    /// Only the screen's own cursor changed.
    Handled,
    /// It means nothing here.
    Unknown,
}

/// What is to be shown. The rules have already settled, but the screen is only told as much as the
/// player has seen, and the one step that is under way.
pub struct Scene<'a, G: Game> {
    /// Every position shown so far. The last is `now`.
    past: &'a [GamePosition],
    pub now: &'a G,
    /// The position that is arriving, or else `now` again.
    pub next: &'a G,
    /// Any position that is passed on the way there, as a move that leads to a throw is.
    pub before_next: Option<&'a G>,
    /// How far that has come, from 0 to 1.
    pub time: f32,
    /// Whether a person is choosing a move, so that cursors should show.
    pub choosing: bool,
    /// A move whose pieces should be lit.
    pub lit: Option<G::Move>,
    /// Differs from throw to throw, to vary how they look.
    pub salt: usize,
    keymap: &'a Keymap,
}

impl<'a, G: Narration> Scene<'a, G> {
    /// The key that does an action at this table.
    pub fn key(&self, action: Action) -> String {
        self.keymap.label(action, Scope::Game(G::INFO.id))
    }

    /// Oldest first.
    pub fn past(
        &self,
    ) -> impl DoubleEndedIterator<Item = &'a G> + ExactSizeIterator + Clone + use<'a, G> {
        self.past.iter().map(|position| position.game())
    }
}

/// A game's screen. Its own state is only a cursor: the game's state arrives in a [`Scene`].
pub trait GameScreen: Clone + Default + 'static {
    type Game: Narration;
    type Felt: FeltLayout + 'static;

    /// For the first time at its table, on a screen that is touched.
    const TO_TOUCH: &'static str;
    /// Its table is of embers, and not of felt.
    const GLOWS: bool = false;
    /// The pieces that stand for it in menus.
    const EMBLEM: &'static [Token];
    const KEYS: &'static [GameKey] = &[];
    /// A match is a single throw, so it ends on a line instead of a card, and a key plays on.
    const ONE_THROW: bool = false;

    /// The pieces that stand for one match.
    fn tokens(_game: &Self::Game) -> Vec<Token> {
        Self::EMBLEM.into()
    }

    fn controls(&self, game: &Self::Game) -> Vec<Control>;

    fn update(&mut self, game: &Self::Game, action: Action) -> Intent<<Self::Game as Game>::Move>;

    /// Chooses the pieces of a hinted move, so that what is lit is also what would be played.
    fn choose(&mut self, _game: &Self::Game, _hinted: <Self::Game as Game>::Move) {}

    /// Leaves out anything that suggests a move.
    fn do_without_the_coach(&mut self) {}

    /// Whether a step loses all that the turn had made.
    fn is_a_bust(_before: &Self::Game, _after: &Self::Game) -> bool {
        false
    }

    /// Where its pieces lie and which are chosen, for a page that may be reloaded.
    fn marks(&self) -> Vec<u8> {
        Vec::new()
    }

    fn restore(&mut self, _marks: &[u8]) {}

    /// How long a step takes to show. One that takes no time is shown together with the next.
    fn duration(before: &Self::Game, after: &Self::Game) -> Duration;

    fn view(&self, scene: &Scene<Self::Game>) -> Self::Felt;
}

/// A [`Scene`] of any game.
#[derive(Clone, Copy)]
pub struct AnyScene<'a> {
    /// Every position shown so far.
    pub past: &'a [GamePosition],
    /// The positions that are arriving together, and how far they have come.
    pub coming: Option<(&'a [GamePosition], f32)>,
    pub choosing: bool,
    pub lit: Option<&'a GameMove>,
    pub salt: usize,
}

impl<'a> AnyScene<'a> {
    pub fn still(past: &'a [GamePosition]) -> Self {
        Self { past, coming: None, choosing: false, lit: None, salt: 0 }
    }

    pub fn now(&self) -> &'a GamePosition {
        &self.past[self.past.len() - 1]
    }
}

/// A [`GameScreen`] of any game. It must be given positions of that game.
pub trait AnyGameScreen: DynClone {
    fn controls(&self, position: &GamePosition) -> Vec<Control>;
    fn update(&mut self, position: &GamePosition, action: Action) -> Intent<GameMove>;
    fn choose(&mut self, position: &GamePosition, hinted: &GameMove);
    fn do_without_the_coach(&mut self);
    fn marks(&self) -> Vec<u8>;
    fn restore(&mut self, marks: &[u8]);
    fn view(&self, scene: AnyScene, keymap: &Keymap) -> Felt;
}

dyn_clone::clone_trait_object!(AnyGameScreen);

/// A wrapper, so that a game's own code sees only one method of each name.
#[derive(Clone)]
struct Hidden<S>(S);

pub fn hide<S: GameScreen>() -> Box<dyn AnyGameScreen> {
    Box::new(Hidden(S::default()))
}

impl<S: GameScreen> AnyGameScreen for Hidden<S> {
    fn controls(&self, position: &GamePosition) -> Vec<Control> {
        self.0.controls(position.game())
    }

    fn update(&mut self, position: &GamePosition, action: Action) -> Intent<GameMove> {
        let game: &S::Game = position.game();
        let hide = |choice| GameMove::new(game.meant(choice));
        match self.0.update(game, action) {
            Intent::Play(choice) => Intent::Play(hide(choice)),
            Intent::PlayAtOnce(choice) => Intent::PlayAtOnce(hide(choice)),
            Intent::Ask(choice, question) => Intent::Ask(hide(choice), question),
            Intent::Adjust(spec, by) => Intent::Adjust(spec, by),
            Intent::Leave => Intent::Leave,
            Intent::Refuse(why) => Intent::Refuse(why),
            Intent::Handled => Intent::Handled,
            Intent::Unknown => Intent::Unknown,
        }
    }

    fn choose(&mut self, position: &GamePosition, hinted: &GameMove) {
        if let Some(hinted) = hinted.of() {
            self.0.choose(position.game(), hinted);
        }
    }

    fn do_without_the_coach(&mut self) {
        self.0.do_without_the_coach();
    }

    fn marks(&self) -> Vec<u8> {
        self.0.marks()
    }

    fn restore(&mut self, marks: &[u8]) {
        self.0.restore(marks);
    }

    fn view(&self, scene: AnyScene, keymap: &Keymap) -> Felt {
        let is_a_bust = match (scene.past, scene.coming) {
            ([.., before, now], None) => S::is_a_bust(before.game(), now.game()),
            _ => false,
        };
        let (arriving, time) = scene.coming.unwrap_or((&[], 1.0));
        let scene = Scene {
            past: scene.past,
            now: scene.now().game(),
            next: arriving.last().unwrap_or(scene.now()).game(),
            before_next: arriving.iter().nth_back(1).map(|position| position.game()),
            time,
            choosing: scene.choosing,
            lit: scene.lit.and_then(GameMove::of),
            salt: scene.salt,
            keymap,
        };
        Felt { is_a_bust, glows: S::GLOWS, ..Felt::new(self.0.view(&scene)) }
    }
}

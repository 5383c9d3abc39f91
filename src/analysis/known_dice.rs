//! The one answer to "had this player met these dice?"
//!
//! They had if another recording here had gone further on the same seed. That is asked as each line
//! is recorded, and the answer is recorded with it, so nothing played later can change it.

use serde::{Deserialize, Serialize};

use crate::rules::info::GameId;
use crate::rules::turn::{Step, Throw, Turn};
use crate::session::dice::DicePlace;
use crate::session::event::{Event, MatchId};
use crate::session::referee::{Current, Referee};
use crate::session::session::{Logged, Session};

/// How far a recording has gone on its seed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Extent {
    /// How many of its mode's own puzzles, cards or deals it has been through, counted in notes.
    pub draws: usize,
    games: Vec<GameExtent>,
}

/// A session's matches of one game have consecutive numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct GameExtent {
    game: String,
    first: u32,
    last: u32,
    /// In the last, for each seat. Nothing counts until a choice has been made in it, since
    /// everyone sees as much before their first.
    used: [DicePlace; 2],
}

impl Extent {
    /// Takes in a match as it now stands.
    pub fn extend(&mut self, current: &Current) {
        let game = current.setup.game();
        let last = current.number;
        let is_under_way = current.has_had_a_choice || current.position.verdict().is_some();
        let used = if is_under_way { current.dice.used } else { Default::default() };
        match self.games.iter_mut().find(|extent| extent.game == game.0) {
            Some(extent) => (extent.last, extent.used) = (last, used),
            None => self.games.push(GameExtent { game: game.0.into(), first: last, last, used }),
        }
    }

    /// Takes in a match that the player has been told the story of, and has not played.
    pub fn extend_by_report(&mut self, game: GameId, number: u32) {
        let used = [DicePlace::END; 2];
        self.games.push(GameExtent { game: game.0.into(), first: number, last: number, used });
    }

    fn in_match(&self, game: GameId, number: u32) -> Option<&GameExtent> {
        let extent = self.games.iter().find(|extent| extent.game == game.0)?;
        (extent.first..=extent.last).contains(&number).then_some(extent)
    }

    /// Whether it has thrown any of a match's dice.
    pub fn has_met(&self, game: GameId, number: u32) -> bool {
        let Some(extent) = self.in_match(game, number) else { return false };
        extent.last > number || extent.used != [DicePlace::default(); 2]
    }

    fn has_thrown(&self, current: &Current, throw: Throw) -> bool {
        let Some(extent) = self.in_match(current.setup.game(), current.number) else {
            return false;
        };
        extent.last > current.number || extent.used[throw.seat] > current.dice.place_of(throw)
    }
}

/// Follows a session as it is played, and finds the matches in which it meets what was seen before.
pub struct KnownDice {
    referee: Referee,
    draws: usize,
    /// It has come to a puzzle, card or deal that had been seen, and the next step is marked for it.
    has_seen_a_draw: bool,
}

impl KnownDice {
    pub fn from_here_in(session: &Session) -> Self {
        let notes = session.entries().iter().filter(|entry| matches!(entry, Logged::Note(_)));
        Self { referee: session.referee().clone(), draws: notes.count(), has_seen_a_draw: false }
    }

    /// Takes the session's next event, and gives the match to mark before it, if there is one.
    pub fn follow(&mut self, event: &Event, others: &[Extent]) -> Option<MatchId> {
        self.has_seen_a_draw |= others.iter().any(|other| other.draws > self.draws);
        let found = self.find(event, others);
        for event in found.map(Event::Known).into_iter().chain([event.clone()]) {
            // Refusing an event is no reason not to save it, and the session has checked it already.
            _ = self.referee.accept(&event);
        }
        self.draws += usize::from(matches!(event, Event::Note(_)));
        found
    }

    fn find(&self, event: &Event, others: &[Extent]) -> Option<MatchId> {
        let Event::Step(id, step) = event else { return None };
        let current = self.referee.open().find(|current| current.id == *id)?;
        let was_thrown = match (step, current.position.turn()) {
            (Step::Throw(..), Turn::Chance(throw)) => {
                others.iter().any(|other| other.has_thrown(current, throw))
            }
            _ => false,
        };
        let is_news = (was_thrown || self.has_seen_a_draw) && !current.knew_dice;
        is_news.then_some(*id)
    }
}

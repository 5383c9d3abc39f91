//! Holds each event to the seed and the rules.
//!
//! It keeps only the present position of each game's newest match, so a recording of any length is
//! checked in a few kilobytes. It never runs a computer player, so those can change without
//! breaking a file.

use super::dice::{Dice, StreamKey};
use super::event::{Event, Line, MatchId, Mismatch};
use super::seed::Seed;
use crate::rules::position::GamePosition;
use crate::rules::setup::Setup;
use crate::rules::turn::{Step, Turn};

/// A game's newest match, as it stands.
#[derive(Clone)]
pub struct Current {
    pub id: MatchId,
    /// Which of the seed's matches of this game it is.
    pub number: u32,
    pub setup: Setup,
    pub position: GamePosition,
    pub hinted: bool,
    pub knew_dice: bool,
    /// Whether a person has made a move that was not the only one.
    pub has_had_a_choice: bool,
    pub dice: Dice,
}

#[derive(Clone)]
pub struct Referee {
    seed: Seed,
    started: u32,
    /// The one played most recently comes last.
    newest: Vec<Current>,
    result_due: Option<Event>,
}

impl Referee {
    pub fn new(seed: Seed) -> Self {
        Self { seed, started: 0, newest: Vec::new(), result_due: None }
    }

    pub fn next_id(&self) -> MatchId {
        MatchId(self.started + 1)
    }

    /// The match that the last event, other than a note, belonged to.
    pub fn latest(&self) -> Option<&Current> {
        self.newest.last()
    }

    /// Each game's newest match, whether or not it is over.
    pub fn newest(&self) -> &[Current] {
        &self.newest
    }

    /// Each game's open match, with the one played most recently last.
    pub fn open(&self) -> impl DoubleEndedIterator<Item = &Current> {
        self.newest.iter().filter(|current| current.position.verdict().is_none())
    }

    pub fn turn_in(&self, id: MatchId) -> Option<Turn> {
        let current = self.newest.iter().rfind(|current| current.id == id)?;
        Some(current.position.turn())
    }

    /// The result that must come next, if a match has just ended.
    pub fn result_due(&self) -> Option<Event> {
        self.result_due.clone()
    }

    /// The throw that a match is waiting for, as the seed makes it.
    pub fn throw_due(&self, id: MatchId) -> Option<Event> {
        let current = self.open().find(|current| current.id == id)?;
        let Turn::Chance(throw) = current.position.turn() else { return None };
        Some(Event::Step(id, Step::Throw(throw.seat, current.dice.clone().throw(throw))))
    }

    /// The event that a recording's next line stands for, which has still to be accepted.
    pub fn read(&self, line: Line) -> Result<Event, Mismatch> {
        Ok(match line {
            Line::Start { id, setup, number } => Event::Start { id, setup, number },
            Line::Step(id, Step::Move(seat, ref text)) => {
                let current = self.open().find(|current| current.id == id);
                match current.and_then(|current| current.position.parse_move(text)) {
                    Some(choice) => Event::Step(id, Step::Move(seat, choice)),
                    None => return Err(Mismatch::new(self.expected_in(id), line)),
                }
            }
            Line::Step(id, Step::Throw(seat, faces)) => Event::Step(id, Step::Throw(seat, faces)),
            Line::Hint(id) => Event::Hint(id),
            Line::Known(id) => Event::Known(id),
            Line::Result(id, verdict) => Event::Result(id, verdict),
            Line::Note(note) => Event::Note(note),
        })
    }

    /// What may come next, for an error about a line of this match.
    fn expected_in(&self, id: MatchId) -> String {
        if let Some(due) = self.result_due().or(self.throw_due(id)) {
            return due.to_string();
        }
        match self.open().find(|current| current.id == id) {
            Some(current) => current.expected_move(),
            None => "a line of an open match".into(),
        }
    }

    /// Takes an event if it may come next.
    pub fn accept(&mut self, event: &Event) -> Result<(), Mismatch> {
        if let Some(due) = self.result_due.take() {
            return if due == *event { Ok(()) } else { Err(Mismatch::new(due, event)) };
        }
        let id = match event {
            Event::Note(_) => return Ok(()),
            Event::Start { id, setup, number } if *id == self.next_id() => {
                self.start(setup, *number);
                return Ok(());
            }
            Event::Start { .. } => {
                return Err(Mismatch::new(format!("the start of match {}", self.next_id()), event));
            }
            Event::Step(id, _) | Event::Hint(id) | Event::Known(id) | Event::Result(id, _) => *id,
        };
        let is_open = |current: &Current| current.id == id && current.position.verdict().is_none();
        let Some(index) = self.newest.iter().rposition(is_open) else {
            return Err(Mismatch::new(self.expected_in(id), event));
        };
        let current = &mut self.newest[index];
        current.accept(event)?;
        self.result_due = current.position.verdict().map(|verdict| Event::Result(id, verdict));
        self.newest[index..].rotate_left(1);
        Ok(())
    }

    /// Starting a match abandons any open one of that game.
    fn start(&mut self, setup: &Setup, number: Option<u32>) {
        let earlier = self.newest.iter().position(|current| current.setup.game() == setup.game());
        let so_far = earlier.map_or(0, |index| self.newest.remove(index).number);
        let number = number.unwrap_or(so_far.saturating_add(1));
        let id = self.next_id();
        let position = setup.begin();
        self.started += 1;
        self.result_due = position.verdict().map(|verdict| Event::Result(id, verdict));
        self.newest.push(Current {
            id,
            number,
            setup: setup.clone(),
            position,
            hinted: false,
            knew_dice: false,
            has_had_a_choice: false,
            dice: Dice::new(StreamKey::of_match(&self.seed, setup.game(), number)),
        });
    }
}

impl Current {
    fn accept(&mut self, event: &Event) -> Result<(), Mismatch> {
        match (self.position.turn(), event) {
            (_, Event::Hint(_)) => self.hinted = true,
            (_, Event::Known(_)) => self.knew_dice = true,
            (Turn::Chance(throw), _) => {
                let faces = self.dice.throw(throw);
                let due = Event::Step(self.id, Step::Throw(throw.seat, faces));
                if due != *event {
                    return Err(Mismatch::new(due, event));
                }
                self.position.land(&faces);
            }
            (Turn::Seat(mover), Event::Step(_, Step::Move(seat, choice)))
                if mover == *seat && self.position.check(choice).is_ok() =>
            {
                self.has_had_a_choice = self.has_had_a_choice || self.position.is_a_choice();
                self.position.play(choice)
            }
            _ => return Err(Mismatch::new(self.expected_move(), event)),
        }
        Ok(())
    }

    fn expected_move(&self) -> String {
        let seat = match self.position.turn() {
            Turn::Seat(seat) => u8::from(seat),
            _ => 0,
        };
        format!("seat {seat}'s move ({})", self.position.choices())
    }
}

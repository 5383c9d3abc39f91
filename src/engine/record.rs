//! A session as the lines of its recording, and back again.
//!
//! Reading feeds the moves to the rules, draws again from the seed, and compares. It never runs a
//! computer player, so those can change without breaking a file.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::seed::Seed;
use super::session::{EventKind, MatchId, Origin, Session};
use super::setup::Setup;
use super::turn::{Outcome, Seat, Step, Turn, Verdict};
use super::words::{joined, quoted};

/// What the first line of a recording says, besides the format.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    pub seed: Seed,
    pub started: Timestamp,
    pub origin: Origin,
    /// How many of the following lines were copied from another recording.
    #[serde(default)]
    pub inherited: usize,
}

/// What a later line says. Numbers are wide, so that a wrong one can be shown as it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    Start(Setup),
    Move(Seat, String),
    Draw(Seat, Vec<i64>),
    Hint,
    Result(Outcome, i64),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub id: MatchId,
    pub fact: Fact,
}

#[derive(Debug, thiserror::Error)]
#[error("expected {expected}, found {found}")]
pub struct Mismatch {
    expected: String,
    found: String,
}

impl Line {
    fn describe(&self) -> String {
        let number = |seat: &Seat| u8::from(*seat);
        let fact = match &self.fact {
            Fact::Start(_) => return format!("the start of match {}", self.id),
            Fact::Move(seat, text) => format!("seat {}'s move {}", number(seat), quoted(text)),
            Fact::Draw(seat, faces) => {
                format!("seat {}'s draw [{}]", number(seat), joined(faces.iter().take(32), ", "))
            }
            Fact::Hint => "a hint".into(),
            Fact::Result(outcome, score) => format!("a {outcome} with score {score}"),
        };
        format!("{fact} in match {}", self.id)
    }
}

impl Session {
    /// The line for the event at `index`.
    pub fn line(&self, index: usize) -> Line {
        let event = self.events()[index];
        let played = self.get(event.id);
        let fact = match (event.kind, played.trail.turn(event.steps)) {
            (EventKind::Start, _) => Fact::Start(played.setup.clone()),
            (EventKind::Step, _) => match played.trail.step(event.steps - 1) {
                Step::Move(seat, text) => Fact::Move(seat, text),
                Step::Throw(throw, faces) => {
                    Fact::Draw(throw.seat, faces.iter().map(|&f| f.into()).collect())
                }
            },
            (EventKind::Result, Turn::Over(Verdict { outcome, score })) => {
                Fact::Result(outcome, score.into())
            }
            (EventKind::Hint | EventKind::Result, _) => Fact::Hint,
        };
        Line { id: event.id, fact }
    }

    pub fn lines_from(&self, index: usize) -> Vec<Line> {
        (index..self.events().len()).map(|index| self.line(index)).collect()
    }

    /// Takes the line at `index` of a recording, if it is what the seed and the rules allow.
    pub fn absorb(&mut self, index: usize, line: &Line) -> Result<(), Mismatch> {
        let mismatch = |expected: String| Mismatch { expected, found: line.describe() };
        let id = line.id;
        // A result is already there, since it follows from the step before it.
        if index < self.events().len() {
            let due = self.line(index);
            return if due == *line { Ok(()) } else { Err(mismatch(due.describe())) };
        }
        let next = MatchId(self.matches().len() as u32 + 1);
        if let Fact::Start(setup) = &line.fact {
            if id != next {
                return Err(mismatch(format!("the start of match {next}")));
            }
            self.start(setup);
            return Ok(());
        }
        let game = (MatchId(1)..next).contains(&id).then(|| self.get(id).setup.game());
        let Some(open) = game.and_then(|game| self.open(game)).filter(|open| open.id == id) else {
            return Err(mismatch("a line of an open match".into()));
        };
        match (open.trail.next(), &line.fact) {
            (_, Fact::Hint) => self.hint_in(id),
            (Turn::Chance(throw), fact) => {
                let faces = self.throw_in(id, throw);
                let same = |found: &[i64]| {
                    faces.iter().map(|&face| i64::from(face)).eq(found.iter().copied())
                };
                if !matches!(fact, Fact::Draw(seat, found) if *seat == throw.seat && same(found)) {
                    return Err(mismatch(self.line(index).describe()));
                }
            }
            (turn, fact) => {
                if !matches!(fact, Fact::Move(seat, text) if turn == Turn::Seat(*seat) && self.play_in(id, text).is_ok())
                {
                    let seat = u8::from(turn == Turn::Seat(Seat::Them));
                    return Err(mismatch(format!(
                        "seat {seat}'s move ({})",
                        self.get(id).trail.choices()
                    )));
                }
            }
        }
        Ok(())
    }

    /// A practice session that shares the first `events` of this one, and so its dice to come.
    pub fn branch(&self, events: usize) -> Self {
        let mut branch = Self::new(self.seed.clone(), Origin::Chosen);
        for index in 0..events {
            branch.absorb(index, &self.line(index)).expect("a session's own lines fit it");
        }
        branch
    }
}

//! A whole session in memory, for playing it and for moving about in it.

use jiff::Timestamp;

use super::dice::StreamKey;
use super::event::{Event, MatchId, Mismatch, Note};
use super::file_id::FileId;
use super::header::{Header, Origin};
use super::played::Match;
use super::referee::Referee;
use super::seed::Seed;
use crate::rules::game_move::GameMove;
use crate::rules::info::GameId;
use crate::rules::policy::Policy;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::{Step, Turn};

/// An event, as a place in the session's matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Logged {
    /// `steps` is how many the match has taken once this has happened.
    InMatch {
        id: MatchId,
        kind: LoggedKind,
        steps: usize,
    },
    Note(Note),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoggedKind {
    Start,
    Step,
    Hint,
    Result,
}

#[derive(Clone)]
pub struct Session {
    pub header: Header,
    /// Its recording, once it has one.
    pub file: Option<FileId>,
    referee: Referee,
    matches: Vec<Match>,
    /// For each match, the index of the entry that started it, and any number that it asked for.
    starts: Vec<(usize, Option<u32>)>,
    entries: Vec<Logged>,
}

impl Session {
    pub fn new(header: Header) -> Self {
        let referee = Referee::new(header.seed.clone());
        let (matches, starts, entries) = Default::default();
        Self { header, file: None, referee, matches, starts, entries }
    }

    /// For playing a match out on a seed's dice. It is never recorded.
    pub fn scratch(seed: &Seed) -> Self {
        Self::new(Header::new(seed.clone(), Origin::Chosen, Timestamp::UNIX_EPOCH))
    }

    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn entries(&self) -> &[Logged] {
        &self.entries
    }

    pub fn get(&self, id: MatchId) -> &Match {
        &self.matches[id.0 as usize - 1]
    }

    pub fn next_id(&self) -> MatchId {
        self.referee.next_id()
    }

    /// A game's one open match: its newest, unless that is over.
    pub fn open(&self, game: GameId) -> Option<&Match> {
        let current = self.referee.open().find(|current| current.setup.game() == game)?;
        Some(self.get(current.id))
    }

    /// The match to carry on with: the open one played most recently, or else the last of all.
    pub fn current(&self) -> Option<&Match> {
        let current = self.referee.open().next_back().or(self.referee.latest())?;
        Some(self.get(current.id))
    }

    /// Takes an event from a recording.
    pub fn accept(&mut self, event: Event) -> Result<(), Mismatch> {
        self.referee.accept(&event)?;
        let latest = || self.referee.latest().expect("an event of a match makes it the latest");
        let (id, kind) = match event {
            Event::Note(note) => {
                self.entries.push(Logged::Note(note));
                return Ok(());
            }
            Event::Known(id) => {
                self.mark_known(id);
                return Ok(());
            }
            Event::Start { id, setup, number } => {
                self.matches.push(Match::new(id, latest().number, *setup));
                self.starts.push((self.entries.len(), number));
                (id, LoggedKind::Start)
            }
            Event::Step(id, step) => {
                self.matches[id.0 as usize - 1].push(step, latest().position.clone());
                (id, LoggedKind::Step)
            }
            Event::Hint(id) => {
                self.matches[id.0 as usize - 1].hinted = true;
                (id, LoggedKind::Hint)
            }
            Event::Result(id, _) => (id, LoggedKind::Result),
        };
        self.entries.push(Logged::InMatch { id, kind, steps: self.get(id).steps().len() });
        Ok(())
    }

    /// Notes that a match's dice had been met before. The match may have ended since that was found.
    pub fn mark_known(&mut self, id: MatchId) {
        self.matches[id.0 as usize - 1].knew_dice = true;
    }

    /// Takes an event of our own making, and any result that follows from it.
    pub fn add(&mut self, event: Event) {
        self.accept(event).expect("the session's own events fit it");
        self.add_due_result();
    }

    /// A recording may end before its last result.
    pub fn add_due_result(&mut self) {
        if let Some(result) = self.referee.result_due() {
            self.add(result);
        }
    }

    pub fn start(&mut self, setup: &Setup, number: Option<u32>) -> MatchId {
        let id = self.next_id();
        self.add(Event::Start { id, setup: Box::new(setup.clone()), number });
        id
    }

    /// The move must be legal.
    pub fn play(&mut self, id: MatchId, choice: GameMove) {
        let Turn::Seat(seat) = self.get(id).now().turn() else { panic!("no move is due") };
        self.add(Event::Step(id, Step::Move(seat, choice)));
    }

    /// Makes every throw that a match is waiting for.
    pub fn throw(&mut self, id: MatchId) {
        while let Some(throw) = self.referee.throw_due(id) {
            self.add(throw);
        }
    }

    /// Lets a policy move. False if no move is due, or it has to wait for the solver.
    pub fn delegate(&mut self, id: MatchId, policy: Policy, solver: Option<&Solver>) -> bool {
        let played = self.get(id);
        let key = StreamKey::of_match(&self.header.seed, played.setup.game(), played.number);
        let mut chance = key.for_choices().stream(played.steps().len() as u64);
        let Some(choice) = played.now().choose(policy, solver, &mut chance) else { return false };
        self.play(id, choice);
        true
    }

    pub fn event(&self, index: usize) -> Event {
        let (id, kind, steps) = match self.entries[index] {
            Logged::InMatch { id, kind, steps } => (id, kind, steps),
            Logged::Note(ref note) => return Event::Note(note.clone()),
        };
        let played = self.get(id);
        match kind {
            LoggedKind::Start => {
                let (_, number) = self.starts[id.0 as usize - 1];
                Event::Start { id, setup: Box::new(played.setup.clone()), number }
            }
            LoggedKind::Step => Event::Step(id, played.steps()[steps - 1].clone()),
            LoggedKind::Hint => Event::Hint(id),
            LoggedKind::Result => Event::Result(id, played.verdict().expect("it has a result")),
        }
    }

    pub fn events_from(&self, index: usize) -> impl Iterator<Item = Event> {
        (index..self.entries.len()).map(|index| self.event(index))
    }

    /// The same as a recording holds them, which also says whose dice were known.
    pub fn lines_from(&self, index: usize) -> impl Iterator<Item = Event> {
        self.events_from(index).flat_map(|event| {
            let known = match event {
                Event::Start { id, .. } if self.get(id).knew_dice => Some(Event::Known(id)),
                _ => None,
            };
            [event].into_iter().chain(known)
        })
    }

    pub fn is_aided(&self) -> bool {
        self.matches.iter().any(Match::is_aided)
    }

    /// The match that ended last.
    pub fn last_finished(&self) -> Option<&Match> {
        let result = self.entries.iter().rfind(|entry| entry.is(LoggedKind::Result))?;
        result.place().map(|(id, _)| self.get(id))
    }

    /// The number of events up to the moment when a match had taken so many steps.
    pub fn moment(&self, id: MatchId, steps: usize) -> usize {
        let (first, _) = self.starts[id.0 as usize - 1];
        let is_it = |entry: &Logged| entry.place() == Some((id, steps));
        let offset = self.entries[first..].iter().position(is_it);
        offset.map_or(self.entries.len(), |offset| first + offset + 1)
    }

    /// How many matches started among the first so many events.
    pub fn started_by(&self, events: usize) -> usize {
        self.starts.partition_point(|&(first, _)| first < events)
    }
}

impl Logged {
    /// Its match, and how many steps that has then taken.
    pub fn place(&self) -> Option<(MatchId, usize)> {
        match *self {
            Self::InMatch { id, steps, .. } => Some((id, steps)),
            Self::Note(_) => None,
        }
    }

    pub fn is(&self, wanted: LoggedKind) -> bool {
        matches!(*self, Self::InMatch { kind, .. } if kind == wanted)
    }
}

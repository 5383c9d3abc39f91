//! One sitting: a seed and any number of matches. Only a session draws dice, so the table, plain
//! mode and replay cannot disagree about them.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dice::{Dice, Key};
use super::game::{GameId, Reason};
use super::seed::Seed;
use super::setup::{Setup, Solver};
use super::trail::AnyTrail;
use super::turn::{Faces, Rival, Seat, Throw, Turn, Verdict};

/// Where a session's seed came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    Fresh,
    Daily,
    /// The player could have known the dice, so this is practice.
    #[serde(other)]
    Chosen,
}

/// A match's place in its session, from 1 in starting order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MatchId(pub u32);

impl fmt::Display for MatchId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone)]
pub struct Match {
    pub id: MatchId,
    pub setup: Setup,
    pub trail: Box<dyn AnyTrail>,
    pub dice: Dice,
    pub hinted: bool,
    /// The index of the event that started it.
    pub first_event: usize,
}

impl Match {
    pub fn verdict(&self) -> Option<Verdict> {
        self.trail.next().verdict()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Start,
    Step,
    Hint,
    Result,
}

/// One entry in a session's timeline, and one line of its recording.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub id: MatchId,
    pub kind: EventKind,
    /// How many steps its match has taken once this has happened.
    pub steps: usize,
}

/// A game's newest match, and how many of that game have started.
#[derive(Clone, Copy)]
struct Latest {
    game: GameId,
    id: MatchId,
    number: u32,
}

#[derive(Clone)]
pub struct Session {
    pub seed: Seed,
    pub origin: Origin,
    matches: Vec<Match>,
    events: Vec<Event>,
    latest: Vec<Latest>,
    /// Games whose next match was hinted at before it started.
    early_hints: Vec<GameId>,
}

/// A session that will not change again, shared between screens and threads.
#[derive(Clone)]
pub struct Snapshot(pub Arc<Session>);

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Snapshot({})", self.0.seed)
    }
}

impl Session {
    pub fn new(seed: Seed, origin: Origin) -> Self {
        Self { seed, origin, matches: vec![], events: vec![], latest: vec![], early_hints: vec![] }
    }

    pub fn matches(&self) -> &[Match] {
        &self.matches
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn get(&self, id: MatchId) -> &Match {
        &self.matches[id.0 as usize - 1]
    }

    fn get_mut(&mut self, id: MatchId) -> &mut Match {
        &mut self.matches[id.0 as usize - 1]
    }

    /// A game's one open match: its newest, unless that is over.
    pub fn open(&self, game: GameId) -> Option<&Match> {
        let latest = self.latest.iter().find(|latest| latest.game == game)?;
        Some(self.get(latest.id)).filter(|open| open.verdict().is_none())
    }

    /// The open match that has exactly this setup.
    pub fn open_with(&self, setup: &Setup) -> Option<MatchId> {
        self.open(setup.game()).filter(|open| open.setup == *setup).map(|open| open.id)
    }

    /// The open match that playing with this setup would abandon.
    pub fn displaced_by(&self, setup: &Setup) -> Option<&Match> {
        self.open(setup.game()).filter(|open| open.setup != *setup)
    }

    /// The match to carry on with: the open one played most recently, or else the last of all.
    pub fn current(&self) -> Option<&Match> {
        let open: Vec<MatchId> =
            self.latest.iter().filter_map(|l| Some(self.open(l.game)?.id)).collect();
        let mut recent = self.events.iter().rev();
        recent
            .find(|event| open.is_empty() || open.contains(&event.id))
            .map(|event| self.get(event.id))
    }

    /// Starts a match, which abandons any open one of that game. Call it only as the first move or
    /// throw is made, since it takes the number that keys the dice.
    pub fn start(&mut self, setup: &Setup) -> MatchId {
        let (game, id) = (setup.game(), MatchId(self.matches.len() as u32 + 1));
        let earlier = self.latest.iter().position(|latest| latest.game == game);
        let number = earlier.map_or(0, |index| self.latest.swap_remove(index).number) + 1;
        self.latest.push(Latest { game, id, number });
        self.matches.push(Match {
            id,
            setup: setup.clone(),
            trail: setup.begin(),
            dice: Dice::new(Key::of_match(&self.seed, game, number)),
            hinted: false,
            first_event: self.events.len(),
        });
        self.note(id, EventKind::Start);
        if self.early_hints.contains(&game) {
            self.early_hints.retain(|&hinted| hinted != game);
            self.hint_in(id);
        }
        id
    }

    /// The open match with this setup, or else a new one.
    pub fn open_or_start(&mut self, setup: &Setup) -> MatchId {
        self.open_with(setup).unwrap_or_else(|| self.start(setup))
    }

    /// Plays a move at a game, starting a match if need be. A refused move changes nothing.
    pub fn play(&mut self, setup: &Setup, text: &str) -> Result<MatchId, Reason> {
        if self.open_with(setup).is_none() {
            setup.begin().play(text)?;
        }
        let id = self.open_or_start(setup);
        self.play_in(id, text).map(|()| id)
    }

    pub fn play_in(&mut self, id: MatchId, text: &str) -> Result<(), Reason> {
        self.get_mut(id).trail.play(text)?;
        self.stepped(id);
        Ok(())
    }

    /// Makes the throw that a match is waiting for.
    pub fn throw_in(&mut self, id: MatchId, throw: Throw) -> Faces {
        let played = self.get_mut(id);
        let faces = played.dice.throw(throw);
        played.trail.land(faces);
        self.stepped(id);
        faces
    }

    /// Lets a strategy move. False if it has to wait for the solver.
    pub fn delegate(&mut self, id: MatchId, strategy: &str, solver: Option<&Solver>) -> bool {
        let played = self.get(id);
        let mut whims = played.dice.key.whims().stream(played.trail.end() as u64);
        let choice = played.trail.suggest(strategy, solver, &mut whims);
        choice.is_some_and(|text| self.play_in(id, &text).is_ok())
    }

    /// Throws dice and plays the computer's moves until the match needs a person, needs a solver
    /// that is not there yet, or ends.
    pub fn advance(&mut self, id: MatchId, solver: Option<&Solver>) {
        loop {
            let trail = &self.get(id).trail;
            match (trail.next(), trail.rival()) {
                (Turn::Chance(throw), _) => _ = self.throw_in(id, throw),
                (Turn::Seat(Seat::Them), Rival::Computer(name))
                    if self.delegate(id, name, solver) => {}
                _ => return,
            }
        }
    }

    /// Notes that a hint was seen in the open or coming match with this setup.
    pub fn hint(&mut self, setup: &Setup) {
        match self.open_with(setup) {
            Some(id) => self.hint_in(id),
            None => self.early_hints.push(setup.game()),
        }
    }

    pub fn hint_in(&mut self, id: MatchId) {
        self.get_mut(id).hinted = true;
        self.note(id, EventKind::Hint);
    }

    fn stepped(&mut self, id: MatchId) {
        self.note(id, EventKind::Step);
        if self.get(id).verdict().is_some() {
            self.note(id, EventKind::Result);
        }
    }

    fn note(&mut self, id: MatchId, kind: EventKind) {
        self.events.push(Event { id, kind, steps: self.get(id).trail.end() });
    }

    /// The number of events up to the moment when a match had taken so many steps.
    pub fn moment(&self, id: MatchId, steps: usize) -> usize {
        let first = self.get(id).first_event;
        let offset = self.events[first..].iter().position(|e| e.id == id && e.steps == steps);
        offset.map_or(self.events.len(), |offset| first + offset + 1)
    }

    /// The sentences that tell an event.
    pub fn narrate(&self, event: Event) -> Vec<String> {
        let played = self.get(event.id);
        match event.kind {
            EventKind::Start => vec![format!("Match {}: {}.", event.id, played.setup.info().name)],
            EventKind::Step => played.trail.narrate(event.steps - 1),
            EventKind::Hint => Vec::new(),
            EventKind::Result => Vec::from_iter(
                played.verdict().map(|end| played.trail.rival().announce(end.outcome)),
            ),
        }
    }
}

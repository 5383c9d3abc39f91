//! Takes a move, a hint or "next", and answers with what happened and what it now waits for.
//!
//! It alone throws the dice, and runs the computer's moves and the forced ones.

mod commands;

use super::challenge::Challenge;
use super::knowledge::{Knowledge, Missing};
use super::mode::{Coach, Matches, Mode, ModeInfo, Next};
use super::report::{Offer, Report};
use super::{card, modes};
use crate::analysis::digest::{Digest, Digester};
use crate::analysis::records::{Practice, Records};
use crate::rules::game_move::GameMove;
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::setup::{Catalog, Setup};
use crate::session::event::{Event, MatchId, Mismatch};
use crate::session::file_id::FileId;
use crate::session::header::{Header, Origin};
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::session::Session;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Go on from wherever the session has got to, now that what was missing may be known.
    Wake,
    /// Go to a game's table, where the mode lets the player pick.
    Sit(Setup),
    Move(GameMove),
    /// A move as someone typed it.
    Typed(String),
    /// Take one of the choices on offer.
    Choose(usize),
    /// Note that the player is to see a hint.
    Hint,
    /// Begin a match that chance or the computer opens, or leave one that is done.
    Next,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Waiting {
    /// For [`Command::Sit`].
    Game,
    /// For [`Command::Next`], to begin the match.
    Start,
    Move,
    Choice(Offer),
    /// For [`Command::Next`], once the match's card has been seen.
    Next,
    /// For [`Command::Wake`], once this is known.
    Work(Missing),
    /// For nothing: the session has its summary.
    Over,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refused {
    Because(String),
    /// It can be tried again once this is known.
    Until(Missing),
}

impl From<&str> for Refused {
    fn from(reason: &str) -> Self {
        Self::Because(reason.into())
    }
}

/// Who makes a person's move when there is only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ForcedMoves {
    /// On a screen, throwing the dice is part of the fun.
    Asked,
    Played,
}

/// A match starts with its first move or throw, since starting takes the number that keys its dice.
#[derive(Clone)]
enum Seated {
    Before { blank: Box<Match>, number: Option<u32> },
    At(MatchId),
}

#[derive(Clone)]
pub struct Controller {
    pub info: &'static ModeInfo,
    pub forced_moves: ForcedMoves,
    catalog: &'static Catalog,
    session: Session,
    /// The mode as it was before any event.
    unplayed: Box<dyn Mode>,
    mode: Box<dyn Mode>,
    /// How many of the session's events the mode has observed.
    observed: usize,
    seated: Option<Seated>,
    waiting: Waiting,
    /// Games whose next match was hinted at before it started.
    early_hints: Vec<GameId>,
}

impl Controller {
    /// It does nothing until it is woken.
    pub fn new(header: Header, catalog: &'static Catalog) -> Result<Self, BadInput> {
        let info = modes::of(&header)?;
        let mode = (info.build)(&header, catalog)?;
        Ok(Self {
            info,
            forced_moves: ForcedMoves::Asked,
            catalog,
            session: Session::new(header),
            unplayed: mode.clone(),
            mode,
            observed: 0,
            seated: None,
            waiting: Waiting::Game,
            early_hints: Vec::new(),
        })
    }

    /// Takes an event from a recording.
    pub fn accept(&mut self, event: Event) -> Result<(), Mismatch> {
        self.session.accept(event)?;
        for event in self.session.events_from(self.observed) {
            self.mode.observe(&event).map_err(|expected| Mismatch::new(expected, &event))?;
            self.observed += 1;
        }
        Ok(())
    }

    /// Whether the next event of a recording is one that the mode itself would have made.
    pub fn vet(&self, event: &Event, known: &Knowledge) -> Result<Result<(), Mismatch>, Missing> {
        let expected = match event {
            Event::Start { setup, .. } => match self.mode.next(known)? {
                Next::Match { setup: due, .. } if due != **setup => Some(due.text().0),
                _ => None,
            },
            Event::Note(note) => match self.mode.due(&self.session, known)? {
                Some(due) => (!note.agrees_with(&due)).then(|| due.0.to_string()),
                None => match self.mode.next(known)? {
                    Next::Choice(offer)
                        if offer.choices.iter().any(|choice| note.agrees_with(&choice.note)) =>
                    {
                        None
                    }
                    _ => Some("a choice among those that the seed draws".into()),
                },
            },
            _ => None,
        };
        Ok(expected.map_or(Ok(()), |expected| Err(Mismatch::new(expected, event))))
    }

    pub fn set_file(&mut self, file: Option<FileId>) {
        self.session.file = file;
    }

    pub fn mark_known(&mut self, id: MatchId) {
        self.session.mark_known(id);
    }

    /// After the last event of a recording, sits down where it stopped.
    pub fn end_of_recording(&mut self) {
        self.session.add_due_result();
        self.observe();
        let is_current = |played: &&Match| {
            self.info.picks_games()
                || played.id.0 as usize == self.session.matches().len()
                    && !self.info.is_done(played)
        };
        self.seated = self.session.current().filter(is_current).map(|played| Seated::At(played.id));
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn mode(&self) -> &dyn Mode {
        &*self.mode
    }

    /// A copy of the mode that has observed nothing, for following the session at another pace.
    pub fn unplayed_mode(&self) -> Box<dyn Mode> {
        self.unplayed.clone()
    }

    pub fn waiting(&self) -> &Waiting {
        &self.waiting
    }

    /// The match on the table, which may not have started.
    pub fn table(&self) -> Option<&Match> {
        self.seated.as_ref().map(|seated| match seated {
            Seated::Before { blank, .. } => blank,
            Seated::At(id) => self.session.get(*id),
        })
    }

    pub fn has_started(&self) -> bool {
        matches!(self.seated, Some(Seated::At(_)))
    }

    /// The seed that the player gave, which any run that they go on to should also have.
    pub fn chosen_seed(&self) -> Option<Seed> {
        let header = &self.session.header;
        (header.origin == Origin::Chosen).then(|| header.seed.clone())
    }

    /// Whether a new session can be played from the middle of this one.
    pub fn can_branch(&self) -> bool {
        self.session.header.suits_free_play()
    }

    /// Whether the coach may speak just now.
    pub fn coach(&self) -> Coach {
        let is_in_play = self.table().is_some_and(|played| !self.info.is_done(played));
        match self.mode.coach() {
            Coach::Speaks if is_in_play && self.session.header.terms.no_coach => {
                Coach::Silent(Coach::AWAY_FOR_A_MATCH)
            }
            coach => coach,
        }
    }

    /// Whether the coach marks each move as it is made. In a run it never does, although it may
    /// speak again with the last move.
    pub fn marks_moves(&self) -> bool {
        self.unplayed.coach() == Coach::Speaks && !self.session.header.terms.no_coach
    }

    /// The slow thing that it would be most useful to know next.
    pub fn wants(&self, known: &Knowledge) -> Option<Missing> {
        if let Waiting::Work(missing) = &self.waiting {
            return Some(missing.clone());
        }
        if let Some(played) = self.table()
            && let Err(missing) = known.solver(&played.setup)
        {
            return Some(missing);
        }
        self.mode.prepare(known).err()
    }

    /// Of the session, or of the match on the table.
    pub fn practice(&self, known: &Knowledge) -> Option<Practice> {
        let header = &self.session.header;
        let is_aided = match self.info.picks_games() {
            true => self.table().is_some_and(Match::is_aided),
            false => self.session.is_aided(),
        };
        // Only a try at a day depends on the other sessions.
        let records = match header.origin {
            Origin::Daily => self.among(known).ok()?,
            Origin::Fresh | Origin::Chosen => Records::default(),
        };
        match records.practice(header, is_aided) {
            // A race sets no best, but it is not for practice.
            Some(Practice::Aided) if self.info.matches == Matches::Sent => None,
            practice => practice,
        }
    }

    /// The records, with this session as it stands if it is being saved.
    fn among(&self, known: &Knowledge) -> Result<Records, Missing> {
        let stored = known.records()?;
        Ok(if known.saving { stored.with(&self.session, self.digest()) } else { stored.clone() })
    }

    /// What the match on the table ends on.
    pub fn card(&self, known: &Knowledge) -> Result<Report, Missing> {
        self.table()
            .map_or(Ok(Report::default()), |played| self.mode.card(&self.session, played, known))
    }

    /// The result alone, for a match so quick that it has no card.
    pub fn brief_card(&self) -> Report {
        self.table().map(card::bare).unwrap_or_default()
    }

    pub fn summary(&self, known: &Knowledge) -> Result<Report, Missing> {
        self.mode.summary(&self.session, &self.among(known)?, known)
    }

    /// A finished match, for a friend to race or a teacher to mark: this one, or else the last.
    pub fn challenge(&self, id: Option<MatchId>) -> Result<Challenge, BadInput> {
        let finished = |played: &&Match| Some(played.id) == id && played.verdict().is_some();
        let played = match id {
            Some(id) => self.session.matches().iter().find(finished).ok_or_else(|| {
                BadInput(format!("match {id} is not a finished match of that session"))
            }),
            None => self.session.last_finished().ok_or_else(|| {
                BadInput("that session has no finished match: play one to its end first".into())
            }),
        };
        Ok(Challenge::of(&self.session, played?, self.marks_moves()))
    }

    /// The line that someone is waiting for from this session, or else a challenge.
    pub fn to_send(&self, id: Option<MatchId>) -> Result<Challenge, BadInput> {
        self.mode.reply(&self.session).map_or_else(|| self.challenge(id), Ok)
    }

    pub fn digest(&self) -> Digest {
        let mut digester =
            Digester::new(self.session.header.clone(), self.info.counts_matches(), self.catalog);
        for event in self.session.lines_from(0) {
            digester.accept(&event).expect("the session's own events fit it");
        }
        let file = self.session.file.clone().unwrap_or_default();
        let mut digest = Digest { file, run: self.mode.run(), ..digester.finish() };
        // A race's result tells what paid off on its dice.
        if let Some(raced) = modes::race::answer_in(&digest.header, self.catalog) {
            digest.extent.extend_by_report(raced.setup.game(), raced.number);
        }
        digest
    }
}

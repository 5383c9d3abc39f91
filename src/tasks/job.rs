//! The slow tasks, and what they give.

use std::fmt;
use std::ops::Deref;
use std::sync::Arc;

use color_eyre::eyre::{Result, bail};

use super::batch::{Batch, Played};
use crate::analysis::pricing::{Chapter, Prices};
use crate::analysis::rivalry::Beaten;
use crate::analysis::statistics::Statistics;
use crate::play::challenge::Challenge;
use crate::play::controller::{Command, Controller};
use crate::play::knowledge::{Knowledge, Learned, Missing};
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::progress::Progress;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::session::file_id::FileId;
use crate::session::terms::Terms;
use crate::store::journal::Journal;
use crate::store::library::Library;
use crate::store::open_session::OpenSession;
use crate::store::racing::open_race;
use crate::store::{opening, statistics};

/// A file here is anything that [`Library::find`] takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Job {
    Learn(Missing),
    Open(Request),
    /// A session of free play, at this table.
    Play(Request, Setup),
    /// A challenge as it was pasted, or a recording.
    Race(String, Terms),
    /// It sits at this game's open match, or else wherever the session stopped.
    Resume(FileId, Option<Setup>),
    Branch(Snapshot, usize),
    Load(FileId),
    /// The same, for whoever asks, and not to be replayed from its start.
    Read(FileId),
    /// The line that a recording has for a friend or a teacher.
    Send(FileId),
    Statistics,
    Simulate(Batch),
    /// How hard the opponent in this setup is.
    Rival(Setup, Solver),
    Price(Chapter, Solver),
}

pub enum Output {
    Learned(Learned),
    Opened(Box<OpenSession>),
    /// The session that was asked for is open in this window already.
    AlreadyOpen(ModeId),
    ToSend(Box<Challenge>),
    /// With any remark about its file.
    Loaded(Snapshot, Option<String>),
    Read(Snapshot),
    Statistics(Box<Statistics>),
    Simulated(Played),
    Rival(Option<Beaten>),
    Priced(GameId, Prices),
}

impl Job {
    pub fn race(text: impl ToString) -> Self {
        Self::Race(text.to_string(), Terms::default())
    }

    /// The same, with these terms added to those of any session that it begins.
    pub fn on(mut self, added: &Terms) -> Self {
        if let Self::Open(Request { terms, .. })
        | Self::Play(Request { terms, .. }, _)
        | Self::Race(_, terms) = &mut self
        {
            terms.name = terms.name.take().or(added.name.clone());
            terms.no_coach |= added.no_coach;
        }
        self
    }

    /// A job that opens a session also gives its journal.
    pub(super) async fn perform(
        self,
        library: &Arc<Library>,
        progress: &Progress,
    ) -> Result<(Output, Option<Journal>)> {
        let opened = |(opened, journal)| Ok((Output::Opened(Box::new(opened)), Some(journal)));
        let output = match self {
            Self::Open(request) => {
                return opened(opening::open(library, &request, progress).await?);
            }
            Self::Race(text, terms) => {
                let challenge = challenge_in(&text, library, progress)?;
                return opened(open_race(library, &challenge, terms, progress).await?);
            }
            Self::Play(request, setup) => {
                let session = opening::open(library, &request, progress).await?;
                return opened(seated(session, Some(setup)));
            }
            Self::Resume(file, setup) => {
                return opened(seated(opening::resume(library, &file, progress).await?, setup));
            }
            Self::Branch(from, events) => {
                return opened(opening::branch(library, from.session(), events)?);
            }
            Self::Learn(Missing::Reviews) => {
                Output::Learned(Learned::Records(statistics::reviewed(library, progress).await))
            }
            Self::Learn(missing) => Output::Learned(match missing.work_out().await {
                Some(learned) => learned,
                None => Learned::Records(library.records(progress).await),
            }),
            Self::Load(file) => {
                let (controller, tail) = library.load(&file, progress)?;
                Output::Loaded(Snapshot::of(controller), tail.remark())
            }
            Self::Read(file) => Output::Read(Snapshot::of(library.load(&file, progress)?.0)),
            Self::Send(file) => {
                let (controller, _) = library.load(&file, progress)?;
                Output::ToSend(Box::new(controller.to_send(None)?))
            }
            Self::Statistics => {
                let statistics = statistics::lifetime(library, progress).await;
                if let Some(why) = statistics.records.unlisted {
                    bail!(why);
                }
                Output::Statistics(Box::new(statistics))
            }
            Self::Simulate(batch) => Output::Simulated(batch.play(progress).await),
            Self::Price(chapter, solver) => {
                Output::Priced(chapter.setup.game(), chapter.price(&solver, progress).await)
            }
            Self::Rival(setup, solver) => {
                Output::Rival(Beaten::of(&setup, &solver, progress).await)
            }
        };
        Ok((output, None))
    }
}

/// The one that was pasted, or else the last match of the recording that is named.
fn challenge_in(text: &str, library: &Library, progress: &Progress) -> Result<Challenge> {
    let file = FileId::new(text);
    let is_a_path = text.contains(['/', '\\']) || text.ends_with(".jsonl");
    match Challenge::read(text, library.catalog) {
        Err(_) if !Challenge::is_in(text) && (is_a_path || library.find(&file).is_ok()) => {
            Ok(library.load(&file, progress)?.0.challenge(None)?)
        }
        read => Ok(read?),
    }
}

fn seated(
    (mut opened, mut journal): (OpenSession, Journal),
    at: Option<Setup>,
) -> (OpenSession, Journal) {
    // With nothing known, sitting down plays nothing that needs a solver.
    let events = at.map(|setup| opened.controller.send(Command::Sit(setup), &Knowledge::default()));
    if let Some(Ok(events)) = events {
        opened.remark = opened.recorded(journal.append(&events)).or(opened.remark);
    }
    (opened, journal)
}

/// A session that will not change again, shared between screens and threads.
#[derive(Clone)]
pub struct Snapshot(Arc<Controller>);

impl Snapshot {
    pub fn of(controller: Controller) -> Self {
        Self(Arc::new(controller))
    }
}

impl Deref for Snapshot {
    type Target = Controller;

    fn deref(&self) -> &Controller {
        &self.0
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Snapshot({})", self.session().header.seed)
    }
}

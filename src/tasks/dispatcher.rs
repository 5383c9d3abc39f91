//! The one place where tasks are carried out. It holds the recordings that are open for writing.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use color_eyre::eyre::{Result, bail};

use super::job::{Job, Output};
use super::task::{Asker, Reply, Task};
use crate::play::request::ModeId;
use crate::rules::progress::{Progress, advance, breathe, finish};
use crate::session::terms::Terms;
use crate::store::config;
use crate::store::error::{FileError, Problem};
use crate::store::journal::{Journal, Receipt};
use crate::store::library::Library;

pub struct Dispatcher {
    pub library: Arc<Library>,
    /// For every session that is begun.
    pub terms: Terms,
    /// At most one for each mode.
    journals: BTreeMap<ModeId, Journal>,
    running: BTreeMap<Asker, Arc<Progress>>,
    /// For the host to pass on when it can.
    pub warnings: Vec<String>,
}

/// The part of a task that only the host can do.
pub enum Duty {
    /// Hand this to the face, once the tasks that came with it are done.
    Reply(Reply),
    /// Run it as it sees fit, and hand the result to [`Dispatcher::finished`].
    Run(Started),
    Copy(String),
    HandIn(String),
    Spreadsheet {
        stem: String,
        text: String,
    },
    Teach,
    Keep(String),
    Quit,
}

pub struct Started {
    pub asker: Asker,
    job: Job,
    library: Arc<Library>,
    progress: Arc<Progress>,
}

pub struct Finished {
    asker: Asker,
    progress: Arc<Progress>,
    result: Result<(Output, Option<Journal>)>,
}

impl Started {
    /// It breathes when its job does, and gives up at a breath if it has been cancelled.
    pub async fn run(self) -> Option<Finished> {
        let Self { asker, job, library, progress } = self;
        let mut work = Box::pin(job.perform(&library, &progress));
        while !progress.is_stopped() {
            if let Some(result) = advance(work.as_mut()) {
                return Some(Finished { asker, progress: Arc::clone(&progress), result });
            }
            breathe().await;
        }
        None
    }
}

impl Dispatcher {
    pub fn new(library: Arc<Library>) -> Self {
        let (terms, journals, running, warnings) = Default::default();
        Self { library, terms, journals, running, warnings }
    }

    pub fn dispatch(&mut self, task: Task) -> Option<Duty> {
        let recorded = |mode, receipt| Duty::Reply(Reply::Recorded(mode, Box::new(receipt)));
        Some(match task {
            // This is done on the spot, so that a line is written before the frame that shows it.
            Task::Record(mode, events) => {
                recorded(mode, self.journals.get_mut(&mode)?.append(&events))
            }
            Task::Close(mode) => recorded(mode, self.close(mode)?),
            Task::Save(entries) => {
                let error = config::save(&*self.library.storage, &entries).err()?;
                Duty::Reply(Reply::Warning(format!("changed for now, but not saved: {error}")))
            }
            Task::Start(asker, job) => {
                self.cancel(asker);
                let job = job.on(&self.terms);
                let progress = Arc::clone(self.running.entry(asker).or_default());
                Duty::Run(Started { asker, job, library: Arc::clone(&self.library), progress })
            }
            Task::Cancel(asker) => {
                self.cancel(asker);
                return None;
            }
            Task::Copy(text) => Duty::Copy(text),
            Task::HandIn(text) => Duty::HandIn(text),
            Task::Spreadsheet { stem, text } => Duty::Spreadsheet { stem, text },
            Task::Teach => Duty::Teach,
            Task::Keep(text) => Duty::Keep(text),
            Task::Quit => Duty::Quit,
        })
    }

    /// None if it was cancelled meanwhile.
    pub fn finished(&mut self, Finished { asker, progress, result }: Finished) -> Option<Reply> {
        let result = (!progress.is_stopped()).then_some(result)?;
        Some(Reply::Done(asker, self.take(result).map_err(|error| error.to_string())))
    }

    /// For before there is a face to wait.
    pub fn run_now(&mut self, job: Job) -> Result<Output> {
        let result = finish(job.on(&self.terms).perform(&self.library, &Progress::default()));
        self.take(result)
    }

    pub fn close_all(&mut self) {
        while let Some(&mode) = self.journals.keys().next() {
            self.close(mode);
        }
    }

    /// Keeps the journal of a session that a job has opened.
    fn take(&mut self, result: Result<(Output, Option<Journal>)>) -> Result<Output> {
        if let Err(error) = &result
            && let Some(FileError { file, problem: busy @ Problem::Busy, .. }) =
                error.downcast_ref()
        {
            let own = self.journals.iter().find(|(_, own)| own.file().as_ref() == Some(file));
            let Some((&mode, _)) = own else { bail!("{busy}") };
            return Ok(Output::AlreadyOpen(mode));
        }
        let (output, journal) = result?;
        if let (Output::Opened(opened), Some(journal)) = (&output, journal) {
            self.close(opened.controller.info.id);
            self.journals.insert(opened.controller.info.id, journal);
        }
        Ok(output)
    }

    fn close(&mut self, mode: ModeId) -> Option<Receipt> {
        let receipt = self.journals.remove(&mode)?.close();
        let failure = receipt.failure.as_ref();
        self.warnings
            .extend(failure.map(|error| format!("not all of a session was saved: {error}")));
        Some(receipt)
    }

    fn cancel(&mut self, asker: Asker) {
        if let Some(progress) = self.running.remove(&asker) {
            progress.stop.store(true, Ordering::Relaxed);
        }
    }
}

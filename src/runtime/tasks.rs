//! Runs slow tasks on two threads: one for the archive, and one for solvers and screens' jobs.
//! Taking them in turn bounds the memory that they can hold.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::input::Input;
use super::jobs;
use crate::analysis::simulation::Progress;
use crate::app::{Job, Message, ScreenId};
use crate::rules::setup::Setup;
use crate::store::home::Home;

type Work = Box<dyn FnOnce() -> Option<Input> + Send>;

/// A thread that is started when it is first given work.
#[derive(Default)]
struct Worker(OnceCell<Sender<Work>>);

impl Worker {
    fn queue(
        &self,
        answers: &Sender<Input>,
        work: impl FnOnce() -> Option<Input> + Send + 'static,
    ) {
        let queue = self.0.get_or_init(|| {
            let (queue, queued) = mpsc::channel::<Work>();
            let answers = answers.clone();
            thread::spawn(move || {
                queued
                    .into_iter()
                    .filter_map(|work| work())
                    .try_for_each(|input| answers.send(input).ok())
            });
            queue
        });
        _ = queue.send(Box::new(work));
    }
}

pub struct Workers {
    home: Home,
    answers: Sender<Input>,
    thinker: Worker,
    reader: Worker,
    jobs: BTreeMap<ScreenId, Arc<Progress>>,
    reading: Arc<Progress>,
}

fn stop(progress: &Progress) {
    progress.stop.store(true, Ordering::Relaxed);
}

impl Workers {
    pub fn new(home: Home, answers: Sender<Input>) -> Self {
        Self {
            home,
            answers,
            thinker: Worker::default(),
            reader: Worker::default(),
            jobs: BTreeMap::new(),
            reading: Arc::default(),
        }
    }

    pub fn solve(&self, setup: Setup) {
        self.thinker
            .queue(&self.answers, move || Some(Input::Message(Message::Solved(setup.solve()))));
    }

    /// In place of any reading that is under way.
    pub fn read_archive(&mut self) {
        stop(&self.reading);
        self.reading = Arc::default();
        let progress = Arc::clone(&self.reading);
        let home = self.home.clone();
        self.reader.queue(&self.answers, move || {
            let read = (!progress.is_stopped()).then(|| jobs::read_archive(&home, &progress))?;
            (!progress.is_stopped()).then_some(Input::Message(read))
        });
    }

    pub fn start(&mut self, screen: ScreenId, job: Job) {
        self.cancel(screen);
        let progress = Arc::clone(self.jobs.entry(screen).or_default());
        let home = self.home.clone();
        self.thinker.queue(&self.answers, move || {
            let result = (!progress.is_stopped()).then(|| jobs::perform(job, &home, &progress))?;
            Some(Input::Finished(screen, progress, result.map_err(|error| error.to_string())))
        });
    }

    pub fn cancel(&mut self, screen: ScreenId) {
        self.jobs.remove(&screen).iter().for_each(|progress| stop(progress));
    }
}

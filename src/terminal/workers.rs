//! Runs jobs on two threads: one for the records, and one for everything else. Taking them in turn
//! bounds the memory that they can hold.

use std::cell::OnceCell;
use std::sync::mpsc::{self, Sender};
use std::thread;

use super::input::Input;
use crate::rules::progress::finish;
use crate::tasks::{Asker, Started};

pub struct Workers {
    inputs: Sender<Input>,
    /// Each thread is started when it is first given work.
    queues: [OnceCell<Sender<Started>>; 2],
}

impl Workers {
    pub fn new(inputs: Sender<Input>) -> Self {
        Self { inputs, queues: Default::default() }
    }

    pub fn run(&self, job: Started) {
        let queue = self.queues[usize::from(job.asker == Asker::READER)].get_or_init(|| {
            let (queue, queued) = mpsc::channel::<Started>();
            let inputs = self.inputs.clone();
            thread::spawn(move || {
                let mut finished = queued.into_iter().filter_map(|job| finish(job.run()));
                finished.try_for_each(|job| inputs.send(Input::Finished(Box::new(job))).ok())
            });
            queue
        });
        _ = queue.send(job);
    }
}

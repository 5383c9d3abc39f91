//! The slow work that screens ask for.

use color_eyre::Result;

use crate::analysis::rivalry::Beaten;
use crate::analysis::simulation::{Experiment, Progress};
use crate::app::{Answer, Batch, Job, Message, Snapshot};
use crate::play::controller::Command;
use crate::play::knowledge::Knowledge;
use crate::store::archive::Archive;
use crate::store::findings;
use crate::store::home::Home;
use crate::store::recording::Reader;
use crate::store::saved::Saved;

pub enum Product {
    Answer(Answer),
    /// A session that has been loaded and locked.
    Session(Box<Saved>),
}

pub fn perform(job: Job, home: &Home, progress: &Progress) -> Result<Product> {
    let session = |saved| Product::Session(Box::new(saved));
    Ok(match job {
        Job::Open(request) => session(Saved::open(home, &request, progress)?),
        Job::Resume(path, setup) => {
            let mut saved = Saved::resume(home, &path, progress)?;
            if let Some(setup) = setup {
                // With nothing known, sitting at an open match plays nothing that needs a solver.
                let events = saved.controller.send(Command::Sit(setup), &Knowledge::default());
                _ = saved.journal.append(&events.unwrap_or_default());
            }
            session(saved)
        }
        Job::Branch(snapshot, events) => session(Saved::branch(home, snapshot.session(), events)?),
        Job::Watch(path) => {
            let (controller, ending) = Reader::open(&path, home.catalog)?.load(progress)?;
            Product::Answer(Answer::Watch(Snapshot::of(controller), ending.remark()))
        }
        Job::Statistics => {
            Product::Answer(Answer::Statistics(Box::new(findings::lifetime(home, progress)?)))
        }
        Job::Simulate(batch) => Product::Answer(simulate(&batch, progress)),
        Job::Rival(setup, solver) => {
            Product::Answer(Answer::Rival(Beaten::of(&setup, &solver, progress)))
        }
    })
}

pub fn read_archive(home: &Home, progress: &Progress) -> Message {
    let read = Archive::open(home, progress).map_err(|error| error.to_string());
    let records = read.as_ref().unwrap_or(&Archive::default()).records();
    Message::Archive(read, records)
}

fn simulate(batch: &Batch, progress: &Progress) -> Answer {
    let play = |experiment: &Experiment| {
        let totals =
            experiment.batch(&batch.solver, batch.key.stream(batch.stream), batch.games, progress);
        (totals, batch.wants_exact.then(|| experiment.exact(&batch.solver, progress)).flatten())
    };
    Answer::Simulated(batch.experiments.iter().map(play).collect())
}

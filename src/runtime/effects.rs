//! Carries out the app's effects. Recording is done on the spot, so that a line is written before
//! the frame that shows it. Anything slow runs on a thread, and answers through the channel.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use super::input::{self, Input};
use crate::app::{Answer, Effect, Job, Message, Model, Slot};
use crate::engine::daily::Summary;
use crate::engine::options::Keys;
use crate::engine::scoreboard::Scoreboard;
use crate::engine::session::{Origin, Snapshot};
use crate::games::{self, lookup};
use crate::store::archive::{self, Archive};
use crate::store::config::{self, Entry};
use crate::store::home::Home;
use crate::store::journal::{Journal, Playable};
use crate::store::recording::Recording;
use crate::ui::settings::Settings;

pub fn read_settings(entries: &[Entry]) -> Result<Settings, (usize, String)> {
    Settings::new(games::keymap()).with(entries)
}

pub struct Effects {
    home: Home,
    saving: bool,
    sender: Sender<Input>,
    journals: BTreeMap<Slot, Journal>,
    /// Stops the lab's batch that is running.
    stop: Arc<AtomicBool>,
    warnings: Vec<String>,
    pub postcard: Option<String>,
}

fn answer(answer: Answer) -> Input {
    Input::Message(Message::Answer(Box::new(answer)))
}

fn notice(text: impl Display) -> Input {
    Input::Message(Message::Notice(text.to_string()))
}

/// The inputs that open a recording in the viewer.
pub fn watch(recording: Recording) -> Vec<Input> {
    let note = recording.note().map(notice);
    [Input::Message(Message::Watch(Snapshot(Arc::new(recording.session))))]
        .into_iter()
        .chain(note)
        .collect()
}

fn resumed(result: Result<Playable, impl Display>) -> Vec<Input> {
    vec![result.map_or_else(notice, |resumed| Input::Resumed(Box::new(resumed)))]
}

fn simulate(job: Job, stop: &AtomicBool) -> Option<Input> {
    let experiment = job.setup.experiment(&Keys::default(), &job.strategy).ok()?;
    let totals = experiment.batch(&job.solver, job.key.stream(job.batch), job.games, stop);
    let exact = job.first.then(|| experiment.exact(&job.solver)).flatten();
    Some(answer(Answer::Simulated(job, totals, exact)))
}

impl Effects {
    pub fn new(home: Home, saving: bool, journal: Journal, sender: Sender<Input>) -> Self {
        Self {
            home,
            saving,
            sender,
            journals: [(Slot::Arcade, journal)].into(),
            stop: Arc::default(),
            warnings: vec![],
            postcard: None,
        }
    }

    /// `work` is given the home, and the home again if sessions are to be saved there.
    fn later<I: IntoIterator<Item = Input>>(
        &self,
        work: impl FnOnce(&Home, Option<&Home>) -> I + Send + 'static,
    ) {
        let (home, saving) = (self.home.clone(), self.saving);
        input::spawn(&self.sender, move |sender| {
            work(&home, saving.then_some(&home))
                .into_iter()
                .for_each(|input| _ = sender.send(input))
        });
    }

    /// Gives the answer at once, if there is one at once.
    pub fn perform(&mut self, effect: Effect) -> Option<Message> {
        match effect {
            Effect::Record(slot, lines) => {
                let journal = self.journals.get_mut(&slot)?;
                let saved = journal.append(&lines).map_err(|error| error.to_string());
                return Some(Message::Saved(slot, saved.map(|()| journal.path().map(Into::into))));
            }
            Effect::SaveSetting(entry) => {
                let error = config::save(&self.home.config, &entry, read_settings).err()?;
                return Some(Message::Notice(format!("changed for now, but not saved: {error}")));
            }
            Effect::Begin { seed, inherited } => self.install(Journal::new(
                self.saving.then_some(&self.home),
                seed,
                Origin::Chosen,
                inherited,
            )),
            Effect::Solve(setup) => self
                .later(move |_, _| [Input::Message(Message::Solved(setup.clone(), setup.solve()))]),
            Effect::FindLast => self.later(|home, _| {
                archive::last(home, lookup).map(|last| answer(Answer::Last(last)))
            }),
            Effect::LoadHistory => self.later(|home, _| {
                [Archive::open(home, lookup)
                    .map_or_else(notice, |all| answer(Answer::History(all)))]
            }),
            Effect::LoadStatistics => self.later(|home, _| {
                let worked_out = Archive::open(home, lookup)
                    .map(|archive| archive.statistics(&games::infos(), lookup, archive::today()));
                [worked_out.map_or_else(notice, |(statistics, damaged)| {
                    answer(Answer::Statistics(statistics, damaged.len()))
                })]
            }),
            Effect::Watch(path) => self.later(move |_, _| {
                Recording::open(&path, lookup).map_or_else(|error| vec![notice(error)], watch)
            }),
            Effect::Resume(path) => {
                self.later(move |_, saving| resumed(Journal::resume(saving, &path, lookup)))
            }
            Effect::OpenDaily => self.later(|_, saving| {
                resumed(archive::daily_run(
                    saving,
                    archive::today(),
                    &games::daily_course(),
                    lookup,
                ))
            }),
            Effect::SumUpDaily(Snapshot(session)) => {
                let header = self.journals.get(&Slot::Daily)?.header.clone();
                self.later(move |home, _| {
                    let summary = Summary::of(
                        &games::daily_course(),
                        &session,
                        archive::daily_standing(home, &header, lookup),
                    );
                    [
                        Input::Postcard(summary.postcard().join("\n")),
                        answer(Answer::Summary(summary)),
                    ]
                });
            }
            Effect::Simulate(job) => {
                let stop = Arc::clone(&self.stop);
                self.later(move |_, _| simulate(job, &stop));
            }
            Effect::StopSimulating => std::mem::take(&mut self.stop).store(true, Ordering::Relaxed),
            Effect::Quit => {}
        }
        None
    }

    /// Takes over a loaded session's journal, and gives the messages that hand the model the rest.
    pub fn adopt(&mut self, Playable { session, journal, note }: Playable) -> Vec<Message> {
        let path = journal.path().map(Into::into);
        self.install(journal);
        [Message::Resumed(Box::new(session), path)]
            .into_iter()
            .chain(note.map(Message::Notice))
            .collect()
    }

    fn install(&mut self, journal: Journal) {
        if let Some(old) = self.journals.insert(Slot::of(journal.header.origin), journal) {
            self.finish(old);
        }
    }

    fn finish(&mut self, journal: Journal) {
        self.warnings.extend(
            journal.close().err().map(|error| format!("not all of a session was saved: {error}")),
        );
    }

    /// Closes the recordings, and gives what to print: each session's scoreboard, seed and replay
    /// command, and any warnings.
    pub fn close(mut self, model: &Model) -> (String, Vec<String>) {
        let (journals, mut parts) = (std::mem::take(&mut self.journals), Vec::new());
        let played = |slot| model.session(slot).filter(|session| !session.events().is_empty());
        for (slot, journal) in journals {
            let shown = played(slot).or(model
                .session(slot)
                .filter(|_| slot == Slot::Arcade && played(Slot::Daily).is_none()));
            parts.extend(
                shown.map(|session| format!("{}\n{}", Scoreboard::of(session), journal.farewell())),
            );
            self.finish(journal);
        }
        parts.extend(self.postcard);
        (parts.join("\n\n"), self.warnings)
    }
}

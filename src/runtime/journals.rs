//! The recordings that are open for writing: at most one for each mode.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::app::{Message, Model};
use crate::play::request::ModeId;
use crate::session::event::Event;
use crate::store::journal::Journal;
use crate::store::saved::closing_words;

#[derive(Default)]
pub struct Journals {
    open: BTreeMap<ModeId, Journal>,
    pub warnings: Vec<String>,
}

impl Journals {
    pub fn install(&mut self, mode: ModeId, journal: Journal) {
        if let Some(old) = self.open.insert(mode, journal) {
            self.finish(old);
        }
    }

    /// This is done on the spot, so that a line is written before the frame that shows it.
    pub fn record(&mut self, mode: ModeId, events: &[Event]) -> Option<Message> {
        let journal = self.open.get_mut(&mode)?;
        let saved = journal.append(events).map_err(|error| error.to_string());
        Some(Message::Recorded(
            mode,
            Box::new(journal.header().clone()),
            saved.map(|()| journal.path().map(Into::into)),
        ))
    }

    fn finish(&mut self, journal: Journal) -> Option<PathBuf> {
        let (path, closed) = journal.close();
        self.warnings
            .extend(closed.err().map(|error| format!("not all of a session was saved: {error}")));
        path
    }

    /// Closes them all, and gives what to print of each session that was played.
    pub fn close(&mut self, model: &Model) -> Vec<String> {
        let is_alone = self.open.len() == 1;
        let mut words = Vec::new();
        for (mode, journal) in std::mem::take(&mut self.open) {
            let path = self.finish(journal);
            let controller = model.controller(mode);
            if is_alone || !controller.session().entries().is_empty() {
                words.push(closing_words(controller, path.as_deref()));
            }
        }
        words
    }
}

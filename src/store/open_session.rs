//! A session that is open for play, and what its recording has to tell the player.

use super::journal::Receipt;
use crate::play::controller::Controller;
use crate::play::request::Request;
use crate::rules::words::{joined, shell_word};
use crate::session::file_id::FileId;
use crate::session::header::{Header, Origin};
use crate::session::scoreboard::Scoreboard;

/// For a window that is sent to [`OpenSession::rival_try`].
pub const BEGUN_ELSEWHERE: &str = "today's try had been begun in another window";

pub struct OpenSession {
    pub controller: Controller,
    /// What opens the same again, for as long as there is no file.
    pub request: Option<Request>,
    pub saving_failed: bool,
    /// Something that the player should know as it opens.
    pub remark: Option<String>,
    /// What the player must agree to before it is played.
    pub question: Option<String>,
    /// Another window began this day's try first. This session must be left unseen, for that one.
    pub rival_try: Option<FileId>,
}

impl OpenSession {
    pub(super) fn new(controller: Controller, remark: Option<String>) -> Self {
        let (request, saving_failed, question, rival_try) = Default::default();
        Self { controller, request, saving_failed, remark, question, rival_try }
    }

    pub fn file(&self) -> Option<&FileId> {
        self.controller.session().file.as_ref()
    }

    /// Takes in how its latest events were saved, and gives any news of that.
    pub fn recorded(&mut self, receipt: Receipt) -> Option<String> {
        let Receipt { file, failure, known, rival_try } = receipt;
        self.controller.set_file(file);
        self.rival_try = self.rival_try.take().or(rival_try);
        let session = self.controller.session();
        let is_practice_already = session.header.origin == Origin::Chosen
            || session.header.counts == Some(false)
            || !self.controller.info.picks_games() && session.is_aided();
        let has_become_practice = !known.is_empty() && !is_practice_already;
        known.into_iter().for_each(|id| self.controller.mark_known(id));
        let failed_before = std::mem::replace(&mut self.saving_failed, failure.is_some());
        match failure {
            Some(error) => (!failed_before).then(|| format!("not saving: {error}")),
            None if has_become_practice => {
                Some("this is now practice: you have met these dice in another session".into())
            }
            None => failed_before.then(|| "saving again, and nothing was lost".into()),
        }
    }

    /// What to print on leaving: the mode's figures or else the score, the seed, and how to come back.
    pub fn closing_words(&self) -> String {
        let controller = &self.controller;
        let session = controller.session();
        let Header { seed, origin, .. } = &session.header;
        let figures = controller.mode().figures().into_iter();
        let figures = joined(figures.map(|(label, figure)| format!("{label}: {figure}.")), " ");
        let is_begun = !session.entries().is_empty();
        let mut lines = Vec::new();
        if !figures.is_empty() {
            lines.push(figures);
        } else if controller.info.counts_matches() && (controller.info.picks_games() || is_begun) {
            lines.push(Scoreboard::of(session).to_string());
        }
        lines.push(format!("Seed: {seed}"));
        let Some(file) = &session.file else { return lines.join("\n") };
        if session.matches().is_empty() && !controller.digest().is_unfinished() {
            return lines.join("\n");
        }
        // Only a fresh seed is sure to lead back to this session and no other.
        let name =
            if *origin == Origin::Fresh { seed.as_str().into() } else { file.0.to_string_lossy() };
        match shell_word(&name) {
            Some(name) if controller.digest().is_unfinished() => lines.push(format!(
                "It is unfinished, and can be resumed: tossup resume {name}\nWatch it again: tossup replay {name}"
            )),
            Some(name) => lines.push(format!("Watch it again: tossup replay {name}")),
            None => lines.push(format!("It is recorded in {file}")),
        }
        lines.join("\n")
    }
}

//! Beginning and resuming sessions, each with the journal that it goes on in.

use std::sync::Arc;

use color_eyre::Result;
use jiff::ToSpan;

use super::error::{FileError, Problem};
use super::journal::{Journal, Receipt};
use super::library::Library;
use super::statistics;
use crate::analysis::progress::Progress;
use crate::analysis::records::Records;
use crate::play::controller::Controller;
use crate::play::knowledge::Knowledge;
use crate::play::mode::{Beginning, LooksBack, Next, ONLY_THE_FIRST, Plan};
use crate::play::modes;
use crate::play::request::Request;
use crate::rules::words::{joined, shell_word};
use crate::session::day::{DAILY_RUN, Day};
use crate::session::file_id::FileId;
use crate::session::header::{Header, Origin};
use crate::session::scoreboard::Scoreboard;
use crate::session::session::Session;

/// A session that is open for play.
pub struct Live {
    pub controller: Controller,
    pub file: Option<FileId>,
    /// What opens the same again, for as long as there is no file.
    pub request: Option<Request>,
    pub saving_failed: bool,
    /// Something that the player should know as it opens.
    pub remark: Option<String>,
    /// What the player must agree to before it is played.
    pub question: Option<String>,
}

impl Live {
    fn new(controller: Controller, remark: Option<String>) -> Self {
        Self { controller, file: None, request: None, saving_failed: false, remark, question: None }
    }

    /// Takes in how its latest events were saved, and gives any news of that.
    pub fn recorded(&mut self, Receipt { header, file, failure }: Receipt) -> Option<String> {
        self.file = file;
        let failed_before = std::mem::replace(&mut self.saving_failed, failure.is_some());
        let has_lost_its_day = self.controller.session().header.counts != header.counts;
        self.controller.set_header(header);
        match failure {
            Some(error) => (!failed_before).then(|| format!("not saving: {error}")),
            None if has_lost_its_day => Some(format!(
                "this is now practice: it was played in another window, and {ONLY_THE_FIRST}"
            )),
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
        } else if controller.info.counts_matches && (controller.picks_games() || is_begun) {
            lines.push(Scoreboard::of(session).to_string());
        }
        lines.push(format!("Seed: {seed}"));
        let Some(file) = &self.file else { return lines.join("\n") };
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

    /// Says what playing on a daily run's seed would cost, while that run is still to be played.
    fn warn_of(&mut self, day: Day, records: &Records, library: &Library) {
        if day.series != DAILY_RUN || day.date < records.today || records.has_seen(day) {
            return;
        }
        let loss = format!("your own daily run of {} will be practice", day.date);
        let Ok(Next::Match { setup, number }) = self.controller.mode().next(&Knowledge::default())
        else {
            return self.remark =
                Some(format!("if you play one of its games on this seed, {loss}"));
        };
        self.question =
            day.shares_dice(setup.game(), number.unwrap_or(1), library.catalog).then(|| {
                format!("This match has the daily run's dice. If you play it, {loss}. Play it now?")
            });
    }
}

/// A new session, or the one that the mode goes back to.
pub async fn open(
    library: &Arc<Library>,
    request: &Request,
    progress: &Progress,
) -> Result<(Live, Journal)> {
    let mode = modes::info(request.mode);
    let chosen_day = request.seed.as_ref().and_then(Day::of);
    let mut records = match mode.looks_back {
        LooksBack::Never if chosen_day.is_none() => Records::default(),
        LooksBack::Never | LooksBack::AtRecords => library.records(progress).await,
        LooksBack::AtReviews => statistics::reviewed(library, progress).await,
    };
    if !library.saving {
        records = records.only(|_| false);
    }
    let Beginning { seed, settings, counts, remark } = match (mode.plan)(request, &records)? {
        Plan::Begin(beginning) => beginning,
        Plan::Resume(file) => return Ok(resume_file(library, &file, progress)?),
    };
    let (seed, origin) = match seed {
        Some(seed) => seed,
        None => (library.fresh_seed()?, Origin::Fresh),
    };
    let now = (library.surroundings.now)();
    let is_alike = |header: &&Header| modes::of(header).is_ok_and(|other| other.id == mode.id);
    let last = records.all().map(|digest| &digest.header).rfind(is_alike).map(Header::order);
    let header = Header {
        day: (origin == Origin::Daily).then(|| library.today()),
        counts: counts.map(|counts| counts && library.saving),
        after: last.filter(|&last| last >= now).and_then(|last| last.checked_add(1.second()).ok()),
        mode: modes::name_in_header(mode.id),
        settings,
        terms: request.terms.clone(),
        ..Header::new(seed, origin, now)
    };
    let unsaved = (origin == Origin::Daily && !library.saving)
        .then(|| "this is practice: it is not being recorded".into());
    let journal = Journal::new(library, &header);
    let mut live = Live::new(Controller::new(header, library.catalog)?, remark.or(unsaved));
    live.request = Some(request.clone());
    if let Some(day) = chosen_day.filter(|_| origin == Origin::Chosen && library.saving) {
        live.warn_of(day, &records, library);
    }
    Ok((live, journal))
}

/// Takes whatever [`Library::find`] does. For `last`, it passes over recordings that do not open.
pub fn resume(
    library: &Arc<Library>,
    wanted: &FileId,
    progress: &Progress,
) -> Result<(Live, Journal)> {
    let files =
        if wanted.0 == FileId::LAST { library.latest()? } else { vec![library.find(wanted)?] };
    let mut damage = None;
    for file in files {
        match resume_file(library, &file, progress) {
            Ok((mut live, journal)) => {
                live.remark = damage.map(|error| format!("skipped {error}")).or(live.remark);
                return Ok((live, journal));
            }
            Err(error) if matches!(error.problem, Problem::Busy) => return Err(error.into()),
            Err(error) => _ = damage.get_or_insert(error),
        }
    }
    Err(damage.expect("there was a recording to try").into())
}

/// Carries on in the same file. One that is in another encoding or cannot be written is left
/// alone, and the session goes on in a clean copy.
fn resume_file(
    library: &Arc<Library>,
    file: &FileId,
    progress: &Progress,
) -> Result<(Live, Journal), FileError> {
    // Claim first, or another copy could append between our reading and our writing.
    let claimed = library.saving.then(|| library.storage.append(file));
    let (controller, tail) = library.reader(file)?.load(progress)?;
    let session = controller.session();
    let is_over = controller.mode().run().is_some_and(|run| run.over);
    let new_journal = || Journal::new(library, &session.header);
    let reopened = match claimed {
        Some(Err(Problem::Busy)) if !is_over => {
            return Err(FileError::new(file, Problem::Busy));
        }
        Some(Ok(appender)) => new_journal().carry_on(appender, &tail),
        _ => None,
    };
    let (mut journal, held) = match reopened {
        Some(journal) => (journal, tail.events),
        // A finished run has nothing to add.
        None if is_over => (new_journal(), session.entries().len()),
        // With the same first line, the longer of the two files is the one that counts.
        None => (new_journal(), 0),
    };
    // A failure shows when the next line is tried.
    let file = journal.append(&Vec::from_iter(session.events_from(held))).file;
    Ok((Live { file, ..Live::new(controller, tail.remark()) }, journal))
}

/// A practice session that shares the first `events` of another, and so its dice to come.
pub fn branch(library: &Arc<Library>, from: &Session, events: usize) -> Result<(Live, Journal)> {
    let now = (library.surroundings.now)();
    let header =
        Header { inherited: events, ..Header::new(from.header.seed.clone(), Origin::Chosen, now) };
    let mut journal = Journal::new(library, &header);
    let mut controller = Controller::new(header, library.catalog)?;
    let past: Vec<_> = from.events_from(0).take(events).collect();
    // A failure shows when the next line is tried.
    let file = journal.append(&past).file;
    past.into_iter().try_for_each(|event| controller.accept(event))?;
    controller.end_of_recording();
    let remark = Some("this is a new practice session. The original is unchanged".into());
    Ok((Live { file, ..Live::new(controller, remark) }, journal))
}

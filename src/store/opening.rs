//! Beginning and resuming sessions, each with the journal that it goes on in.

use std::sync::Arc;

use color_eyre::Result;
use jiff::ToSpan;

use super::error::{FileError, Problem};
use super::journal::Journal;
use super::library::Library;
use super::open_session::OpenSession;
use super::statistics;
use crate::analysis::digest::Digest;
use crate::analysis::records::Records;
use crate::play::controller::Controller;
use crate::play::knowledge::Knowledge;
use crate::play::mode::{LooksBack, Next};
use crate::play::modes::{self, race};
use crate::play::plan::{Beginning, Plan};
use crate::play::request::Request;
use crate::rules::progress::Progress;
use crate::session::day::{DAILY_RUN, Day};
use crate::session::file_id::FileId;
use crate::session::header::{Header, Origin};
use crate::session::seed::Seed;
use crate::session::session::Session;

/// A new session, or the one that the mode goes back to.
pub async fn open(
    library: &Arc<Library>,
    request: &Request,
    progress: &Progress,
) -> Result<(OpenSession, Journal)> {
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
        Plan::Resume(file) => {
            let (mut opened, journal) = resume_file(library, &file, progress)?;
            opened.remark = opened.remark.or(modes::class::welcome_back(request));
            return Ok((opened, journal));
        }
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
    let mut opened =
        OpenSession::new(Controller::new(header, library.catalog)?, remark.or(unsaved));
    opened.request = Some(request.clone());
    if origin == Origin::Chosen && library.saving {
        if let Some(day) = chosen_day {
            warn_of_a_day(&mut opened, day, &records, library);
        }
        opened.remark = warn_of_a_run(&opened, library).or(opened.remark);
    }
    Ok((opened, journal))
}

/// Says what playing on a day's seed would cost, while that day is still to be begun.
fn warn_of_a_day(opened: &mut OpenSession, day: Day, records: &Records, library: &Library) {
    if day.date < records.today || records.has_seen(day) {
        return;
    }
    if day.series == opened.controller.info.id.0 {
        let loss = format!("your own run of {} will be practice", day.date);
        opened.remark = Some(format!("once you make a move on this seed, {loss}"));
    }
    if day.series != DAILY_RUN {
        return;
    }
    let loss = format!("your own daily run of {} will be practice", day.date);
    if let Some(raced) = race::answer_in(&opened.controller.session().header, library.catalog) {
        if day.shares_dice(raced.setup.game(), raced.number, library.catalog) {
            opened.question = Some(format!(
                "This race was on the daily run's dice. If you read its result, {loss}. Read it now?"
            ));
        }
        return;
    }
    match opened.controller.mode().next(&Knowledge::default()) {
        Ok(Next::Match { setup, number }) => {
            if day.shares_dice(setup.game(), number.unwrap_or(1), library.catalog) {
                opened.question = Some(format!(
                    "This match has the daily run's dice. If you play it, {loss}. Play it now?"
                ));
            }
        }
        _ => opened.remark = Some(format!("if you play one of its games on this seed, {loss}")),
    }
}

/// The same, for the seed of a run that counts and is unfinished.
fn warn_of_a_run(opened: &OpenSession, library: &Library) -> Option<String> {
    let others = library.on_seed(&opened.controller.session().header.seed, None);
    let is_at_stake = |other: &Arc<Digest>| {
        let counts = other.header.origin == Origin::Fresh || other.header.counts == Some(true);
        counts && other.run.is_some() && other.is_unfinished() && !other.is_aided
    };
    let warning =
        "your unfinished run has this seed. Go further here than there, and it becomes practice";
    others.iter().any(is_at_stake).then(|| warning.into())
}

/// Takes whatever [`Library::find`] does, but `last` and a seed prefer what is unfinished.
pub async fn resume(
    library: &Arc<Library>,
    wanted: &FileId,
    progress: &Progress,
) -> Result<(OpenSession, Journal)> {
    let is_last = wanted.0 == FileId::LAST;
    if !is_last && library.storage.holds(wanted) {
        return Ok(resume_file(library, wanted, progress)?);
    }
    let newest = library.find(wanted)?;
    let records = library.records(progress).await;
    let seed: Option<Seed> = wanted.0.to_str().and_then(|text| text.parse().ok());
    let is_meant = |digest: &Digest| is_last || Some(&digest.header.seed) == seed.as_ref();
    let unfinished = records.latest(|digest| is_meant(digest) && digest.is_unfinished());
    let played = records.latest(|digest| is_meant(digest) && !digest.games.is_empty());
    let Some(digest) = unfinished.or(played) else {
        return Ok(resume_file(library, &newest, progress)?);
    };
    let (mut opened, journal) = resume_file(library, &digest.file, progress)?;
    if let Some((_, why)) = records.damaged.iter().find(|(file, _)| *file == newest) {
        opened.remark = Some(format!("skipped {why}"));
    }
    Ok((opened, journal))
}

/// Carries on in the same file. One that is in another encoding or cannot be written is left
/// alone, and the session goes on in a clean copy.
pub(super) fn resume_file(
    library: &Arc<Library>,
    file: &FileId,
    progress: &Progress,
) -> Result<(OpenSession, Journal), FileError> {
    // Claim first, or another copy could append between our reading and our writing.
    let claimed = library.saving.then(|| library.storage.append(file));
    let (mut controller, tail) = library.reader(file)?.load(progress)?;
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
        None => {
            let mut copy = new_journal();
            // A finished run is only looked at.
            copy.is_saving &= !is_over;
            (copy, 0)
        }
    };
    // A failure shows when the next line is tried.
    let file = journal.catch_up(session, held).file;
    controller.set_file(file);
    Ok((OpenSession::new(controller, tail.remark()), journal))
}

/// A practice session that shares the first `events` of another, and so its dice to come.
pub fn branch(
    library: &Arc<Library>,
    from: &Session,
    events: usize,
) -> Result<(OpenSession, Journal)> {
    let now = (library.surroundings.now)();
    let header =
        Header { inherited: events, ..Header::new(from.header.seed.clone(), Origin::Chosen, now) };
    let mut journal = Journal::new(library, &header);
    let mut controller = Controller::new(header, library.catalog)?;
    from.events_from(0).take(events).try_for_each(|event| controller.accept(event))?;
    controller.end_of_recording();
    // A failure shows when the next line is tried.
    let file = journal.catch_up(controller.session(), 0).file;
    controller.set_file(file);
    let remark = Some("this is a new practice session. The original is unchanged".into());
    Ok((OpenSession::new(controller, remark), journal))
}

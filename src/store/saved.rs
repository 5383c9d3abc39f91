//! Beginning and resuming sessions, each with the journal that it goes on in.

use std::cell::OnceCell;
use std::path::Path;

use color_eyre::Result;
use color_eyre::eyre::eyre;
use jiff::{Timestamp, ToSpan};
use rand::TryRng;
use rand::rngs::SysRng;

use super::archive::{self, Archive};
use super::claim::Claim;
use super::error::{FileError, Problem, shown};
use super::findings;
use super::home::Home;
use super::journal::Journal;
use super::recording::Reader;
use crate::analysis::simulation::Progress;
use crate::play::controller::Controller;
use crate::play::knowledge::Knowledge;
use crate::play::mode::{Beginning, Next, Past, Plan};
use crate::play::modes;
use crate::play::request::Request;
use crate::rules::words::{joined, shell_word};
use crate::session::day::{DAILY_RUN, Day};
use crate::session::header::{Header, Origin};
use crate::session::scoreboard::Scoreboard;
use crate::session::seed::Seed;
use crate::session::timeline::Session;

pub struct Saved {
    pub controller: Controller,
    pub journal: Journal,
    /// Something that the player should know.
    pub remark: Option<String>,
    /// What the player must agree to before it is played.
    pub question: Option<String>,
}

/// What a new session on a daily run's seed would cost, while that run is still to be played.
fn risk_to_the_day(controller: &Controller, past: &Past, home: &Home) -> Option<Risk> {
    let header = &controller.session().header;
    let day = Day::of(&header.seed)
        .filter(|day| day.series == DAILY_RUN && header.origin == Origin::Chosen && home.saving)?;
    let records = (past.records)();
    if day.date < records.today || records.has_seen(day) {
        return None;
    }
    let loss = format!("your own daily run of {} will be practice", day.date);
    match controller.mode().next(&Knowledge::default()) {
        Ok(Next::Match { setup, number }) => day
            .shares_dice(setup.game(), number.unwrap_or(1), home.catalog)
            .then(|| format!("This match has the daily run's dice. If you play it now, {loss}."))
            .map(|warning| Risk::Certain(warning + " Play it now?")),
        _ => Some(Risk::Possible(format!("if you play one of its games on this seed, {loss}"))),
    }
}

enum Risk {
    Certain(String),
    Possible(String),
}

pub fn fresh_seed() -> Result<Seed> {
    let entropy = SysRng.try_next_u64();
    entropy
        .map(Seed::spell)
        .map_err(|error| eyre!("the system has no randomness for a seed: {error}"))
}

impl Saved {
    /// A new session, or the one that the mode goes back to.
    pub fn open(home: &Home, request: &Request, progress: &Progress) -> Result<Self> {
        // A folder that cannot be listed is no reason not to play.
        let read = OnceCell::new();
        let archive = || read.get_or_init(|| Archive::open(home, progress).unwrap_or_default());

        let records =
            || if home.saving { archive().records() } else { Archive::default().records() };
        let mistakes = || findings::mistakes(home, archive(), progress);
        let entry = modes::entry(request.mode);
        let past = Past { records: &records, mistakes: &mistakes };
        let Beginning { seed, settings, counts, remark } = match (entry.plan)(request, &past)? {
            Plan::Begin(beginning) => beginning,
            Plan::Resume(header) => {
                let path = archive().path_of(&header).expect("a mode resumes one of the records");
                return Ok(Self::resume(home, path, progress)?);
            }
        };
        let (seed, origin) = match seed {
            Some(seed) => seed,
            None => (fresh_seed()?, Origin::Fresh),
        };
        let now = Timestamp::now();
        let is_alike = |header: &&Header| modes::of(header).is_ok_and(|mode| mode.id == entry.id);
        let earlier = read.get().into_iter().flat_map(|archive| &archive.sessions);
        let last = earlier.map(|stored| &stored.digest.header).rfind(is_alike).map(Header::order);
        let header = Header {
            day: (origin == Origin::Daily).then(archive::today),
            counts,
            after: last
                .filter(|&last| last >= now)
                .and_then(|last| last.checked_add(1.second()).ok()),
            mode: modes::name_in_header(entry.id),
            settings,
            ..Header::new(seed, origin, now)
        };
        let unsaved = (origin == Origin::Daily && !home.saving)
            .then(|| "this is practice: it is not being recorded".into());
        let journal = Journal::new(home, &header);
        let controller = Controller::new(header, home.catalog)?;
        let (remark, question) = match risk_to_the_day(&controller, &past, home) {
            Some(Risk::Certain(question)) => (remark, Some(question)),
            Some(Risk::Possible(warning)) => (Some(warning), None),
            None => (remark.or(unsaved), None),
        };
        Ok(Self { controller, journal, remark, question })
    }

    /// Carries on in the same file. One that is in another encoding or cannot be written is left
    /// alone, and the session goes on in a clean copy.
    pub fn resume(home: &Home, path: &Path, progress: &Progress) -> Result<Self, FileError> {
        // Claim first, or another copy could append between our reading and our writing.
        let claimed = (home.saving && path.is_file()).then(|| Claim::open(path));
        let (controller, ending) = Reader::open(path, home.catalog)?.load(progress)?;
        let session = controller.session();
        let is_over = controller.mode().run().is_some_and(|run| run.over);
        let reopened = match claimed {
            Some(Err(Problem::Busy)) if !is_over => {
                return Err(FileError::new(path, None, Problem::Busy));
            }
            Some(Ok(claim)) => Journal::reopen(home, &session.header, claim, &ending),
            _ => None,
        };
        let (mut journal, held) = match reopened {
            Some(journal) => (journal, ending.events),
            // A finished run has nothing to add.
            None if is_over => (Journal::new(home, &session.header), session.entries().len()),
            // With the same first line, the longer of the two files is the one that counts.
            None => (Journal::new(home, &session.header), 0),
        };
        // A failure shows when the next line is tried.
        _ = journal.append(&session.events_from(held).collect::<Vec<_>>());
        Ok(Self { controller, journal, remark: ending.remark(), question: None })
    }

    /// Carries on with the session written most recently, of those that open.
    pub fn resume_last(home: &Home, progress: &Progress) -> Result<Self> {
        let mut damage = None;
        for path in home.latest()? {
            match Self::resume(home, &path, progress) {
                Ok(saved) => {
                    let skipped = damage.map(|error| format!("skipped {error}"));
                    return Ok(Self { remark: skipped.or(saved.remark), ..saved });
                }
                Err(error) if matches!(error.problem, Problem::Busy) => return Err(error.into()),
                Err(error) => _ = damage.get_or_insert(error),
            }
        }
        Err(damage.expect("there was a recording to try").into())
    }

    /// A practice session that shares the first `events` of another, and so its dice to come.
    pub fn branch(home: &Home, from: &Session, events: usize) -> Result<Self> {
        let header = Header {
            inherited: events,
            ..Header::new(from.header.seed.clone(), Origin::Chosen, Timestamp::now())
        };
        let mut journal = Journal::new(home, &header);
        let mut controller = Controller::new(header, home.catalog)?;
        let past: Vec<_> = from.events_from(0).take(events).collect();
        // A failure shows when the next line is tried.
        _ = journal.append(&past);
        for event in past {
            controller.accept(event)?;
        }
        controller.end_of_recording();
        let remark = Some("this is a new practice session. The original is unchanged".into());
        Ok(Self { controller, journal, remark, question: None })
    }
}

/// What to print on leaving: the mode's figures or else the score, the seed, and how to come back.
pub fn closing_words(controller: &Controller, path: Option<&Path>) -> String {
    let session = controller.session();
    let Header { seed, origin, .. } = &session.header;
    let mut lines = Vec::new();
    let figures = controller.mode().figures();
    let figures = joined(figures.iter().map(|(label, figure)| format!("{label}: {figure}.")), " ");
    if !figures.is_empty() {
        lines.push(figures);
    } else if controller.entry.counts_matches {
        lines.push(Scoreboard::of(session).to_string());
    }
    lines.push(format!("Seed: {seed}"));
    if let Some(path) = path {
        // Only a fresh seed is sure to lead back to this session and no other.
        let name =
            if *origin == Origin::Fresh { seed.as_str().into() } else { path.to_string_lossy() };
        let Some(name) = shell_word(&name) else {
            return format!("{}\nIt is recorded in {}", lines.join("\n"), shown(path));
        };
        let has_open_match = session.current().is_some_and(|played| played.verdict().is_none());
        if controller.mode().run().map_or(has_open_match, |run| !run.over) {
            lines.push(format!("It is unfinished, and can be resumed: tossup resume {name}"));
        }
        lines.push(format!("Watch it again: tossup replay {name}"));
    }
    lines.join("\n")
}

//! The digests of every session, and what they say about days, streaks and practice.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use serde::Serialize;

use super::digest::{Digest, SetupDigest};
use super::habits::Keeping;
use super::reviews::Reviews;
use crate::rules::setup::{Setup, SetupText};
use crate::rules::words::count;
use crate::session::day::Day;
use crate::session::file_id::FileId;
use crate::session::header::{Header, Origin};
use crate::session::seed::Seed;
use crate::session::session::Session;

/// What the player's clock shows at a moment.
pub type LocalTime = fn(Timestamp) -> DateTime;

/// What a run's result and its shared line say, when it does not count.
pub const PRACTICE: &str = "Practice.";

/// For the end of a shared line.
pub fn practice_mark(counts: bool) -> String {
    if counts { String::new() } else { format!(" {PRACTICE}") }
}

#[derive(Clone)]
pub struct Records {
    /// Oldest first.
    pub digests: Vec<Arc<Digest>>,
    /// The same, from the one played most recently.
    by_recency: Vec<Arc<Digest>>,
    /// For each day's seed, the session that counts.
    first_tries: HashMap<Seed, Arc<Digest>>,
    /// Over all the sessions, even in what [`Records::only`] leaves.
    pub reviews: Arc<Reviews>,
    /// The files that would not open, and why.
    pub damaged: Vec<(FileId, String)>,
    /// Why there are none, if they could not be listed.
    pub unlisted: Option<String>,
    /// On the player's own calendar.
    pub today: Date,
    local_time: LocalTime,
}

/// Why play sets no best, and keeps no streak. It still counts among the matches played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
pub enum Practice {
    #[strum(serialize = "branch")]
    Branch,
    /// A chosen seed, played under a name and with no coach.
    #[strum(serialize = "to hand in")]
    Classwork,
    /// A chosen seed, a later try at a day, a hint, or dice that were known.
    #[strum(serialize = "practice")]
    Aided,
}

/// How the runs of one mode have gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Runs {
    /// To the end.
    pub played: usize,
    pub won: usize,
    /// The highest score that was not practice.
    pub best: Option<i32>,
    #[serde(skip)]
    is_in_play: bool,
}

impl Runs {
    /// For beside the mode's name.
    pub fn brief(self) -> String {
        if self.is_in_play {
            "in play".into()
        } else {
            self.best.map_or(String::new(), |best| format!("best {best}"))
        }
    }
}

impl Default for Records {
    fn default() -> Self {
        Self::new(Vec::new(), Timestamp::UNIX_EPOCH, |time| TimeZone::UTC.to_datetime(time))
    }
}

/// A day's session counts if it was begun on that day, with nothing of it seen before.
fn first_tries(digests: &[Arc<Digest>]) -> HashMap<Seed, Arc<Digest>> {
    let mut seen = HashSet::new();
    let mut tries: HashMap<Seed, Arc<Digest>> = HashMap::new();
    for digest in digests.iter().filter(|digest| digest.shows_its_day) {
        let header = &digest.header;
        let counts = header.counts.unwrap_or_else(|| seen.insert(&header.seed));
        // Recordings that do not give the player's own date were held to UTC's.
        let begun = header.day.unwrap_or(TimeZone::UTC.to_datetime(header.started).date());
        let is_on_its_day = || Day::of(&header.seed).is_some_and(|day| day.date == begun);
        // Two machines can each hold a first try, until their folders are joined.
        let merit = |digest: &Digest| (!digest.is_aided, !digest.is_unfinished());
        let gives_way = |kept: &Arc<Digest>| merit(digest) > merit(kept);
        let is_a_try = header.origin == Origin::Daily && is_on_its_day();
        if counts && is_a_try && tries.get(&header.seed).is_none_or(gives_way) {
            tries.insert(header.seed.clone(), Arc::clone(digest));
        }
    }
    tries
}

impl Records {
    /// From the one written most recently, which settles the order of those played in one second.
    pub fn new(mut by_recency: Vec<Arc<Digest>>, now: Timestamp, local_time: LocalTime) -> Self {
        // Play from the future came before the clock was set back.
        let is_past = |digest: &Digest| digest.played.as_second() < now.as_second() + 60;
        by_recency.sort_by_key(|digest| Reverse((is_past(digest), digest.played)));
        let mut digests = Vec::from_iter(by_recency.iter().rev().cloned());
        digests.sort_by_key(|digest| digest.header.order());
        let first_tries = first_tries(&digests);
        Self {
            digests,
            by_recency,
            first_tries,
            reviews: Arc::default(),
            damaged: Vec::new(),
            unlisted: None,
            today: local_time(now).date(),
            local_time,
        }
    }

    pub fn only(&self, wanted: impl Fn(&Header) -> bool) -> Self {
        self.retaining(|digest| wanted(&digest.header))
    }

    fn retaining(&self, wanted: impl Fn(&Digest) -> bool) -> Self {
        let mut records = self.clone();
        records.digests.retain(|digest| wanted(digest));
        records.by_recency.retain(|digest| wanted(digest));
        records.first_tries.retain(|_, digest| wanted(digest));
        records
    }

    /// Copies that went different ways have one header, and only their files tell them apart.
    pub fn digest_of(&self, session: &Session) -> Option<&Digest> {
        let alike = self.all().filter(|digest| digest.header == session.header);
        alike.max_by_key(|digest| Some(&digest.file) == session.file.as_ref())
    }

    pub fn without(&self, session: &Session) -> Self {
        match self.digest_of(session) {
            Some(own) => self.retaining(|digest| !std::ptr::eq(digest, own)),
            None => self.clone(),
        }
    }

    /// The same records, with a session's digest as it now stands in place of any older one.
    pub fn with(&self, session: &Session, digest: Digest) -> Self {
        let mut records = self.without(session);
        let digest = Arc::new(digest);
        let place =
            records.digests.partition_point(|other| other.header.order() <= digest.header.order());
        records.digests.insert(place, Arc::clone(&digest));
        records.by_recency.insert(0, digest);
        records.first_tries = first_tries(&records.digests);
        records
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Digest> {
        self.digests.iter().map(|digest| &**digest)
    }

    /// From the one played most recently.
    pub fn by_recency(&self) -> impl Iterator<Item = &Digest> {
        self.by_recency.iter().map(|digest| &**digest)
    }

    /// Of the sessions that `wanted` picks, the one played most recently.
    pub fn latest(&self, wanted: impl Fn(&Digest) -> bool) -> Option<&Digest> {
        self.by_recency().find(|digest| wanted(digest))
    }

    /// The unfinished run that a mode goes back to. The player's own comes first. A later run of their
    /// own puts any aside, but a day's run or a friend's seed puts aside only its own kind.
    pub fn run_in_play(&self, mode: &str) -> Option<&Digest> {
        let runs = || self.by_recency().filter(|run| run.header.mode.as_deref() == Some(mode));
        if let Some(own) = runs().find(|run| run.header.origin == Origin::Fresh)
            && own.is_unfinished()
        {
            return Some(own);
        }
        let mut later = Vec::new();
        for digest in runs() {
            let origin = digest.header.origin;
            if digest.is_unfinished() && !later.contains(&origin) {
                return Some(digest);
            }
            if origin == Origin::Fresh {
                break;
            }
            later.push(origin);
        }
        None
    }

    pub fn in_mode(&self, mode: &str) -> impl DoubleEndedIterator<Item = &Digest> {
        self.all().filter(move |digest| digest.header.mode.as_deref() == Some(mode))
    }

    /// The one place that says what is practice: a session, or with `is_aided` a match in it.
    pub fn practice(&self, header: &Header, is_aided: bool) -> Option<Practice> {
        let is_first_try =
            || self.first_tries.get(&header.seed).is_some_and(|first| first.header == *header);
        match header.origin {
            Origin::Chosen if header.inherited > 0 => Some(Practice::Branch),
            Origin::Chosen if header.terms.name.is_some() && header.terms.no_coach => {
                Some(Practice::Classwork)
            }
            Origin::Chosen => Some(Practice::Aided),
            Origin::Daily if !is_first_try() => Some(Practice::Aided),
            Origin::Daily | Origin::Fresh => is_aided.then_some(Practice::Aided),
        }
    }

    /// One aided match makes a whole run practice. In free play the other matches still count.
    pub fn counts(&self, digest: &Digest) -> bool {
        self.practice(&digest.header, digest.is_aided && digest.run.is_some()).is_none()
    }

    pub fn run_counts(&self, run: &Session) -> bool {
        self.practice(&run.header, run.is_aided()).is_none()
    }

    pub fn runs(&self, mode: &str) -> Runs {
        let is_in_play = self.run_in_play(mode).is_some();
        let mut runs = Runs { is_in_play, ..Runs::default() };
        for digest in self.in_mode(mode) {
            let Some(run) = digest.run.as_ref().filter(|run| run.over) else { continue };
            runs.played += 1;
            runs.won += usize::from(run.won);
            if run.score > 0 && self.counts(digest) {
                runs.best = runs.best.max(Some(run.score));
            }
        }
        runs
    }

    /// The day on which a session began, on the player's calendar.
    pub fn day_of(&self, header: &Header) -> Date {
        header.day.unwrap_or_else(|| (self.local_time)(header.started).date())
    }

    pub fn last_day_of(&self, digest: &Digest) -> Date {
        (self.local_time)(digest.played).date()
    }

    /// Whether a session still says something of how the player plays.
    pub fn is_recent(&self, header: &Header) -> bool {
        (self.today - self.day_of(header)).get_days() <= Keeping::RECENT_DAYS
    }

    /// When a session was last played, on the player's clock.
    pub fn time_of(&self, digest: &Digest) -> String {
        (self.local_time)(digest.played).strftime("%Y-%m-%d %H:%M").to_string()
    }

    /// "Today 09:30", "4 May 09:30" or "4 May 2025"
    pub fn when(&self, time: Timestamp) -> String {
        let time = (self.local_time)(time);
        let format = match time.date() {
            date if date == self.today => "Today %H:%M",
            date if date.year() == self.today.year() => "%-d %b %H:%M",
            _ => "%-d %b %Y",
        };
        time.strftime(format).to_string()
    }

    pub fn first_try(&self, day: Day) -> Option<&Digest> {
        self.first_tries.get(&day.seed()).map(|digest| &**digest)
    }

    /// Today's try at a series, if it has been begun.
    pub fn todays_try(&self, series: &str) -> Option<&Digest> {
        self.first_try(Day { series, date: self.today })
    }

    pub fn has_seen(&self, day: Day) -> bool {
        let seed = day.seed();
        self.all().any(|digest| digest.shows_its_day && digest.header.seed == seed)
    }

    /// The days whose first try at a series was played to the end, unaided.
    pub fn finished_days(&self, series: &str) -> BTreeMap<Date, &Digest> {
        let is_earned = |digest: &Digest| !digest.is_unfinished() && !digest.is_aided;
        let finished = self.first_tries.iter().filter(|(_, digest)| is_earned(digest));
        let days = finished.filter_map(|(seed, digest)| Some((Day::of(seed)?, &**digest)));
        days.filter(|(day, _)| day.series == series)
            .map(|(day, digest)| (day.date, digest))
            .collect()
    }

    /// Such days in a row, up to today or yesterday.
    pub fn streak(&self, series: &str) -> usize {
        let days = self.finished_days(series);
        // A run that was held to UTC's date can lie a day to either side of the player's own. The
        // day on which it was played then keeps the streak alive too.
        let played: HashSet<Date> =
            days.values().map(|digest| self.day_of(&digest.header)).collect();
        let is_kept = |day: &Date| days.contains_key(day) || played.contains(day);
        let recent = [self.today.tomorrow().ok(), Some(self.today), self.today.yesterday().ok()];
        let last = recent.into_iter().flatten().find(is_kept);
        let run = std::iter::successors(last, |day| day.yesterday().ok()).take_while(is_kept);
        run.filter(|day| days.contains_key(day)).count()
    }

    /// "Streak: 3 days." for a session that counts toward a series, and otherwise "Practice."
    pub fn standing(&self, series: &str, run: &Session) -> String {
        if self.run_counts(run) {
            format!("Streak: {}.", count(self.streak(series), "day"))
        } else {
            PRACTICE.into()
        }
    }

    /// The personal best with just these options.
    pub fn best(&self, setup: &Setup) -> Option<i32> {
        let order = setup.info().best?;
        let text = setup.text();
        let rows = self.all().filter(|digest| self.counts(digest)).flat_map(Digest::setups);
        let bests = rows.filter(|row| row.setup == text).filter_map(|row| row.best);
        bests.reduce(|a, b| order.better(a, b))
    }

    /// Every session's figures for the setups that `wanted` picks.
    pub fn rows(&self, wanted: impl Fn(&SetupText) -> bool) -> Vec<&SetupDigest> {
        self.all().flat_map(Digest::setups).filter(|row| wanted(&row.setup)).collect()
    }
}

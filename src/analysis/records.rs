//! The digests of every session, and what they say about days and streaks.

use std::cell::LazyCell;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::Serialize;

use super::digest::{Digest, SetupDigest};
use crate::rules::setup::{Setup, SetupText};
use crate::rules::words::count;
use crate::session::day::Day;
use crate::session::header::{Header, Origin};

#[derive(Clone)]
pub struct Records {
    /// Oldest first.
    pub digests: Vec<Arc<Digest>>,
    /// On the player's own calendar.
    pub today: Date,
    pub zone: TimeZone,
}

/// How the runs of one mode have gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Runs {
    /// To the end.
    pub played: usize,
    pub won: usize,
    /// The highest score on a seed that the player could not have known.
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

impl Records {
    /// The same records, with a session as it now stands in place of any older digest of it.
    pub fn with(&self, digest: Digest) -> Self {
        let mut records = self.without(&digest.header);
        let place =
            records.digests.partition_point(|other| other.header.order() <= digest.header.order());
        records.digests.insert(place, Arc::new(digest));
        records
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &Digest> {
        self.digests.iter().map(|digest| &**digest)
    }

    pub fn in_mode(&self, mode: &str) -> impl DoubleEndedIterator<Item = &Digest> {
        self.all().filter(move |digest| digest.header.mode.as_deref() == Some(mode))
    }

    pub fn runs(&self, mode: &str) -> Runs {
        let ended = self.in_mode(mode).filter_map(|digest| {
            Some((digest.header.origin, digest.run.as_ref().filter(|run| run.over)?))
        });
        let mut runs = Runs {
            is_in_play: self.in_mode(mode).next_back().is_some_and(Digest::is_unfinished),
            ..Runs::default()
        };
        for (origin, run) in ended {
            runs.played += 1;
            runs.won += usize::from(run.won);
            runs.best = runs
                .best
                .max(Some(run.score).filter(|&score| score > 0 && origin != Origin::Chosen));
        }
        runs
    }

    /// The same records, without one session.
    pub fn without(&self, header: &Header) -> Self {
        let mut records = self.clone();
        records.digests.retain(|other| other.header != *header);
        records
    }

    /// The day on which a session began, on the player's calendar.
    pub fn day_of(&self, header: &Header) -> Date {
        header.day.unwrap_or_else(|| self.zone.to_datetime(header.started).date())
    }

    /// For each day, the session that counts: one begun on that day, with nothing of it seen before.
    pub fn first_tries(&self) -> BTreeMap<Day<'_>, &Digest> {
        let mut seen = HashSet::new();
        let mut tries = BTreeMap::new();
        for digest in self.all().filter(|digest| digest.shows_its_day) {
            let header = &digest.header;
            let Some(day) = Day::of(&header.seed) else { continue };
            let counts = header.counts.unwrap_or_else(|| seen.insert(day));
            // Recordings that do not give the player's own date were held to UTC's.
            let begun = header.day.unwrap_or(TimeZone::UTC.to_datetime(header.started).date());
            // Two machines can each hold a first try, until their folders are joined.
            let gives_way = |kept: &&Digest| kept.is_unfinished() && !digest.is_unfinished();
            let is_a_try = header.origin == Origin::Daily && begun == day.date;
            if counts && is_a_try && tries.get(&day).is_none_or(gives_way) {
                tries.insert(day, digest);
            }
        }
        tries
    }

    pub fn is_first_try(&self, header: &Header) -> bool {
        self.first_tries().values().any(|digest| digest.header == *header)
    }

    pub fn has_seen(&self, day: Day) -> bool {
        let seed = day.seed();
        self.all().any(|digest| digest.shows_its_day && digest.header.seed == seed)
    }

    /// The sessions whose dice were the day's, but which do not count for it.
    pub fn retries(&self) -> HashSet<&Header> {
        let dated =
            self.all().map(|digest| &digest.header).filter(|header| header.origin == Origin::Daily);
        let mut retries: HashSet<&Header> = dated.collect();
        for digest in self.first_tries().into_values() {
            retries.remove(&digest.header);
        }
        retries
    }

    /// The days whose first try at a series was played to the end.
    pub fn finished_days(&self, wanted: &str) -> BTreeMap<Date, &Digest> {
        let tries = self.first_tries().into_iter();
        let finished =
            tries.filter(|(day, digest)| day.series == wanted && !digest.is_unfinished());
        finished.map(|(day, digest)| (day.date, digest)).collect()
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

    /// The personal best with just these options. A second try at a day's dice sets none.
    pub fn best(&self, setup: &Setup) -> Option<i32> {
        let order = setup.info().best?;
        let text = setup.text();
        // Finding them goes through every session, and few setups are ever part of a day.
        let retries = LazyCell::new(|| self.retries());
        let mut rows = self.rows(|other| *other == text);
        rows.retain(|(header, _)| header.origin != Origin::Daily || !retries.contains(header));
        rows.iter().filter_map(|(_, row)| row.best).reduce(|a, b| order.better(a, b))
    }

    /// Today's try at a series, if it has been begun.
    pub fn todays_try(&self, series: &'static str) -> Option<&Digest> {
        self.first_tries().remove(&Day { series, date: self.today })
    }

    /// "Streak: 3 days." for a session that counts toward a series, and otherwise "Practice."
    pub fn standing(&self, series: &str, header: &Header) -> String {
        if self.is_first_try(header) {
            format!("Streak: {}.", count(self.streak(series), "day"))
        } else {
            "Practice.".into()
        }
    }

    /// Every session's figures for the setups that `wanted` picks, with the session's header.
    pub fn rows(&self, wanted: impl Fn(&SetupText) -> bool) -> Vec<(&Header, &SetupDigest)> {
        let rows =
            self.all().flat_map(|digest| digest.setups().map(move |row| (&digest.header, row)));
        rows.filter(|(_, row)| wanted(&row.setup)).collect()
    }
}

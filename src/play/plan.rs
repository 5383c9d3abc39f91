//! Which session a request leads to: one to go back to, or a new one and its seed.

use std::cmp::Ordering;

use jiff::civil::Date;

use super::request::Request;
use crate::analysis::records::Records;
use crate::rules::input::BadInput;
use crate::rules::pairs::Pairs;
use crate::rules::words::quoted;
use crate::session::day::Day;
use crate::session::file_id::FileId;
use crate::session::header::{Header, Origin};
use crate::session::seed::Seed;

pub const ONLY_THE_FIRST: &str = "only a day's first try counts";

pub enum Plan {
    Resume(FileId),
    Begin(Beginning),
}

#[derive(Default)]
pub struct Beginning {
    /// None for a fresh one.
    pub seed: Option<(Seed, Origin)>,
    pub settings: Pairs,
    /// For a try at a day, whether it is the one that counts.
    pub counts: Option<bool>,
    /// Something that the player should know.
    pub remark: Option<String>,
}

impl Plan {
    /// A new session, on the seed that was asked for or else a fresh one.
    pub fn seeded(request: &Request, settings: Pairs) -> Self {
        Self::Begin(Beginning::seeded(request, settings))
    }

    /// Goes back to the mode's unfinished run, unless something else was asked for. A new session
    /// then says how to get back to the old.
    pub fn unfinished_or(request: &Request, records: &Records, settings: Pairs) -> Self {
        let Some(open) = records.run_in_play(request.mode.0) else {
            return Self::seeded(request, settings);
        };
        let header = &open.header;
        if request.seed.is_none() && !request.afresh && request.is_met_by(&header.settings) {
            return Self::Resume(open.file.clone());
        }
        let remark = format!(
            "this is a new run. Your unfinished one is kept in History, with the seed {}",
            header.seed
        );
        Self::Begin(Beginning { remark: Some(remark), ..Beginning::seeded(request, settings) })
    }

    /// The day that was asked for, or else today.
    pub fn date(request: &Request, records: &Records) -> Result<Date, BadInput> {
        request
            .settings
            .text("date")
            .map_or(Ok(records.today), |text| read_date(text, records.today))
    }

    /// A session of a series that has one seed a day. It goes back to that day's session if there
    /// is one, finished or not.
    pub fn dated(request: &Request, records: &Records, settings: Pairs) -> Result<Self, BadInput> {
        let today = records.today;
        let date = Self::date(request, records)?;
        let day = Day { series: request.mode.0, date };
        let seed = day.seed();
        // When its day comes, a look ahead is not reopened as though it were that day's result.
        let is_a_try = |header: &Header| {
            let is_early = date == today && records.day_of(header) < date;
            header.seed == seed && header.origin == Origin::Daily && !is_early
        };
        let tries = || records.all().filter(|digest| is_a_try(&digest.header));
        let unfinished = tries().next_back().filter(|last| last.is_unfinished());
        let earlier = unfinished.or(records.first_try(day)).or(tries().next());
        if !request.afresh
            && let Some(earlier) = earlier
        {
            return Ok(Self::Resume(earlier.file.clone()));
        }
        let why_not = match date.cmp(&today) {
            Ordering::Less => Some("only today's counts"),
            Ordering::Equal => records.has_seen(day).then_some(ONLY_THE_FIRST),
            Ordering::Greater => Some(
                "only today's counts. Once you make a move here, that day will not count when it comes",
            ),
        };
        Ok(Self::Begin(Beginning {
            seed: Some((seed, Origin::Daily)),
            settings,
            counts: Some(why_not.is_none()),
            remark: why_not.map(|why| format!("this is practice: {why}")),
        }))
    }
}

impl Beginning {
    pub fn seeded(request: &Request, settings: Pairs) -> Self {
        let seed = request.seed.clone().map(|seed| (seed, Origin::Chosen));
        Self { seed, settings, ..Self::default() }
    }
}

/// A date with its year first, or a word for one near today. Where the year is last, the day and
/// the month could be either way round.
fn read_date(text: &str, today: Date) -> Result<Date, BadInput> {
    let text = text.trim().to_lowercase();
    let numbers: Vec<&str> = text.split(['-', '/', '.', ' ']).collect();
    let date = match numbers[..] {
        ["today"] => Some(today),
        ["yesterday"] => today.yesterday().ok(),
        ["tomorrow"] => today.tomorrow().ok(),
        [year, month, day] if year.len() == 4 => {
            format!("{year}-{month:0>2}-{day:0>2}").parse().ok()
        }
        _ => text.parse().ok().filter(|date: &Date| date.year() >= 0),
    };
    date.ok_or_else(|| {
        BadInput(format!(
            "a date is today, yesterday, or a day of the calendar with its year first, as in {today}, not {}",
            quoted(&text)
        ))
    })
}

#[cfg(test)]
mod tests;

//! Questions about all the recordings at once. A damaged file is named, passed over and left as
//! it is.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rayon::prelude::*;

use super::FileError;
use super::home::{FindError, Home};
use super::journal::{Journal, Playable};
use super::recording::{Recording, peek};
use crate::engine::daily::{self, Course, Standing};
use crate::engine::digest::{self, Digest};
use crate::engine::fairness::Drawn;
use crate::engine::game::Info;
use crate::engine::record::Header;
use crate::engine::session::{Origin, Session};
use crate::engine::setup::{Lookup, Solvers};
use crate::engine::statistics::{self, Statistics};

pub struct Stored {
    pub path: PathBuf,
    pub digest: Digest,
    /// When it began, on the player's clock.
    pub date: String,
}

impl Stored {
    fn of(Recording { path, header, session, .. }: Recording, zone: &TimeZone) -> Self {
        let date = zone.to_datetime(header.started).strftime("%Y-%m-%d %H:%M").to_string();
        Self { path, digest: Digest::of(header, &session), date }
    }
}

/// The session that was played most recently, of those that open.
pub fn last(home: &Home, lookup: Lookup) -> Option<Stored> {
    let recording = home.list().ok()?.iter().find_map(|path| Recording::open(path, lookup).ok())?;
    Some(Stored::of(recording, &TimeZone::system()))
}

#[derive(Default)]
pub struct Archive {
    /// Oldest first.
    pub sessions: Vec<Stored>,
    pub damaged: Vec<FileError>,
    drawn: Vec<Drawn>,
}

pub fn today() -> Date {
    daily::day_of(Timestamp::now())
}

impl Archive {
    pub fn open(home: &Home, lookup: Lookup) -> Result<Self, FindError> {
        Ok(Self::of(home.list()?, lookup))
    }

    fn of(paths: Vec<PathBuf>, lookup: Lookup) -> Self {
        let zone = TimeZone::system();
        let read = |path: PathBuf| {
            let recording = Recording::open(&path, lookup)?;
            let drawn: Vec<Drawn> =
                recording.session.matches().iter().flat_map(digest::drawn).collect();
            Ok((Stored::of(recording, &zone), drawn))
        };
        let mut archive = Self::default();
        for outcome in paths.into_par_iter().rev().map(read).collect::<Vec<_>>() {
            match outcome {
                Ok((stored, drawn)) => {
                    archive.sessions.push(stored);
                    archive.drawn.extend(drawn);
                }
                Err(error) => archive.damaged.push(error),
            }
        }
        archive.sessions.sort_by_key(|stored| stored.digest.header.started);
        archive
    }

    fn digests(&self) -> Vec<&Digest> {
        self.sessions.iter().map(|stored| &stored.digest).collect()
    }

    pub fn statistics(
        mut self,
        games: &[&'static Info],
        lookup: Lookup,
        today: Date,
    ) -> (Statistics, Vec<FileError>) {
        let (drawn, mut solvers) = (std::mem::take(&mut self.drawn), Solvers::default());
        let mut statistics = Statistics::of(games, &self.digests(), drawn, today, &mut solvers);
        // Only the latest matches are reviewed, so their few files are opened a second time.
        let mut sessions = BTreeMap::new();
        for game in &mut statistics.by_game {
            for &(index, id) in &game.latest {
                let open = || {
                    Recording::open(&self.sessions[index].path, lookup)
                        .ok()
                        .map(|recording| recording.session)
                };
                let session: &Option<Session> = sessions.entry(index).or_insert_with(open);
                if let Some(played) =
                    session.iter().flat_map(Session::matches).find(|played| played.id == id)
                {
                    game.skill.push(
                        played
                            .trail
                            .review(played.trail.end(), solvers.get(&played.setup))
                            .accuracy,
                    );
                }
            }
        }
        (statistics, self.damaged)
    }
}

/// A day's unfinished run, or else a new one. Without `saving`, always a new one.
pub fn daily_run(
    saving: Option<&Home>,
    date: Date,
    course: &Course,
    lookup: Lookup,
) -> Result<Playable, FileError> {
    let seed = daily::seed_of(date);
    let earlier = saving.and_then(|home| home.with_seed(&seed).ok()).unwrap_or_default();
    let unfinished =
        earlier.iter().find(|(_, header)| header.origin == Origin::Daily).filter(|(path, _)| {
            Recording::open(path, lookup).is_ok_and(|run| daily::is_under_way(course, &run.session))
        });
    if let Some((path, _)) = unfinished {
        return Journal::resume(saving, path, lookup);
    }
    let why = match saving {
        None => Some("it is not being recorded"),
        Some(_) if date != today() => Some("only today's run counts"),
        Some(_) => earlier.first().map(|_| "only a day's first try counts"),
    };
    let note = why.map(|why| format!("this run is practice: {why}"));
    Ok(Playable { note, ..Playable::blank(saving, seed, Origin::Daily) })
}

/// Whether a daily run counts toward the streak, by the recordings of every daily seed.
pub fn daily_standing(home: &Home, run: &Header, lookup: Lookup) -> Standing {
    let mut paths = home.list().unwrap_or_default();
    paths.retain(|path| peek(path).is_some_and(|header| daily::date_of(&header.seed).is_some()));
    statistics::standing(&Archive::of(paths, lookup).digests(), run, today())
}

//! The digests of all the recordings. A damaged file is named, passed over and left as it is.

use std::collections::HashMap;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;
use rayon::prelude::*;

use super::cache::{Cache, CachedFile, Stamp};
use super::error::{FileError, Problem};
use super::home::{FindError, Home};
use super::recording::Reader;
use crate::analysis::digest::Digest;
use crate::analysis::records::Records;
use crate::analysis::simulation::Progress;
use crate::play::modes;
use crate::play::request::ModeId;
use crate::rules::setup::Catalog;
use crate::rules::words::joined;
use crate::session::header::{Header, Origin};

#[derive(Clone, Debug)]
pub struct Stored {
    pub path: PathBuf,
    pub digest: Arc<Digest>,
    /// Its place among the files, from the one written most recently.
    pub recency: usize,
    pub(super) stamp: Option<Stamp>,
}

impl Stored {
    /// When it began, on the player's clock.
    pub fn date(&self, zone: &TimeZone) -> String {
        zone.to_datetime(self.digest.header.started).strftime("%Y-%m-%d %H:%M").to_string()
    }

    /// Its mode, or else its games.
    pub fn name(&self, catalog: &Catalog) -> String {
        let header = &self.digest.header;
        let games = self.digest.games.iter().filter_map(|game| catalog.get(&game.game));
        let names = joined(games.map(|rules| rules.info.name), ", ");
        match modes::of(header) {
            Ok(mode) if mode.id != ModeId::FREE => mode.name.into(),
            _ if header.origin == Origin::Chosen && header.inherited > 0 => {
                format!("Branch: {names}")
            }
            _ => names,
        }
    }

    pub fn result(&self) -> String {
        let Digest { tally, run, .. } = &*self.digest;
        let answers = run.as_ref().map_or(&[][..], |run| &run.answers);
        let so_far = if self.digest.is_unfinished() { " so far" } else { "" };
        match (answers.len(), tally.games) {
            (0, 0) => "unfinished".into(),
            (0, games) => format!("won {} of {games}{so_far}", tally.wins),
            (asked, _) => format!(
                "solved {} of {asked}{so_far}",
                answers.iter().filter(|answer| answer.right).count()
            ),
        }
    }
}

#[derive(Default)]
pub struct Archive {
    /// Oldest first.
    pub sessions: Vec<Stored>,
    pub damaged: Vec<FileError>,
}

pub fn today() -> Date {
    TimeZone::system().to_datetime(Timestamp::now()).date()
}

pub(super) fn cache_key(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

impl Archive {
    pub fn open(home: &Home, progress: &Progress) -> Result<Self, FindError> {
        Self::open_with_cache(home, progress).map(|(archive, _)| archive)
    }

    pub(super) fn open_with_cache(
        home: &Home,
        progress: &Progress,
    ) -> Result<(Self, Cache), FindError> {
        let (files, mut cache) = rayon::join(|| home.list(), || Cache::load(home));
        let mut cached = std::mem::take(&mut cache.files);
        let mut with_entry = |(path, file): (PathBuf, Metadata)| {
            let stamp = Stamp::of(&file);
            let entry = cached.remove(&cache_key(&path)).filter(|entry| Some(entry.stamp) == stamp);
            (path, stamp, entry)
        };
        let files: Vec<_> = files?.into_iter().map(&mut with_entry).collect();
        let read = |(path, _, entry): &(PathBuf, _, Option<CachedFile>)| {
            entry.is_none().then(|| {
                Reader::open(path, home.catalog)?
                    .digest(progress)
                    .map(|(digest, _)| Arc::new(digest))
            })
        };
        let fresh: Vec<_> = files.par_iter().map(read).collect();

        let mut changed = !cached.is_empty();
        let mut archive = Self::default();
        for (recency, ((path, stamp, entry), fresh)) in files.into_iter().zip(fresh).enumerate() {
            let digest = fresh
                .unwrap_or_else(|| recall(&path, entry.as_ref().expect("it was not read afresh")));
            let entry = entry.or_else(|| remember(stamp?, &digest).inspect(|_| changed = true));
            cache.files.extend(entry.map(|entry| (cache_key(&path), entry)));
            match digest {
                Ok(digest) => archive.sessions.push(Stored { path, digest, recency, stamp }),
                Err(error) => archive.damaged.push(error),
            }
        }
        if changed {
            cache.save(home);
        }
        archive.drop_copies();
        archive.sessions.sort_by_key(|stored| {
            (stored.digest.header.order(), std::cmp::Reverse(stored.recency))
        });
        Ok((archive, cache))
    }

    /// A sync tool's copy begins as the original does. The longer of them stands for both.
    fn drop_copies(&mut self) {
        let mut longest: HashMap<(&Header, Option<&str>), &Stored> = HashMap::new();
        for stored in &self.sessions {
            let first_game = stored.digest.games.first().map(|game| game.game.as_str());
            let kept = longest.entry((&stored.digest.header, first_game)).or_insert(stored);
            // Between equals, the original has the shorter name.
            let rank = |stored: &Stored| {
                (stored.digest.events, std::cmp::Reverse(stored.path.as_os_str().len()))
            };
            if rank(stored) > rank(kept) {
                *kept = stored;
            }
        }
        if longest.len() < self.sessions.len() {
            self.sessions = longest.into_values().cloned().collect();
        }
    }

    pub fn records(&self) -> Records {
        let digests = self.sessions.iter().map(|stored| Arc::clone(&stored.digest)).collect();
        Records { digests, today: today(), zone: TimeZone::system() }
    }

    pub fn path_of(&self, header: &Header) -> Option<&Path> {
        self.sessions
            .iter()
            .rfind(|stored| stored.digest.header == *header)
            .map(|stored| &*stored.path)
    }

    /// Of the sessions that `wanted` picks, the one written most recently.
    pub fn latest(&self, wanted: impl Fn(&Digest) -> bool) -> Option<&Stored> {
        self.sessions
            .iter()
            .filter(|stored| wanted(&stored.digest))
            .min_by_key(|stored| stored.recency)
    }
}

fn recall(path: &Path, entry: &CachedFile) -> Result<Arc<Digest>, FileError> {
    entry.digest.clone().map_err(|(line, why)| FileError::new(path, line, Problem::Malformed(why)))
}

/// None for a failure that says nothing of the file's contents.
fn remember(stamp: Stamp, read: &Result<Arc<Digest>, FileError>) -> Option<CachedFile> {
    let digest = match read {
        Ok(digest) => Ok(Arc::clone(digest)),
        Err(FileError { problem: Problem::Io(_) | Problem::Stopped, .. }) => return None,
        Err(error) => Err((error.line, error.problem.to_string())),
    };
    Some(CachedFile { stamp, digest, reviews: Default::default() })
}

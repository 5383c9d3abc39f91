//! Where files live, and how a recording is found by path, by seed or as `last`.

use std::cmp::Reverse;
use std::fs::Metadata;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, fs, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::error::{is_absent, shown};
use super::recording::Reader;
use crate::rules::setup::Catalog;
use crate::session::header::Header;
use crate::session::seed::Seed;

pub const LAST: &str = "last";
const EXTENSION: &str = "jsonl";

#[derive(Clone)]
pub struct Home {
    pub recordings: PathBuf,
    pub config: PathBuf,
    pub cache: PathBuf,
    /// The games that recordings may hold.
    pub catalog: &'static Catalog,
    /// Whether sessions and the cache are written.
    pub saving: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum FindError {
    #[error("there are no recordings yet in {}: play a game first", shown(.0))]
    Empty(PathBuf),
    #[error("no such file, and no recording with that seed: {}", shown(.0))]
    Unknown(PathBuf),
    #[error("there are no recordings in {}", shown(.0))]
    NoneIn(PathBuf),
    #[error("{} is over the limit of {} files", shown(.0), .1)]
    TooMany(PathBuf, usize),
    #[error("cannot list {}: {}", shown(.0), .1)]
    Unlisted(PathBuf, io::Error),
}

/// macOS keeps its `Preferences` folder for property lists. So new configuration goes beside the
/// recordings, and a file that is in `Preferences` already goes on being used.
pub(super) fn config_among(usual: PathBuf, beside_the_recordings: PathBuf) -> PathBuf {
    let is_reserved = usual.ends_with("Library/Preferences/tossup/config.toml");
    if is_reserved && !usual.exists() { beside_the_recordings } else { usual }
}

impl Home {
    /// `TOSSUP_HOME`, or the platform's folders, or `.tossup` here for a user with no home.
    pub fn locate(catalog: &'static Catalog) -> Self {
        if let Some(folder) = env::var_os("TOSSUP_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(Path::new(&folder), catalog);
        }
        let Ok(platform) = choose_native_strategy() else {
            return Self::at(Path::new(".tossup"), catalog);
        };
        let within = |folder: PathBuf| Self::at(&folder.join("tossup"), catalog);
        Self {
            config: config_among(
                within(platform.config_dir()).config,
                within(platform.data_dir()).config,
            ),
            cache: within(platform.cache_dir()).cache,
            ..within(platform.data_dir())
        }
    }

    pub fn at(folder: &Path, catalog: &'static Catalog) -> Self {
        Self {
            recordings: folder.join("recordings"),
            config: folder.join("config.toml"),
            cache: folder.join("summaries.cache"),
            catalog,
            saving: true,
        }
    }

    /// The name for a new recording. `attempt` steps past names that are taken.
    pub(super) fn name(&self, header: &Header, attempt: u32) -> PathBuf {
        let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let seed: String = header.seed.as_str().chars().map(safe).collect();
        let again = if attempt > 0 { format!("~{attempt}") } else { String::new() };
        let time = header.started.strftime("%Y%m%d-%H%M%S");
        self.recordings.join(format!("{time}-{seed}{again}.{EXTENSION}"))
    }

    /// Every recording, the one written most recently first. A kill or a power cut can leave a new
    /// file empty, and that is no recording.
    pub fn list(&self) -> Result<Vec<(PathBuf, Metadata)>, FindError> {
        let entries = match fs::read_dir(&self.recordings) {
            Ok(entries) => entries,
            Err(error) if is_absent(&error) => return Ok(Vec::new()),
            Err(error) => return Err(FindError::Unlisted(self.recordings.clone(), error)),
        };
        let paths = entries.flatten().map(|entry| entry.path());
        let recordings = paths.filter(|path| path.extension() == Some(EXTENSION.as_ref()));
        let with_metadata = |path: PathBuf| {
            Some((path.metadata().ok().filter(|file| file.is_file() && file.len() > 0)?, path))
        };
        let mut files: Vec<_> =
            recordings.filter_map(with_metadata).map(|(file, path)| (path, file)).collect();
        // A file from the future was written before the clock was set back.
        let horizon = SystemTime::now() + Duration::from_secs(60);
        files.sort_by_cached_key(|(path, file)| {
            let written = file.modified().ok();
            Reverse((written <= Some(horizon), written, path.as_os_str().to_owned()))
        });
        Ok(files)
    }

    /// The recordings that `last` could mean, the likeliest first. There is at least one.
    pub fn latest(&self) -> Result<Vec<PathBuf>, FindError> {
        let files = self.list()?;
        if files.is_empty() {
            return Err(FindError::Empty(self.recordings.clone()));
        }
        Ok(files.into_iter().map(|(path, _)| path).collect())
    }

    /// Takes `last`, else a file, else a recorded seed.
    pub fn find(&self, wanted: &Path) -> Result<PathBuf, FindError> {
        if wanted == Path::new(LAST) {
            return Ok(self.latest()?.swap_remove(0));
        }
        if wanted.exists() && !wanted.is_dir() {
            return Ok(wanted.into());
        }
        // A folder that happens to be named as a seed is does not hide that seed.
        let seed = wanted.to_str().and_then(|text| text.parse().ok());
        match seed.map(|seed| self.newest_with(&seed)).transpose()?.flatten() {
            Some(path) => Ok(path),

            None if wanted.exists() => Ok(wanted.into()),
            None => Err(FindError::Unknown(wanted.into())),
        }
    }

    fn newest_with(&self, seed: &Seed) -> Result<Option<PathBuf>, FindError> {
        let begun = |(path, _): (PathBuf, Metadata)| {
            let header = Reader::open(&path, self.catalog).ok()?.header;
            (header.seed == *seed).then_some((Reverse(header.started), path))
        };
        let found = self.list()?.into_iter().filter_map(begun).min_by_key(|(started, _)| *started);
        Ok(found.map(|(_, path)| path))
    }
}

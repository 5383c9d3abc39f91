//! Where files live, and how a recording is found by path, by seed or as `last`.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use super::recording::peek;
use super::shown;
use crate::engine::record::Header;
use crate::engine::seed::Seed;

pub const LAST: &str = "last";
const EXTENSION: &str = "jsonl";

#[derive(Clone, Debug)]
pub struct Home {
    pub recordings: PathBuf,
    pub config: PathBuf,
}

#[derive(Debug, thiserror::Error)]
pub enum FindError {
    #[error("there are no recordings yet in {}: play a game first", shown(.0))]
    Empty(PathBuf),
    #[error("no such file, and no recording with that seed: {}", shown(.0))]
    Unknown(PathBuf),
    #[error("cannot list {}: {}", shown(.0), .1)]
    Unlisted(PathBuf, io::Error),
}

impl Home {
    /// `TOSSUP_HOME`, or the platform's folders, or `.tossup` here for a user with no home.
    pub fn locate() -> Self {
        match (
            env::var_os("TOSSUP_HOME").filter(|folder| !folder.is_empty()),
            choose_native_strategy(),
        ) {
            (Some(folder), _) => Self::at(Path::new(&folder)),
            (None, Ok(platform)) => Self {
                recordings: Self::at(&platform.data_dir().join("tossup")).recordings,
                config: Self::at(&platform.config_dir().join("tossup")).config,
            },
            (None, Err(_)) => Self::at(Path::new(".tossup")),
        }
    }

    pub fn at(folder: &Path) -> Self {
        Self { recordings: folder.join("recordings"), config: folder.join("config.toml") }
    }

    /// The name for a new recording. `attempt` steps past names that are taken.
    pub(super) fn name(&self, header: &Header, attempt: u32) -> PathBuf {
        let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
        let seed: String = header.seed.as_str().chars().map(safe).collect();
        let again = if attempt > 0 { format!("~{attempt}") } else { String::new() };
        self.recordings
            .join(format!("{}-{seed}{again}.{EXTENSION}", header.started.strftime("%Y%m%d-%H%M%S")))
    }

    /// Every recording, the one written most recently first.
    pub fn list(&self) -> Result<Vec<PathBuf>, FindError> {
        let entries = match fs::read_dir(&self.recordings) {
            Ok(entries) => entries,
            Err(error)
                if matches!(
                    error.kind(),
                    io::ErrorKind::NotFound | io::ErrorKind::NotADirectory
                ) =>
            {
                return Ok(Vec::new());
            }
            Err(error) => return Err(FindError::Unlisted(self.recordings.clone(), error)),
        };
        let dated = |path: PathBuf| {
            let file = path
                .metadata()
                .ok()
                .filter(|file| file.is_file() && path.extension() == Some(EXTENSION.as_ref()))?;
            Some(Reverse((file.modified().ok(), path)))
        };
        let mut files: Vec<_> =
            entries.flatten().map(|entry| entry.path()).filter_map(dated).collect();
        files.sort_unstable();
        Ok(files.into_iter().map(|Reverse((_, path))| path).collect())
    }

    /// The recordings of a seed, the one begun most recently first.
    pub fn with_seed(&self, seed: &Seed) -> Result<Vec<(PathBuf, Header)>, FindError> {
        let matching = |path: PathBuf| {
            peek(&path).filter(|header| header.seed == *seed).map(|header| (path, header))
        };
        let mut found: Vec<_> = self.list()?.into_iter().filter_map(matching).collect();
        found.sort_by_key(|(_, header)| Reverse(header.started));
        Ok(found)
    }

    /// Takes `last`, else a file, else a recorded seed.
    pub fn find(&self, wanted: &Path) -> Result<PathBuf, FindError> {
        if wanted == Path::new(LAST) {
            // A power cut can leave a new file empty, and that should not hide the session before it.
            let all = self.list()?;
            let written = all.iter().find(|path| path.metadata().is_ok_and(|file| file.len() > 0));
            return written
                .or(all.first())
                .cloned()
                .ok_or_else(|| FindError::Empty(self.recordings.clone()));
        }
        if wanted.exists() && !wanted.is_dir() {
            return Ok(wanted.into());
        }
        let seed = wanted.to_str().and_then(|text| text.parse().ok());
        let newest =
            seed.map(|seed| self.with_seed(&seed)).transpose()?.into_iter().flatten().next();
        match newest {
            Some((path, _)) => Ok(path),
            // Opening it will say that it is a folder.
            None if wanted.exists() => Ok(wanted.into()),
            None => Err(FindError::Unknown(wanted.into())),
        }
    }
}

//! Storage in the player's folders. A file's id is its path, so any file can be named.

mod claim;
mod recording_file;
mod replace;
mod syncer;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::env;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::base_strategy::{BaseStrategy, choose_native_strategy};

use self::claim::Claim;
use self::recording_file::RecordingFile;
use crate::session::file_id::FileId;
use crate::store::error::{Problem, is_absent};
use crate::store::lines::MEGABYTE;
use crate::store::recording::MOST_MEGABYTES;
use crate::store::storage::{Appender, ListedFile, Stamp, Storage, WellKnown};

pub struct Folders {
    recordings: PathBuf,
    config: PathBuf,
    cache: PathBuf,
}

impl Folders {
    /// `TOSSUP_HOME`, or the platform's folders, or `.tossup` here for a user with no home.
    pub fn locate() -> Self {
        if let Some(folder) = env::var_os("TOSSUP_HOME").filter(|folder| !folder.is_empty()) {
            return Self::at(Path::new(&folder));
        }
        let Ok(platform) = choose_native_strategy() else { return Self::at(Path::new(".tossup")) };
        let [config, cache, data] =
            [platform.config_dir(), platform.cache_dir(), platform.data_dir()]
                .map(|folder| Self::at(&folder.join("tossup")));
        Self { config: config_among(config.config, data.config), cache: cache.cache, ..data }
    }

    fn at(folder: &Path) -> Self {
        Self {
            recordings: folder.join("recordings"),
            config: folder.join("config.toml"),
            cache: folder.join("summaries.cache"),
        }
    }
}

/// macOS keeps its `Preferences` folder for property lists. So new configuration goes beside the
/// recordings, and a file that is in `Preferences` already goes on being used.
fn config_among(usual: PathBuf, beside_the_recordings: PathBuf) -> PathBuf {
    let is_reserved = usual.ends_with("Library/Preferences/tossup/config.toml");
    if is_reserved && !usual.exists() { beside_the_recordings } else { usual }
}

/// None for a file so new that it could change again within one tick of its clock.
fn stamp(file: &Metadata, now: SystemTime) -> Option<Stamp> {
    let modified = file.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
    // On Unix there is also a time that no program can set back.
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?)
    };
    #[cfg(not(unix))]
    let changed = modified;
    // Some file systems count in whole seconds, or in twos.
    let tick = Duration::from_millis(if changed.subsec_nanos() == 0 { 2000 } else { 20 });
    let age = now.duration_since(SystemTime::UNIX_EPOCH).ok()?.abs_diff(changed);
    let stamp = Stamp([file.len(), modified.as_nanos() as u64, changed.as_nanos() as u64]);
    (age > tick).then_some(stamp)
}

impl Storage for Folders {
    fn place(&self, place: WellKnown) -> FileId {
        FileId::new(match place {
            WellKnown::Recordings => &self.recordings,
            WellKnown::Config => &self.config,
            WellKnown::Cache => &self.cache,
        })
    }

    fn list(&self, is_wanted: &dyn Fn(&str) -> bool) -> io::Result<Vec<ListedFile>> {
        let entries = match fs::read_dir(&self.recordings) {
            Err(error) if is_absent(&error) => return Ok(Vec::new()),
            entries => entries?,
        };
        let now = SystemTime::now();
        let listed = |path: PathBuf| {
            // A kill or a power cut can leave a new file empty, and that is no recording.
            let file = path.metadata().ok().filter(|file| file.is_file() && file.len() > 0)?;
            let written = file.modified().ok();
            // A file from the future was written before the clock was set back.
            let is_past = written < Some(now + Duration::from_secs(60));
            Some((Reverse((is_past, written, FileId::new(path))), stamp(&file, now)))
        };
        let wanted =
            entries.flatten().filter(|entry| is_wanted(&entry.file_name().to_string_lossy()));
        let paths = wanted.map(|entry| entry.path());
        let recordings = paths.filter(|path| path.extension() == Some("jsonl".as_ref()));
        let mut files = Vec::from_iter(recordings.filter_map(listed));
        files.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(files.into_iter().map(|(Reverse((.., id)), stamp)| ListedFile { id, stamp }).collect())
    }

    /// A folder that happens to be named as a seed is does not hide that seed.
    fn holds(&self, id: &FileId) -> bool {
        fs::metadata(&id.0).is_ok_and(|file| !file.is_dir())
    }

    fn read(&self, id: &FileId) -> Result<Box<dyn Read>, Problem> {
        let file = File::open(&id.0)?;
        if file.metadata()?.len() > MOST_MEGABYTES * MEGABYTE {
            return Err(Problem::TooBig(MOST_MEGABYTES));
        }
        Ok(Box::new(file))
    }

    fn create(&self, name: &str) -> Result<Option<Box<dyn Appender>>, Problem> {
        fs::create_dir_all(&self.recordings)?;
        let path = self.recordings.join(name);
        match Claim::create(&path) {
            Err(Problem::Io(error)) if error.kind() == io::ErrorKind::AlreadyExists => Ok(None),
            claimed => Ok(Some(Box::new(RecordingFile::new(path, claimed?)))),
        }
    }

    fn append(&self, id: &FileId) -> Result<Box<dyn Appender>, Problem> {
        let path = PathBuf::from(&id.0);
        // Opening a pipe to write would keep it from ever ending.
        if !path.is_file() {
            return Err(Problem::NotARecording("it is not a file"));
        }
        let claim = Claim::open(&path)?;
        Ok(Box::new(RecordingFile::new(path, claim)))
    }

    fn replace(&self, id: &FileId, bytes: &[u8]) -> io::Result<()> {
        replace::replace(id.0.as_ref(), bytes)
    }
}

/// A CSV file in the working folder, under a name that no file has.
pub fn write_anew(stem: &str, text: &str) -> io::Result<FileId> {
    let mut number = 1;
    loop {
        let name = format!("{stem}-{number}.csv");
        match std::fs::File::create_new(&name) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            file => {
                return io::Write::write_all(&mut file?, text.as_bytes())
                    .map(|()| FileId::new(name));
            }
        }
    }
}

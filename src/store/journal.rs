//! Appends to the one recording that a session owns.
//!
//! The file is locked while it is open, so two running copies never write to the same one. What
//! cannot be written is kept and tried again with the next line, so a disk that fills and is then
//! cleared loses nothing.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{SyncSender, sync_channel};
use std::thread;

use jiff::Timestamp;

use super::home::Home;
use super::recording::{Recording, Tail};
use super::{FileError, Problem, format, shown};
use crate::engine::record::{Fact, Header, Line};
use crate::engine::seed::Seed;
use crate::engine::session::{Origin, Session};
use crate::engine::setup::Lookup;

pub struct Journal {
    pub header: Header,
    /// None when nothing is to be saved.
    home: Option<Home>,
    open: Option<Open>,
    unwritten: Vec<u8>,
}

struct Open {
    path: PathBuf,
    file: Arc<File>,
    /// Whether the file holds a whole first line.
    headed: bool,
    sync: SyncSender<()>,
}

/// A session to play, new or resumed, and the journal that it goes on in.
pub struct Playable {
    pub session: Session,
    pub journal: Journal,
    pub note: Option<String>,
}

impl Playable {
    /// With nothing played yet.
    pub fn blank(home: Option<&Home>, seed: Seed, origin: Origin) -> Self {
        Self {
            session: Session::new(seed.clone(), origin),
            journal: Journal::new(home, seed, origin, 0),
            note: None,
        }
    }
}

/// Opens a file for writing by this process alone. Others can still read it.
fn claim(path: &Path, create: bool) -> Result<File, Problem> {
    let mut options = OpenOptions::new();
    options.write(true).create_new(create);
    // A Windows lock would shut readers out too, so there the share mode does the job.
    #[cfg(windows)]
    {
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        let opened =
            std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, FILE_SHARE_READ)
                .open(path);
        opened.map_err(|error| {
            if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) {
                Problem::Busy
            } else {
                error.into()
            }
        })
    }
    #[cfg(not(windows))]
    {
        let file = options.open(path)?;
        match file.try_lock() {
            Err(fs::TryLockError::WouldBlock) => Err(Problem::Busy),
            // A file system without locks is no reason not to save.
            _ => Ok(file),
        }
    }
}

impl Open {
    fn new(path: PathBuf, file: File, headed: bool) -> Self {
        let (file, (sync, requests)) = (Arc::new(file), sync_channel(1));
        let (weak, folder) = (Arc::downgrade(&file), path.parent().map(Path::to_owned));
        // Syncing can take many frames. `Journal::close` syncs again, and reports a failure.
        thread::spawn(move || {
            // A new file's name is only safe once its folder is synced.
            _ = folder.map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
            for () in requests {
                _ = weak.upgrade().map(|file| file.sync_data());
            }
        });
        Self { path, file, headed, sync }
    }

    fn create(home: &Home, header: &Header) -> Result<Self, Problem> {
        fs::create_dir_all(&home.recordings)?;
        let mut attempt = 0;
        loop {
            let path = home.name(header, attempt);
            match claim(&path, true) {
                Err(Problem::Io(error)) if error.kind() == io::ErrorKind::AlreadyExists => {
                    attempt += 1
                }
                claimed => return Ok(Self::new(path, claimed?, false)),
            }
        }
    }
}

impl Journal {
    /// No file is made until there is a line to put in it.
    pub fn new(home: Option<&Home>, seed: Seed, origin: Origin, inherited: usize) -> Self {
        let header = Header { seed, started: Timestamp::now(), origin, inherited };
        let mut unwritten = Vec::new();
        format::write_header(&header, &mut unwritten);
        Self { header, home: home.cloned(), open: None, unwritten }
    }

    /// Carries on in the same file, after dropping a torn tail. A file that is in another encoding
    /// or cannot be written is left alone, and the session goes on in a clean copy.
    pub fn resume(home: Option<&Home>, path: &Path, lookup: Lookup) -> Result<Playable, FileError> {
        // Claim first, or another copy could append between our reading and our writing.
        let file = match home.filter(|_| path.is_file()).map(|_| claim(path, false)) {
            Some(Err(Problem::Busy)) => return Err(FileError::new(path, None, Problem::Busy)),
            claimed => claimed.and_then(Result::ok),
        };
        let recording = Recording::open(path, lookup)?;
        let note = recording.note();
        let Recording { header, session, tail: Tail { bytes, events, ends_line, utf8 }, .. } =
            recording;
        let mend = |mut file: File| -> io::Result<File> {
            if file.metadata()?.len() > bytes {
                file.set_len(bytes)?;
            }
            file.seek(SeekFrom::End(0)).map(|_| file)
        };
        let (mut journal, held) = match file.filter(|_| utf8).and_then(|file| mend(file).ok()) {
            Some(file) => {
                let unwritten = if ends_line { Vec::new() } else { vec![b'\n'] };
                (
                    Self {
                        header,
                        home: home.cloned(),
                        open: Some(Open::new(path.into(), file, true)),
                        unwritten,
                    },
                    events,
                )
            }
            None => (Self::new(home, header.seed, header.origin, session.events().len()), 0),
        };
        // A failure shows when the next line is tried.
        _ = journal.append(&session.lines_from(held));
        Ok(Playable { session, journal, note })
    }

    pub fn path(&self) -> Option<&Path> {
        self.open.as_ref().filter(|open| open.headed).map(|open| open.path.as_path())
    }

    /// Hands the lines to the operating system before it returns, so they outlive this process.
    /// The end of a match also starts a sync to disk.
    pub fn append(&mut self, lines: &[Line]) -> Result<(), FileError> {
        let Some(home) = self.home.as_ref().filter(|_| self.open.is_some() || !lines.is_empty())
        else {
            return Ok(());
        };
        lines.iter().for_each(|line| format::write_line(line, &mut self.unwritten));
        let open = match &mut self.open {
            Some(open) => open,
            none => none.insert(
                Open::create(home, &self.header)
                    .map_err(|problem| FileError::new(&home.recordings, None, problem))?,
            ),
        };
        while !self.unwritten.is_empty() {
            let written = match (&*open.file).write(&self.unwritten) {
                Ok(0) => Err(io::ErrorKind::WriteZero.into()),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(0),
                written => written,
            };
            let written = written.map_err(|error| FileError::new(&open.path, None, error))?;
            open.headed |= self.unwritten[..written].contains(&b'\n');
            self.unwritten.drain(..written);
        }
        if lines.iter().any(|line| matches!(line.fact, Fact::Result(..))) {
            // If the channel is full, the sync that is waiting will cover these lines too.
            _ = open.sync.try_send(());
        }
        Ok(())
    }

    /// Writes what is left, syncs, and lets go of the file.
    pub fn close(mut self) -> Result<(), FileError> {
        let written = self.append(&[]);
        let Some(Open { path, file, headed, .. }) = self.open else { return written };
        let synced = file.sync_data().map_err(|error| FileError::new(&path, None, error));
        _ = file.unlock();
        drop(file);
        if !headed {
            _ = fs::remove_file(&path);
        }
        written.and(synced)
    }

    /// The seed, and the command that replays the session if it was saved.
    pub fn farewell(&self) -> String {
        let Header { seed, origin, .. } = &self.header;
        let replay = self.path().map_or(String::new(), |path| {
            // Only a fresh seed is sure to lead back to this session and no other.
            let name = if *origin == Origin::Fresh { seed.to_string() } else { shown(path) };
            format!("\nWatch it again: tossup replay {}", shell_word(&name))
        });
        format!("Seed: {seed}{replay}")
    }
}

fn shell_word(word: &str) -> String {
    match word {
        _ if word.chars().all(|c| c.is_ascii_alphanumeric() || "/._-~".contains(c))
            && !word.starts_with('~') =>
        {
            word.into()
        }
        _ if cfg!(windows) => format!("\"{word}\""),
        _ => format!("'{}'", word.replace('\'', r"'\''")),
    }
}

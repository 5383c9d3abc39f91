//! A file that this process alone may write to. Others can still read it.

use std::fs::{File, OpenOptions};
use std::ops::Deref;
use std::path::Path;

use crate::store::error::Problem;

/// The claim ends when this is dropped.
pub struct Claim(File);

impl Claim {
    pub fn open(path: &Path) -> Result<Self, Problem> {
        Self::take(path, OpenOptions::new().read(true).write(true))
    }

    /// Fails if the file exists.
    pub fn create(path: &Path) -> Result<Self, Problem> {
        Self::take(path, OpenOptions::new().read(true).write(true).create_new(true))
    }

    #[cfg(not(windows))]
    fn take(path: &Path, options: &mut OpenOptions) -> Result<Self, Problem> {
        let file = options.open(path)?;
        match file.try_lock() {
            Err(std::fs::TryLockError::WouldBlock) => Err(Problem::Busy),
            // A file system without locks is no reason not to save.
            _ => Ok(Self(file)),
        }
    }

    /// A Windows lock would shut readers out too, so there the share mode does the job.
    #[cfg(windows)]
    fn take(path: &Path, options: &mut OpenOptions) -> Result<Self, Problem> {
        const FILE_SHARE_READ: u32 = 1;
        const ERROR_SHARING_VIOLATION: i32 = 32;
        std::os::windows::fs::OpenOptionsExt::share_mode(options, FILE_SHARE_READ);
        options.open(path).map(Self).map_err(|error| match error.raw_os_error() {
            Some(ERROR_SHARING_VIOLATION) => Problem::Busy,
            _ => error.into(),
        })
    }
}

impl Deref for Claim {
    type Target = File;

    fn deref(&self) -> &File {
        &self.0
    }
}

impl Drop for Claim {
    /// Closing is not enough: a child process that is just starting shares every open file.
    fn drop(&mut self) {
        _ = self.0.unlock();
    }
}

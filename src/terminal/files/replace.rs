//! Replacing a file so that a crash, a full disk or a second copy leaves one whole version.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and what it points to is replaced.
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let mut draft = NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    if let Ok(old) = path.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    sync(draft.as_file())?;
    draft.persist(&path)?;
    Ok(())
}

/// Some network folders cannot sync, and what was written there is still saved.
pub fn sync(file: &fs::File) -> io::Result<()> {
    // On macOS this error has a number of its own, which Rust gives no kind.
    const ENOTSUP: i32 = 45;
    let is_unsupported = |error: &io::Error| {
        matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput)
            || cfg!(target_os = "macos") && error.raw_os_error() == Some(ENOTSUP)
    };
    file.sync_data().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

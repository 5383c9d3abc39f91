//! What a recording is called in whatever storage holds it.

use std::ffi::OsString;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::rules::words::inert;

/// Only the storage knows what it means. It is also how the player is told of the file.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct FileId(pub OsString);

impl FileId {
    /// Stands for the recording written most recently.
    pub const LAST: &str = "last";

    pub fn new(name: impl Into<OsString>) -> Self {
        Self(name.into())
    }
}

impl From<String> for FileId {
    fn from(name: String) -> Self {
        Self::new(name)
    }
}

impl From<FileId> for String {
    fn from(id: FileId) -> Self {
        id.0.to_string_lossy().into()
    }
}

impl fmt::Display for FileId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&inert(&self.0.to_string_lossy()))
    }
}

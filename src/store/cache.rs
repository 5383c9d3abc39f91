//! What has been worked out from each recording, kept so that it need not be read again.
//!
//! Losing it costs only time. An entry is used only while its file's stamp is the same, a checksum
//! guards the whole, and the file is replaced at a stroke, so two copies cannot tear it.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, Metadata};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use super::home::Home;
use super::replace::replace;
use crate::analysis::digest::Digest;
use crate::analysis::fairness::FaceCounts;
use crate::analysis::statistics::Reviewed;
use crate::rules::setup::SetupText;
use crate::session::event::MatchId;
use crate::session::seed::Seed;

/// Part of the checksum. Raise it with any change to what a digest or a review would hold.
const LAYOUT: u32 = 3;
const MOST_BYTES: u64 = 500_000_000;

/// Changes whenever a file does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamp {
    length: u64,
    modified: Duration,
    /// On Unix, a time that no program can set back.
    changed: Duration,
}

impl Stamp {
    /// None for a file so new that it could change again within one tick of its clock.
    pub fn of(file: &Metadata) -> Option<Self> {
        let modified = file.modified().ok()?.duration_since(SystemTime::UNIX_EPOCH).ok()?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec().try_into().ok()?)
        };
        #[cfg(not(unix))]
        let changed = modified;
        // Some file systems count in whole seconds, or in twos.
        let tick = Duration::from_millis(if changed.subsec_nanos() == 0 { 2000 } else { 20 });
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).ok()?;
        (now.abs_diff(changed) > tick).then_some(Self { length: file.len(), modified, changed })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CachedFile {
    pub stamp: Stamp,
    /// Or the line that is wrong, and why.
    pub digest: Result<Arc<Digest>, (Option<usize>, String)>,

    pub reviews: BTreeMap<MatchId, Reviewed>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Cache {
    /// By file name.
    pub files: HashMap<String, CachedFile>,
    /// The chance that best play wins, where that is known.
    pub chances: HashMap<SetupText, Option<f64>>,
    /// For a seed that several recordings share: their stamps, and their faces counted once.
    pub shared_seeds: HashMap<Seed, (Vec<Stamp>, FaceCounts)>,
}

fn checksum(home: &Home, body: &[u8]) -> String {
    let mut sum = crc32fast::Hasher::new();
    sum.update(
        format!("{LAYOUT} {} {:?}", env!("CARGO_PKG_VERSION"), home.catalog.ids()).as_bytes(),
    );
    sum.update(body);
    format!("{:08x}\n", sum.finalize())
}

impl Cache {
    /// Empty if it is missing, damaged or from another version.
    pub fn load(home: &Home) -> Self {
        let read = || {
            home.cache.metadata().ok().filter(|file| file.is_file() && file.len() <= MOST_BYTES)?;
            let bytes = fs::read(&home.cache).ok()?;
            let (sum, body) = bytes.split_at_checked(checksum(home, &[]).len())?;
            (sum == checksum(home, body).as_bytes()).then(|| postcard::from_bytes(body).ok())?
        };
        read().unwrap_or_default()
    }

    /// A failure is passed over, since the next run only has more to do.
    pub fn save(&self, home: &Home) {
        if let Some(body) = home.saving.then(|| postcard::to_allocvec(self).ok()).flatten() {
            _ = replace(&home.cache, &[checksum(home, &body).as_bytes(), &body].concat());
        }
    }
}

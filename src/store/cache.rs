//! What has been worked out from each recording, kept so that it need not be read again.
//!
//! Losing it costs only time. An entry is used only while its file's stamp is the same, and a
//! checksum guards the whole.

use std::collections::{BTreeMap, HashMap};
use std::io::Read;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::copies::OwnParts;
use super::storage::{ListedFile, Stamp, Storage, WellKnown};
use crate::analysis::digest::Digest;
use crate::analysis::fairness::FaceCounts;
use crate::analysis::reviews::Reviewed;
use crate::analysis::statistics::BestPlayChances;
use crate::rules::setup::Catalog;
use crate::session::event::MatchId;
use crate::session::file_id::FileId;
use crate::session::seed::Seed;

/// Part of the checksum. Raise it with any change to what a digest or a review would hold.
const LAYOUT: u32 = 11;
const MOST_BYTES: u64 = 500_000_000;

#[derive(Serialize, Deserialize)]
pub struct CachedFile {
    /// None if it is to be read again next time.
    pub stamp: Option<Stamp>,
    /// Or what is wrong with the file.
    pub digest: Result<Arc<Digest>, String>,
    pub reviews: BTreeMap<MatchId, Arc<Reviewed>>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Cache {
    pub files: HashMap<FileId, CachedFile>,
    pub chances: BestPlayChances,
    /// For a seed that several recordings share: their stamps, and their faces counted once.
    pub shared_seeds: HashMap<Seed, (Vec<Stamp>, FaceCounts)>,
    /// For recordings that begin alike, under the longest: their stamps, and what each adds.
    pub families: HashMap<FileId, (Vec<Stamp>, OwnParts)>,
    #[serde(skip)]
    pub has_changed: bool,
}

fn checksum(catalog: &Catalog, body: &[u8]) -> [u8; 4] {
    let mut sum = crc32fast::Hasher::new();
    sum.update(format!("{LAYOUT} {} {:?}", env!("CARGO_PKG_VERSION"), catalog.ids()).as_bytes());
    sum.update(body);
    sum.finalize().to_be_bytes()
}

impl Cache {
    /// None if it is missing, damaged or from another version.
    pub fn load(storage: &dyn Storage, catalog: &Catalog) -> Option<Self> {
        let mut bytes = Vec::new();
        let file = storage.read(&storage.place(WellKnown::Cache)).ok()?;
        file.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
        let (body, sum) = bytes.split_last_chunk()?;
        (*sum == checksum(catalog, body)).then(|| postcard::from_bytes(body).ok())?
    }

    /// A failure is passed over, since the next run only has more to do.
    pub fn save(&mut self, storage: &dyn Storage, catalog: &Catalog) {
        if std::mem::take(&mut self.has_changed)
            && let Ok(mut bytes) = postcard::to_allocvec(self)
        {
            bytes.extend(checksum(catalog, &bytes));
            _ = storage.replace(&storage.place(WellKnown::Cache), &bytes);
        }
    }

    /// None unless every one of these recordings has a stamp.
    pub fn stamps(&self, digests: &[&Digest]) -> Option<Vec<Stamp>> {
        digests.iter().map(|digest| self.files.get(&digest.file)?.stamp).collect()
    }

    pub fn knows(&self, file: &ListedFile) -> bool {
        file.stamp.is_some()
            && self.files.get(&file.id).is_some_and(|cached| cached.stamp == file.stamp)
    }
}

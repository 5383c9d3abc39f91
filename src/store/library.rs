//! All the recordings: finding one, and reading what they add up to. A damaged file is named,
//! passed over and left as it is.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use color_eyre::eyre::{Result, bail, eyre};
use jiff::civil::Date;
use rayon::prelude::*;

use super::cache::{Cache, CachedFile};
use super::error::{FileError, Problem};
use super::recording::{Reader, Tail};
use super::storage::{ListedFile, Storage, Surroundings, WellKnown};
use crate::analysis::hindsight::{Hindsight, MatchPlace};
use crate::analysis::progress::{Progress, breathe};
use crate::analysis::records::Records;
use crate::play::controller::Controller;
use crate::rules::setup::Catalog;
use crate::session::file_id::FileId;
use crate::session::seed::Seed;

const FILES_A_BREATH: usize = 32;

pub struct Library {
    pub storage: Box<dyn Storage>,
    pub surroundings: Surroundings,
    /// The games that recordings may hold.
    pub catalog: &'static Catalog,
    /// Whether sessions and the cache are written.
    pub saving: bool,
    /// It stays in memory, so that all who ask share one digest of each recording.
    cache: OnceLock<Mutex<Cache>>,
}

impl Library {
    pub fn new(
        storage: impl Storage + 'static,
        surroundings: Surroundings,
        catalog: &'static Catalog,
        saving: bool,
    ) -> Arc<Self> {
        let storage = Box::new(storage);
        Arc::new(Self { storage, surroundings, catalog, saving, cache: OnceLock::new() })
    }

    /// On the player's own calendar.
    pub fn today(&self) -> Date {
        (self.surroundings.zone)().to_datetime((self.surroundings.now)()).date()
    }

    pub fn fresh_seed(&self) -> Result<Seed> {
        let entropy = (self.surroundings.entropy)();
        entropy.map(Seed::spell).ok_or_else(|| eyre!("the system has no randomness for a seed"))
    }

    pub fn reader(&self, id: &FileId) -> Result<Reader, FileError> {
        let bytes = self.storage.read(id).map_err(|problem| FileError::new(id, problem))?;
        Reader::new(id, bytes, self.catalog)
    }

    pub(super) fn list(&self) -> Result<Vec<ListedFile>> {
        let place = || self.storage.place(WellKnown::Recordings);
        self.storage.list().map_err(|error| eyre!("cannot list {}: {error}", place()))
    }

    /// The recordings that `last` could mean, the likeliest first. There is at least one.
    pub fn latest(&self) -> Result<Vec<FileId>> {
        let files = self.list()?;
        if files.is_empty() {
            let place = self.storage.place(WellKnown::Recordings);
            bail!("there are no recordings yet in {place}: play a game first");
        }
        Ok(files.into_iter().map(|file| file.id).collect())
    }

    /// Takes `last`, else a file, else a recorded seed, which stands for its newest session.
    pub fn find(&self, wanted: &FileId) -> Result<FileId> {
        if wanted.0 == FileId::LAST {
            return Ok(self.latest()?.swap_remove(0));
        }
        if self.storage.holds(wanted) {
            return Ok(wanted.clone());
        }
        let seed: Option<Seed> = wanted.0.to_str().and_then(|text| text.parse().ok());
        let begun = |file: ListedFile| {
            let header = self.reader(&file.id).ok()?.header;
            (seed.as_ref() == Some(&header.seed)).then_some((Reverse(header.order()), file.id))
        };
        let newest = self.list()?.into_iter().filter_map(begun).min_by_key(|(order, _)| *order);
        let unknown = || eyre!("no such file, and no recording with that seed: {wanted}");
        newest.map(|(_, id)| id).ok_or_else(unknown)
    }

    /// Reads the whole of whatever [`Self::find`] takes.
    pub fn load(&self, wanted: &FileId, progress: &Progress) -> Result<(Controller, Tail)> {
        Ok(self.reader(&self.find(wanted)?)?.load(progress)?)
    }

    /// Never hold this across a breath, or in rayon's pool.
    pub(super) fn cache(&self) -> MutexGuard<'_, Cache> {
        let load = || Mutex::new(Cache::load(&*self.storage, self.catalog).unwrap_or_default());
        self.cache.get_or_init(load).lock().expect("nothing panics while it holds the lock")
    }

    pub(super) fn save_cache(&self) {
        if self.saving {
            self.cache().save(&*self.storage, self.catalog);
        }
    }

    /// If the recordings cannot be listed, the records are empty and say why.
    pub async fn records(&self, progress: &Progress) -> Records {
        let listed = self.list();
        let files = listed.as_deref().unwrap_or_default();
        for some in files.chunks(FILES_A_BREATH) {
            let unknown = Vec::from_iter(some.iter().filter(|file| !self.cache().knows(file)));
            let read: Vec<_> = unknown.par_iter().map(|file| self.digest(file, progress)).collect();
            self.cache().has_changed |= read.iter().any(|(_, entry)| entry.stamp.is_some());
            self.cache().files.extend(read);
            breathe().await;
        }
        let mut digests = Vec::new();
        let mut damaged = Vec::new();
        for file in files {
            match self.cache().files.get(&file.id).map(|entry| entry.digest.clone()) {
                Some(Ok(digest)) => digests.push(digest),
                Some(Err(why)) => damaged.push((file.id.clone(), why)),
                None => {}
            }
        }
        self.forget_all_but(files);
        self.save_cache();
        let mut records = Records::new(digests, self.today(), (self.surroundings.zone)());
        records.damaged = damaged;
        records.unlisted = listed.err().map(|error| error.to_string());
        records.hindsight = Arc::new(self.hindsight(&records));
        records
    }

    /// From the reviews that are in the cache.
    pub(super) fn hindsight(&self, records: &Records) -> Hindsight {
        let cache = self.cache();
        let review = |(index, id): MatchPlace| {
            cache.files.get(&records.digests[index].file)?.reviews.get(&id).cloned()
        };
        Hindsight::of(self.catalog, &records.digests, review, |it| records.is_recent(&it.header))
    }

    fn forget_all_but(&self, files: &[ListedFile]) {
        let mut cache = self.cache();
        if cache.files.len() > files.len() {
            let listed: HashSet<&FileId> = files.iter().map(|file| &file.id).collect();
            cache.files.retain(|id, _| listed.contains(id));
            cache.has_changed = true;
        }
    }

    fn digest(&self, file: &ListedFile, progress: &Progress) -> (FileId, CachedFile) {
        let read = self.reader(&file.id).and_then(|reader| reader.digest(progress, |_| {}));
        // Such a failure says nothing of the file's contents.
        let is_passing =
            matches!(read, Err(FileError { problem: Problem::Io(_) | Problem::Stopped, .. }));
        let entry = CachedFile {
            stamp: file.stamp.filter(|_| !is_passing),
            digest: read.map(|(digest, _)| Arc::new(digest)).map_err(|error| error.to_string()),
            reviews: Default::default(),
        };
        (file.id.clone(), entry)
    }
}

//! All the recordings: finding one, and reading what they add up to. A damaged file is named,
//! passed over and left as it is.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use color_eyre::eyre::{Result, eyre};
use jiff::civil::Date;
use rayon::prelude::*;

use super::cache::{Cache, CachedFile};
use super::copies::{OwnParts, families, own_parts};
use super::error::{FileError, Problem};
use super::names::could_be_on;
use super::recording::{Reader, Tail};
use super::storage::{ListedFile, Storage, Surroundings, WellKnown};
use crate::analysis::digest::Digest;
use crate::analysis::records::Records;
use crate::analysis::reviews::{MatchPlace, Reviews};
use crate::play::controller::Controller;
use crate::play::modes::race;
use crate::rules::progress::{Progress, breathe};
use crate::rules::setup::Catalog;
use crate::session::file_id::FileId;
use crate::session::header::Header;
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
        (self.surroundings.local_time)((self.surroundings.now)()).date()
    }

    pub fn fresh_seed(&self) -> Result<Seed> {
        let entropy = (self.surroundings.entropy)();
        entropy.map(Seed::spell).ok_or_else(|| eyre!("the system has no randomness for a seed"))
    }

    pub fn reader(&self, id: &FileId) -> Result<Reader, FileError> {
        let bytes = self.storage.read(id).map_err(|problem| FileError::new(id, problem))?;
        Reader::new(id, bytes, self.catalog)
    }

    fn list(&self) -> Result<Vec<ListedFile>> {
        let place = || self.storage.place(WellKnown::Recordings);
        self.storage.list(&|_| true).map_err(|error| eyre!("cannot list {}: {error}", place()))
    }

    /// Takes `last`, else a file, else a recorded seed, which stands for its newest session.
    pub fn find(&self, wanted: &FileId) -> Result<FileId> {
        let header = |file: &FileId| Some(self.reader(file).ok()?.header);
        let holds_no_play = |header: &Header| race::only_opens_an_answer(header, self.catalog);
        if wanted.0 == FileId::LAST {
            let mut files = self.list()?.into_iter().map(|file| file.id);
            let place = self.storage.place(WellKnown::Recordings);
            let none = || eyre!("there are no recordings yet in {place}: play a game first");
            return files
                .find(|file| !header(file).is_some_and(|header| holds_no_play(&header)))
                .ok_or_else(none);
        }
        if self.storage.holds(wanted) {
            return Ok(wanted.clone());
        }
        let seed: Option<Seed> = wanted.0.to_str().and_then(|text| text.parse().ok());
        let begun = |file: ListedFile| {
            let header = header(&file.id)?;
            let rank = || (holds_no_play(&header), Reverse(header.order()));
            (seed.as_ref() == Some(&header.seed)).then(|| (rank(), file.id))
        };
        let newest = self.list()?.into_iter().filter_map(begun).min_by_key(|(rank, _)| *rank);
        let unknown = || eyre!("no such file, and no recording with that seed: {wanted}");
        newest.map(|(_, id)| id).ok_or_else(unknown)
    }

    /// The digests of the recordings that have a seed, but for one file. It is quick enough to ask
    /// at every move, since it goes by their names and reads only what has changed.
    pub fn on_seed(&self, seed: &Seed, but: Option<&FileId>) -> Vec<Arc<Digest>> {
        let mut digests = Vec::new();
        for file in self.storage.list(&could_be_on(seed)).unwrap_or_default() {
            if Some(&file.id) == but {
                continue;
            }
            if !self.cache().knows(&file) {
                let (id, entry) = self.digest(&file, &Progress::default());
                let mut cache = self.cache();
                cache.has_changed |= entry.stamp.is_some();
                cache.files.insert(id, entry);
            }
            let digest =
                self.cache().files.get(&file.id).and_then(|cached| cached.digest.clone().ok());
            digests.extend(digest.filter(|digest| digest.header.seed == *seed));
        }
        digests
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
        let digests = self.count_once(digests, progress);
        self.forget_all_but(files);
        self.save_cache();
        let Surroundings { now, local_time, .. } = self.surroundings;
        let mut records = Records::new(digests, now(), local_time);
        records.damaged = damaged;
        records.unlisted = listed.err().map(|error| error.to_string());
        records.reviews = Arc::new(self.reviews(&records));
        records
    }

    /// The same digests in the same order, with each match in only one of them.
    fn count_once(&self, digests: Vec<Arc<Digest>>, progress: &Progress) -> Vec<Arc<Digest>> {
        let mut parts = HashMap::new();
        for family in families(&digests) {
            let files = family.iter().map(|digest| digest.file.clone());
            parts.extend(files.zip(self.own_parts(&family, progress).unwrap_or_default()));
        }
        let own_part = |digest: Arc<Digest>| parts.remove(&digest.file).unwrap_or(Some(digest));
        digests.into_iter().filter_map(own_part).collect()
    }

    fn own_parts(&self, family: &[&Digest], progress: &Progress) -> Result<OwnParts, FileError> {
        let longest = &family[0].file;
        let stamps = self.cache().stamps(family);
        if let Some((then, parts)) = self.cache().families.get(longest)
            && Some(then) == stamps.as_ref()
        {
            return Ok(parts.clone());
        }
        let parts = own_parts(family, |file| self.reader(file), progress)?;
        if let Some(stamps) = stamps {
            let mut cache = self.cache();
            cache.families.insert(longest.clone(), (stamps, parts.clone()));
            cache.has_changed = true;
        }
        Ok(parts)
    }

    /// From the reviews that are in the cache.
    pub(super) fn reviews(&self, records: &Records) -> Reviews {
        let cache = self.cache();
        let review = |(index, id): MatchPlace| {
            cache.files.get(&records.digests[index].file)?.reviews.get(&id).cloned()
        };
        Reviews::of(self.catalog, &records.digests, review, |digest| {
            records.is_recent(&digest.header)
        })
    }

    fn forget_all_but(&self, files: &[ListedFile]) {
        let mut cache = self.cache();
        if cache.files.len() > files.len() {
            let listed: HashSet<&FileId> = files.iter().map(|file| &file.id).collect();
            cache.files.retain(|id, _| listed.contains(id));
            cache.families.retain(|id, _| listed.contains(id));
            cache.has_changed = true;
        }
    }

    fn digest(&self, file: &ListedFile, progress: &Progress) -> (FileId, CachedFile) {
        let read = self.reader(&file.id).and_then(|reader| reader.digest(progress, |_| {}));
        // Such a failure says nothing of the file's contents.
        let is_passing =
            matches!(read, Err(FileError { problem: Problem::Io(_) | Problem::Stopped, .. }));
        let entry = CachedFile {
            stamp: if is_passing { None } else { file.stamp },
            digest: read.map(|(digest, _)| Arc::new(digest)).map_err(|error| error.to_string()),
            reviews: Default::default(),
        };
        (file.id.clone(), entry)
    }
}

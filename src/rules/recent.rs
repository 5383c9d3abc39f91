//! The parts of a solver's work that were asked for lately, where there are too many to keep them all.

use std::hash::Hash;
use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use lru::LruCache;

pub struct Recent<Key, Part: ?Sized> {
    parts: Mutex<LruCache<Key, Arc<Part>>>,
    room: usize,
    each: usize,
}

impl<Key: Hash + Eq, Part: ?Sized> Recent<Key, Part> {
    /// With room for so many bytes, in parts of about so many each.
    pub fn new(room: usize, each: usize) -> Self {
        let most = NonZeroUsize::new(room / each).unwrap_or(NonZeroUsize::MIN);
        Self { parts: Mutex::new(LruCache::sparse(most)), room, each }
    }

    /// The most that it comes to, if the whole work has so many parts.
    pub fn bytes(&self, parts: usize) -> usize {
        self.room.min(parts * self.each)
    }

    pub fn get<Made: Into<Arc<Part>>>(
        &self,
        key: Key,
        work_out: impl FnOnce() -> Made,
    ) -> Arc<Part> {
        let remembered = || self.parts.lock().expect("nothing panics while it holds the lock");
        let known = remembered().get(&key).cloned();
        known.unwrap_or_else(|| {
            let part = work_out().into();
            remembered().put(key, Arc::clone(&part));
            part
        })
    }
}

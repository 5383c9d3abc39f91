//! Syncs a file to disk on a thread of its own, since that can take many frames.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Sender, SyncSender, channel, sync_channel};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::claim::Claim;

/// The disk is left alone for this long after a sync, however quickly moves come.
const REST: Duration = Duration::from_millis(500);

/// Failures are passed over. The file's owner syncs again on closing, and reports one then.
pub struct Syncer(Option<SyncThread>);

struct SyncThread {
    requests: SyncSender<()>,
    /// Nothing is sent on it. To drop it ends every rest at once.
    may_rest: Sender<()>,
    handle: JoinHandle<()>,
}

impl Syncer {
    pub fn start(file: Arc<Claim>, path: &Path) -> Self {
        let (requests, requested) = sync_channel(1);
        let (may_rest, resting) = channel();
        let folder = path.parent().map(Path::to_owned);
        let handle = thread::spawn(move || {
            // A new file's name is only safe once its folder is synced.
            _ = folder.map(|folder| File::open(folder).and_then(|folder| folder.sync_all()));
            for () in requested {
                _ = file.sync_data();
                _ = resting.recv_timeout(REST);
            }
        });
        Self(Some(SyncThread { requests, may_rest, handle }))
    }

    pub fn request(&self) {
        if let Some(thread) = &self.0 {
            // If the channel is full, the sync that is waiting will cover this one too.
            _ = thread.requests.try_send(());
        }
    }
}

impl Drop for Syncer {
    /// Waits for the thread, which holds the claim for as long as it runs.
    fn drop(&mut self) {
        if let Some(SyncThread { requests, may_rest, handle }) = self.0.take() {
            drop((requests, may_rest));
            _ = handle.join();
        }
    }
}

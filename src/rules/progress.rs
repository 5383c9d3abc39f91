//! Long work: following it, stopping it, and doing it a little at a time.
//!
//! Work that has many parts is an `async fn` that calls [`breathe`] between them. It never waits for
//! anything. A host with one thread draws frames in those gaps, and one with more just carries on.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::task::{Context, Poll, Waker};

#[derive(Default)]
pub struct Progress {
    pub stop: Arc<AtomicBool>,
    pub done: AtomicU64,
}

impl Progress {
    pub fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }

    pub fn add(&self, done: u64) {
        self.done.fetch_add(done, Ordering::Relaxed);
    }
}

/// Hands back to whoever is calling [`advance`].
pub async fn breathe() {
    let mut answers = [Poll::Pending].into_iter();
    poll_fn(|_| answers.next().unwrap_or(Poll::Ready(()))).await
}

/// Runs work up to its next breath, and gives its result if it got to the end.
pub fn advance<T>(work: Pin<&mut (impl Future<Output = T> + ?Sized)>) -> Option<T> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

pub fn finish<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Some(result) = advance(work.as_mut()) {
            return result;
        }
    }
}

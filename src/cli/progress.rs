//! Shows long work on stderr, if that is a terminal.

use std::sync::atomic::Ordering;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};

use crate::rules::progress::Progress;

pub const BAR: &str = "{wide_bar} {human_pos}/{human_len}, {eta} left";
/// Work that is over sooner than this shows nothing.
const EVERY: Duration = Duration::from_millis(200);

/// Runs `work`, which counts what it has done in `progress`. The `template` is indicatif's.
pub fn show<T>(template: &str, total: u64, progress: &Progress, work: impl FnOnce() -> T) -> T {
    let style = ProgressStyle::with_template(template).expect("a built-in template is sound");
    let bar = ProgressBar::new(total).with_style(style);
    let (working, done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(EVERY) == Err(RecvTimeoutError::Timeout) {
                bar.set_position(progress.done.load(Ordering::Relaxed));
                bar.tick();
            }
            bar.finish_and_clear();
        });
        let result = work();
        drop(working);
        result
    })
}

/// The same, for work whose length is not known.
pub fn spin<T>(doing: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = Progress::default();
    show(&format!("{{spinner}} {doing}"), 0, &progress, || work(&progress))
}

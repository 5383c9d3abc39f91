//! What a face asks of its host, and what each such task means. It is the same in every host.

pub mod batch;
mod dispatcher;
mod job;
mod launch;
mod opening;
mod task;
#[cfg(test)]
mod tests;

pub use dispatcher::{Dispatcher, Duty, Finished, Started};
pub use job::{Job, Output, Snapshot};
pub use launch::{Launch, read_settings};
pub use opening::{Opening, Page, by_ids};
pub use task::{Asker, Reply, Task};

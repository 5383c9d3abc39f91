//! What a face asks of its host, and what each such task means. It is the same in every host.

mod dispatcher;
mod job;
mod launch;
mod task;

pub use dispatcher::{Dispatcher, Duty, Finished, Started};
pub use job::{Batch, Job, Output, Snapshot};
pub use launch::{Launch, Opening};
pub use task::{Asker, Reply, Task};

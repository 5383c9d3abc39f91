//! Marking a class, for `tossup compare` and the page alike: hand-ins in, and tables out.

mod lines;
mod paper;
mod pile;
pub mod runs;
pub mod sheet;
#[cfg(test)]
mod tests;

pub use paper::{Delivery, is_a_recording};
pub use pile::Pile;

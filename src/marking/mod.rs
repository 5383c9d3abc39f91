//! Marking a class, for `tossup compare` and the page alike: hand-ins in, and tables out.

mod form;
pub mod lessons;
mod lines;
mod paper;
pub mod picture;
mod pile;
mod roll;
pub mod runs;
pub mod sheet;
pub mod table;
#[cfg(test)]
mod tests;
mod zipped;

pub use paper::{Delivery, is_a_recording};
pub use pile::Pile;

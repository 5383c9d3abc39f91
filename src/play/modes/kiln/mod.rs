//! The Kiln: nine tables with rising targets, and an upgrade before each.

pub mod autoplay;
#[cfg(test)]
mod balance;
mod cards;
mod climb;
pub mod collection;
mod guide;
mod mode;
mod odds;
mod offers;
mod par;
mod plan;
mod reports;
mod reveal;
mod run;
mod sets;
mod summary;
mod terms;
#[cfg(test)]
mod tests;

pub use mode::INFO;
pub use terms::Terms;

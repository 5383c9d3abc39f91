//! The Kiln: nine tables with rising targets, and an upgrade before each.

pub mod autoplay;
mod climb;
mod mode;
mod odds;
mod offers;
mod reports;
mod run;
#[cfg(test)]
mod tests;

pub use climb::Stake;
pub use mode::INFO;

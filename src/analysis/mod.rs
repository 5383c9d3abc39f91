//! What can be worked out from positions and sessions: advice, reviews, simulations and statistics.

pub mod advice;
pub mod best_play;
pub mod class;
pub mod comparison;
pub mod digest;
pub mod fairness;
pub mod habits;
pub mod known_dice;
pub mod pricing;
pub mod records;
pub mod review;
pub mod reviews;
pub mod rivalry;
pub mod simulation;
pub mod split;
pub mod statistics;
#[cfg(test)]
mod tests;
pub mod totals;

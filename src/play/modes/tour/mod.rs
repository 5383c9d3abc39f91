//! The Tour: nine tables, and one purse that goes from each to the next.

mod best_of;
mod charm;
pub mod deal;
mod deck;
mod mode;
pub mod odds;
mod offers;
mod reports;
mod run;
mod state;
#[cfg(test)]
mod tests;

pub use deck::Deck;
pub use mode::INFO;
pub use state::goal;

//! Loaded Coin: how much to stake when the odds are with you.

mod odds;
mod playbook;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use screen::LoadedCoinScreen;

//! Loaded Coin: how much to stake when the odds are with you.

mod odds;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub const ENTRY: super::Entry = super::Entry::of::<screen::LoadedCoinTable>();

//! Versus Dice: two rolls, compared place by place.

mod odds;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub const ENTRY: super::Entry = super::Entry::of::<screen::VersusDiceTable>();

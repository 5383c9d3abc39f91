//! Versus Dice: two rolls, compared place by place.

mod odds;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use screen::VersusDiceScreen;

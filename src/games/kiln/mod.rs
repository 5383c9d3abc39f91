//! One table of the Kiln. Its scoring and its solver are in `rules::kiln`, since the run needs them too.

mod felt;
mod looks;
mod moves;
mod odds;
mod options;
mod reasons;
mod rules;
mod screen;
mod show;
mod sum;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use self::looks::tokens;
pub use screen::KilnScreen;

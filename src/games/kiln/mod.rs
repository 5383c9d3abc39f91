//! One table of the Kiln. Its rules and its solver are in `rules::kiln`, since the run needs them too.

mod felt;
mod fire;
mod looks;
mod odds;
mod reasons;
mod screen;
mod show;
mod sum;
#[cfg(test)]
mod tests;
mod text;
mod view;

pub use self::looks::tokens;
pub use screen::KilnScreen;

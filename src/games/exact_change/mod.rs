//! Exact Change: pay a random amount in as few coins as will do.

mod felt;
mod odds;
mod playbook;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use screen::ExactChangeScreen;

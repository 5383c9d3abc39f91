//! Shut the Box: shut the tiles that add up to each roll.

mod odds;
mod playbook;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub use screen::ShutTheBoxScreen;

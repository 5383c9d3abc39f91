//! Exact Change: pay a random amount in as few coins as will do.

mod odds;
mod rules;
mod screen;
#[cfg(test)]
mod tests;
mod text;

pub const ENTRY: super::Entry = super::Entry::of::<screen::ExactChangeTable>();

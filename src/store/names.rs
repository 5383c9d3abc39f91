//! What recordings are called: the time that they began, and their seed.

use super::error::Problem;
use super::storage::{Appender, Storage};
use crate::session::header::Header;
use crate::session::seed::Seed;

/// How such a name begins, with 0 for any digit.
const TIME: &str = "00000000-000000-";

fn as_in_a_name(seed: &Seed) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    seed.as_str().chars().map(safe).collect()
}

/// Begins a session's file, under the first of its names that is not taken.
pub fn create(storage: &dyn Storage, header: &Header) -> Result<Box<dyn Appender>, Problem> {
    let seed = as_in_a_name(&header.seed);
    let time = header.started.strftime("%Y%m%d-%H%M%S").to_string();
    let mut names = (0..).map(|taken| match taken {
        0 => format!("{time}-{seed}.jsonl"),
        _ => format!("{time}-{seed}~{taken}.jsonl"),
    });
    let created = names.find_map(|name| storage.create(&name).transpose());
    created.expect("there is no end to the names")
}

/// Whether a file still has the name that Tossup gave it.
pub fn is_ours(name: &str) -> bool {
    let shape = name.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
    shape.take(TIME.len()).eq(TIME.bytes())
}

/// Picks the names that could be on a seed: those that have it, and those that a player chose.
pub fn could_be_on(seed: &Seed) -> impl Fn(&str) -> bool + use<> {
    let seed = as_in_a_name(seed);
    move |name| !is_ours(name) || name.contains(&seed)
}

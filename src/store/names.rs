//! What recordings are called: the time that they began, and their seed.

use crate::session::header::Header;
use crate::session::seed::Seed;

/// How such a name begins, with 0 for any digit.
const TIME: &str = "00000000-000000-";

fn as_in_a_name(seed: &Seed) -> String {
    let safe = |c: char| if c.is_ascii_alphanumeric() || c == '-' { c } else { '_' };
    seed.as_str().chars().map(safe).collect()
}

/// The name for a session's file, and then others for when that is taken.
pub fn names(header: &Header) -> impl Iterator<Item = String> + use<> {
    let seed = as_in_a_name(&header.seed);
    let time = header.started.strftime("%Y%m%d-%H%M%S").to_string();
    (0..).map(move |taken| match taken {
        0 => format!("{time}-{seed}.jsonl"),
        _ => format!("{time}-{seed}~{taken}.jsonl"),
    })
}

/// Picks the names that could be on a seed: those that have it, and those that a player chose.
pub fn could_be_on(seed: &Seed) -> impl Fn(&str) -> bool + use<> {
    let seed = as_in_a_name(seed);
    move |name| {
        let shape = name.bytes().map(|byte| if byte.is_ascii_digit() { b'0' } else { byte });
        let is_ours = shape.take(TIME.len()).eq(TIME.bytes());
        !is_ours || name.contains(&seed)
    }
}

use std::collections::HashSet;

use super::*;

fn seed(text: &str) -> Seed {
    text.parse().unwrap()
}

#[test]
fn spellings_that_look_alike_are_one_seed() {
    assert_eq!(seed("  Cafe\u{301} "), seed("café"));
    assert_ne!(seed("É"), seed("é"));
}

#[test]
fn normalising_twice_changes_nothing() {
    let once = seed("J\u{30c}");
    assert_eq!(once.as_str(), "\u{1f0}");
    assert_eq!(seed(once.as_str()), once);
}

#[test]
fn length_is_measured_after_normalising() {
    assert!("e\u{301}".repeat(64).parse::<Seed>().is_ok());
    for bad in ["", "  ", "a\x1bb", "a\nb", &"x".repeat(65)] {
        assert!(bad.parse::<Seed>().is_err(), "{bad:?}");
    }
}

#[test]
fn a_fresh_seed_keeps_32_bits() {
    let words: HashSet<_> = WORDS.split_whitespace().collect();
    assert_eq!(words.len(), WORDS.split_whitespace().count());
    assert!((words.len() as u64).pow(3) * 900 >= 1 << 32);
    let fresh = Seed::spell(u64::MAX);
    assert_eq!(seed(fresh.as_str()), fresh);
}

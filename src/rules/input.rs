//! Reading what people type, and saying what is wrong with it.

use std::fmt::Display;
use std::str::FromStr;

use super::words::{either, quoted};

/// Something typed that cannot be used. The message names the cause and the way out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

impl BadInput {
    /// For a `found` that is none of the `choices`, with the nearest spelling if one is near.
    pub fn unknown(what: &str, found: &str, choices: &[impl AsRef<str>]) -> Self {
        let choices = || choices.iter().map(AsRef::as_ref);
        // The first measure is kind to a word that stops short, and the second to swapped letters.
        let typed = found.to_lowercase();
        let likeness = |choice| {
            strsim::jaro_winkler(&typed, choice)
                .max(0.1 + strsim::normalized_damerau_levenshtein(&typed, choice))
        };
        let nearest = choices()
            .map(|choice| (likeness(choice), choice))
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .filter(|&(likeness, _)| likeness > 0.7);
        let guess = nearest.map_or(String::new(), |(_, near)| format!(" Did you mean {near}?"));
        Self(format!("unknown {what} {}.{guess} Choose {}.", quoted(found), either(choices())))
    }

    pub fn impossible(why: impl Display) -> Self {
        Self(format!("that position cannot arise: {why}"))
    }
}

/// Whether two names differ only in letter case and in what parts their words, as `five_dice`,
/// `Five Dice` and `five-dice` do.
pub fn same_name(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let kept = name.chars().filter(|&c| !"-_'’".contains(c) && !c.is_whitespace());
        kept.map(|c| c.to_ascii_lowercase())
    }
    a == b || letters(a).eq(letters(b))
}

/// Any of the usual ways to say yes or no.
pub fn yes_or_no(text: &str) -> Option<bool> {
    match text.trim().to_lowercase().as_str() {
        "yes" | "y" | "true" | "on" => Some(true),
        "no" | "n" | "false" | "off" => Some(false),
        _ => None,
    }
}

/// A whole number, also as `1,000,000`, `1_000_000` or `1e6`. `1,5` is refused, since that comma
/// does not mark thousands.
pub fn whole_number(text: &str) -> Option<u64> {
    let mut groups = text.trim().split([',', '_', ' ']);
    let mut digits = groups.next()?.to_lowercase();
    for group in groups {
        digits += (group.len() == 3).then_some(group)?;
    }
    if !digits.contains('e') {
        return digits.parse().ok();
    }
    let number: f64 = digits.parse().ok()?;
    (number.fract() == 0.0 && (0.0..1e19).contains(&number)).then_some(number as u64)
}

/// The items of a list that commas or spaces divide.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// Every item of a list as a number, or nothing.
pub fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    items(text).map(|item| item.parse().ok()).collect()
}

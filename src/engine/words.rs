//! Small pieces of English, and the errors that a player's own input can cause.

use std::fmt::Display;
use std::str::FromStr;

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

/// Spells out whatever a terminal would obey or reorder instead of showing.
pub fn inert(text: &str) -> String {
    let active =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if active(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// Someone else's text, fit to go in a message: inert, short and in quotes.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 64;
    let head: String = text.chars().take(LONGEST).collect();
    let cut = if head.len() < text.len() { "..." } else { "" };
    format!("\"{}{cut}\"", inert(&head))
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(between)
}

/// "a, b or c"
pub fn either(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "or")
}

/// "a, b and c"
pub fn all_of(items: impl IntoIterator<Item = impl Display>) -> String {
    listed(items, "and")
}

fn listed(items: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.as_slice() {
        [rest @ .., last] if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "1 coin", "2 coins", "3 tosses"
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    let ending = match noun {
        _ if number == "1" => "",
        _ if noun.ends_with('s') || noun.ends_with("ch") || noun.ends_with('x') => "es",
        _ => "s",
    };
    format!("{number} {noun}{ending}")
}

/// A share to one decimal. Only certainty is called 0% or 100%.
pub fn percent(share: f64) -> String {
    const NOISE: f64 = 1e-12;
    match share {
        s if s > NOISE && s < 0.0005 => "<0.1%".into(),
        s if (0.9995..1.0 - NOISE).contains(&s) => ">99.9%".into(),
        s => format!("{:.1}%", 100.0 * s.abs()),
    }
}

/// The items of a list that commas or spaces divide.
pub fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// Every item of a list as a number, or nothing.
pub fn numbers<T: FromStr>(text: &str) -> Option<Vec<T>> {
    items(text).map(|item| item.parse().ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unknown_word_gets_the_nearest_spelling_and_the_choices() {
        let error = BadInput::unknown("colour", "gren", &["red", "green", "blue"]);
        let expected = "unknown colour \"gren\". Did you mean green? Choose red, green or blue.";
        assert_eq!(error.0, expected);
    }

    #[test]
    fn control_characters_are_spelled_out() {
        assert_eq!(inert("a\x1b[2J\u{9b}\u{202e}é"), "a\\u{1b}[2J\\u{9b}\\u{202e}é");
    }

    #[test]
    fn only_certainty_rounds_to_the_ends() {
        let shown = [0.0, 0.0001, 0.5, 0.9999, 1.0].map(percent);
        assert_eq!(shown, ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]);
    }
}

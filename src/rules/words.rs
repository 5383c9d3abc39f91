//! Small pieces of English.

use std::fmt::Display;

/// Spells out whatever a terminal would obey or reorder instead of showing.
pub fn inert(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_active(c) { safe.extend(c.escape_default()) } else { safe.push(c) }
    }
    safe
}

/// Whether a terminal would obey this character, or reorder text around it.
pub fn is_active(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Someone else's text, fit to go in a message: inert, short and in quotes.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 64;
    let head: String = text.chars().take(LONGEST).collect();
    let cut = if head.len() < text.len() { "..." } else { "" };
    format!("\"{}{cut}\"", inert(&head))
}

/// As one word of a command, which sh, cmd.exe and PowerShell all take as it is. None where they
/// have no such spelling in common.
pub fn shell_word(word: &str) -> Option<String> {
    let is_bare = |c: char| c.is_alphanumeric() || "-_./:".contains(c);
    let is_quotable = |c: char| is_bare(c) || " '#&()*+,;<=>?@[]{|}~\\".contains(c);
    if word.starts_with('-') || word.ends_with('\\') || word.contains("\\\\") {
        None
    } else if word.chars().all(is_bare) {
        Some(word.into())
    } else {
        word.chars().all(is_quotable).then(|| format!("\"{word}\""))
    }
}

pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A remark, with a capital and a full stop.
pub fn sentence(remark: impl Display) -> String {
    let text = capital(&remark.to_string());
    if text.ends_with(['.', '?', '!']) { text } else { text + "." }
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

/// "1 coin", "2 coins", "3 tosses", "4 dice"
pub fn count(number: impl Display, noun: &str) -> String {
    let number = number.to_string();
    match noun {
        _ if number == "1" => format!("1 {noun}"),
        "die" => format!("{number} dice"),
        "life" => format!("{number} lives"),
        _ if noun.ends_with(['s', 'x']) || noun.ends_with("ch") => format!("{number} {noun}es"),
        _ => format!("{number} {noun}s"),
    }
}

/// "1,000,000"
pub fn thousands(number: impl Into<u64>) -> String {
    let number = number.into();
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

/// A share to one decimal. Only certainty is called 0% or 100%.
pub fn percent(share: f64) -> String {
    const NOISE: f64 = 1e-12;
    if share > NOISE && share < 0.0005 {
        "<0.1%".into()
    } else if (0.9995..1.0 - NOISE).contains(&share) {
        ">99.9%".into()
    } else {
        format!("{:.1}%", 100.0 * share.abs())
    }
}

/// A magnitude with the digits that matter: 53, 3.2, 0.04.
pub fn short(number: f64) -> String {
    let size = number.abs();
    if size >= 10.0 || (size - size.round()).abs() < 1e-9 {
        format!("{size:.0}")
    } else if size >= 0.1 {
        format!("{size:.1}")
    } else if size >= 0.005 {
        format!("{size:.2}")
    } else {
        "<0.01".into()
    }
}

/// A figure that has been rounded already, as a change: "+3", "-0.4". Nothing has no sign.
pub fn signed(figure: impl Display) -> String {
    let figure = figure.to_string();
    let size = figure.trim_start_matches('-');
    if !size.contains(|digit| matches!(digit, '1'..='9')) {
        size.into()
    } else if figure.starts_with('-') {
        figure
    } else {
        format!("+{figure}")
    }
}

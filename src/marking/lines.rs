//! The hand-ins and challenges in some text: a cell of a form, a mail, a chat, or a list.

use std::ops::Range;

use crate::play::challenge::HAND_IN_FROM;
use crate::play::code::{self, Code, Found};
use crate::session::terms::Name;

pub const MOST_LINES: usize = 10_000;
/// In bytes, from the start of a hand-in to its code.
const LONGEST_LEAD: usize = 400;
const MOST_ROWS_TO_A_CODE: usize = 10;

pub struct Find {
    /// In bytes of the text.
    pub span: Range<usize>,
    pub content: FindContent,
}

pub enum FindContent {
    Whole(Code),
    /// With the name that stands before it.
    CutShort(Option<Name>),
    /// A line of a list, where others have a code.
    Nothing,
}

/// In order. It stops once it has found more than [`MOST_LINES`] codes. Among `least` codes or more,
/// a line that has none is found too, unless most are like that, as in a long chat.
pub fn find_all(text: &str, least: usize) -> Vec<Find> {
    let mut finds = codes(text);
    let rows = rows(text);
    if finds.len() >= least && MOST_ROWS_TO_A_CODE * finds.len() >= rows.len() {
        let has_a_code = |row: &Range<usize>| {
            let next = finds.partition_point(|find| find.span.end <= row.start);
            finds.get(next).is_some_and(|find| find.span.start < row.end)
        };
        let empty = rows.into_iter().filter(|row| !has_a_code(row));
        let empty = Vec::from_iter(empty.map(|span| Find { span, content: FindContent::Nothing }));
        finds.extend(empty);
        finds.sort_by_key(|find| find.span.start);
    }
    finds
}

fn has_words(text: &str) -> bool {
    text.contains(char::is_alphanumeric)
}

/// The lines that are not blank. A cell in quotes may run over several, which are then one row.
fn rows(text: &str) -> Vec<Range<usize>> {
    let (mut rows, mut start, mut is_quoted) = (Vec::new(), 0, false);
    for (at, byte) in text.bytes().enumerate() {
        is_quoted ^= byte == b'"';
        if !is_quoted && b"\r\n".contains(&byte) || at + 1 == text.len() {
            rows.extend(has_words(&text[start..=at]).then_some(start..at + 1));
            start = at + 1;
        }
    }
    rows
}

pub fn codes(text: &str) -> Vec<Find> {
    let mut finds = Vec::new();
    let mut last_end = 0;
    for Found { span, code } in code::find(text, 0).take(MOST_LINES + 1) {
        let (start, name) = lead(&text[last_end..span.start]);
        let content = code.map_or(FindContent::CutShort(name), FindContent::Whole);
        finds.push(Find { span: last_end + start..span.end, content });
        last_end = span.end;
    }
    finds
}

/// Where a hand-in begins in the text before its code, and the name that it shows there.
fn lead(before: &str) -> (usize, Option<Name>) {
    let start = before.to_ascii_lowercase().rfind(&HAND_IN_FROM.to_ascii_lowercase());
    match start.filter(|start| before.len() - start < LONGEST_LEAD) {
        Some(start) => {
            let name = before[start + HAND_IN_FROM.len()..].split(':').next();
            (start, name.and_then(|name| name.parse().ok()))
        }
        None => (before.len(), None),
    }
}

//! Bytes as letters that survive a chat: base32, of a version, a body and a checksum of both.

use std::ops::Range;

use data_encoding::BASE32_NOPAD;

pub const LONGEST_CODE: usize = 20_000;
const PROGRAM: &str = "tossup";
const COMMANDS: [&str; 2] = ["race", "compare"];
/// No ordinary word is this long, and every code is longer.
const LONG_WORD: usize = 30;
/// With what a chat may put among a code's letters.
const MOST_BYTES_A_LETTER: usize = 4;
const CHECKSUM_BYTES: usize = 4;

pub struct Code {
    pub version: u8,
    pub body: Vec<u8>,
}

pub fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase()
}

fn is_a_code_letter(letter: u8) -> bool {
    letter.is_ascii_alphanumeric() && !b"0189".contains(&letter)
}

impl Code {
    pub fn written(&self) -> String {
        let mut bytes = [&[self.version], &self.body[..]].concat();
        bytes.extend(crc32fast::hash(&bytes).to_be_bytes());
        BASE32_NOPAD.encode(&bytes).to_lowercase()
    }

    /// The code that some text begins with, and how many bytes of the text it takes. It ends where
    /// its checksum says.
    pub fn at_start_of(text: &str) -> Option<(Self, usize)> {
        let near = text.bytes().enumerate().take(MOST_BYTES_A_LETTER * LONGEST_CODE);
        let letters = near
            .filter(|(_, byte)| byte.is_ascii_alphanumeric())
            .take_while(|&(_, letter)| is_a_code_letter(letter))
            .take(LONGEST_CODE);
        let mut code =
            Vec::from_iter(letters.clone().map(|(_, letter)| letter.to_ascii_uppercase()));
        code.resize(code.len().next_multiple_of(8), b'A');
        let bytes = BASE32_NOPAD.decode(&code).ok()?;
        let mut sum = crc32fast::Hasher::new();
        let last = bytes.windows(1 + CHECKSUM_BYTES).position(|window| {
            sum.update(&window[..1]);
            sum.clone().finalize().to_be_bytes() == window[1..]
        })?;
        let length = BASE32_NOPAD.encode_len(last + 1 + CHECKSUM_BYTES);
        let (end, _) = letters.take(length).last()?;
        Some((Self { version: bytes[0], body: bytes[1..=last].into() }, end + 1))
    }
}

/// A place in some text that holds a code, or was meant to.
pub struct Found {
    /// In bytes.
    pub span: Range<usize>,
    /// None if it has been cut short or altered.
    pub code: Option<Code>,
}

/// The codes in some text, in order. One is looked for after its command, at any very long word,
/// and at each of the `first_words`, where it may have been broken into pieces of any length.
pub fn find(text: &str, first_words: usize) -> impl Iterator<Item = Found> {
    let (mut at, mut words_seen, mut before) = (0, 0, ["", ""]);
    std::iter::from_fn(move || {
        loop {
            let start = at + text[at..].find(|c: char| c.is_ascii_alphanumeric())?;
            let (earlier, rest) = text.split_at(start);
            let word = first_word(rest);
            let is_announced = COMMANDS.iter().any(|name| before[1].eq_ignore_ascii_case(name))
                && (before[0].eq_ignore_ascii_case(PROGRAM) || earlier.ends_with('/'));
            let is_long = word.len() >= LONG_WORD && word.bytes().all(is_a_code_letter);
            let is_meant =
                is_announced && is_long || (is_announced || is_long) && begins_like_a_code(rest);
            let is_tried = is_meant || words_seen < first_words;
            (at, words_seen, before) = (start + word.len(), words_seen + 1, [before[1], word]);
            if is_tried && let Some((code, length)) = Code::at_start_of(rest) {
                at = start + length;
                return Some(Found { span: start..at, code: Some(code) });
            }
            if is_meant {
                return Some(Found { span: start..at, code: None });
            }
        }
    })
}

/// A command is a word by itself, even where the spaces after it have been lost.
fn first_word(text: &str) -> &str {
    let word = text.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default();
    let begins_with =
        |name: &&str| word.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name));
    match [PROGRAM].into_iter().chain(COMMANDS).find(begins_with) {
        Some(name) => &word[..name.len()],
        None => word,
    }
}

/// The first two letters give the version.
fn begins_like_a_code(text: &str) -> bool {
    let letters = text.bytes().filter(u8::is_ascii_alphanumeric);
    let mut letters = letters.map(|letter| letter.to_ascii_lowercase());
    matches!((letters.next(), letters.next()), (Some(b'a'), Some(b'e'..=b'z' | b'2' | b'3')))
}

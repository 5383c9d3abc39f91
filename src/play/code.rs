//! Bytes as letters that survive a chat: base32, of a version, a body and a checksum of both.

use data_encoding::BASE32_NOPAD;

pub const LONGEST_CODE: usize = 20_000;
/// What a chat may put before a code, and among its letters.
const MOST_WORDS_BEFORE: usize = 100;
const MOST_BYTES_A_LETTER: usize = 4;
const CHECKSUM_BYTES: usize = 4;

pub struct Code {
    pub version: u8,
    pub body: Vec<u8>,
}

pub fn letters(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).collect::<String>().to_uppercase()
}

pub fn is_a_code_letter(letter: u8) -> bool {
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
        let mut code = Vec::from_iter(letters.clone().map(|(_, it)| it.to_ascii_uppercase()));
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

    /// The code in some text, which begins after a command or at a word.
    pub fn within(text: &str, command: &str) -> Option<Self> {
        let typed = letters(text);
        let after_command = typed.split_once(&letters(command)).map(|(_, code)| code.len());
        let words = text.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
        let from_each_word = words
            .take(MOST_WORDS_BEFORE)
            .scan(typed.len(), |left, word| Some(std::mem::replace(left, *left - word.len())));
        let mut lengths = after_command.into_iter().chain(from_each_word);
        lengths.find_map(|length| Some(Self::at_start_of(&typed[typed.len() - length..])?.0))
    }
}

//! Lines out and lines in.

use std::fmt::Display;
use std::io::{self, BufRead, IsTerminal, Read, Write};

/// Beyond any pasted challenge. The rest of a longer line is dropped.
const LONGEST_ANSWER: u64 = 32_768;

pub struct Console<'a> {
    input: &'a mut dyn BufRead,
    pub out: &'a mut dyn Write,
    prompt: &'static str,
}

impl<'a> Console<'a> {
    pub fn new(input: &'a mut dyn BufRead, out: &'a mut dyn Write) -> Self {
        Self { input, out, prompt: if io::stdin().is_terminal() { "> " } else { "" } }
    }

    pub fn say(&mut self, text: impl Display) -> io::Result<()> {
        writeln!(self.out, "{text}")
    }

    /// The answer, trimmed. None at the end of input.
    pub fn ask(&mut self, question: impl Display) -> io::Result<Option<String>> {
        write!(self.out, "{question}\n{}", self.prompt)?;
        self.out.flush()?;
        let mut line = Vec::new();
        match (&mut self.input).take(LONGEST_ANSWER).read_until(b'\n', &mut line)? as u64 {
            0 => return Ok(None),
            LONGEST_ANSWER if !line.ends_with(b"\n") => {
                self.input.skip_until(b'\n')?;
                line.extend(b"...");
            }
            _ => {}
        }
        Ok(Some(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim().to_owned()))
    }
}

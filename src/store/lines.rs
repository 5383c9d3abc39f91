//! Reads text a line at a time, within limits.

use std::io::{BufRead, BufReader, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::error::Problem;

pub const MEGABYTE: u64 = 1_000_000;
const LONGEST_LINE: usize = 64 * 1024;

/// Bytes as UTF-8, whatever byte-order mark they begin with.
pub fn decoded(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

pub struct Lines {
    source: BufReader<Box<dyn Read>>,
    most_megabytes: u64,
    /// The line last read, with its line ending.
    pub line: Vec<u8>,
    /// Its number, from 1.
    pub number: usize,
    /// Bytes of text so far.
    pub length: u64,
}

impl Lines {
    pub fn new(bytes: impl Read + 'static, most_megabytes: u64) -> Self {
        let source = BufReader::new(Box::new(decoded(bytes)) as Box<dyn Read>);
        Self { source, most_megabytes, line: Vec::new(), number: 0, length: 0 }
    }

    /// Reads on to the next line that is not blank, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        loop {
            self.line.clear();
            self.number += 1;
            let room = LONGEST_LINE + "\r\n".len();
            let taken = (&mut self.source).take(room as u64).read_until(b'\n', &mut self.line)?;
            self.length += taken as u64;
            let ending = self.line.iter().rev().take(2).take_while(|byte| b"\r\n".contains(byte));
            if taken - ending.count() > LONGEST_LINE {
                return Err(Problem::LineTooLong);
            }
            // A pipe or a device can outrun the size that it claimed.
            if self.length > self.most_megabytes * MEGABYTE {
                return Err(Problem::TooBig(self.most_megabytes));
            }
            if taken == 0 || !self.line.trim_ascii().is_empty() {
                return Ok(taken > 0);
            }
        }
    }

    pub fn is_ended(&self) -> bool {
        self.line.ends_with(b"\n")
    }
}

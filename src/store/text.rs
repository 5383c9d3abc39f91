//! Reads a text file a line at a time, however an editor or another system saved it.

use std::io::{BufRead, Read};

use super::Problem;

const LONGEST_LINE: usize = 64 * 1024;
const MEGABYTE: u64 = 1_000_000;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub struct Lines<R> {
    source: R,
    encoding: Encoding,
    most_megabytes: u64,
    /// The line last read, as UTF-8 with its line ending.
    pub line: Vec<u8>,
    /// Its number, from 1.
    pub number: usize,
    /// Bytes taken from the file so far.
    pub offset: u64,
}

impl<R: BufRead> Lines<R> {
    /// `size` is the length that the file claims, which a pipe or a device will outrun.
    pub fn new(mut source: R, size: u64, most_megabytes: u64) -> Result<Self, Problem> {
        if size > most_megabytes * MEGABYTE {
            return Err(Problem::TooBig(most_megabytes));
        }
        let (encoding, mark) = match source.fill_buf()? {
            [0xEF, 0xBB, 0xBF, ..] => (Encoding::Utf8, 3),
            [0xFF, 0xFE, ..] => (Encoding::Utf16(u16::from_le_bytes), 2),
            [0xFE, 0xFF, ..] => (Encoding::Utf16(u16::from_be_bytes), 2),
            _ => (Encoding::Utf8, 0),
        };
        source.consume(mark);
        Ok(Self {
            source,
            encoding,
            most_megabytes,
            line: Vec::new(),
            number: 0,
            offset: mark as u64,
        })
    }

    pub fn is_utf8(&self) -> bool {
        matches!(self.encoding, Encoding::Utf8)
    }

    /// Reads the next line, and says whether there was one.
    pub fn advance(&mut self) -> Result<bool, Problem> {
        self.line.clear();
        self.number += 1;
        let room = LONGEST_LINE + "\r\n".len();
        let taken = match self.encoding {
            Encoding::Utf8 => {
                (&mut self.source).take(room as u64).read_until(b'\n', &mut self.line)?
            }
            Encoding::Utf16(unit) => {
                let (mut units, mut bytes) = (Vec::new(), (&mut self.source).bytes());
                while units.len() < room && units.last() != Some(&b'\n'.into()) {
                    let (Some(first), Some(second)) = (bytes.next(), bytes.next()) else { break };
                    units.push(unit([first?, second?]));
                }
                self.line = String::from_utf16_lossy(&units).into_bytes();
                2 * units.len()
            }
        };
        self.offset += taken as u64;
        let ending =
            self.line.iter().rev().take(2).take_while(|byte| b"\r\n".contains(byte)).count();
        if self.line.len() - ending > LONGEST_LINE {
            Err(Problem::LineTooLong)
        } else if self.offset > self.most_megabytes * MEGABYTE {
            Err(Problem::TooBig(self.most_megabytes))
        } else {
            Ok(taken > 0)
        }
    }

    /// Reads on to the next line that is not blank.
    pub fn advance_past_blanks(&mut self) -> Result<bool, Problem> {
        while self.advance()? {
            if !self.line.trim_ascii().is_empty() {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

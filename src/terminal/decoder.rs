//! Finds where each key or report begins and ends in the terminal's bytes, however they were cut.
//!
//! crossterm's reader takes a lone Esc for a key at once, so over a slow link the rest of an arrow
//! or a mouse report arrives as letters and digits. It also merges two quick Escs into one.

use std::time::Duration;

use crossterm::event::{Event, KeyCode};

const ESC: u8 = 0x1b;
const BELL: u8 = 0x07;
const PASTE_START: &[u8] = b"\x1b[200~";
const PASTE_END: &[u8] = b"\x1b[201~";
/// The rest of a longer paste is dropped.
const LONGEST_PASTE: usize = 32_768;

#[derive(Default)]
pub struct Decoder {
    pending: Vec<u8>,
    /// A lone Esc has just been taken for a key, and may yet prove to have begun a sequence.
    /// The rest of that sequence is then dropped.
    esc_taken: bool,
}

impl Decoder {
    /// How long to wait for more bytes, before calling [`Decoder::expire`].
    pub fn patience(&self) -> Option<Duration> {
        match self.pending[..] {
            [] => self.esc_taken.then_some(Duration::from_millis(500)),
            [ESC] => Some(Duration::from_millis(35)),
            _ if self.pending.starts_with(PASTE_START) => Some(Duration::from_secs(5)),
            _ => Some(Duration::from_secs(1)),
        }
    }

    pub fn expire(&mut self) -> Option<Event> {
        self.esc_taken = self.pending == [ESC];
        self.pending.clear();
        self.esc_taken.then(|| Event::Key(KeyCode::Esc.into()))
    }

    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in bytes {
            if self.skip_in_reply(byte) {
                continue;
            }
            events.extend(self.cut_before(byte));
            self.pending.push(byte);
            events.extend(self.take_whole());
        }
        events
    }

    /// Some of the terminal's replies are text, which runs to `ESC \` or a bell. It says whether
    /// this byte was part of one.
    fn skip_in_reply(&mut self, byte: u8) -> bool {
        match (&self.pending[..], byte) {
            ([ESC], b']' | b'_' | b'P') => self.pending.push(byte),
            // A P that comes so late is more likely a key, with Caps Lock on.
            ([], b']' | b'_') if self.esc_taken => self.pending.extend([ESC, byte]),
            ([ESC, b']' | b'_' | b'P'], ESC) => self.pending.push(byte),
            ([ESC, b']' | b'_' | b'P'], BELL) | ([ESC, b']' | b'_' | b'P', ESC], b'\\') => {
                *self = Self::default();
            }
            ([ESC, b']' | b'_' | b'P'], _) if !byte.is_ascii_control() => {}
            // It was never ended, and this Esc begins something else.
            ([ESC, b']' | b'_' | b'P', ESC], _) => {
                *self = Self { pending: vec![ESC], esc_taken: false };
                return self.skip_in_reply(byte);
            }
            _ => return false,
        }
        true
    }

    /// Ends what is pending, if this byte cannot be part of it.
    fn cut_before(&mut self, byte: u8) -> Option<Event> {
        match self.pending[..] {
            [] if self.esc_taken && byte == b'[' => self.pending.push(ESC),
            [] => self.esc_taken = false,
            [ESC] if byte != b'[' && byte != b'O' => {
                self.pending.clear();
                return Some(Event::Key(KeyCode::Esc.into()));
            }
            _ if self.pending.starts_with(PASTE_START) => self.trim_paste(),
            // The oldest kind of mouse report has three bytes of its own, which can be any.
            [ESC, b'[', b'M', ..] => {}
            _ if byte.is_ascii_control() => *self = Self::default(),
            _ => {}
        }
        None
    }

    /// Past the limit, only as much is kept as could be the paste's end.
    fn trim_paste(&mut self) {
        if self.pending.len() > LONGEST_PASTE + PASTE_END.len() {
            self.pending.remove(LONGEST_PASTE);
        }
    }

    fn take_whole(&mut self) -> Option<Event> {
        let is_whole = match self.pending[..] {
            [ESC] | [ESC, b'[' | b'O'] | [ESC, b'[', b'['] => false,
            _ if self.pending.starts_with(PASTE_START) => self.pending.ends_with(PASTE_END),
            [ESC, b'[', b'M', ref report @ ..] => report.len() == 3,
            [ESC, b'[', .., last] => (0x40..=0x7e).contains(&last),
            _ => !matches!(terminput::Event::parse_from(&self.pending), Ok(None)),
        };
        if !is_whole {
            return None;
        }
        let Self { pending, esc_taken } = std::mem::take(self);
        if esc_taken {
            return None;
        }
        let event = terminput::Event::parse_from(&pending).ok().flatten()?;
        terminput_crossterm::to_crossterm(event).ok()
    }
}

#[cfg(test)]
mod tests;

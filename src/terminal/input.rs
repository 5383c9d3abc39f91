//! What wakes the loop.

use crate::app::Message;
use crate::tasks::Finished;

/// The exit status for a lost terminal: 128 and SIGHUP's number.
pub const HANG_UP: u8 = 129;

pub enum Input {
    Message(Message),
    /// From the terminal, as they were read.
    #[cfg_attr(not(unix), expect(dead_code, reason = "Windows gives events instead"))]
    Bytes(Vec<u8>),
    #[cfg(not(unix))]
    Event(crossterm::event::Event),
    Finished(Box<Finished>),
    Suspend,
    Continue,
    Redraw,
    Exit(u8),
}

//! What wakes the loop.

use std::sync::Arc;

use super::jobs::Product;
use crate::analysis::simulation::Progress;
use crate::app::{Message, ScreenId};

/// The exit status for a lost terminal: 128 and SIGHUP's number.
pub const HANG_UP: u8 = 129;

pub enum Input {
    Message(Message),
    /// From the terminal, as they were read.
    #[cfg(unix)]
    Bytes(Vec<u8>),
    #[cfg(not(unix))]
    Event(crossterm::event::Event),
    /// A job has ended. It counts only if it was not stopped meanwhile.
    Finished(ScreenId, Arc<Progress>, Result<Product, String>),
    Suspend,
    Continue,
    Redraw,
    Exit(u8),
}

//! The one controller of play, and the modes that tell it which match comes next.
//!
//! The full screen and plain mode are two faces on [`controller::Controller`]. It does no I/O, and
//! when it needs something slow it says what, and waits.

pub mod card;
pub mod challenge;
pub mod code;
pub mod controller;
pub mod knowledge;
pub mod link;
pub mod mode;
pub mod modes;
pub mod plan;
pub mod report;
pub mod request;

//! One sitting: a seed, the dice that follow from it, and everything that happened.
//!
//! An [`event::Event`] is one line of a recording. Live play and a file that is being read pass
//! their events through the same [`referee::Referee`], so the two cannot disagree.

pub mod aid;
pub mod day;
pub mod dice;
pub mod event;
pub mod file_id;
pub mod header;
pub mod played;
pub mod referee;
pub mod scoreboard;
pub mod seed;
#[expect(clippy::module_inception, reason = "the file is named for its type")]
pub mod session;
pub mod terms;

//! How the pieces lie at a table, which no recording says. A page keeps this through a reload.

use serde::{Deserialize, Serialize};

use crate::session::played::Match;
use crate::session::session::Session;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PieceMarks"))]
pub struct Marks {
    /// The one position that they are good for.
    position: String,
    pieces: Vec<u8>,
}

fn position(session: &Session, played: &Match) -> String {
    format!("{} {} {}", session.header.seed, played.id, played.steps().len())
}

impl Marks {
    pub fn new(session: &Session, played: &Match, pieces: Vec<u8>) -> Self {
        Self { position: position(session, played), pieces }
    }

    pub fn at(&self, session: &Session, played: &Match) -> Option<&[u8]> {
        (self.position == position(session, played)).then_some(&self.pieces)
    }
}

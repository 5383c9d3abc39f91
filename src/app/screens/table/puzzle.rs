//! What the table shows of a puzzle until it is answered.

use crate::app::parts;
use crate::play::controller::Controller;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::modes::puzzles;
use crate::play::report::{ReportRow, Tone};
use crate::rules::words::capital;
use crate::session::played::Match;
use crate::ui::view::{Panel, Priority, Words, notable, plain};

/// With more moves than this, the game's rules are of more use than a list.
const MOST_LISTED: usize = 15;

pub struct Puzzle {
    primer: Option<&'static str>,
    question: Option<String>,
    /// Each move, with its figure still hidden.
    moves: Vec<ReportRow>,
}

impl Puzzle {
    pub fn of(played: &Match, controller: &Controller, known: &Knowledge) -> Result<Self, Missing> {
        let position = &played.positions()[0];
        let moves = position.moves();
        let name = |choice| capital(&position.move_name(choice));
        let row = |choice| ReportRow::new(Tone::Plain, [name(choice), "?".into()]);
        Ok(Self {
            primer: puzzles::primer(played, controller.session(), known.records()?),
            question: controller.mode().alongside(position),
            moves: moves.iter().map(row).collect(),
        })
    }

    /// The game in two lines and then the question, for a newcomer.
    pub fn introduction(&self) -> Option<Words> {
        Some(vec![plain(self.primer?), notable(format!("\n{}", self.question.as_ref()?)).extra()])
    }

    pub fn ranking(&self) -> Option<Panel> {
        if self.moves.len() > MOST_LISTED {
            return None;
        }
        Some(parts::ranking("", &self.moves, 0).with_priority(Priority::Spare))
    }
}

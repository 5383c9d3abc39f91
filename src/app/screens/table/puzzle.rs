//! What the table shows of a puzzle until it is answered.

use ratatui::text::Span;

use crate::play::controller::Controller;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::modes::puzzles;
use crate::play::report::{ReportRow, Tone};
use crate::rules::words::capital;
use crate::session::played::Match;
use crate::ui::palette::Palette;
use crate::ui::widgets::Ranking;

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
    pub fn introduction(&self, palette: &Palette) -> Option<Vec<Span<'_>>> {
        let primer = Span::styled(self.primer?, palette.text);
        Some(vec![primer, "\n".into(), Span::styled(self.question.as_ref()?, palette.accent)])
    }

    pub fn ranking<'a>(&'a self, palette: &'a Palette) -> Option<Ranking<'a>> {
        let ranking = Ranking { heading: "", rows: &self.moves, scroll: 0, palette };
        (self.moves.len() <= MOST_LISTED).then_some(ranking)
    }
}

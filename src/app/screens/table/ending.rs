//! The card that a match ends on, over the dimmed table.

use std::time::Duration;

use crate::analysis::review::Grade;
use crate::app::parts;
use crate::app::shared::Shared;
use crate::play::controller::Controller;
use crate::play::knowledge::Missing;
use crate::play::report::{Part, Placement, Report, Tone};
use crate::rules::game_move::GameMove;
use crate::rules::medal::Medal;
use crate::session::played::Match;
use crate::ui::action::Action;
use crate::ui::view::{Panel, Phrase, ProseKind, Sheet, Words, strong};

/// The last throw stays in view for this long, before the card covers it.
const PAUSE: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, PartialEq, Eq)]
enum CardStage {
    Pausing(Duration),
    Up,
    Lifted,
    /// A match of one throw ends on a line instead.
    Line,
}

pub struct Ending {
    pub card: Report,
    stage: CardStage,
    /// How many rows of an answer's ranking have gone off the top.
    scroll: usize,
}

impl Ending {
    /// For a match that is played straight on from.
    pub fn line(controller: &Controller) -> Self {
        Self { card: controller.brief_card(), stage: CardStage::Line, scroll: 0 }
    }

    pub fn of(controller: &Controller, shared: &Shared) -> Result<Self, Missing> {
        let played = controller.table().expect("a match ends at its table");
        let pause = if played.verdict().is_some() { PAUSE } else { Duration::ZERO };
        let stage = CardStage::Pausing(shared.settings.motion.animate(pause));
        Ok(Self { card: controller.card(&shared.known)?, stage, scroll: 0 })
    }

    /// Says whether the card has just come up.
    pub fn tick(&mut self, elapsed: Duration) -> bool {
        let CardStage::Pausing(left) = self.stage else { return false };
        let left = left.saturating_sub(elapsed);
        self.stage = if left.is_zero() { CardStage::Up } else { CardStage::Pausing(left) };
        self.is_up()
    }

    /// Up and down scroll an answer, and lift any other card or put it back.
    pub fn steer(&mut self, action: Action) {
        if self.is_an_answer() {
            self.scroll =
                action.step(Some(self.scroll), self.card.rows().len()).unwrap_or(self.scroll);
            return;
        }
        self.stage = match self.stage {
            CardStage::Up => CardStage::Lifted,
            CardStage::Lifted => CardStage::Up,
            other => other,
        };
    }

    pub fn is_up(&self) -> bool {
        self.stage == CardStage::Up
    }

    pub fn is_pausing(&self) -> bool {
        matches!(self.stage, CardStage::Pausing(_))
    }

    pub fn can_be_lifted(&self) -> bool {
        self.stage != CardStage::Line && !self.is_an_answer()
    }

    pub fn is_an_answer(&self) -> bool {
        matches!(self.card.placement, Placement::Beside { .. })
    }

    pub fn lit(&self) -> Option<&GameMove> {
        match &self.card.placement {
            Placement::Over => None,
            Placement::Beside { lit, .. } => Some(lit),
        }
    }

    pub fn reason(&self) -> Words {
        let sentences = self.card.parts.iter().filter_map(|part| match part {
            Part::Sentence(tone, text) => Some(Phrase::new(*tone, text)),
            _ => None,
        });
        let after_two =
            |(index, phrase): (usize, Phrase)| if index < 2 { phrase } else { phrase.extra() };
        sentences.enumerate().map(after_two).collect()
    }

    pub fn ranking(&self) -> Panel {
        let (headings, rows) = self.card.table();
        parts::ranking(headings.last().unwrap_or(&""), rows, self.scroll)
    }

    /// The result, for when the card is not there to tell it.
    pub fn caption(&self, played: &Match) -> Option<Words> {
        let tone = self.card.tone;
        if self.is_an_answer() {
            let mark = if tone == Tone::Good { '✓' } else { '✗' };
            return Some(Phrase::new(tone, format!("{mark} {}", self.card.title)).banner().into());
        }
        if self.is_pausing() || self.is_up() {
            return None;
        }
        let headline = played.verdict()?.outcome.headline(played.now().opponent());
        let told = played.narrate(played.steps().len().checked_sub(1)?).pop()?;
        Some(vec![Phrase::new(tone, format!("{headline}. ")), strong(told)])
    }

    /// Once some rows have gone off the top, whatever came before them has gone too.
    pub fn card(&self) -> Option<Sheet> {
        if !self.is_up() {
            return None;
        }
        let parts = match self.scroll {
            0 => self.card.parts.clone(),
            scroll => vec![Part::Table(Vec::new(), self.card.rows()[scroll..].into())],
        };
        let blocks = parts::blocks(&parts, ProseKind::Remark);
        Some(Sheet {
            tone: Some(self.card.tone),
            medal: Some(match self.card.tone {
                Tone::Good => Medal::WIN,
                Tone::Bad => Medal::LOSS,
                _ => Medal::DRAW,
            }),
            stars: self.card.grade.map(Grade::stars),
            is_a_report: true,
            rows: blocks.into_iter().map(|block| vec![block.into()]).collect(),
            ..Sheet::titled(&self.card.title)
        })
    }
}

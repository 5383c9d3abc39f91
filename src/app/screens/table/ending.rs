//! The card that a match ends on, over the dimmed table.

use std::time::Duration;

use ratatui::layout::{Alignment, Margin, Rect};
use ratatui::text::{Line, Span};

use crate::app::shared::Shared;
use crate::play::controller::Controller;
use crate::play::knowledge::Missing;
use crate::play::report::{Part, Placement, Report, Tone};
use crate::rules::game_move::GameMove;
use crate::session::played::Match;
use crate::ui::action::{Action, Control};
use crate::ui::layout::{bottom_lines, centred};
use crate::ui::palette::{NO_BREAK_SPACE, Palette};
use crate::ui::surface::Surface;
use crate::ui::widgets::{KeyBar, KeyHint, Parts, Ranking, panel};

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

    pub fn reason(&self, palette: &Palette) -> Vec<Span<'_>> {
        let sentences = self.card.parts.iter().filter_map(|part| match part {
            Part::Sentence(tone, text) => Some(Span::styled(text, palette.tone(*tone))),
            _ => None,
        });
        sentences.collect()
    }

    pub fn ranking<'a>(&'a self, palette: &'a Palette) -> Ranking<'a> {
        let (headings, rows) = self.card.table();
        Ranking { heading: headings.last().unwrap_or(&""), rows, scroll: self.scroll, palette }
    }

    /// Edges the table in the verdict's colour.
    pub fn view_edge(&self, surface: &mut Surface, felt: Rect) {
        let edge = felt.outer(Margin::new(1, 1)).intersection(surface.buffer.area);
        for place in edge.positions().filter(|&place| !felt.contains(place)) {
            surface.buffer[place].set_style(surface.palette.tone(self.card.tone));
        }
    }

    /// What is left once some rows have gone off the top, and with them whatever came before.
    fn scrolled(&self) -> Vec<Part> {
        match self.scroll {
            0 => self.card.parts.clone(),
            scroll => vec![Part::Table(Vec::new(), self.card.rows()[scroll..].into())],
        }
    }

    /// The result, for when the card is not there to tell it.
    pub fn caption(&self, played: &Match, palette: &Palette) -> Option<Line<'_>> {
        let style = palette.tone(self.card.tone);
        match self.stage {
            _ if self.is_an_answer() => {
                let mark = if self.card.tone == Tone::Good { '✓' } else { '✗' };
                let pad = NO_BREAK_SPACE;
                let banner = format!("{pad}{mark} {}{pad}", self.card.title);
                Some(Span::styled(banner, style.bold().reversed()).into())
            }
            CardStage::Pausing(_) | CardStage::Up => None,
            CardStage::Lifted | CardStage::Line => {
                let headline = played.verdict()?.outcome.headline(played.now().opponent());
                let told = played.narrate(played.steps().len().checked_sub(1)?).pop()?;
                Some(Line::from_iter([
                    Span::styled(format!("{headline}. "), style),
                    Span::styled(told, palette.strong),
                ]))
            }
        }
    }

    pub fn view(&self, controls: &[Control], surface: &mut Surface, felt: Rect) {
        let palette = surface.palette;
        let scrolled = self.scrolled();
        let parts = Parts { parts: &scrolled, alignment: Alignment::Center, palette };
        let width = (felt.width * 9 / 10).clamp(40, 68).min(felt.width);
        let text_height = parts.height(width - 4);
        // A card with room to spare has its keys on it, and some air.
        let is_roomy = text_height + 5 <= felt.height;
        let has_keys = is_roomy && !surface.touch;
        let margins = 2 + 2 * u16::from(is_roomy) + u16::from(has_keys);
        let place = centred(felt, width, text_height + margins);
        surface.float(place, felt);
        let style = palette.tone(self.card.tone);
        let title = Line::styled(format!(" {} ", self.card.title), style).centered();
        surface.render(panel("", palette).border_style(style).title(title), place);

        let inside = place.inner(Margin::new(2, 1));
        let [text, keys] = bottom_lines(inside, has_keys.into());
        surface.render(parts, text.inner(Margin::new(0, u16::from(is_roomy))));
        surface.on_click(felt, Action::Down);
        surface.focus(inside);

        let hint = |control: &Control| KeyHint {
            legend: surface.key(control.actions[0]),
            label: control.label.clone(),
            action: Some(control.actions[0]),
            ready: true,
            rank: 0,
        };
        let single = controls.iter().filter(|control| control.works && control.actions.len() == 1);
        let hints: Vec<KeyHint> = single.take(4).map(hint).collect();
        let bar = KeyBar { hints: &hints, cursor: None, palette };
        let used =
            bar.places(keys).last().map_or(0, |(_, last)| last.right().saturating_sub(keys.x));
        surface.render_clickable(&bar, centred(keys, used, keys.height));
    }
}

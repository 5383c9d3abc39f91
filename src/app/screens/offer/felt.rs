//! Where the parts of an offer go.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use crate::play::report::Tone;
use crate::rules::medal::Medal;
use crate::ui::draw::{Draw, card_fits};
use crate::ui::layout::{centred, top_lines};
use crate::ui::surface::Surface;
use crate::ui::view::{Block, Choices, FeltLayout, Prose, Words, bad, plain, sentences, strong};

pub struct OfferFelt {
    pub boss: Option<(Medal, String)>,
    pub question: String,
    /// The question and its answers keep their room while they are not being asked.
    pub is_asked: bool,
    pub cards: Choices,
    pub holdings: Choices,
    pub answers: Choices,
    /// What the selected answer means, or a holding that is being read.
    pub detail: Option<String>,
}

impl OfferFelt {
    fn question(&self) -> Prose {
        Prose::remark(strong(if self.is_asked { &self.question } else { " " }))
    }

    /// Where the cards are only titles, it tells what the selected one does.
    fn detail(&self, are_cards_whole: bool, otherwise: Words) -> Prose {
        let selected = self.cards.choices.iter().find(|card| card.is_selected && !are_cards_whole);
        Prose::remark(match (&self.detail, selected) {
            _ if !self.is_asked => Vec::new(),
            (Some(detail), _) => plain(detail).into(),
            (None, Some(card)) => card.text.clone(),
            (None, None) => otherwise,
        })
    }

    fn draw_cards_alone(&self, surface: &mut Surface, felt: Rect) {
        let lines = self.question().height(felt.width - 2, surface).most;
        let count = self.cards.choices.len() as u16;
        let has_air = lines + 2 + count * (felt.height / 3).clamp(4, 9) <= felt.height;
        let [top, stack] = top_lines(felt, lines + 2 * u16::from(has_air));
        self.question().draw(surface, top.inner(Margin::new(1, 0)));
        // An offer of three cards is written to fit.
        if count <= 3 {
            self.cards.draw(surface, stack)
        } else {
            self.draw_cards(surface, stack, 0, Words::new())
        }
    }

    /// Whole if they all fit. Otherwise each is a line, and the selected one is told under them.
    fn draw_cards(&self, surface: &mut Surface, area: Rect, detail_lines: u16, otherwise: Words) {
        let count = self.cards.choices.len() as u16;
        let each = area.height.saturating_sub(detail_lines) / count;
        let place = Rect { height: each, ..area };
        let are_whole =
            self.cards.choices.iter().all(|card| card_fits(card, place, surface.palette));
        let [cards, detail] =
            top_lines(area, if are_whole { area.height - detail_lines } else { count });
        self.cards.draw(surface, cards);
        self.detail(are_whole, otherwise).draw(surface, detail);
    }
}

fn boss_words(told: &str) -> Prose {
    let mut words = sentences(Tone::Plain, told);
    words[0] = bad(&words[0].text);
    Prose::remark(words)
}

impl FeltLayout for OfferFelt {
    fn lines(&self) -> Vec<Vec<Block>> {
        let mut lines = vec![vec![self.question().into()], vec![self.cards.clone().into()]];
        if let Some((medal, told)) = &self.boss {
            let mut answers = self.answers.clone();
            answers.choices.retain(|_| self.is_asked);
            lines.insert(0, vec![(*medal).into(), boss_words(told).into()]);
            let more = [
                self.holdings.clone().into(),
                answers.into(),
                self.detail(true, Words::new()).into(),
            ];
            lines.extend(more.map(|block| vec![block]));
        }
        lines
    }

    fn draw(&self, surface: &mut Surface, felt: Rect) {
        let felt = centred(felt, 84, felt.height).inner(Margin::new(u16::from(felt.width > 44), 0));
        let Some((medal, told)) = &self.boss else { return self.draw_cards_alone(surface, felt) };
        let (boss, is_small) = (boss_words(told), felt.height < 14);
        let boss_lines = match felt.height {
            ..22 => 1,
            22..28 => 2,
            _ => 4,
        };
        let answers = self.answers.height(felt.width, surface).most;
        let holdings = match felt.height {
            ..14 => u16::from(answers == 0),
            // The sidebar lists them, and the cards need the lines.
            14..24 if felt.width > 50 => 0,
            _ => self.holdings.height(felt.width, surface).most,
        };
        let rows = [
            Constraint::Length(boss_lines),
            Constraint::Length(self.question().height(felt.width, surface).most),
            Constraint::Fill(1),
            Constraint::Length(answers.max(1)),
            Constraint::Length(holdings),
        ];
        let layout = Layout::vertical(rows).spacing(u16::from(felt.height >= 32));
        let [top, question, cards, answers, holdings] = felt.layout(&layout);
        let portrait = if is_small { 0 } else { 7 + 5 * u16::from(boss_lines == 4) };
        let [picture, words] =
            top.layout(&Layout::horizontal([Constraint::Length(portrait), Constraint::Fill(1)]));
        medal.draw(surface, picture);
        boss.draw(surface, words);
        self.question().draw(surface, question);
        let rest = boss.words[1..].iter().filter(|_| boss_lines == 1).cloned().collect();
        self.draw_cards(surface, cards, 2, rest);
        if self.is_asked {
            self.answers.draw(surface, answers);
        }
        self.holdings.draw(surface, holdings);
    }
}

//! One card of an offer: its title and figure on its edge, and its pieces, words and chances inside.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders, LineGauge};

use crate::games;
use crate::play::report::{Choice, Tone};
use crate::ui::layout::{bottom_lines, centred};
use crate::ui::motion::ease;
use crate::ui::palette::Palette;
use crate::ui::pieces::emblem;
use crate::ui::surface::Surface;
use crate::ui::widgets::{height_of, wrapped};

pub struct OfferCard<'a> {
    pub choice: &'a Choice,
    /// The key that takes it.
    pub number: Option<usize>,
    pub is_selected: bool,
    /// How far it has turned over, from 0 to 1.
    pub time: f32,
}

fn has_border(card: Rect) -> bool {
    card.height >= 4
}

/// For a card's pieces and its words. A narrow card has them one above the other, if it is tall.
fn places(inside: Rect, has_pieces: bool) -> [Rect; 2] {
    let pieces_width = match inside.width {
        _ if !has_pieces => 0,
        ..50 if inside.height >= 7 => return bottom_lines(inside.inner(Margin::new(1, 0)), 4),
        ..50 => 13,
        _ => (6 * inside.height + 3).min(inside.width * 2 / 5),
    };
    let columns = [Constraint::Length(pieces_width), Constraint::Fill(1)];
    inside.layout(&Layout::horizontal(columns).spacing(1))
}

impl OfferCard<'_> {
    pub fn view(&self, surface: &mut Surface, place: Rect) {
        let palette = surface.palette;
        let edge = self.edge(place, palette);
        let inside = edge.inner(place);
        surface.fill(place, palette.well);
        surface.render(edge, place);

        let mut tokens = match &self.choice.pieces {
            Some(pieces) if inside.height >= 3 => games::tokens(pieces),
            _ => Vec::new(),
        };
        let [pieces, text] = places(inside, !tokens.is_empty());
        tokens.truncate(usize::from(pieces.width / 3));
        surface.pieces(&emblem(&tokens, self.time, pieces), pieces);
        self.view_words(
            surface,
            Rect { width: text.width.saturating_sub(1), ..text },
            has_border(place),
        );
    }

    fn view_words(&self, surface: &mut Surface, area: Rect, is_centred: bool) {
        let words = wrapped(self.choice.text.as_str()).style(surface.palette.text);
        let chances = self.choice.chances.len() as u16;
        // The words give way to the chances.
        let words_height = match height_of(&words, area.width) {
            height if chances == 0 || height + chances <= area.height => height,
            _ => 0,
        };
        // With no border round it, it stays next to its own title.
        let area =
            if is_centred { centred(area, area.width, words_height + chances) } else { area };
        let [top, bottom] = bottom_lines(area, area.height.saturating_sub(words_height));
        surface.render(words, top);
        let places = match chances > bottom.height {
            true => Layout::horizontal(vec![Constraint::Fill(1); chances.into()])
                .spacing(2)
                .split(bottom),
            false => bottom.rows().collect(),
        };
        for (&(label, chance), &place) in self.choice.chances.iter().zip(places.iter()) {
            self.view_chance(label, chance, surface, place);
        }
    }

    fn view_chance(&self, label: &str, chance: Option<f64>, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let longest = self.choice.chances.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let columns =
            [Constraint::Length(longest as u16), Constraint::Fill(1), Constraint::Length(5)];
        let [name, bar, figure] = area.layout(&Layout::horizontal(columns));
        surface.render(Line::styled(label, palette.dim), name);
        let shown =
            chance.filter(|_| self.time > 0.0).map(|chance| chance as f32 * ease(self.time));
        let style = match shown {
            Some(0.6..) => palette.good,
            Some(0.3..) => palette.accent,
            _ => palette.bad,
        };
        let gauge = LineGauge::default()
            .ratio(shown.map_or(0.0, f64::from).clamp(0.0, 1.0))
            .label("")
            .filled_symbol("▆")
            .unfilled_symbol("▁")
            .filled_style(style)
            .unfilled_style(palette.line);
        surface.render(gauge, bar);
        let text = match shown {
            None => "?".into(),
            Some(chance) if chance > 0.0 && chance < 0.005 => "<1%".into(),
            Some(chance) => format!("{:.0}%", (100.0 * chance).min(99.0)),
        };
        surface.render(Line::styled(text, palette.strong).right_aligned(), figure);
    }

    /// How a card fared is no news until it has turned over.
    fn is_marked(&self) -> bool {
        self.choice.tone != Tone::Plain && self.time >= 1.0
    }

    /// Its number, title and figure above, and its notes below.
    fn edge(&self, place: Rect, palette: &Palette) -> Block<'static> {
        let choice = self.choice;
        let style = if self.is_selected { palette.chosen } else { palette.accent };
        let key =
            Span::styled(self.number.map_or(String::new(), |number| format!(" {number} ")), style);
        let title = Span::styled(format!(" {} ", choice.title), palette.strong);
        let mut edge = Block::new().title(Line::from_iter([key, title]));
        let lit = if self.is_marked() { palette.tone(choice.tone) } else { palette.accent };
        if !choice.figure.is_empty() && (choice.tone == Tone::Plain || self.is_marked()) {
            edge = edge.title(Line::styled(format!(" {} ", choice.figure), lit).right_aligned());
        }
        if has_border(place) {
            let style = if self.is_selected || self.is_marked() { lit } else { palette.line };
            edge = edge.borders(Borders::ALL).border_type(BorderType::Rounded).border_style(style);
        }
        let words = wrapped(choice.text.as_str());
        let lines =
            1 + height_of(&words, place.width.saturating_sub(4)) + choice.chances.len() as u16;
        let notes = match &choice.notes[..] {
            all if has_border(place) => all,
            [.., last] if lines < place.height => std::slice::from_ref(last),
            _ => &[],
        };
        for note in notes {
            edge =
                edge.title_bottom(Line::styled(format!(" {note} "), palette.dim).right_aligned());
        }
        edge
    }
}

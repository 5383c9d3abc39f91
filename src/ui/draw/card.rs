//! One card of an offer: its title and figure on its edge, and its pieces, words and chances inside.

use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Borders};

use super::meters::shares;
use super::room::Draw;
use super::words::{line, paragraph};
use crate::ui::layout::{bottom_lines, centred, top_lines};
use crate::ui::palette::Palette;
use crate::ui::surface::Surface;
use crate::ui::view::Choice;
use crate::ui::widgets::height_of;

fn has_border(card: Rect) -> bool {
    card.height >= 4
}

/// For a card's pieces and its words. A narrow card has them one above the other, if it is tall.
fn places(inside: Rect, has_pieces: bool) -> [Rect; 2] {
    let pieces_width = match inside.width {
        _ if !has_pieces => 0,
        ..50 if inside.height >= 7 => return bottom_lines(inside.inner(Margin::new(1, 0)), 4),
        ..50 => 13,
        _ => (6 * inside.height + 5).min(inside.width * 9 / 20),
    };
    let columns = [Constraint::Length(pieces_width), Constraint::Fill(1)];
    inside.layout(&Layout::horizontal(columns).spacing(1))
}

/// Whether a card of this size shows all that it says.
pub fn card_fits(choice: &Choice, place: Rect, palette: &Palette) -> bool {
    let inside = edge(choice, place, palette).inner(place);
    let [_, text] = places(inside, !choice.pieces.slots.is_empty() && inside.height >= 3);
    let words = height_of(&paragraph(&choice.text, palette), text.width.saturating_sub(1));
    words.max(choice.chances.len() as u16) <= text.height
}

pub fn card(choice: &Choice, surface: &mut Surface, place: Rect) {
    let palette = surface.palette;
    let edge = edge(choice, place, palette);
    let inside = edge.inner(place);
    surface.fill(place, palette.well);
    surface.render(edge, place);
    let [pieces, text] = places(inside, !choice.pieces.slots.is_empty() && inside.height >= 3);
    choice.pieces.draw(surface, pieces);

    let mut text = Rect { width: text.width.saturating_sub(1), ..text };
    let words = paragraph(&choice.text, palette);
    let chances = choice.chances.len() as u16;
    // The words give way to the chances.
    let words_height = match height_of(&words, text.width) {
        height if chances == 0 || height + chances <= text.height => height,
        _ => 0,
    };
    // With no border round it, it stays next to its own title.
    if has_border(place) {
        text = centred(text, text.width, words_height + chances);
    }
    let [top, bottom] = top_lines(text, words_height);
    surface.render(words, top);
    shares(&choice.chances, surface, bottom);
}

/// Its key, title and figure above, and its notes below.
fn edge(choice: &Choice, place: Rect, palette: &Palette) -> Block<'static> {
    let padded = |text: &str, style| match text {
        "" => Span::default(),
        _ => Span::styled(format!(" {text} "), style),
    };
    let key = padded(&choice.key, if choice.is_selected { palette.chosen } else { palette.accent });
    let lit = choice.tone.map_or(palette.accent, |tone| palette.tone(tone));
    // A card of one line has only its last chance.
    let chance =
        choice.chances.last().filter(|_| place.height == 1).map(|last| line(&last.figure, palette));
    let mut figure = Line::from(padded(&choice.figure.text, lit));
    figure.extend(chance.into_iter().flat_map(|chance| chance.spans));
    let mut edge = Block::new()
        .title(Line::from_iter([key, padded(&choice.title.text, palette.strong)]))
        .title(figure.right_aligned());
    if has_border(place) {
        let style = if choice.is_selected || choice.tone.is_some() { lit } else { palette.line };
        edge = edge.borders(Borders::ALL).border_type(BorderType::Rounded).border_style(style);
    }
    let words = height_of(&paragraph(&choice.text, palette), place.width.saturating_sub(4));
    let lines = 1 + words + choice.chances.len() as u16;
    let notes = match &choice.notes[..] {
        all if has_border(place) => all,
        [.., last] if lines < place.height => std::slice::from_ref(last),
        _ => &[],
    };
    for note in notes {
        edge = edge.title_bottom(Line::from(padded(note, palette.dim)).right_aligned());
    }
    edge
}

//! Panels and paragraphs.

use ratatui::layout::Size;
use ratatui::style::Style;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use crate::ui::palette::{NO_BREAK_SPACE, Palette};

pub fn panel(title: &str, palette: &Palette) -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(palette.line);
    if title.is_empty() {
        block
    } else {
        block.title(Line::styled(format!(" {title} "), palette.accent))
    }
}

/// A row of numbers, such as the faces of a roll, stays on one line.
pub fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    let mut text = text.into();
    text.iter_mut().flat_map(Line::iter_mut).for_each(join_numbers);
    Paragraph::new(text).wrap(Wrap { trim: true })
}

fn join_numbers(span: &mut Span) {
    let is_gap =
        |bytes: &[u8]| bytes[0].is_ascii_digit() && bytes[1] == b' ' && bytes[2].is_ascii_digit();
    while let Some(at) = span.content.as_bytes().windows(3).position(is_gap) {
        span.content.to_mut().replace_range(at + 1..at + 2, NO_BREAK_SPACE);
    }
}

/// How many lines a paragraph takes at this width.
pub fn height_of(paragraph: &Paragraph, width: u16) -> u16 {
    paragraph.line_count(width).try_into().unwrap_or(u16::MAX)
}

/// Text that is too wide ends in an ellipsis, so that it never looks whole.
pub fn shortened(mut text: String, width: u16) -> String {
    let is_too_wide = |text: &str, room: u16| Span::raw(text).width() > room.into();
    if is_too_wide(&text, width) {
        while is_too_wide(&text, width.saturating_sub(1)) {
            text.pop();
        }
        text.push('…');
    }
    text
}

fn as_paragraph<'a>(sentences: &[Span<'a>]) -> Paragraph<'a> {
    let lines = sentences.split(|sentence| sentence.content == "\n");
    wrapped(Text::from_iter(lines.map(|line| Line::from(line.to_vec()))))
}

/// Drops whole sentences from the end until the rest fit. The first `least` are kept even if not.
pub fn keep_what_fits(sentences: &mut Vec<Span>, least: usize, room: Size) {
    while sentences.len() > least && height_of(&as_paragraph(sentences), room.width) > room.height {
        sentences.pop();
    }
}

/// As many whole sentences as fit, each with its style.
pub fn fitted<'a>(mut sentences: Vec<Span<'a>>, least: usize, room: Size) -> Paragraph<'a> {
    keep_what_fits(&mut sentences, least, room);
    as_paragraph(&sentences)
}

/// Paragraphs, one to a line, as sentences for [`fitted`].
pub fn sentences(paragraphs: &str, style: Style) -> Vec<Span<'_>> {
    let of_one = |paragraph| str::split_inclusive(paragraph, ". ").chain(["\n", "\n"]);
    paragraphs.lines().flat_map(of_one).map(|sentence| Span::styled(sentence, style)).collect()
}

//! Panels and paragraphs.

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
pub fn shortened(line: Line, width: u16) -> Line {
    if line.width() <= width.into() {
        return line;
    }
    let mut text = line.to_string();
    while !text.is_empty() && Span::raw(&text).width() >= width.into() {
        text.pop();
    }
    Line::styled(text + "…", line.style.patch(line.spans[0].style))
}

//! Panels and paragraphs.

use ratatui::text::{Line, Text};
use ratatui::widgets::{Block, BorderType, Paragraph, Wrap};

use crate::ui::palette::Palette;

pub fn panel(title: &str, palette: &Palette) -> Block<'static> {
    let block = Block::bordered().border_type(BorderType::Rounded).border_style(palette.line);
    if title.is_empty() {
        block
    } else {
        block.title(Line::styled(format!(" {title} "), palette.accent))
    }
}

pub fn wrapped<'a>(text: impl Into<Text<'a>>) -> Paragraph<'a> {
    Paragraph::new(text).wrap(Wrap { trim: true })
}

/// How many lines a paragraph takes at this width.
pub fn height_of(paragraph: &Paragraph, width: u16) -> u16 {
    paragraph.line_count(width).try_into().unwrap_or(u16::MAX)
}

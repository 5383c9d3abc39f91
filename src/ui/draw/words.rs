//! Words as ratatui's spans, lines and paragraphs.

use ratatui::layout::{Margin, Rect, Size};
use ratatui::text::{Line, Span};
use ratatui::widgets::Paragraph;

use super::room::{Draw, Room};
use crate::ui::layout::centred;
use crate::ui::palette::{NO_BREAK_SPACE, Palette};
use crate::ui::surface::Surface;
use crate::ui::view::{Phrase, Prose, ProseKind, Role, Words};
use crate::ui::widgets::{height_of, wrapped};

pub fn span(phrase: &Phrase, palette: &Palette) -> Span<'static> {
    let style = palette.tone(phrase.tone);
    let text = phrase.text.clone();
    match phrase.role {
        Role::Banner => {
            Span::styled([NO_BREAK_SPACE, &text, NO_BREAK_SPACE].concat(), style.bold().reversed())
        }
        Role::Struck => Span::styled(text, style.crossed_out()),
        Role::Usual | Role::Extra | Role::Keys => Span::styled(text, style),
    }
}

pub fn lines(words: &[Phrase], palette: &Palette) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    for Span { content, style } in words.iter().map(|phrase| span(phrase, palette)) {
        for part in content.split_inclusive(['\n', '🟩', '🟥', '⬜']) {
            let text = part.trim_end_matches(['\n', '🟩', '🟥', '⬜']);
            line.push_span(Span::styled(text.to_owned(), style));
            // Chat programs draw these squares, but terminals disagree about their width.
            match &part[text.len()..] {
                "🟩" => line.push_span(Span::styled("■", palette.good)),
                "🟥" => line.push_span(Span::styled("□", palette.bad)),
                "⬜" => line.push_span(Span::styled("·", palette.dim)),
                "\n" => lines.push(std::mem::take(&mut line)),
                _ => {}
            }
        }
    }
    if !line.spans.is_empty() {
        lines.push(line);
    }
    lines
}

/// For words that have only one.
pub fn line(words: &[Phrase], palette: &Palette) -> Line<'static> {
    lines(words, palette).pop().unwrap_or_default()
}

pub fn width_of(words: &[Phrase]) -> u16 {
    let text = String::from_iter(words.iter().map(|phrase| phrase.text.as_str()));
    text.lines().map(|line| Span::raw(line).width()).max().unwrap_or(0) as u16
}

pub fn paragraph(words: &[Phrase], palette: &Palette) -> Paragraph<'static> {
    wrapped(lines(words, palette))
}

pub fn without_extras(words: &[Phrase]) -> Words {
    words.iter().filter(|phrase| phrase.role != Role::Extra).cloned().collect()
}

/// Extras go until the rest fits: first any blank lines among it, and then the last.
pub fn what_fits(words: &[Phrase], room: Size, palette: &Palette) -> Words {
    let mut words = words.to_vec();
    while height_of(&paragraph(&words, palette), room.width) > room.height {
        let extras = (0..words.len()).filter(|&index| words[index].role == Role::Extra);
        let next = extras.max_by_key(|&index| index > 0 && words[index].text.trim().is_empty());
        let Some(index) = next else { break };
        words.remove(index);
    }
    words
}

pub fn fitted(words: &[Phrase], room: Size, palette: &Palette) -> Paragraph<'static> {
    paragraph(&what_fits(words, room, palette), palette)
}

/// In the middle of an area that has nothing else to show.
pub fn remark(words: &[Phrase], surface: &mut Surface, area: Rect) {
    let words = fitted(words, area.as_size(), surface.palette).centered();
    let height = height_of(&words, area.width);
    surface.render(words, centred(area, area.width, height));
}

/// The latest that fit, with the newest at the foot.
fn log(entries: &[Phrase], room: Size, palette: &Palette) -> Paragraph<'static> {
    let mut shown = Vec::new();
    let mut height = 0;
    for entry in entries.iter().rev().map(|entry| Line::from(span(entry, palette))) {
        height += height_of(&wrapped(entry.clone()), room.width);
        if height > room.height && !shown.is_empty() {
            break;
        }
        shown.insert(0, entry);
    }
    wrapped(shown)
}

impl Draw for Prose {
    fn height(&self, width: u16, surface: &Surface) -> Room {
        let palette = surface.palette;
        let width = if self.kind == ProseKind::Quote { width.saturating_sub(2) } else { width };
        if self.kind == ProseKind::Log {
            let all = log(&self.words, Size::new(width, surface.buffer.area.height), palette);
            return Room::new(1, height_of(&all, width).max(1));
        }
        let least = height_of(&paragraph(&without_extras(&self.words), palette), width);
        Room::new(least, height_of(&paragraph(&self.words, palette), width))
    }

    fn draw(&self, surface: &mut Surface, mut area: Rect) {
        let palette = surface.palette;
        match self.kind {
            ProseKind::Body => surface.render(fitted(&self.words, area.as_size(), palette), area),
            ProseKind::Remark => remark(&self.words, surface, area),
            ProseKind::Log => surface.render(log(&self.words, area.as_size(), palette), area),
            ProseKind::Quote => {
                let lines = lines(&self.words, palette);
                let widest = lines.iter().map(Line::width).max().unwrap_or(0);
                area = centred(area, u16::try_from(widest + 2).unwrap_or(u16::MAX), area.height);
                surface.fill(area, palette.well);
                surface.render(wrapped(lines), area.inner(Margin::new(1, 0)));
            }
        }
        surface.on_click(area, self.action);
    }
}

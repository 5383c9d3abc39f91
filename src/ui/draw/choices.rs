//! Things to choose among, and forms.

use ratatui::layout::{Constraint, Flex, Layout, Rect};
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Row};
use tui_input::Input;

use super::card::card;
use super::list::List;
use super::medal::sign;
use super::room::{Draw, Room};
use super::words::{line, lines, span, width_of};
use crate::ui::action::{Action, Target};
use crate::ui::layout::{bottom_lines, row_of, top_line};
use crate::ui::palette::Palette;
use crate::ui::surface::Surface;
use crate::ui::view::{Choice, ChoiceKind, Choices, Entry, Form, Words, notable, plain, quiet};
use crate::ui::widgets::shortened;

/// Of a portrait with the words under it, and of the gap between two.
const PORTRAIT: (u16, u16, u16) = (14, 9, 2);
/// Of one key and what it does.
const KEY_WIDTH: u16 = 24;

pub fn row(choice: &Choice, palette: &Palette) -> Row<'static> {
    Row::new([
        Line::styled(choice.key.clone(), palette.accent).right_aligned(),
        span(&choice.title, palette).into(),
        line(std::slice::from_ref(&choice.figure), palette).right_aligned(),
    ])
}

pub fn row_widths<'a>(choices: impl IntoIterator<Item = &'a Choice>) -> [Constraint; 3] {
    let longest = choices.into_iter().map(|choice| choice.title.text.len()).max().unwrap_or(0);
    [Constraint::Length(2), Constraint::Length(longest as u16), Constraint::Fill(1)]
}

impl Choices {
    /// How many stand side by side, for the kinds that make a grid.
    fn across(&self, width: u16) -> usize {
        match self.kind {
            ChoiceKind::Portraits if width < self.width().most => 2,
            ChoiceKind::Days => 7,
            ChoiceKind::Keys => usize::from(width / KEY_WIDTH).max(1),
            _ => self.choices.len().max(1),
        }
    }

    /// The width of each chip, line by line.
    fn lines_of_chips(&self, width: u16) -> Vec<Vec<u16>> {
        let mut lines: Vec<Vec<u16>> = Vec::new();
        for chip in self.choices.iter().map(|choice| width_of(&chip_words(choice))) {
            match lines.last_mut() {
                Some(line) if line.iter().map(|width| width + 1).sum::<u16>() + chip <= width => {
                    line.push(chip)
                }
                _ => lines.push(vec![chip]),
            }
        }
        lines
    }

    fn cursor(&self) -> usize {
        self.choices.iter().position(|choice| choice.is_selected).unwrap_or(0)
    }

    fn places(&self, area: Rect) -> Vec<Rect> {
        let count = self.choices.len();
        let across = self.across(area.width);
        match self.kind {
            ChoiceKind::Portraits => {
                let (width, height, gap) = PORTRAIT;
                let tops = area.rows().step_by(height.into());
                let lines = self.choices.chunks(across).zip(tops);
                lines
                    .flat_map(|(line, top)| row_of(Rect { height, ..top }, line.len(), width, gap))
                    .collect()
            }
            ChoiceKind::Days => {
                let height = (area.height / 7).clamp(1, 3);
                let (width, gap) = if height > 1 && area.width > 62 { (7, 2) } else { (4, 1) };
                let weeks = area.rows().step_by(height.into());
                let lines = (height - 1).max(1);
                weeks
                    .flat_map(|top| row_of(Rect { height: lines, ..top }, across, width, gap))
                    .collect()
            }
            ChoiceKind::Keys => {
                let columns = Layout::horizontal(vec![Constraint::Fill(1); across]);
                area.rows().flat_map(|line| columns.split(line).to_vec()).collect()
            }
            ChoiceKind::Chips | ChoiceKind::Answers => {
                let centre = |(widths, line): (Vec<u16>, Rect)| {
                    Layout::horizontal(widths).spacing(1).flex(Flex::Center).split(line).to_vec()
                };
                self.lines_of_chips(area.width)
                    .into_iter()
                    .zip(area.rows())
                    .flat_map(centre)
                    .collect()
            }
            ChoiceKind::Rows | ChoiceKind::Cards => {
                let count = count as u16;
                let each = (area.height / count).min((area.height / 3).max(4)).clamp(1, 9);
                let gap = area.height.saturating_sub(count * each) / (count + 1);
                let rows = Layout::vertical(vec![Constraint::Length(each); count.into()]);
                rows.spacing(gap).flex(Flex::Center).split(area).to_vec()
            }
        }
    }
}

impl Draw for Choices {
    fn height(&self, width: u16, surface: &Surface) -> Room {
        let count = self.choices.len();
        let lines = count.div_ceil(self.across(width)) as u16;
        match self.kind {
            ChoiceKind::Rows => List::height(count, surface),
            ChoiceKind::Cards => Room::at_least(count as u16),
            ChoiceKind::Portraits => Room::exactly(lines * PORTRAIT.1),
            ChoiceKind::Days => Room::new(lines, 21),
            ChoiceKind::Chips | ChoiceKind::Answers => {
                Room::exactly(self.lines_of_chips(width).len() as u16)
            }
            ChoiceKind::Keys => Room::exactly(lines),
        }
    }

    fn width(&self) -> Room {
        let (width, _, gap) = PORTRAIT;
        match self.kind {
            ChoiceKind::Portraits => Room::new(2 * width + gap, 4 * width + 3 * gap),
            ChoiceKind::Keys => Room::new(KEY_WIDTH, 3 * KEY_WIDTH),
            _ => Room::exactly(0),
        }
    }

    fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        if self.kind == ChoiceKind::Rows {
            let list = List::new(self.choices.len(), self.cursor());
            let widths = row_widths(&self.choices);
            list.draw(|index| row(&self.choices[index], palette), widths, surface, area);
            return;
        }
        let places = self.places(area);
        // Keys that do not all fit are scrolled to their cursor.
        let hidden = self.choices.len().saturating_sub(places.len());
        let first = if self.kind == ChoiceKind::Keys { self.cursor().min(hidden) } else { 0 };
        for (choice, place) in self.choices[first..].iter().zip(places) {
            match self.kind {
                ChoiceKind::Rows | ChoiceKind::Cards => card(choice, surface, place),
                ChoiceKind::Portraits => portrait(choice, surface, place),
                ChoiceKind::Days => day(choice, surface, place),
                ChoiceKind::Chips | ChoiceKind::Answers => chip(choice, surface, place),
                ChoiceKind::Keys => {
                    let key = Span::styled(format!("{:>9} ", choice.key), palette.accent);
                    surface.render(Line::from_iter([key, span(&choice.title, palette)]), place);
                }
            }
            surface.on_click(place, choice.action);
            if choice.is_selected && self.kind != ChoiceKind::Keys {
                surface.focus(place);
            }
        }
    }
}

fn portrait(choice: &Choice, surface: &mut Surface, place: Rect) {
    let palette = surface.palette;
    let [picture, words] = bottom_lines(top_line(place)[1], 4);
    surface.fill(place, if choice.is_selected { palette.felt } else { palette.panel });
    if let Some(medal) = &choice.medal {
        medal.draw(surface, picture);
    }
    let style = if choice.is_selected { palette.accent } else { palette.strong };
    let mut text = Text::styled(choice.title.text.clone(), style);
    text.extend(lines(&choice.text, palette));
    surface.render(text.centered(), words);
}

fn day(choice: &Choice, surface: &mut Surface, place: Rect) {
    let palette = surface.palette;
    if choice.action.is_some() {
        surface.fill(place, palette.felt);
    }
    let number = Span::styled(format!("{:>2}", choice.title.text), palette.tone(choice.title.tone));
    let mark = Span::styled(format!("{:1}", choice.figure.text), palette.tone(choice.figure.tone));
    surface.render(Line::from_iter([number, mark]).centered(), place);
    if choice.is_selected {
        surface.buffer.set_style(place, palette.chosen);
    }
}

/// Its key or else its medal's sign, its title, and any figure.
fn chip_words(choice: &Choice) -> Words {
    let sign = match choice.medal {
        Some(medal) if choice.key.is_empty() => quiet(sign(medal)),
        _ => notable(&choice.key),
    };
    let parts = [sign, choice.title.clone(), choice.figure.clone()].map(|part| vec![part]);
    Vec::from_iter(parts.into_iter().filter(|part| !part[0].text.is_empty())).join(&plain(" "))
}

fn chip(choice: &Choice, surface: &mut Surface, place: Rect) {
    let palette = surface.palette;
    surface.fill(place, palette.well);
    surface.render(line(&chip_words(choice), palette), place);
    if let Some(tone) = choice.tone {
        surface.buffer.set_style(place, palette.tone(tone).reversed());
    } else if choice.is_selected {
        surface.buffer.set_style(place, palette.chosen);
    }
}

/// Of the labels and values, where there are notes beside them.
const FORM_WIDTH: u16 = 30;

impl Draw for Form {
    fn height(&self, _: u16, surface: &Surface) -> Room {
        List::height(self.fields.len(), surface)
    }

    fn width(&self) -> Room {
        let is_typed = self.fields.iter().any(|field| matches!(field.entry, Entry::Typed(_)));
        Room::exactly(if is_typed { 44 } else { 40 })
    }

    fn draw(&self, surface: &mut Surface, mut area: Rect) {
        let palette = surface.palette;
        let Some(field) = self.fields.get(self.cursor) else { return };
        if let Entry::Typed(cursor) = field.entry {
            return typing(Input::new(field.value.text.clone()).with_cursor(cursor), surface, area);
        }
        if !field.note.is_empty() && area.width > 2 * FORM_WIDTH {
            let columns = [Constraint::Length(FORM_WIDTH), Constraint::Fill(1)];
            let [fields, notes] = area.layout(&Layout::horizontal(columns).spacing(2));
            let places = notes.rows().step_by(surface.pitch().into());
            for (field, place) in self.fields.iter().zip(places) {
                surface
                    .render(shortened(Line::styled(&field.note, palette.dim), place.width), place);
            }
            area = fields;
        }
        let row = |index: usize| {
            let field = &self.fields[index];
            let [less, more] = match field.entry {
                Entry::BeingTyped => ["", "_ "],
                Entry::Stepped | Entry::SteppedOrTyped if index == self.cursor => ["‹ ", " ›"],
                _ => ["", "  "],
            };
            let value = Line::from_iter([less.into(), span(&field.value, palette), more.into()]);
            Row::new([span(&field.label, palette).into(), value.right_aligned()])
        };
        let longest = self.fields.iter().map(|field| field.label.text.len()).max().unwrap_or(0);
        let widths = [Constraint::Length(longest as u16), Constraint::Fill(1)];
        let chosen = List::new(self.fields.len(), self.cursor).draw(row, widths, surface, area);
        if field.entry != Entry::Asked {
            let arrow = field.value.text.len() as u16 + 2;
            let columns = [Constraint::Fill(1), Constraint::Length(3), Constraint::Length(arrow)];
            let [_, less, more] = chosen.layout(&Layout::horizontal(columns));
            surface.on_click(less, Action::Click(Target::Step(self.cursor, -1)));
            surface.on_click(more, Action::Click(Target::Step(self.cursor, 1)));
        }
    }
}

fn typing(input: Input, surface: &mut Surface, area: Rect) {
    let [field, _] = top_line(area);
    // The last column is for the cursor.
    let scroll = input.visual_scroll(usize::from(field.width.saturating_sub(1)));
    surface.fill(field, surface.palette.felt);
    surface.render(Paragraph::new(input.value()).scroll((0, scroll as u16)), field);
    let column = input.visual_cursor().saturating_sub(scroll) as u16;
    surface.focus(Rect { x: field.x + column, ..field });
    surface.overlay.typing = true;
}

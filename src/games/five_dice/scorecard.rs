//! The scorecard, with what each open box would pay.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, StatefulWidget, Table, Widget};

use super::card::{Category, UPPER_BONUS, UPPER_NEEDED};
use super::rules::{FiveDice, Phase, ROUNDS, TARGET};
use crate::rules::game::Game;
use crate::rules::seat::{Opponent, Seat};
use crate::rules::words::count;
use crate::ui::action::{Action, Clicks, Target};
use crate::ui::layout::top_line;
use crate::ui::palette::Palette;

/// A line of the card.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoxLine {
    Heading(&'static str),
    Box(Category),
    Bonus,
    Status,
    Total,
}

pub struct Scorecard<'a> {
    pub game: &'a FiveDice,
    /// Whether to show what the dice would pay.
    pub previews: bool,
    pub cursor: Option<Category>,
    pub lit: Option<Category>,
    pub palette: &'a Palette,
}

/// A box's line within its half of the card.
pub fn line_of(category: Category) -> usize {
    category.index() - if category.is_upper() { 0 } else { 6 }
}

impl Scorecard<'_> {
    /// Two halves, with headings and totals.
    pub const FULL: u16 = 9;
    /// The same, with two lines to a box.
    pub const SPACED: u16 = 16;
    /// Three narrow columns, with the mover's boxes only.
    pub const FOLDED: u16 = 5;
    const WIDEST_COLUMN: u16 = 28;

    fn columns(area: Rect) -> Vec<(Vec<BoxLine>, Rect)> {
        let boxes = Category::ALL.map(BoxLine::Box);
        let columns: Vec<Vec<BoxLine>> = if area.height >= Self::FULL {
            let upper =
                [&[BoxLine::Heading("Upper")], &boxes[..6], &[BoxLine::Bonus, BoxLine::Status]]
                    .concat();
            vec![upper, [&[BoxLine::Heading("Lower")], &boxes[6..], &[BoxLine::Total]].concat()]
        } else {
            let lines = [&boxes[..], &[BoxLine::Status, BoxLine::Total]].concat();
            lines.chunks(Self::FOLDED.into()).map(Vec::from).collect()
        };
        let gap = if area.height < Self::FULL { 2 } else { (area.width / 14).min(6) };
        let mut widths = vec![Constraint::Max(Self::WIDEST_COLUMN); columns.len()];
        if let [_, lower] = &mut widths[..] {
            // The lower boxes have the longer names.
            *lower = Constraint::Length(Self::WIDEST_COLUMN.min(area.width / 2 + 1));
        }
        let places = Layout::horizontal(widths).spacing(gap).flex(Flex::Center).split(area);
        columns.into_iter().zip(places.to_vec()).collect()
    }

    /// Each entry has a line, or two where there is room. The boxes are the first to get two.
    fn lines(area: Rect) -> Vec<(BoxLine, Rect)> {
        let mut lines = Vec::new();
        for (entries, column) in Self::columns(area) {
            let mut y = column.y;
            for entry in entries {
                let is_spaced = area.height > Self::SPACED
                    || area.height == Self::SPACED && matches!(entry, BoxLine::Box(_));
                let height = 1 + u16::from(is_spaced);
                lines.push((entry, Rect { y, height, ..column }.intersection(column)));
                y += height;
            }
        }
        lines
    }

    pub fn place_of(category: Category, area: Rect) -> Option<Rect> {
        let mut lines = Self::lines(area).into_iter();
        lines.find(|&(entry, _)| entry == BoxLine::Box(category)).map(|(_, line)| line)
    }

    fn label(&self, entry: BoxLine, folded: bool, is_narrow: bool) -> Span<'static> {
        const SHORT: [&str; 7] =
            ["3 kind", "4 kind", "House", "Small", "Large", "5 kind", "Chance"];
        let palette = self.palette;
        let card = self.game.card();
        match entry {
            BoxLine::Heading(title) => Span::styled(title, palette.accent),
            BoxLine::Box(category) => {
                let name = if is_narrow && !category.is_upper() {
                    SHORT[line_of(category)].into()
                } else {
                    category.label()
                };
                match self.lit == Some(category) {
                    true => Span::styled(format!("▶{name}"), palette.good),
                    false if card.filled.has(category) => Span::styled(name, palette.dim),
                    false => Span::styled(name, palette.text),
                }
            }
            BoxLine::Bonus if is_narrow => Span::styled("Bonus", palette.dim),
            BoxLine::Bonus => Span::styled(format!("Bonus at {UPPER_NEEDED}"), palette.dim),
            BoxLine::Status if self.game.phase == Phase::Choosing => {
                Span::styled(format!("{} left", count(self.game.rerolls, "roll")), palette.accent)
            }
            BoxLine::Status => {
                Span::styled(format!("Round {}", (card.rounds() + 1).min(ROUNDS)), palette.accent)
            }
            BoxLine::Total if !card.is_whole() => Span::raw(""),
            BoxLine::Total if folded => {
                Span::styled(["Sum", "Theirs"][self.game.mover], palette.strong)
            }
            BoxLine::Total if self.game.opponent() == Opponent::Nobody => {
                Span::styled(format!("Total ({TARGET} wins)"), palette.strong)
            }
            BoxLine::Total => Span::styled("Total", palette.strong),
        }
    }

    /// Wide enough for a seat's name, and for any of its figures.
    fn column_width(&self, seat: Seat) -> u16 {
        1 + self.figure(BoxLine::Heading(""), seat).width().max("used".len()) as u16
    }

    fn figure(&self, entry: BoxLine, seat: Seat) -> Span<'static> {
        let palette = self.palette;
        let card = &self.game.cards[seat];
        let is_mover = seat == self.game.mover;
        match entry {
            BoxLine::Heading(_) => {
                let name = match self.game.opponent() {
                    Opponent::Nobody => String::new(),
                    Opponent::Person => format!("P{}", u8::from(seat) + 1),
                    opponent => opponent.name(seat),
                };
                Span::styled(name, if is_mover { palette.accent } else { palette.dim })
            }
            BoxLine::Box(category) => match (card.points(category), self.game.offer(category)) {
                (Some(points), _) => Span::styled(points.to_string(), palette.strong),
                _ if card.filled.has(category) => Span::styled("used", palette.dim),
                (_, Some(points)) if self.previews && is_mover => Span::styled(
                    format!("+{points}"),
                    if points > 0 { palette.good } else { palette.dim },
                ),
                _ => Span::raw(""),
            },
            BoxLine::Bonus if card.upper >= UPPER_NEEDED => {
                Span::styled(format!("+{UPPER_BONUS}"), palette.good)
            }
            BoxLine::Bonus => Span::styled(card.upper.to_string(), palette.dim),
            BoxLine::Status => Span::raw(""),
            BoxLine::Total if !card.is_whole() => Span::raw(""),
            BoxLine::Total => Span::styled(card.total.to_string(), palette.accent),
        }
    }
}

impl StatefulWidget for Scorecard<'_> {
    type State = Clicks;

    fn render(self, area: Rect, buffer: &mut Buffer, clicks: &mut Clicks) {
        let folded = area.height < Self::FULL;
        let seats = if folded || self.game.opponent() == Opponent::Nobody {
            vec![self.game.mover]
        } else {
            Seat::BOTH.into()
        };
        let is_narrow = folded || seats.len() > 1 && area.width < 50;
        // Each column is a sheet of its own, so that no figure seems to belong to the next label.
        let has_margin = area.height > Self::FULL && area.height != Self::SPACED;
        let margin = Margin::new((!folded).into(), has_margin.into());
        for (_, column) in Self::columns(area) {
            buffer.set_style(column.outer(margin), self.palette.well);
        }
        for (entry, place) in Self::lines(area) {
            let [line, _] = top_line(place);
            let figures: Vec<Line> = seats
                .iter()
                .filter(|_| entry != BoxLine::Status)
                .map(|&seat| Line::from(self.figure(entry, seat)).right_aligned())
                .collect();
            let width = |(figure, &seat): (&Line, &Seat)| match seats.len() {
                1 => Constraint::Length(figure.width() as u16),
                _ => Constraint::Length(self.column_width(seat)),
            };
            let mut widths = vec![Constraint::Fill(1)];
            widths.extend(figures.iter().zip(&seats).map(width));
            let mut label = Line::from(self.label(entry, folded, is_narrow));
            if matches!(entry, BoxLine::Box(_)) && !folded {
                let figures: u16 = seats.iter().map(|&seat| self.column_width(seat)).sum();
                let dots =
                    usize::from(line.width).saturating_sub(label.width() + usize::from(figures));
                label.push_span(Span::styled(format!(" {}", "·".repeat(dots)), self.palette.line));
            }
            let row = Row::new([label].into_iter().chain(figures));
            Widget::render(Table::new([row], widths).column_spacing(0), line, buffer);
            if let BoxLine::Box(category) = entry {
                clicks.add(place, Action::Click(Target::Row(category.index())));
                if self.cursor == Some(category) {
                    buffer.set_style(line, self.palette.chosen);
                }
            }
        }
    }
}

//! The scorecard, with what each open box would pay.

use ratatui::layout::{Constraint, Flex, Layout, Margin, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Row, Table};

use super::card::{Category, UPPER_BONUS, UPPER_NEEDED};
use super::rules::{FiveDice, Phase, ROUNDS, TARGET};
use crate::rules::game::Game;
use crate::rules::seat::{Opponent, Seat};
use crate::rules::words::count;
use crate::ui::action::{Action, Target};
use crate::ui::draw::span;
use crate::ui::layout::top_line;
use crate::ui::surface::Surface;
use crate::ui::view::{
    Block, Choice, ChoiceKind, Choices, Figures, Phrase, good, notable, plain, quiet, strong,
};

/// A line of the card.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoxLine {
    Heading(&'static str),
    Box(Category),
    Bonus,
    Status,
    Total,
}

const UPPER_BOXES: usize = 6;

pub struct Scorecard {
    pub game: FiveDice,
    /// Whether to show what the dice would pay.
    pub previews: bool,
    pub is_choosing: bool,
    pub cursor: Option<Category>,
    pub lit: Option<Category>,
}

/// A box's line within its half of the card.
pub fn line_of(category: Category) -> usize {
    category.index() - if category.is_upper() { 0 } else { UPPER_BOXES }
}

impl Scorecard {
    /// Two halves, with headings and totals.
    pub const FULL: u16 = 9;
    /// The same, with two lines to a box.
    pub const SPACED: u16 = 16;
    /// Three narrow columns, with the mover's boxes only.
    pub const FOLDED: u16 = 5;
    const WIDEST_COLUMN: u16 = 28;

    fn columns(area: Rect) -> Vec<(Vec<BoxLine>, Rect)> {
        let columns: Vec<Vec<BoxLine>> = if area.height >= Self::FULL {
            let boxes = Category::ALL.map(BoxLine::Box);
            let (upper, lower) = boxes.split_at(UPPER_BOXES);
            vec![
                [&[BoxLine::Heading("Upper")], upper, &[BoxLine::Bonus, BoxLine::Status]].concat(),
                [&[BoxLine::Heading("Lower")], lower, &[BoxLine::Total]].concat(),
            ]
        } else {
            let lines =
                [&Category::ALL.map(BoxLine::Box)[..], &[BoxLine::Status, BoxLine::Total]].concat();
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

    fn seats(&self) -> Vec<Seat> {
        if self.game.opponent() == Opponent::Nobody { vec![Seat::You] } else { Seat::BOTH.into() }
    }

    /// The mover's boxes, with what the other has scored in each, and then the sums.
    pub fn blocks(&self) -> [Block; 2] {
        let mover = self.game.mover;
        let other = self.seats().into_iter().find(|&seat| seat != mover);
        let theirs = |line: BoxLine| {
            let figure = self.figure(line, other?).text;
            let name = self.figure(BoxLine::Heading(""), other?).text;
            (!figure.is_empty()).then(|| format!("{name} {figure}"))
        };
        let choice = |category: Category| {
            let mut choice = Choice {
                title: self.label(BoxLine::Box(category), false, false),
                figure: self.figure(BoxLine::Box(category), mover),
                notes: Vec::from_iter(theirs(BoxLine::Box(category))),
                is_selected: self.cursor == Some(category),
                ..Choice::default()
            };
            if self.is_choosing && self.game.offer(category).is_some() {
                choice.touch = Some(Target::Select(category.index()));
            }
            choice
        };
        let boxes = Choices { kind: ChoiceKind::Rows, choices: Category::ALL.map(choice).into() };
        let sum = |line| (self.label(line, false, false), self.figure(line, mover));
        let mut sums = Vec::from([BoxLine::Status, BoxLine::Bonus, BoxLine::Total].map(sum));
        sums[1].0 = quiet("Bonus");
        if self.game.card().upper < UPPER_NEEDED {
            sums[1].1.text += &format!("/{UPPER_NEEDED}");
        }
        sums.extend(theirs(BoxLine::Total).map(|total| (quiet(total), plain(""))));
        [boxes.into(), Figures(sums).into()]
    }

    fn label(&self, entry: BoxLine, folded: bool, is_narrow: bool) -> Phrase {
        const SHORT: [&str; 7] =
            ["3 kind", "4 kind", "House", "Small", "Large", "5 kind", "Chance"];
        let card = self.game.card();
        match entry {
            BoxLine::Heading(title) => notable(title),
            BoxLine::Box(category) => {
                let name = if is_narrow && !category.is_upper() {
                    SHORT[line_of(category)].into()
                } else {
                    category.label()
                };
                match self.lit == Some(category) {
                    true => good(format!("▶{name}")),
                    false if card.filled.has(category) => quiet(name),
                    false => plain(name),
                }
            }
            BoxLine::Bonus if is_narrow => quiet("Bonus"),
            BoxLine::Bonus => quiet(format!("Bonus at {UPPER_NEEDED}")),
            BoxLine::Status if self.game.phase == Phase::Choosing => {
                notable(format!("{} left", count(self.game.rerolls, "roll")))
            }
            BoxLine::Status => notable(format!("Round {}", (card.rounds() + 1).min(ROUNDS))),
            BoxLine::Total if !card.is_whole() => plain(""),
            BoxLine::Total if folded => strong(["Sum", "Theirs"][self.game.mover]),
            BoxLine::Total if self.game.opponent() == Opponent::Nobody => {
                strong(format!("Total ({TARGET} wins)"))
            }
            BoxLine::Total => strong("Total"),
        }
    }

    /// Wide enough for a seat's name, and for any of its figures.
    fn column_width(&self, seat: Seat) -> u16 {
        1 + self.figure(BoxLine::Heading(""), seat).text.len().max("used".len()) as u16
    }

    fn figure(&self, entry: BoxLine, seat: Seat) -> Phrase {
        let card = &self.game.cards[seat];
        let is_mover = seat == self.game.mover;
        match entry {
            BoxLine::Heading(_) => {
                let name = match self.game.opponent() {
                    Opponent::Nobody => String::new(),
                    Opponent::Person => format!("P{}", u8::from(seat) + 1),
                    opponent => opponent.name(seat),
                };
                if is_mover { notable(name) } else { quiet(name) }
            }
            BoxLine::Box(category) => match (card.points(category), self.game.offer(category)) {
                (Some(points), _) => strong(points),
                _ if card.filled.has(category) => quiet("used"),
                (_, Some(0)) if self.previews && is_mover => quiet("+0"),
                (_, Some(points)) if self.previews && is_mover => good(format!("+{points}")),
                _ => plain(""),
            },
            BoxLine::Bonus if card.upper >= UPPER_NEEDED => good(format!("+{UPPER_BONUS}")),
            BoxLine::Bonus => quiet(card.upper),
            BoxLine::Status => plain(""),
            BoxLine::Total if !card.is_whole() => plain(""),
            BoxLine::Total => notable(card.total),
        }
    }

    pub fn draw(&self, surface: &mut Surface, area: Rect) {
        let palette = surface.palette;
        let folded = area.height < Self::FULL;
        let seats = if folded { vec![self.game.mover] } else { self.seats() };
        let is_narrow = folded || seats.len() > 1 && area.width < 50;
        // Each column is a sheet of its own, so that no figure seems to belong to the next label.
        let has_margin = area.height > Self::FULL && area.height != Self::SPACED;
        let margin = Margin::new((!folded).into(), has_margin.into());
        for (_, column) in Self::columns(area) {
            surface.buffer.set_style(column.outer(margin), palette.well);
        }
        for (entry, place) in Self::lines(area) {
            let [line, _] = top_line(place);
            let figures: Vec<Line> = seats
                .iter()
                .filter(|_| entry != BoxLine::Status)
                .map(|&seat| Line::from(span(&self.figure(entry, seat), palette)).right_aligned())
                .collect();
            let width = |(figure, &seat): (&Line, &Seat)| match seats.len() {
                1 => Constraint::Length(figure.width() as u16),
                _ => Constraint::Length(self.column_width(seat)),
            };
            let mut widths = vec![Constraint::Fill(1)];
            widths.extend(figures.iter().zip(&seats).map(width));
            let mut label = Line::from(span(&self.label(entry, folded, is_narrow), palette));
            if matches!(entry, BoxLine::Box(_)) && !folded {
                let figures: u16 = seats.iter().map(|&seat| self.column_width(seat)).sum();
                let dots =
                    usize::from(line.width).saturating_sub(label.width() + usize::from(figures));
                label.push_span(Span::styled(format!(" {}", "·".repeat(dots)), palette.line));
            }
            let row = Row::new([label].into_iter().chain(figures));
            surface.render(Table::new([row], widths).column_spacing(0), line);
            if let BoxLine::Box(category) = entry {
                surface.on_click(place, Action::Click(Target::Row(category.index())));
                if self.cursor == Some(category) {
                    surface.buffer.set_style(line, palette.chosen);
                    surface.focus(line);
                }
            }
        }
    }
}

//! A rectangle of the frame to draw on, in cells or in half-block pixels.
//!
//! Coordinates are signed and count from the stage's own corner. Whatever falls outside is
//! clipped, so a screen can lay itself out with plain arithmetic at any size.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Alignment, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::key::Action;
use super::keymap::{Keymap, Scope};
use super::look::{Look, Pigment, Role};

/// What a click would do where. Later entries lie on top.
#[derive(Debug, Default)]
pub struct Hotspots(Vec<(Rect, Action)>);

impl Hotspots {
    pub fn at(&self, position: Position) -> Option<Action> {
        self.0.iter().rfind(|(area, _)| area.contains(position)).map(|&(_, action)| action)
    }
}

pub struct Stage<'a> {
    buffer: &'a mut Buffer,
    area: Rect,
    hotspots: &'a mut Hotspots,
    keymap: &'a Keymap,
    scope: Scope,
    pub look: Look,
    pub width: i32,
    pub height: i32,
}

impl<'a> Stage<'a> {
    pub fn new(
        buffer: &'a mut Buffer,
        hotspots: &'a mut Hotspots,
        look: Look,
        keymap: &'a Keymap,
        scope: Scope,
    ) -> Self {
        let area = buffer.area;
        Self {
            buffer,
            area,
            hotspots,
            keymap,
            scope,
            look,
            width: area.width.into(),
            height: area.height.into(),
        }
    }

    fn rect(&self, x: i32, y: i32, width: i32, height: i32) -> Rect {
        let [left, right] = [x, x + width.max(0)].map(|x| x.clamp(0, self.width) as u16);
        let [top, bottom] = [y, y + height.max(0)].map(|y| y.clamp(0, self.height) as u16);
        Rect::new(self.area.x + left, self.area.y + top, right - left, bottom - top)
    }

    pub fn part(&mut self, x: i32, y: i32, width: i32, height: i32) -> Stage<'_> {
        let area = self.rect(x, y, width, height);
        Stage {
            buffer: self.buffer,
            hotspots: self.hotspots,
            area,
            width: area.width.into(),
            height: area.height.into(),
            ..*self
        }
    }

    pub fn rows(&mut self, y: i32, height: i32) -> Stage<'_> {
        self.part(0, y, self.width, height)
    }

    pub fn columns(&mut self, x: i32, width: i32) -> Stage<'_> {
        self.part(x, 0, width, self.height)
    }

    /// Without so many columns at each side.
    pub fn padded(&mut self, margin: i32) -> Stage<'_> {
        self.columns(margin, self.width - 2 * margin)
    }

    pub fn centred(&mut self, width: i32, height: i32) -> Stage<'_> {
        self.part(
            (self.width - width).div_euclid(2),
            (self.height - height).div_euclid(2),
            width,
            height,
        )
    }

    /// Draws any ratatui widget over the whole stage.
    pub fn render(&mut self, widget: impl Widget) {
        widget.render(self.area, self.buffer);
    }

    pub fn fill(&mut self, style: Style) {
        self.buffer.set_style(self.area, style);
    }

    /// Covers what was drawn here before.
    pub fn wipe(&mut self) {
        self.render(Clear);
        self.fill(self.look.panel());
    }

    /// Draws a titled border, and gives the inside.
    pub fn panel(&mut self, title: &str) -> Stage<'_> {
        self.border(Role::Line, title);
        self.part(1, 1, self.width - 2, self.height - 2)
    }

    fn border(&mut self, role: Role, title: &str) {
        self.render(
            Block::bordered()
                .border_type(BorderType::Rounded)
                .border_style(self.look.style(role).not_bold()),
        );
        if !title.is_empty() {
            self.padded(2).put(0, 0, Role::Accent, format!(" {title} "));
        }
    }

    /// A panel with a margin, or just the stage where a border would take too much room.
    pub fn page(&mut self, title: &str) -> Stage<'_> {
        if self.is_cramped() {
            return self.padded(1);
        }
        self.panel(title);
        self.part(2, 1, self.width - 4, self.height - 2)
    }

    pub fn is_cramped(&self) -> bool {
        self.width < 64 || self.height < 16
    }

    /// A panel in the middle, over everything else, which takes the clicks from it.
    pub fn dialog(&mut self, title: &str, width: i32, height: i32) -> Stage<'_> {
        self.hotspots.0.clear();
        for position in self.area.positions() {
            let cell = &mut self.buffer[position];
            (cell.fg, cell.bg) = (self.look.faded(cell.fg), self.look.faded(cell.bg));
        }
        let (width, height) = ((width + 4).min(self.width), (height + 2).min(self.height));
        let (x, y) = ((self.width - width) / 2, (self.height - height) / 2);
        let mut frame = self.part(x, y, width, height);
        frame.wipe();
        frame.border(Role::Accent, title);
        self.part(x + 2, y + 1, width - 4, height - 2)
    }

    /// Writes spans from, around or up to `x`, and gives their width.
    pub fn spans(&mut self, x: i32, y: i32, alignment: Alignment, spans: Vec<Span>) -> i32 {
        let line = Line::from(spans);
        let width = line.width() as i32;
        let left = match alignment {
            Alignment::Left => x,
            Alignment::Center => (x - width / 2).min(self.width - width),
            Alignment::Right => x - width,
        };
        let area = self.rect(left.max(0), y, width, 1);
        if !area.is_empty() {
            self.buffer.set_line(area.x, area.y, &line, area.width);
        }
        width
    }

    pub fn put(&mut self, x: i32, y: i32, role: Role, text: impl ToString) -> i32 {
        self.spans(x, y, Alignment::Left, vec![self.look.span(role, text)])
    }

    pub fn put_centred(&mut self, x: i32, y: i32, role: Role, text: impl ToString) -> i32 {
        self.spans(x, y, Alignment::Center, vec![self.look.span(role, text)])
    }

    pub fn put_right(&mut self, x: i32, y: i32, role: Role, text: impl ToString) -> i32 {
        self.spans(x, y, Alignment::Right, vec![self.look.span(role, text)])
    }

    /// Writes along the first row, and ends in an ellipsis if it has to stop short.
    pub fn put_fitted(&mut self, role: Role, text: &str) {
        if self.put(0, 0, role, text) > self.width {
            self.put(self.width - 1, 0, role, "…");
        }
    }

    pub fn rule(&mut self, y: i32) {
        self.put(0, y, Role::Line, "─".repeat(self.width as usize));
    }

    /// A label at the left and a figure at the right, which wins if they meet.
    pub fn entry(&mut self, y: i32, label: &str, role: Role, figure: impl ToString) {
        let taken = self.put_right(self.width, y, role, figure);
        self.columns(0, self.width - taken - 1).put(0, y, Role::Dim, label);
    }

    /// A label, and a value that the arrows change. On the active row they can be clicked.
    pub fn stepper(&mut self, label: &str, value: &str, active: bool) {
        self.put(1, 0, Role::Text, label);
        let taken = self.put_right(
            self.width - 1,
            0,
            Role::Strong,
            if active { format!("‹ {value} ›") } else { format!("{value}  ") },
        );
        if active {
            self.columns(self.width - taken - 2, taken + 2).clickable(Action::Right);
            self.columns(self.width - taken - 2, 3).clickable(Action::Left);
        }
    }

    /// Wraps text from row `y`, and gives the number of rows that it takes.
    pub fn paragraph(&mut self, y: i32, alignment: Alignment, role: Role, text: &str) -> i32 {
        let lines = wrap(text, self.width);
        let x = if alignment == Alignment::Center { self.width / 2 } else { 0 };
        for (row, line) in (y..).zip(&lines) {
            self.spans(x, row, alignment, vec![self.look.span(role, line)]);
        }
        lines.len() as i32
    }

    /// A message in the middle of an otherwise empty stage.
    pub fn say(&mut self, text: &str) {
        let rows = wrap(text, self.width).len() as i32;
        self.paragraph((self.height - rows).max(0) / 2, Alignment::Center, Role::Dim, text);
    }

    /// Draws as many of `count` rows as fit, keeping the cursor's in view. A click picks a row.
    pub fn list(
        &mut self,
        count: usize,
        cursor: usize,
        spacing: i32,
        mut draw: impl FnMut(&mut Stage, usize),
    ) {
        let room = ((self.height + spacing - 1) / spacing).max(1) as usize;
        let first = cursor.saturating_sub(room / 2).min(count.saturating_sub(room));
        for (index, y) in (first..count).take(room).zip((0..).step_by(spacing as usize)) {
            let mut row = self.rows(y, 1);
            row.clickable(Action::Pick(index));
            draw(&mut row, index);
            if index == cursor {
                row.fill(row.look.style(Role::Chosen));
            }
        }
        for (more, y, arrow) in [(first > 0, 0, "↑"), (first + room < count, self.height - 1, "↓")]
        {
            if more {
                self.put_right(self.width, y, Role::Accent, arrow);
            }
        }
    }

    /// Makes the whole stage answer a click.
    pub fn clickable(&mut self, action: Action) {
        self.hotspots.0.push((self.area, action));
    }

    /// The key that does an action on this screen.
    pub fn key(&self, action: Action) -> String {
        self.keymap.label(action, self.scope)
    }

    fn cell(&mut self, x: i32, y: i32) -> Option<&mut Cell> {
        let inside = (0..self.width).contains(&x) && (0..self.height).contains(&y);
        self.buffer
            .cell_mut((
                self.area.x + x.clamp(0, self.width) as u16,
                self.area.y + y.clamp(0, self.height) as u16,
            ))
            .filter(|_| inside)
    }

    /// Whether a cell shows nothing but this backdrop.
    pub fn is_bare(&mut self, x: i32, y: i32, backdrop: Style) -> bool {
        self.cell(x, y).is_some_and(|cell| {
            cell.symbol() == " " && Some(cell.bg) == backdrop.bg && cell.modifier.is_empty()
        })
    }

    /// Paints one pixel. There are two to a cell, so `y` counts half rows.
    pub fn pixel(&mut self, x: i32, y: i32, pigment: Pigment) {
        let Some(cell) = self.cell(x, y.div_euclid(2)) else { return };
        let or = |colour, own| if colour == Color::Reset { own } else { Pigment::Colour(colour) };
        let (front, back) = (or(cell.fg, Pigment::Ink), or(cell.bg, Pigment::Paper));
        let mut halves = match cell.symbol() {
            "▀" => [front, back],
            "▄" => [back, front],
            "█" => [front; 2],
            _ => [back; 2],
        };
        halves[y.rem_euclid(2) as usize] = pigment;
        let (symbol, front, back) = match halves {
            [Pigment::Ink, Pigment::Ink] => ("█", Pigment::Ink, Pigment::Paper),
            [top, bottom] if top == bottom => (" ", Pigment::Ink, top),
            [top, bottom] if top == Pigment::Paper || bottom == Pigment::Ink => ("▄", bottom, top),
            [top, bottom] => ("▀", top, bottom),
        };
        let colour =
            |pigment| if let Pigment::Colour(colour) = pigment { colour } else { Color::Reset };
        cell.set_symbol(symbol).set_fg(colour(front)).set_bg(colour(back)).modifier =
            Modifier::empty();
    }

    /// Paints a rectangle of pixels with whatever `paint` gives for each place within it.
    pub fn paint(
        &mut self,
        left: i32,
        top: i32,
        width: i32,
        height: i32,
        paint: impl Fn(i32, i32) -> Option<Pigment>,
    ) {
        for y in 0.max(-top)..height.min(2 * self.height - top) {
            for x in 0.max(-left)..width.min(self.width - left) {
                if let Some(pigment) = paint(x, y) {
                    self.pixel(left + x, top + y, pigment);
                }
            }
        }
    }
}

/// Breaks text into lines at spaces, and inside a word only if it is longer than a line.
pub fn wrap(text: &str, width: i32) -> Vec<String> {
    let (width, mut lines) = (width.max(1) as usize, Vec::<String>::new());
    for word in text.split_whitespace() {
        let letters: Vec<char> = word.chars().collect();
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + letters.len() <= width => {
                line.extend([" ", word])
            }
            _ => lines.extend(letters.chunks(width).map(String::from_iter)),
        }
    }
    lines
}

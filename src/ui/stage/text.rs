//! Writing on a stage.

use ratatui::layout::Alignment;
use ratatui::text::{Line, Span};

use super::Stage;
use crate::ui::key::Action;
use crate::ui::look::Role;

impl Stage<'_> {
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

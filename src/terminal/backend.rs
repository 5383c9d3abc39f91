//! A ratatui backend that spends as few bytes as it can on pieces drawn in block characters.
//!
//! The stock backend sends both colours whenever either changes. This one sends only the one that
//! did, and draws a block either way round, or reversed, whichever suits the colours already set.
//! A frame goes out in one write, as synchronised output, and one with no changes sends nothing.

use std::fmt::Write as _;
use std::io::{self, Write};

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

use crate::ui::palette::number_of_named;
use crate::ui::pieces::complement;

const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[m\x1b[?2026l";

/// What the terminal will draw the next character with.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pen {
    front: Color,
    back: Color,
    modifier: Modifier,
}

pub struct CompactBackend<W> {
    /// Where the cursor should be, and where it was last left and whether it showed.
    cursor: Position,
    cursor_sent: Option<(Position, bool)>,
    out: W,
    frame: String,
    pen: Pen,
    /// Set from outside on a resize, to spare a system call on every frame.
    pub size: Size,
}

impl<W: Write> CompactBackend<W> {
    pub fn new(out: W, size: Size) -> Self {
        Self {
            out,
            frame: String::new(),
            pen: Pen::default(),
            size,
            cursor: Position::ORIGIN,
            cursor_sent: None,
        }
    }

    /// Adds something other than cells to the frame.
    pub fn queue(&mut self, commands: &str) {
        if !commands.is_empty() {
            self.begin();
            self.frame += commands;
        }
    }

    /// Sends the frame, with the cursor in its place whether or not it shows.
    pub fn present(&mut self, show_cursor: bool) -> io::Result<()> {
        let before = self.cursor_sent.replace((self.cursor, show_cursor));
        if self.frame.is_empty() && before == self.cursor_sent {
            return Ok(());
        }
        self.begin();
        _ = write!(self.frame, "\x1b[{};{}H", self.cursor.y + 1, self.cursor.x + 1);
        if before.is_none_or(|(_, showed)| showed != show_cursor) {
            self.frame += if show_cursor { "\x1b[?25h" } else { "\x1b[?25l" };
        }
        self.frame += END_FRAME;
        self.pen = Pen::default();
        let written = self.out.write_all(self.frame.as_bytes());
        self.frame.clear();
        written.and_then(|()| self.out.flush())
    }

    fn begin(&mut self) {
        if self.frame.is_empty() {
            self.frame += BEGIN_FRAME;
        }
    }

    /// The pen that shows a cell with the least change from the pen in hand, and the glyph for that
    /// pen if it is not the cell's own.
    fn cheapest(&self, cell: &Cell) -> (Option<char>, Pen) {
        let held = self.pen;
        let wanted = Pen { front: cell.fg, back: cell.bg, modifier: cell.modifier };
        let flipped = Pen { front: cell.bg, back: cell.fg, ..wanted };
        let changes =
            |pen: Pen| u8::from(pen.front != held.front) + u8::from(pen.back != held.back);
        // The terminal's own two colours cannot trade places, and nor can the bright ones of 16.
        let is_exact = |colour| matches!(colour, Color::Rgb(..) | Color::Indexed(_));
        let may_flip = is_exact(cell.fg) && is_exact(cell.bg);
        match cell.symbol().parse().ok().filter(|_| cell.modifier.is_empty()) {
            Some(' ') if held.front == cell.bg && held.back != cell.bg && may_flip => {
                (Some('█'), Pen { modifier: Modifier::empty(), ..held })
            }
            Some(' ') => (None, Pen { front: held.front, ..wanted }),
            Some(glyph) if may_flip && changes(flipped) < changes(wanted) => {
                match complement(glyph) {
                    Some(other) => (Some(other), flipped),
                    None => (None, Pen { modifier: Modifier::REVERSED, ..flipped }),
                }
            }
            _ => (None, wanted),
        }
    }

    fn take(&mut self, pen: Pen) {
        let held = std::mem::replace(&mut self.pen, pen);
        if held == pen {
            return;
        }
        self.frame += "\x1b[";
        let switches = [(Modifier::BOLD, "1;", "22;"), (Modifier::REVERSED, "7;", "27;")];
        for (modifier, on, off) in switches {
            if (held.modifier ^ pen.modifier).contains(modifier) {
                self.frame += if pen.modifier.contains(modifier) { on } else { off };
            }
        }
        for (colour, before, base) in [(pen.front, held.front, 30), (pen.back, held.back, 40)] {
            if colour != before {
                self.colour(colour, base);
            }
        }
        self.frame.pop();
        self.frame.push('m');
    }

    /// `base` is 30 for the foreground and 40 for the background.
    fn colour(&mut self, colour: Color, base: u8) {
        _ = match (colour, number_of_named(colour)) {
            (Color::Rgb(red, green, blue), _) => {
                write!(self.frame, "{};2;{red};{green};{blue};", base + 8)
            }
            (Color::Indexed(index), _) => write!(self.frame, "{};5;{index};", base + 8),
            (_, Some(plain @ ..8)) => write!(self.frame, "{};", base + plain),
            (_, Some(bright)) => write!(self.frame, "{};", base + 60 + (bright - 8)),
            // The terminal's own.
            (_, None) => write!(self.frame, "{};", base + 9),
        };
    }
}

impl<W: Write> Backend for CompactBackend<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, cells: I) -> io::Result<()> {
        let mut cursor = None;
        for (x, y, cell) in cells {
            self.begin();
            _ = match cursor {
                Some(at) if at == (x, y) => Ok(()),
                Some((column, row)) if row == y && column < x => {
                    write!(self.frame, "\x1b[{}C", x - column)
                }
                _ => write!(self.frame, "\x1b[{};{}H", y + 1, x + 1),
            };
            let (other, pen) = self.cheapest(cell);
            let symbol = cell.symbol();
            self.take(pen);
            match other {
                Some(other) => self.frame.push(other),
                None => self.frame += symbol,
            }
            // Terminals disagree about the width of rarer characters, so trust only the common ones.
            let is_common = |c: char| c.is_ascii() || ('─'..='▟').contains(&c);
            cursor = symbol.chars().all(is_common).then_some((x + 1, y));
        }
        Ok(())
    }

    /// The frame may still gain pictures, so it waits for [`CompactBackend::present`].
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.cursor_sent = None;
        self.queue("\x1b[2J");
        Ok(())
    }

    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.clear()
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.size)
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.size, pixels: Size::ZERO })
    }

    // Whether the cursor shows is for `present` to say.

    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(self.cursor)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        self.cursor = position.into();
        Ok(())
    }
}

#[cfg(test)]
mod tests;

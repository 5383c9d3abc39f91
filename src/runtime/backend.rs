//! A ratatui backend that spends as few bytes as it can on half-block pictures.
//!
//! The stock backend sends both colours whenever either changes. This one sends only the one that
//! did, and draws a half block either way up, whichever suits the colours already set. A frame goes
//! out in one write, as synchronised output, and a frame with no changes sends nothing.

use std::fmt::Write as _;
use std::io::{self, Write};

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::Cell;
use ratatui::layout::{Position, Size};
use ratatui::style::{Color, Modifier};

const BEGIN_FRAME: &str = "\x1b[?2026h";
const END_FRAME: &str = "\x1b[m\x1b[?2026l";

/// What the terminal will draw the next character with.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Pen {
    front: Color,
    back: Color,
    modifier: Modifier,
}

pub struct Thrifty<W> {
    out: W,
    frame: String,
    pen: Pen,
    /// Set from outside on a resize, to spare a system call on every frame.
    pub size: Size,
}

impl<W: Write> Thrifty<W> {
    pub fn new(out: W, size: Size) -> Self {
        Self { out, frame: String::new(), pen: Pen::default(), size }
    }

    fn begin(&mut self) {
        if self.frame.is_empty() {
            self.frame += BEGIN_FRAME;
        }
    }

    /// The glyph and pen that show a cell with the least change from the pen in hand.
    fn cheapest<'a>(&self, cell: &'a Cell) -> (&'a str, Pen) {
        let (held, wanted) =
            (self.pen, Pen { front: cell.fg, back: cell.bg, modifier: cell.modifier });
        let flipped = Pen { front: cell.bg, back: cell.fg, ..wanted };
        let changes =
            |pen: Pen| u8::from(pen.front != held.front) + u8::from(pen.back != held.back);
        // The terminal's own two colours cannot trade places.
        let flip = cell.fg != Color::Reset
            && cell.bg != Color::Reset
            && changes(flipped) < changes(wanted);
        match cell.symbol() {
            symbol if !cell.modifier.is_empty() => (symbol, wanted),
            " " => (" ", Pen { front: held.front, ..wanted }),
            "▀" if flip => ("▄", flipped),
            "▄" if flip => ("▀", flipped),
            symbol => (symbol, wanted),
        }
    }

    fn take(&mut self, pen: Pen) {
        let held = std::mem::replace(&mut self.pen, pen);
        if held == pen {
            return;
        }
        self.frame += "\x1b[";
        for (modifier, on, off) in
            [(Modifier::BOLD, "1;", "22;"), (Modifier::REVERSED, "7;", "27;")]
        {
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
    fn colour(&mut self, colour: Color, base: usize) {
        use Color::*;
        const NORMAL: [Color; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
        const BRIGHT: [Color; 8] = [
            DarkGray,
            LightRed,
            LightGreen,
            LightYellow,
            LightBlue,
            LightMagenta,
            LightCyan,
            White,
        ];
        let among = |colours: [Color; 8]| colours.iter().position(|&named| named == colour);
        _ = match colour {
            Rgb(red, green, blue) => write!(self.frame, "{};2;{red};{green};{blue};", base + 8),
            Indexed(index) => write!(self.frame, "{};5;{index};", base + 8),
            _ => write!(
                self.frame,
                "{};",
                base + among(NORMAL).or(among(BRIGHT).map(|index| 60 + index)).unwrap_or(9)
            ),
        };
    }
}

impl<W: Write> Backend for Thrifty<W> {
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
            let (symbol, pen) = self.cheapest(cell);
            self.take(pen);
            self.frame += symbol;
            // Terminals disagree about the width of rarer characters, so trust only the common ones.
            cursor = symbol
                .chars()
                .all(|c| c.is_ascii() || ('─'..='▟').contains(&c))
                .then_some((x + 1, y));
        }
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        if !self.frame.is_empty() {
            self.frame += END_FRAME;
            self.pen = Pen::default();
            let written = self.out.write_all(self.frame.as_bytes());
            self.frame.clear();
            written?;
        }
        self.out.flush()
    }

    fn clear(&mut self) -> io::Result<()> {
        self.begin();
        self.frame += "\x1b[2J";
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

    // The cursor stays hidden from entering the screen to leaving it.

    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(Position::ORIGIN)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, _: P) -> io::Result<()> {
        Ok(())
    }
}

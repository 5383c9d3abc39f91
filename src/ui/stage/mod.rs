//! A rectangle of the frame to draw on, in cells or in half-block pixels.
//!
//! Coordinates are signed and count from the stage's own corner. Whatever falls outside is
//! clipped, so a screen can lay itself out with plain arithmetic at any size.

mod pixels;
mod text;

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

pub use self::text::wrap;
use super::key::Action;
use super::keymap::{Keymap, Scope};
use super::look::{Look, Role};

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
        if self.is_cramped() {
            // Only scraps of the screen would show around it.
            self.wipe();
        } else {
            for position in self.area.positions() {
                let cell = &mut self.buffer[position];
                (cell.fg, cell.bg) = (self.look.faded(cell.fg), self.look.faded(cell.bg));
            }
        }
        let (width, height) = ((width + 4).min(self.width), (height + 2).min(self.height));
        let (x, y) = ((self.width - width) / 2, (self.height - height) / 2);
        let mut frame = self.part(x, y, width, height);
        frame.wipe();
        frame.border(Role::Accent, title);
        self.part(x + 2, y + 1, width - 4, height - 2)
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
}

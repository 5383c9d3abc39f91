//! What a view draws on: ratatui's buffer, and the three things that a buffer cannot hold. Those
//! are what a click would mean, where the cursor is, and pictures.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, StatefulWidget, Widget};

use super::action::{Action, Clicks};
use super::keymap::{Keymap, Scope};
use super::palette::Palette;
use super::pieces::{Picture, Piece, Pieces};
use super::widgets::panel;

/// What a frame has besides its cells.
#[derive(Default)]
pub struct Overlay {
    pub clicks: Clicks,
    pub cursor: Option<Position>,
    /// The cursor is in a field of text, where it must show.
    pub typing: bool,
    pub pictures: Vec<Picture>,
    /// What floats over the pictures, where the host can put text over those.
    pub covers: Vec<Rect>,
    pub list: Option<ListPlace>,
}

/// Where the list that has the cursor stands, so that it stays there until it is scrolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListPlace {
    pub cursor: usize,
    pub rows: usize,
    /// The first row on show, and how many there is room for.
    pub first: usize,
    pub room: usize,
}

impl ListPlace {
    /// As near to where it stood in the last frame as keeps the cursor on show.
    pub fn after(last: Option<Self>, cursor: usize, rows: usize, room: usize) -> Self {
        let stood = last.filter(|last| last.rows == rows).map_or(0, |last| last.first);
        let first = stood.min(rows.saturating_sub(room));
        Self { cursor, rows, first: first.clamp(cursor.saturating_sub(room - 1), cursor), room }
    }

    /// How far to move the cursor to scroll by so many rows. A list only scrolls once the cursor
    /// is at its head or foot, and a finger never takes it round the ends.
    pub fn steps_to_scroll(self, rows: isize) -> isize {
        let edge = if rows > 0 { self.first + self.room - 1 } else { self.first };
        let from = if self.rows > self.room { edge } else { self.cursor };
        from.saturating_add_signed(rows).min(self.rows.max(1) - 1) as isize - self.cursor as isize
    }
}

pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: &'a Palette,
    pub keymap: &'a Keymap,
    pub scope: Scope,
    /// Whether pieces go out as pictures.
    pub pictures: bool,
    /// Whether text can lie over those.
    pub layers: bool,
    /// There is no keyboard, so no key is named.
    pub touch: bool,
    pub last_list: Option<ListPlace>,
    pub overlay: Overlay,
}

impl Surface<'_> {
    pub fn render(&mut self, widget: impl Widget, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer);
    }

    /// For a widget that knows which of its parts can be clicked.
    pub fn render_clickable(&mut self, widget: impl StatefulWidget<State = Clicks>, area: Rect) {
        widget.render(area.intersection(self.buffer.area), self.buffer, &mut self.overlay.clicks);
    }

    pub fn fill(&mut self, area: Rect, style: Style) {
        self.render(Clear, area);
        self.buffer.set_style(area, style);
    }

    pub fn on_click(&mut self, area: Rect, action: Action) {
        self.overlay.clicks.add(area, action);
    }

    /// Puts the terminal's cursor on the selection, for screen readers and magnifiers.
    pub fn focus(&mut self, area: Rect) {
        self.overlay.cursor = Some(area.as_position());
    }

    /// The key that does an action on this screen.
    pub fn key(&self, action: Action) -> String {
        self.keymap.label(action, self.scope)
    }

    /// Draws coins, dice and tiles, the last on top. They keep within `arena`.
    pub fn pieces(&mut self, pieces: &[Piece], arena: Rect) {
        let (large, small): (Vec<Piece>, Vec<Piece>) =
            pieces.iter().partition(|piece| self.pictures && !piece.is_chip());
        let picture = |piece| Picture { piece, arena, theme: self.palette.name };
        self.overlay.pictures.extend(large.into_iter().map(picture));
        self.render(Pieces { pieces: &small, palette: self.palette }, arena);
    }

    /// Takes away those that would hide text that has been put in an area.
    pub fn remove_pictures(&mut self, area: Rect) {
        self.overlay.pictures.retain(|picture| !picture.area().intersects(area));
    }

    /// Call it before drawing anything that will lie under a dialog or a card.
    pub fn expect_a_cover(&mut self) {
        self.pictures &= self.layers;
    }

    /// Draws a panel, and gives the area inside it.
    pub fn panel(&mut self, title: &str, area: Rect) -> Rect {
        let block = panel(title, self.palette);
        let inside = block.inner(area);
        self.render(block, area);
        inside
    }

    /// Fades `behind` and makes it deaf to clicks, and clears `area` for what floats over it.
    pub fn float(&mut self, area: Rect, behind: Rect) {
        self.palette.fade(behind, self.buffer);
        self.overlay.clicks = Clicks::default();
        self.overlay.cursor = None;
        self.overlay.list = None;
        self.overlay.covers.push(area);
        self.fill(area, self.palette.panel);
    }
}

//! What a terminal's view is drawn on: ratatui's buffer, and the three things that a buffer cannot hold. Those
//! are what a click would mean, where the cursor is, and pictures.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, StatefulWidget, Widget};

use super::action::{Action, Clicks};
use super::layout::is_tall;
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
    pub list: Option<ListPlace>,
}

/// Where the list that has the cursor stands, so that it stays there until it is scrolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ListPlace {
    rows: usize,
    /// The first row on show.
    pub first: usize,
}

impl ListPlace {
    /// As near to where it stood in the last frame as keeps the cursor on show.
    pub fn after(last: Option<Self>, cursor: usize, rows: usize, room: usize) -> Self {
        let stood = last.filter(|last| last.rows == rows).map_or(0, |last| last.first);
        let first = stood.min(rows.saturating_sub(room));
        Self { rows, first: first.clamp(cursor.saturating_sub(room - 1), cursor) }
    }
}

pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: &'a Palette,
    /// Whether pieces go out as pictures, which no text can lie over.
    pub pictures: bool,
    /// Every header warns if not.
    pub is_saving: bool,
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

    pub fn on_click(&mut self, area: Rect, action: impl Into<Option<Action>>) {
        if let Some(action) = action.into() {
            self.overlay.clicks.add(area, action);
        }
    }

    /// Puts the terminal's cursor on the selection, for screen readers and magnifiers.
    pub fn focus(&mut self, area: Rect) {
        self.overlay.cursor = Some(area.as_position());
    }

    /// How many lines a row of a list has to itself.
    pub fn pitch(&self) -> u16 {
        1 + u16::from(is_tall(self.buffer.area))
    }

    /// Draws coins, dice and tiles, those that move on top. They keep within `arena`.
    pub fn pieces(&mut self, pieces: &[Piece], arena: Rect) {
        let mut pieces = pieces.to_vec();
        pieces.sort_by_key(|piece| piece.moving);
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

    /// Draws a panel, and gives the area inside its margins.
    pub fn panel(&mut self, title: &str, area: Rect) -> Rect {
        let block = panel(title, self.palette);
        let inside = block.inner(area);
        self.render(block, area);
        inside.inner(Margin::new(1, 0))
    }

    /// Fades `behind` and makes it deaf to clicks, and clears `area` for what floats over it.
    pub fn float(&mut self, area: Rect, behind: Rect) {
        self.palette.fade(behind, self.buffer);
        self.overlay.clicks = Clicks::default();
        self.overlay.cursor = None;
        self.overlay.list = None;
        self.fill(area, self.palette.panel);
    }
}

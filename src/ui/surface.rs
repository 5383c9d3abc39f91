//! What a view draws on: ratatui's buffer, and the three things that a buffer cannot hold. Those
//! are what a click would mean, where the cursor is, and pictures.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::{Clear, List, ListState, StatefulWidget, Table, TableState, Widget};

use super::action::{Action, Clicks, Target};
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
}

pub struct Surface<'a> {
    pub buffer: &'a mut Buffer,
    pub palette: &'a Palette,
    pub keymap: &'a Keymap,
    pub scope: Scope,
    /// Whether pieces go out as pictures. Those cover text, so turn it off before drawing
    /// anything that will lie under something else.
    pub pictures: bool,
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
        self.overlay.pictures.extend(large.into_iter().map(|piece| Picture {
            piece,
            arena,
            theme: self.palette.name,
        }));
        self.render(Pieces { pieces: &small, palette: self.palette }, arena);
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
        self.fill(area, self.palette.panel);
    }

    /// A list of one-line items with a cursor. Each can be clicked.
    pub fn list(&mut self, list: List, cursor: Option<usize>, area: Rect) {
        let rows = list.len();
        let mut state = ListState::default().with_selected(cursor);
        StatefulWidget::render(
            list.highlight_style(self.palette.chosen),
            area,
            self.buffer,
            &mut state,
        );
        self.mark_rows(state.offset()..rows, cursor, area);
    }

    /// A table of one-line rows with a cursor, under a heading of so many lines. Each can be clicked.
    pub fn table(
        &mut self,
        table: Table,
        rows: usize,
        cursor: Option<usize>,
        heading: u16,
        area: Rect,
    ) {
        let mut state = TableState::default().with_selected(cursor);
        StatefulWidget::render(
            table.row_highlight_style(self.palette.chosen),
            area,
            self.buffer,
            &mut state,
        );
        let body =
            Rect { y: area.y + heading, height: area.height.saturating_sub(heading), ..area };
        self.mark_rows(state.offset()..rows, cursor, body);
    }

    fn mark_rows(&mut self, shown: std::ops::Range<usize>, cursor: Option<usize>, area: Rect) {
        for (index, line) in shown.zip(area.rows()) {
            self.on_click(line, Action::Click(Target::Row(index)));
            if cursor == Some(index) {
                self.focus(line);
            }
        }
    }
}

//! A board's panels: in a column beside the table, or under it in a tall window.

use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::room::Draw;
use super::words::{fitted, remark};
use crate::ui::layout::{bottom_lines, top_lines};
use crate::ui::surface::Surface;
use crate::ui::view::{Board, Panel, Priority};
use crate::ui::widgets::height_of;

/// A panel's borders.
const FRAME: u16 = 2;
/// With their borders: the scores under a table, and the least notes that are worth having.
const SCORE_ROWS: u16 = 7;
const LEAST_NOTE_ROWS: u16 = 5;

fn framed(panel: &Panel, surface: &mut Surface, area: Rect) {
    if area.height > FRAME {
        let inside = surface.panel(&panel.title, area);
        // The narrowest have no columns to spare for margins.
        let margin = Margin::new(u16::from(area.width < 22), 0);
        panel.draw(surface, inside.outer(margin));
    }
}

/// Each takes what it wants, from the top, for as long as there is any left.
pub fn beside(board: &Board, surface: &mut Surface, area: Rect) {
    let panels = Vec::from_iter(board.scores.iter().chain(&board.notes));
    let mut left = area.height;
    let mut heights = Vec::new();
    for (index, panel) in panels.iter().enumerate() {
        let room = panel.height(area.width - 4, surface);
        let for_a_chart = 1 + (area.height / 7).max(3);
        let wanted = if room.takes_all() { room.least + for_a_chart } else { room.most };
        let is_a_second_note = index > board.scores.len();
        let least = if is_a_second_note { SCORE_ROWS } else { FRAME + wanted.min(2) };
        heights.push(if left >= least { (wanted + FRAME).min(left) } else { 0 });
        left -= heights[index];
    }
    // Whatever is left over goes to the last panel, so that the column ends with the table.
    if let Some(last) = heights.iter_mut().rfind(|height| **height > 0) {
        *last += left;
    }
    let places = Layout::vertical(heights.into_iter().map(Constraint::Length)).split(area);
    for (panel, &place) in panels.into_iter().zip(places.iter()) {
        framed(panel, surface, place);
    }
}

/// Of the rows under the header. It does not change in a match, so the pieces keep their places.
pub fn height_under(board: &Board, body: Rect) -> u16 {
    if board.caption.is_some() { (body.height * 3 / 8).min(18) } else { SCORE_ROWS }
}

/// The coaching, a note, and the two most needed scores side by side. A verdict and its reason are
/// never cut: the panels give way instead.
pub fn under(board: &Board, surface: &mut Surface, area: Rect) {
    let mut scores = Vec::from_iter(&board.scores);
    while scores.len() > 2 {
        let least_needed = (0..scores.len()).max_by_key(|&index| scores[index].priority);
        scores.remove(least_needed.unwrap_or(0));
    }
    let score_rows = match scores[..] {
        [only] if only.priority == Priority::Always => {
            (only.height(area.width - 4, surface).most).min(SCORE_ROWS) + FRAME
        }
        _ => SCORE_ROWS,
    };
    let [band, _] = bottom_lines(area.inner(Margin::new(1, 0)), score_rows);
    let lines = height_of(&fitted(&board.coaching, band.as_size(), surface.palette), band.width);
    let [mut told, below] = top_lines(area, lines + u16::from(lines > 0 && area.height > 13));
    let [spare, panels] = bottom_lines(below, score_rows);
    let note = board.notes.iter().find(|note| note.priority != Priority::Spare);
    match note {
        Some(note) if note.priority == Priority::Always => {
            remark(&board.coaching, surface, Rect { height: lines, y: told.y, ..band });
            return framed(note, surface, below);
        }
        Some(note) if spare.height >= LEAST_NOTE_ROWS => framed(note, surface, spare),
        _ if lines > 0 => told = told.union(spare),
        _ => {
            let fits = |note: &&Panel| note.height(band.width, surface).least <= band.height;
            if let Some(rules) = board.notes.last().filter(fits) {
                rules.draw(surface, band);
            }
        }
    }
    remark(&board.coaching, surface, told.inner(Margin::new(1, 0)));
    let places = Layout::horizontal(vec![Constraint::Fill(1); scores.len()]).split(panels);
    for (panel, &place) in scores.into_iter().zip(places.iter()) {
        framed(panel, surface, place);
    }
}

//! Home as tiles to tap, for a window that is tall or is held in the hand.

use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::text::{Line, Span, Text};

use super::items::{Item, Listing, Section};
use crate::ui::action::{Action, Target};
use crate::ui::layout::top_line;
use crate::ui::surface::Surface;
use crate::ui::widgets::{share_lines, wrapped};

const ACROSS: usize = 3;
/// Half a row of gap, and then the name and how it stands.
const ROWS: u16 = 3;
pub const WIDTH: u16 = 40;

/// The modes and the games three to a line, and then all the tools.
fn lines(listings: &[Listing]) -> Vec<&[Listing]> {
    let across = |alike: &[Listing]| match alike.len() {
        ..=4 if alike[0].item.section() == Section::Foot => alike.len(),
        2 | 4 => 2,
        _ => ACROSS,
    };
    let sections = listings.chunk_by(|a, b| a.item.section() == b.item.section());
    sections.flat_map(|alike| alike.chunks(across(alike))).collect()
}

pub fn height(listings: &[Listing]) -> u16 {
    ROWS * lines(listings).len() as u16
}

pub fn view(listings: &[Listing], cursor: usize, surface: &mut Surface, area: Rect) {
    let width = |listing: &Listing| match listing.item.section() {
        Section::Foot => Constraint::Fill(listing.name.len() as u16 + 2),
        _ => Constraint::Fill(1),
    };
    let tops = area.rows().step_by(ROWS.into());
    let places = lines(listings).into_iter().zip(tops).flat_map(|(line, top)| {
        let columns = Layout::horizontal(line.iter().map(width)).spacing(1);
        columns.split(Rect { height: ROWS, ..top }).to_vec()
    });
    for (index, (listing, place)) in listings.iter().zip(places).enumerate() {
        view_tile(listing, index == cursor, surface, place);
        surface.on_click(place, Action::Click(Target::Row(index)));
    }
}

fn view_tile(listing: &Listing, is_chosen: bool, surface: &mut Surface, area: Rect) {
    let palette = surface.palette;
    let ground = if let Item::Game(_) = listing.item { palette.felt } else { palette.well };
    let [edge, face] = top_line(area);
    surface.fill(face, ground);
    let name = Line::styled(&listing.name, palette.strong);
    let mut brief = share_lines(&listing.status.brief, palette).lines.pop().unwrap_or_default();
    if let Some(key) = listing.key(surface.keymap).filter(|_| !surface.touch) {
        let gap = if brief.spans.is_empty() { "" } else { " " };
        brief.spans.insert(0, Span::styled(key + gap, palette.accent));
    }
    surface.render(wrapped(Text::from_iter([name, brief])).centered(), face);
    let mut colour = ground.bg.filter(|_| ground.bg != palette.panel.bg);
    if is_chosen {
        surface.buffer.set_style(face, palette.chosen);
        surface.focus(face);
        colour = palette.chosen.fg;
    }
    if let Some(colour) = colour.filter(|_| !palette.ascii) {
        surface.render(Span::styled("▄".repeat(edge.width.into()), colour), edge);
    }
}

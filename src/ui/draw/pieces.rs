//! Where the pieces of a row lie, and what is written round them.

use ratatui::layout::{Margin, Rect};
use ratatui::text::Line;

use super::room::{Draw, Room};
use super::words::{line, width_of};
use crate::ui::layout::{bottom_lines, centred, row_of, top_lines};
use crate::ui::palette::Palette;
use crate::ui::pieces::{DieSize, Piece, Token, posed};
use crate::ui::surface::Surface;
use crate::ui::view::{Ground, Mark, Pieces, Slot};

const NAME_WIDTH: u16 = 6;

/// Draws pieces of one size that rest in these places, and gives them as they are just now.
pub fn put(
    slots: &[Slot],
    across: u16,
    places: &[Rect],
    surface: &mut Surface,
    arena: Rect,
) -> Vec<Piece> {
    let mut row = Vec::new();
    for (slot, &place) in slots.iter().zip(places) {
        row.push((slot.look, slot.look.resting(across, place)));
        surface.on_click(place, slot.action);
    }
    let pieces = posed(&row, arena);
    surface.pieces(&pieces, arena);
    pieces
}

impl Draw for Pieces {
    fn height(&self, _: u16, _: &Surface) -> Room {
        if self.ground == Ground::Bare { Room::new(3, 5) } else { Room::at_least(3) }
    }

    fn width(&self) -> Room {
        Room::at_least(20)
    }

    /// As large as fit, and as many.
    fn draw(&self, surface: &mut Surface, area: Rect) {
        match self.ground {
            Ground::Bare => {}
            Ground::Felt => surface.fill(area, surface.palette.felt),
            Ground::Tray => surface.fill(area, surface.palette.well),
        }
        surface.on_click(area, self.action);
        let slots = &self.slots[..self.slots.len().min((area.width / 3).into())];
        // A coin by itself has no dice to be in scale with. Its lettering needs a middle row.
        if let [Slot { look, .. }] = slots
            && let Token::Coin(..) = look.token
        {
            let odd_rows = centred(area, area.width, area.height.saturating_sub(1) | 1);
            put(slots, u16::MAX, &[odd_rows], surface, area);
            return;
        }
        let size = DieSize::fitting(slots.len(), area.inner(Margin::new(1, 0)));
        let mut places = row_of(area, slots.len(), size.columns, size.gap());
        for (slot, place) in slots.iter().zip(&mut places) {
            if let Token::Tile(..) = slot.look.token {
                *place = centred(*place, (size.columns * 3 / 4).max(3), size.rows);
            }
        }
        put(slots, size.columns, &places, surface, area);
    }
}

/// Dice to choose among, each with its label. In a narrow window they lie in two lines, if that
/// makes them larger.
pub fn labelled_dice(dice: &Pieces, surface: &mut Surface, area: Rect) {
    surface.on_click(area, dice.action);
    let has_names = dice.slots.iter().any(|slot| !slot.name.is_empty());
    let parts = |area: Rect| {
        let [names, rest] = top_lines(area, has_names.into());
        let [arena, labels] = bottom_lines(rest, u16::from(rest.height > 3 || has_names));
        [names, arena, labels]
    };
    let (first, second) = dice.slots.split_at(dice.slots.len().div_ceil(2));
    let [upper, lower] = bottom_lines(area, area.height / 2);
    let size = DieSize::fitting(dice.slots.len(), parts(area)[1]);
    let folded = DieSize::fitting(first.len(), parts(lower)[1]);
    if area.width < 50 && lower.height > 3 && folded.columns > size.columns {
        line_of_dice(first, folded, surface, parts(upper));
        line_of_dice(second, folded, surface, parts(lower));
    } else {
        line_of_dice(&dice.slots, size, surface, parts(area));
    }
}

fn line_of_dice(slots: &[Slot], size: DieSize, surface: &mut Surface, parts: [Rect; 3]) {
    let palette = surface.palette;
    let [names, arena, labels] = parts;
    // In a tall arena, a label comes up to just under its die's shadow.
    let spare_rows = arena.height.saturating_sub(size.rows) / 2;
    let labels = Rect { y: labels.y - spare_rows.saturating_sub(size.rows / 4), ..labels };
    let names = Rect { y: names.y + spare_rows.saturating_sub(size.rows / 6), ..names };
    // A die needs room for its name, however small it is.
    let places = if size.columns < NAME_WIDTH && !names.is_empty() {
        row_of(arena, slots.len(), NAME_WIDTH, 0)
    } else {
        row_of(arena, slots.len(), size.columns, size.gap())
    };
    for (slot, place) in slots.iter().zip(&places) {
        let [over, under] =
            [names, labels].map(|row| Rect { x: place.x, width: place.width, ..row });
        surface.render(line(&slot.name, palette).centered(), over);
        surface.render(label(slot, place.width, palette).centered(), under);
        surface.on_click(under, slot.action);
        if slot.has_cursor && under.is_empty() {
            let beside = Rect { y: place.y + place.height / 2, width: 1, height: 1, ..*place };
            surface.render(Line::styled("▶", palette.accent), beside);
            surface.focus(*place);
        } else if slot.has_cursor {
            surface.buffer.set_style(under, palette.chosen);
            surface.focus(under);
        }
    }
    put(slots, size.columns, &places, surface, arena);
}

fn label(slot: &Slot, width: u16, palette: &Palette) -> Line<'static> {
    let label = line(&slot.label, palette);
    match slot.mark {
        Mark::Chosen if label.width() <= width.into() => label,
        Mark::Chosen => Line::styled("▲", label.spans[0].style),
        Mark::Hinted => Line::styled("▲", palette.good),
        Mark::Aside if width_of(&slot.label) < width => label,
        Mark::Aside => Line::styled("✓", palette.dim),
        Mark::None if slot.key.is_empty() => label,
        // A bare number under a die would be read as its value.
        Mark::None if width >= 5 => Line::styled(format!("key {}", slot.key), palette.dim),
        Mark::None => Line::styled(format!("[{}]", slot.key), palette.dim),
    }
}

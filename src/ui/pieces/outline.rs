//! Pieces drawn in plain characters: for ASCII, for no colour, and for those too small to shade.

use glam::vec2;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::piece::{Piece, Shape, pips};
use crate::ui::display::Depth;
use crate::ui::palette::Palette;

/// Draws the piece upright, with whichever face is uppermost, at its place in flight.
pub fn draw(piece: &Piece, palette: &Palette, arena: Rect, buffer: &mut Buffer) {
    let style = match piece.light < 0.8 {
        true => palette.dim,
        false if palette.depth == Depth::None => palette.strong,
        false => palette.lettering(piece.material),
    };
    let size = size_in_cells(piece);
    let mut own = Buffer::empty(Rect::new(0, 0, size.width, size.height));
    match piece.shape {
        Shape::Coin(_) => round(piece, style, &mut own),
        Shape::Die(_) | Shape::Tile(_) => square(piece, style, &mut own),
    }
    let half = vec2(size.width.into(), size.height.into()) / 2.0;
    let corner = (piece.seen_at() / vec2(1.0, 2.0) - half).round();
    for position in own.area.positions().filter(|&position| own[position] != Cell::EMPTY) {
        let x = position.x.checked_add_signed(corner.x as i16);
        let y = position.y.checked_add_signed(corner.y as i16);
        if let Some(place) = x.zip(y).filter(|&place| arena.contains(place.into())) {
            buffer[place].set_symbol(own[position].symbol()).set_style(style);
        }
    }
}

fn size_in_cells(piece: &Piece) -> Size {
    let rows = |units: f32| ((units / 2.0).round() as u16).max(1);
    let width = piece.size.x.round() as u16;
    match piece.shape {
        Shape::Tile(_) if piece.is_chip() => Size::new(width.max(piece.showing().len() as u16), 1),
        _ if piece.is_chip() => Size::new(width.max(3), 1),
        // An odd width has a middle column for a pip.
        Shape::Die(_) if width < 8 => Size::new(width | 1, rows(piece.size.y)),
        Shape::Die(_) => Size::new((width - 1) | 1, rows(piece.size.y).max(5)),
        Shape::Coin(_) | Shape::Tile(_) => Size::new(width.max(3), rows(2.0 * piece.reach().y)),
    }
}

fn square(piece: &Piece, style: Style, buffer: &mut Buffer) {
    let area = buffer.area;
    let text = piece.showing();
    let middle = Rect { y: area.height / 2, height: 1, ..area };
    let has_border = area.height >= 5 || area.height >= 3 && matches!(piece.shape, Shape::Tile(_));
    buffer.set_style(area, style);
    if has_border && area.width > 3 {
        Block::bordered().border_type(BorderType::Rounded).render(area, buffer);
    } else if style.bg.is_none_or(|colour| colour == Color::Reset) && area.width > 2 {
        let (left, right) = if area.height == 1 { ("[", "]") } else { ("│", "│") };
        for y in 0..area.height {
            buffer[(0, y)].set_symbol(left);
            buffer[(area.width - 1, y)].set_symbol(right);
        }
    }
    let (Shape::Die(_), Ok(face), 3..) = (piece.shape, text.parse(), area.height) else {
        return Line::from(text).centered().render(middle, buffer);
    };
    let spacing = vec2(((area.width + 1) / 4).into(), (area.height / 4).max(1).into());
    for &pip in pips(face) {
        let place = vec2((area.width / 2).into(), middle.y.into()) + pip * spacing;
        buffer[(place.x as u16, place.y as u16)].set_symbol("●");
    }
}

fn round(piece: &Piece, style: Style, buffer: &mut Buffer) {
    let area = buffer.area;
    for line in area.rows() {
        let height = (f32::from(2 * line.y + 1) / f32::from(area.height) - 1.0).abs();
        let inset =
            (f32::from(area.width) / 2.0 * (1.0 - (1.0 - height * height).sqrt())).round() as u16;
        let inside = usize::from(area.width.saturating_sub(2 * inset + 2));
        let text = match line.y {
            _ if area.height < 3 => format!("({})", " ".repeat(inside)),
            0 => format!(".{}.", "-".repeat(inside)),
            y if y == area.height - 1 => format!("'{}'", "-".repeat(inside)),
            _ => format!("({})", " ".repeat(inside)),
        };
        Line::styled(text, style)
            .render(Rect { x: inset, width: inside as u16 + 2, ..line }, buffer);
    }
    let is_edge_on = piece.reach().y < piece.size.y / 5.0;
    let legend = if is_edge_on { "=".repeat(usize::from(area.width) - 2) } else { piece.showing() };
    let width = legend.len() as u16;
    let place = Rect::new(area.width.saturating_sub(width).div_ceil(2), area.height / 2, width, 1);
    Line::from(legend).render(place.intersection(area), buffer);
}

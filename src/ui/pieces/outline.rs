//! Pieces drawn in plain characters: for ASCII, for no colour, and for those too small to shade.

use glam::vec2;
use ratatui::buffer::Buffer;
use ratatui::layout::{Offset, Rect};
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::{Block, BorderType, Widget};

use super::piece::{Piece, Shape, pips};
use crate::ui::display::Depth;
use crate::ui::palette::Palette;

/// Draws the piece upright, with whichever face is uppermost, at its place in flight.
pub fn draw(piece: &Piece, palette: &Palette, arena: Rect, buffer: &mut Buffer) {
    let size = match piece.shape {
        _ if piece.is_chip() => vec2(piece.size.x.max(piece.showing().len() as f32), 2.0),
        Shape::Die(_) => vec2(
            (piece.size.x / 2.0).floor() * 2.0 + if piece.size.x < 10.0 { 1.0 } else { -1.0 },
            piece.size.y,
        ),
        Shape::Coin(_) | Shape::Tile(_) => vec2(piece.size.x, 2.0 * piece.reach().y),
    };
    let columns =
        (size.x.round() as u16).max(if matches!(piece.shape, Shape::Tile(_)) { 1 } else { 3 });
    let rows = ((size.y / 2.0).round() as u16).max(1);
    let mut own = Buffer::empty(Rect::new(0, 0, columns, rows));
    let has_colour = palette.depth != Depth::None;
    let style = match piece.light < 1.0 {
        true => palette.dim,
        false if has_colour => palette.lettering(piece.material),
        false => palette.strong,
    };
    match piece.shape {
        Shape::Coin(_) => round(piece, style, &mut own),
        Shape::Die(_) | Shape::Tile(_) => square(piece, style, &mut own),
    }
    let corner = piece.seen_at() / vec2(1.0, 2.0) - vec2(columns.into(), rows.into()) / 2.0;
    let offset = Offset { x: corner.x.round() as i32, y: corner.y.round() as i32 };
    for position in own.area.positions().filter(|&position| {
        own[position].style() != Buffer::empty(Rect::new(0, 0, 1, 1)).content[0].style()
            || own[position].symbol() != " "
    }) {
        let place = (
            u16::try_from(i32::from(position.x) + offset.x),
            u16::try_from(i32::from(position.y) + offset.y),
        );
        if let (Ok(x), Ok(y)) = place
            && arena.contains((x, y).into())
        {
            buffer[(x, y)].set_symbol(own[position].symbol()).set_style(style);
        }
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
    } else if style.bg.is_none_or(|colour| colour == ratatui::style::Color::Reset) && area.width > 2
    {
        let (left, right) = if area.height == 1 { ("[", "]") } else { ("│", "│") };
        for y in 0..area.height {
            buffer[(0, y)].set_symbol(left);
            buffer[(area.width - 1, y)].set_symbol(right);
        }
    }
    let (Shape::Die(_), Ok(face), 3..) = (piece.shape, text.parse(), area.height) else {
        return Line::from(text).centered().render(middle, buffer);
    };
    let spacing = vec2(
        (area.width / 4).max(if area.width > 5 { 2 } else { 1 }).into(),
        (area.height / 4).max(1).into(),
    );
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
    Line::from(legend).render(
        Rect::new((area.width.saturating_sub(width)).div_ceil(2), area.height / 2, width, 1)
            .intersection(area),
        buffer,
    );
}

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use ratatui::widgets::Widget;

use super::throw::Roll;
use super::*;
use crate::rules::material::Material;
use crate::rules::seat::Seat;
use crate::ui::display::Depth;
use crate::ui::layout::row_of;
use crate::ui::palette::Palette;
use crate::ui::theme::ThemeName;

fn row(count: usize, arena: Rect) -> Vec<Piece> {
    let size = DieSize::fitting(count, arena);
    let slots = row_of(arena, count, size.columns, size.gap());
    slots.into_iter().map(|slot| Piece::die(5, Material::Yours, size, slot)).collect()
}

fn drawn(pieces: &[Piece], palette: &Palette, arena: Rect) -> Buffer {
    let mut buffer = Buffer::empty(Rect::new(0, 0, arena.right() + 4, arena.bottom() + 2));
    buffer.set_style(buffer.area, palette.felt);
    Pieces { pieces, palette }.render(arena, &mut buffer);
    buffer
}

#[test]
fn dice_in_flight_never_pass_through_each_other_and_end_at_rest() {
    for (count, arena) in [
        (4, Rect::new(2, 2, 56, 8)),
        (5, Rect::new(2, 2, 56, 6)),
        (10, Rect::new(0, 0, 56, 3)),
        (6, Rect::new(9, 9, 110, 14)),
    ] {
        let all = row(count, arena);
        for (salt, thrower, kept) in (0..12).map(|salt| (salt, Seat::BOTH[salt % 2], salt % 3)) {
            let (kept, thrown) = all.split_at(kept);
            for frame in 0..=60 {
                let mut dice =
                    Roll { arena, thrower, time: frame as f32 / 60.0, salt }.dice(thrown, kept);
                assert!(frame < 60 || dice == thrown);
                dice.splice(..0, kept.iter().copied());
                for pair in dice.windows(2) {
                    let gap =
                        pair[1].centre.x - pair[0].centre.x - pair[0].reach().x - pair[1].reach().x;
                    assert!(gap > -1e-3, "{count} dice, frame {frame}: {gap}");
                }
            }
        }
    }
}

/// The most that a picture covers of any pixel on its top and bottom edges, of 255.
fn cover_at_the_edge(piece: Piece, arena: Rect) -> u8 {
    let sprite = Picture { piece, arena, theme: ThemeName::Felt }.render((9, 18).into(), true);
    let rows = || sprite.pixels.chunks(sprite.width.max(1));
    rows().take(1).chain(rows().next_back()).flatten().map(|pixel| pixel[3]).max().unwrap_or(0)
}

#[test]
fn no_corner_and_no_shadow_is_cut_off_by_the_edge_of_its_row() {
    for rows in [5, 6, 8, 14] {
        let arena = Rect::new(2, 2, 56, rows);
        let roomy = Rect::new(0, 0, 60, rows + 4);
        let all = row(4, arena);
        let coin = Piece::coin(Legend::Blank, Material::Gold, 20, arena);
        for frame in 1..20 {
            let time = frame as f32 / 20.0;
            let (kept, thrown) = all.split_at(frame % 2);
            let mut pieces =
                Roll { arena, thrower: Seat::You, time, salt: frame }.dice(thrown, kept);
            pieces.push(throw::toss(coin, false, time, arena));
            for piece in pieces {
                let picture = Picture { piece, arena: roomy, theme: ThemeName::Felt };
                let sprite = picture.render((4, 8).into(), true);
                let solid = sprite.pixels.iter().enumerate().filter(|(_, pixel)| pixel[3] > 200);
                for y in solid.map(|(at, _)| 8 * picture.area().y + (at / sprite.width) as u16) {
                    // A pixel's grace at each edge.
                    assert!(y + 1 >= 8 * arena.y && y <= 8 * arena.bottom(), "{piece:?} in {rows}");
                }
            }
        }
        // It is lifted clear of the edge, which only its shadow then reaches.
        let lifted = Piece { centre: coin.centre + glam::Vec2::Y * 2.0, lift: 2.0, ..coin };
        assert!(cover_at_the_edge(Piece { size: coin.size * 0.9, ..lifted }, arena) < 8);
    }
}

#[test]
fn a_die_at_rest_has_as_many_sharp_pips_as_its_face_at_every_size() {
    let palette = Palette::new(ThemeName::Felt, Depth::True, false);
    let is_pip = |colour| matches!(colour, Color::Rgb(red, _, blue) if (25..60).contains(&red) && red.abs_diff(blue) < 20);
    for rows in 5..24 {
        let arena = Rect::new(1, 1, 40, rows);
        let quadrants = |face| {
            let buffer = drawn(
                &[Piece::die(face, Material::Yours, DieSize::fitting(1, arena), arena)],
                &palette,
                arena,
            );
            let in_cell = |cell: &ratatui::buffer::Cell| {
                let ink = match cell.symbol() {
                    " " => 0,
                    "▘" | "▝" | "▖" | "▗" => 1,
                    _ => 2,
                };
                ink * u32::from(is_pip(cell.fg)) + (4 - ink) * u32::from(is_pip(cell.bg))
            };
            buffer.content.iter().map(in_cell).sum::<u32>()
        };
        let added = [2, 3, 4, 5, 6].map(|face| quadrants(face) - quadrants(face - 1));
        assert!(added[0] >= 8 && added == [added[0]; 5], "{added:?} in {rows} rows");
    }
}

#[test]
fn nothing_is_drawn_outside_the_arena_or_over_text() {
    let arena = Rect::new(6, 3, 40, 7);
    for (depth, ascii) in
        [(Depth::True, false), (Depth::Basic, false), (Depth::None, false), (Depth::True, true)]
    {
        let palette = Palette::new(ThemeName::Felt, depth, ascii);
        let blank = drawn(&[], &palette, arena);
        for frame in 1..20 {
            let dice = Roll { arena, thrower: Seat::You, time: frame as f32 / 20.0, salt: 3 }
                .dice(&row(3, arena), &[]);
            let buffer = drawn(&dice, &palette, arena);
            assert!(frame < 5 || buffer != blank);
            assert!(blank.diff(&buffer).iter().all(|&(x, y, _)| arena.contains((x, y).into())));
        }
    }
    let palette = Palette::new(ThemeName::Felt, Depth::True, false);
    let mut buffer = Buffer::with_lines(vec!["text".repeat(10); 7]);
    let before = buffer.clone();
    Pieces { pieces: &row(3, buffer.area), palette: &palette }.render(buffer.area, &mut buffer);
    assert_eq!(buffer, before);
}

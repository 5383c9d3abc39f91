use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::*;
use crate::play::report::{ReportRow, Tone};
use crate::ui::display::Depth;
use crate::ui::palette::{NO_BREAK_SPACE, Palette};
use crate::ui::theme::ThemeName;

#[test]
fn a_name_is_never_cut() {
    let palette = &Palette::new(ThemeName::Felt, Depth::None, false);
    let rows = &[ReportRow::new(Tone::Good, ["Score Three of a kind".into(), "251.3".into()])];
    for width in 16..40 {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, 8));
        Ranking { heading: "", rows, scroll: 0, palette }.render(buffer.area, &mut buffer);
        let text = String::from_iter(buffer.content.iter().map(|cell| cell.symbol()));
        let words = Vec::from_iter(text.split([' ', '│']).filter(|word| !word.is_empty()));
        assert!(words.join(" ").contains("✓Score Three of a kind 251.3"), "{buffer:?}");
    }
}

#[test]
fn a_label_gives_way_to_the_name_of_a_move() {
    let cells = ["Five Dice", "Missed. Best: score Three of a kind"];
    let rows = [ReportRow::new(Tone::Bad, cells.map(String::from))];
    assert_eq!(rows_within(46, &[], &rows)[0].cells, cells);
    assert_eq!(rows_within(45, &[], &rows)[0].cells, cells[1..]);
}

#[test]
fn a_roll_is_not_split_between_lines() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 18, 2));
    wrapped("You rolled 1 5 4 5 2.").render(buffer.area, &mut buffer);
    let roll = "1 5 4 5 2.".replace(' ', NO_BREAK_SPACE);
    assert_eq!(buffer, Buffer::with_lines(["You rolled        ", &roll]));
}

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::Draw;
use crate::play::report::Tone;
use crate::ui::display::Depth;
use crate::ui::palette::{NO_BREAK_SPACE, Palette};
use crate::ui::surface::{Overlay, Surface};
use crate::ui::theme::ThemeName;
use crate::ui::view::*;
use crate::ui::widgets::wrapped;

/// Its words, with one space between each two.
fn drawn(block: &impl Draw, width: u16, height: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width + 2, height));
    let mut surface = Surface {
        buffer: &mut buffer,
        palette: &Palette::new(ThemeName::Felt, Depth::None, false),
        pictures: false,
        is_saving: true,
        last_list: None,
        overlay: Overlay::default(),
    };
    block.draw(&mut surface, Rect::new(1, 0, width, height));
    let text = String::from_iter(buffer.content.iter().map(|cell| cell.symbol()));
    Vec::from_iter(text.split_whitespace()).join(" ")
}

#[test]
fn a_name_is_never_cut() {
    let rank = Meter::new(good("✓Score Three of a kind"), good("251.3"), None, Tone::Good);
    let ranking = Meters { kind: MeterKind::Ranking(0), meters: vec![rank] };
    for width in 13..40 {
        assert_eq!(drawn(&ranking, width, 5), "✓Score Three of a kind 251.3");
    }
}

#[test]
fn a_table_gives_up_spare_columns_then_extras_then_useful_columns() {
    let columns = [
        Column::text("").with_priority(Priority::Useful),
        Column::text(""),
        Column::text("").with_priority(Priority::Spare),
    ];
    let cells = vec![
        plain("Pig").into(),
        vec![plain("Missed"), plain(", by 3").extra()],
        plain("elm").into(),
    ];
    let table = Table::new(columns, [Row { cells, ..Row::default() }]);
    let expected = ["Pig Missed, by 3 elm", "Pig Missed, by 3", "Pig Missed", "Missed", "Miss…"];
    assert_eq!([20, 19, 15, 9, 5].map(|width| drawn(&table, width, 1)), expected);
}

#[test]
fn sentences_that_do_not_fit_go_whole_from_the_end() {
    let prose = Prose::body(sentences(Tone::Plain, "Roll a die. Hold to bank.\nA one loses."));
    let expected =
        ["Roll a die. Hold to bank. A one loses.", "Roll a die. Hold to bank.", "Roll a die."];
    assert_eq!([4, 3, 1].map(|height| drawn(&prose, 14, height)), expected);
}

#[test]
fn a_roll_is_not_split_between_lines() {
    let mut buffer = Buffer::empty(Rect::new(0, 0, 18, 2));
    wrapped("You rolled 1 5 4 5 2.").render(buffer.area, &mut buffer);
    let roll = "1 5 4 5 2.".replace(' ', NO_BREAK_SPACE);
    assert_eq!(buffer, Buffer::with_lines(["You rolled        ", &roll]));
}

//! Painting with half blocks, two square pixels to a cell.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Color, Style};
use ratatui::text::Line;
use ratatui::widgets::Widget;

use crate::ui::layout::centred;

/// What stands for a painting where there is no room for it, or there are no half blocks.
pub fn spell_out(text: &str, style: Style, area: Rect, buffer: &mut Buffer) {
    Line::styled(text, style).centered().render(centred(area, area.width, 1), buffer);
}

/// `pixel` is asked for each place from the area's corner, and gives None to leave it as it is.
pub fn paint(area: Rect, buffer: &mut Buffer, pixel: impl Fn(u16, u16) -> Option<Color>) {
    for position in area.positions() {
        let x = position.x - area.x;
        let y = 2 * (position.y - area.y);
        let cell = &mut buffer[position];
        match (pixel(x, y), pixel(x, y + 1)) {
            (None, None) => cell,
            (Some(upper), None) => cell.set_char('▀').set_fg(upper),
            (None, Some(lower)) => cell.set_char('▄').set_fg(lower),
            (Some(upper), Some(lower)) if upper == lower => cell.set_char('█').set_fg(upper),
            (Some(upper), Some(lower)) => cell.set_char('▀').set_fg(upper).set_bg(lower),
        };
    }
}

//! A few arrangements that many screens share.

use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};

/// Below this, borders and the sidebar give way to the table.
const ROOMY: Size = Size::new(68, 18);

pub fn is_cramped(area: Rect) -> bool {
    area.width < ROOMY.width || area.height < ROOMY.height
}

/// An area of this size in the middle of another, or as much of it as fits.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    if area.width <= width && area.height <= height {
        return area;
    }
    area.centered(Constraint::Length(width), Constraint::Length(height))
}

/// So many columns of one width, side by side in the middle, with at most `gap` between them.
pub fn row_of(area: Rect, count: usize, width: u16, gap: u16) -> Vec<Rect> {
    let count = count as u16;
    let spare = area.width.saturating_sub(count * width);
    // The ends get a gap too, unless the columns would then touch.
    let gap = gap.min((spare / (count + 1)).max(u16::from(spare + 1 >= count)));
    let columns = Layout::horizontal(vec![Constraint::Length(width); count.into()]);
    columns.spacing(gap).flex(Flex::Center).split(area).to_vec()
}

/// The line at the top of an area, and the rest.
pub fn top_line(area: Rect) -> [Rect; 2] {
    area.layout(&Layout::vertical([Constraint::Length(1), Constraint::Fill(1)]))
}

/// An area less so many lines at the bottom, and those lines.
pub fn bottom_lines(area: Rect, lines: u16) -> [Rect; 2] {
    area.layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(lines)]))
}

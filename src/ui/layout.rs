//! A few arrangements that many screens share.
//!
//! The simplest are sums. Solving a `Layout` for the first time is most of the cost of a frame.

use ratatui::layout::{Constraint, Flex, Layout, Rect, Size};

/// Below this, borders and the sidebar give way to the table.
const ROOMY: Size = Size::new(68, 18);

pub fn is_cramped(area: Rect) -> bool {
    area.width < ROOMY.width || area.height < ROOMY.height
}

/// Too narrow for a sidebar, but with the height to put things under each other instead.
pub fn is_tall(area: Rect) -> bool {
    area.width < ROOMY.width && area.height >= 24
}

/// Whether part of a screen is nearer to square than to a strip. A cell is twice as tall as wide.
pub fn is_upright(area: Rect) -> bool {
    8 * area.height > 3 * area.width
}

/// An area of this size in the middle of another, or as much of it as fits.
pub fn centred(area: Rect, width: u16, height: u16) -> Rect {
    let (width, height) = (width.min(area.width), height.min(area.height));
    let x = area.x + (area.width - width).div_ceil(2);
    let y = area.y + (area.height - height).div_ceil(2);
    Rect { x, y, width, height }
}

/// Columns of these widths, from the left, each cut to the room that is left.
pub fn side_by_side(area: Rect, widths: impl IntoIterator<Item = u16>, gap: u16) -> Vec<Rect> {
    let mut x = area.x;
    let column = |width: u16| {
        let column = Rect { x, width: width.min(area.right() - x), ..area };
        x = area.right().min(column.right() + gap);
        column
    };
    widths.into_iter().map(column).collect()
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
    top_lines(area, 1)
}

/// An area less a blank line at its top, if it is taller than `least`.
pub fn spaced_off(area: Rect, least: u16) -> Rect {
    if area.height > least { top_line(area)[1] } else { area }
}

/// So many lines at the top of an area, and the rest.
pub fn top_lines(area: Rect, lines: u16) -> [Rect; 2] {
    bottom_lines(area, area.height.saturating_sub(lines))
}

/// An area less so many lines at the bottom, and those lines.
pub fn bottom_lines(area: Rect, lines: u16) -> [Rect; 2] {
    let above = Rect { height: area.height.saturating_sub(lines), ..area };
    [above, Rect { y: above.bottom(), height: area.height - above.height, ..area }]
}

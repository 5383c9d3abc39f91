//! A burst of sparks, for the rare things.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::widgets::Widget;

use crate::ui::motion::scatter;
use crate::ui::palette::Palette;

/// It falls only on bare cells of the same colour as its area's corner, so it hides nothing.
pub struct Confetti<'a> {
    /// From 0 to 1, while there is any.
    pub time: Option<f32>,
    pub palette: &'a Palette,
}

impl Widget for Confetti<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Some(time) = self.time else { return };
        let Some(corner) = buffer.cell(area.as_position()) else { return };
        let ground = corner.bg;
        let styles =
            [self.palette.accent, self.palette.good, self.palette.strong, self.palette.bad];
        for spark in 0..area.area() as usize / 9 {
            // Each is thrown up from the foot of the area, and falls back.
            let across = 0.5 + scatter(3 * spark) * (0.2 + 0.5 * time);
            let up = (3.2 + 1.2 * scatter(3 * spark + 1)) * time - 3.4 * time * time
                + 0.25 * scatter(3 * spark + 2);
            let x = f32::from(area.x) + across * f32::from(area.width);
            let y = f32::from(area.bottom()) - up * f32::from(area.height);
            let position = Position::new(x as u16, y as u16);
            let beside = |dx: i16| buffer.cell((position.x.saturating_add_signed(dx), position.y));
            let is_inside = x >= 0.0 && y >= 0.0 && area.contains(position);
            let is_bare = (-3..=3).all(|dx| beside(dx).is_some_and(|cell| cell.symbol() == " "));
            if is_inside && is_bare && buffer[position].bg == ground {
                buffer[position].set_char(['✦', '•', '◆'][spark % 3]).set_style(styles[spark % 4]);
            }
        }
    }
}

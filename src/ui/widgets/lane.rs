//! One player's way to a goal: what is banked, then what is at risk, then what is still to go.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use crate::rules::seat::Seat;
use crate::ui::layout::top_line;
use crate::ui::palette::Palette;
use crate::ui::theme::Material;

pub struct Lane<'a> {
    pub seat: Seat,
    pub name: String,
    pub to_move: bool,
    pub banked: u16,
    pub at_risk: u16,
    pub goal: u16,
    /// How much of what is at risk has been made safe, from 0 to 1, while it is being banked.
    pub banking: f32,
    pub palette: &'a Palette,
}

impl Widget for Lane<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let palette = self.palette;
        let [heading, bar] = top_line(area);
        let name = match self.to_move {
            true => Span::styled(format!("▶ {}", self.name), palette.accent),
            false => Span::styled(format!("  {}", self.name), palette.text),
        };

        let at_risk = if self.at_risk > 0 { format!(" + {}", self.at_risk) } else { String::new() };
        let mut figures = Line::from_iter([
            Span::styled(self.banked.to_string(), palette.strong),
            Span::styled(at_risk, palette.accent),
            Span::styled(format!(" of {}", self.goal), palette.dim),
        ]);
        // The goal gives way where the figures would run into the name.
        if name.width() + figures.width() >= heading.width.into() {
            figures.spans.pop();
        }
        name.render(heading, buffer);
        figures.right_aligned().render(heading, buffer);

        let columns = |points: f32| (points / f32::from(self.goal)).min(1.0) * f32::from(bar.width);
        let safe = columns(f32::from(self.banked) + self.banking * f32::from(self.at_risk)).ceil()
            as usize;
        let reach = columns((self.banked + self.at_risk).into()).ceil() as usize;
        let track = if palette.well.bg == palette.felt.bg { "·" } else { " " };
        let stretches = [
            Span::styled("█".repeat(safe), palette.material(Material::of_dice(self.seat))),
            Span::styled("▒".repeat(reach - safe), palette.accent),
            Span::styled(track.repeat(usize::from(bar.width) - reach), palette.line),
        ];
        for line in bar.rows() {
            Line::from_iter(stretches.clone()).style(palette.well).render(line, buffer);
        }
    }
}

//! The glow at the foot of the table, which leaps once the flame is lit.

use ratatui::layout::Rect;

use crate::ui::surface::Surface;

pub fn draw(is_lit: bool, surface: &mut Surface, area: Rect) {
    let strength = if is_lit { 1.0 } else { 0.5 };
    for place in area.intersection(surface.buffer.area).positions() {
        let across = (f64::from(place.x - area.x) + 0.5) / f64::from(area.width);
        let down = f64::from(place.y - area.y + 1) / f64::from(area.height);
        let middle = 1.0 - (2.0 * across - 1.0).powi(2);
        let tongues = 0.8 + 0.2 * (across * 23.0).sin() * (across * 9.0).cos();
        let glow = (down + middle * tongues - 1.0).clamp(0.0, 1.0);
        // A few steps of colour cost a terminal fewer bytes than many.
        let style = surface.palette.embers((5.0 * strength * glow).round() / 5.0);
        surface.buffer[place].set_style(style);
    }
}

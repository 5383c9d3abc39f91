//! A theme's colours, for the page's style.

use std::collections::BTreeMap;

use ratatui::style::Color;

use crate::ui::theme::ThemeName;

/// Each is a CSS variable's name and value.
pub fn colours(name: ThemeName) -> BTreeMap<&'static str, String> {
    let theme = name.theme();
    let swatches = [
        ("ground", theme.panel),
        ("felt", theme.felt),
        ("text", theme.text),
        ("dim", theme.dim),
        ("accent", theme.accent),
        ("good", theme.good),
        ("bad", theme.bad),
        ("line", theme.line),
    ];
    swatches.map(|(name, swatch)| (name, Color::to_string(&swatch.full))).into()
}

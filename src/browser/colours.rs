//! A theme's colours, for the page's style.

use std::collections::BTreeMap;

use ratatui::style::Color;

use crate::rules::material::Material;
use crate::ui::theme::ThemeName;

/// Each is a CSS variable's name and value.
pub fn colours(name: ThemeName) -> BTreeMap<&'static str, String> {
    let theme = name.theme();
    let swatches = [
        ("ground", theme.panel),
        ("felt", theme.felt),
        ("well", theme.well),
        ("text", theme.text),
        ("dim", theme.dim),
        ("accent", theme.accent),
        ("good", theme.good),
        ("bad", theme.bad),
        ("line", theme.line),
        // A drawing's pixels, by their letters.
        ("g", theme.finish(Material::Gold).body),
        ("s", theme.finish(Material::Silver).body),
        ("c", theme.finish(Material::Copper).body),
        ("t", theme.finish(Material::Theirs).body),
        ("w", theme.finish(Material::Wood).body),
        ("y", theme.finish(Material::Theirs).mark),
        ("k", theme.finish(Material::Wood).mark),
    ];
    swatches.map(|(name, swatch)| (name, Color::to_string(&swatch.full))).into()
}

//! A theme's colours, for the page's style.

use std::collections::BTreeMap;

use ratatui::style::Color;

use crate::rules::material::Material;
use crate::ui::theme::ThemeName;

/// Each is a CSS variable's name and value. The theme that keeps a terminal's own colours is, in a
/// page, whichever suits the system.
pub fn colours(name: ThemeName, is_light: bool) -> BTreeMap<&'static str, String> {
    let theme = match name {
        ThemeName::Terminal if is_light => ThemeName::Light.theme(),
        ThemeName::Terminal => ThemeName::Felt.theme(),
        _ => name.theme(),
    };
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

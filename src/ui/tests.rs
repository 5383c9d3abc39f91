use anstyle::RgbColor;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Color;
use strum::VariantArray;

use super::display::Depth;
use super::key::Key;
use super::palette::Palette;
use super::theme::ThemeName;
use crate::rules::material::Material;

#[test]
fn every_released_name_is_read_in_any_case() {
    let names = "Space Enter Esc Tab BackTab Backspace Delete Insert Up Down Left Right Home End \
        PageUp PageDown F1 F24";
    for name in names.split(' ') {
        assert_eq!(Key::parse(&name.to_uppercase()).unwrap().name(), name);
    }
    let others = ["del", "Ins", "hyphen", "minus", " A ", "A", "й"];
    let read = others.map(|text| Key::parse(text).unwrap().name());
    assert_eq!(read, ["Delete", "Insert", "-", "-", "a", "A", "й"]);
    assert!(["", "f0", "f25", "char", "ctrl-c"].iter().all(|text| Key::parse(text).is_err()));
}

fn rgb(colour: Color) -> Option<[u8; 3]> {
    let RgbColor(red, green, blue) = match colour {
        Color::Rgb(red, green, blue) => RgbColor(red, green, blue),
        Color::Indexed(index) => {
            anstyle_lossy::xterm_to_rgb(index.into(), anstyle_lossy::palette::VGA)
        }
        _ => return None,
    };
    Some([red, green, blue])
}

/// As WCAG 2 defines it.
fn contrast(a: [u8; 3], b: [u8; 3]) -> f64 {
    let luminance = |rgb: [u8; 3]| {
        let linear =
            |c: f64| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) };
        let [r, g, b] = rgb.map(|c| linear(f64::from(c) / 255.0));
        0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
    };
    luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
}

#[test]
fn text_has_enough_contrast_in_every_theme_that_sets_its_colours() {
    let mut checked = 0;
    for (&name, depth) in
        ThemeName::VARIANTS.iter().flat_map(|name| [(name, Depth::True), (name, Depth::Indexed)])
    {
        let palette = Palette::new(name, depth, false);
        let inks = [palette.text, palette.dim, palette.accent, palette.good, palette.bad];
        let text = inks.into_iter().flat_map(|ink| {
            [palette.panel, palette.felt, palette.well].map(|paper| paper.patch(ink))
        });
        for style in text.chain(Material::VARIANTS.iter().map(|&it| palette.lettering(it))) {
            let mut buffer = Buffer::empty(Rect::new(0, 0, 1, 1));
            buffer.set_style(buffer.area, style);
            palette.reduce(&mut buffer);
            if let Some((ink, paper)) = rgb(buffer.content[0].fg).zip(rgb(buffer.content[0].bg)) {
                assert!(contrast(ink, paper) >= 4.5, "{name} at {depth:?}: {ink:?} on {paper:?}");
                checked += 1;
            }
        }
    }
    assert_eq!(checked, 2 * (3 * 15 + 4 * Material::VARIANTS.len()));
}

//! The themes, read from the files in `assets/themes`.

use std::sync::LazyLock;

use ratatui::style::Color;
use toml_edit::Document;

/// What a piece is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Gold,
    Silver,
    Copper,
    /// Your dice.
    Yours,
    Theirs,
    Wood,
}

/// A colour, and its stand-in on a terminal with 16.
#[derive(Clone, Copy, Debug)]
pub struct Swatch {
    pub full: Color,
    pub basic: Color,
}

#[derive(Clone, Copy, Debug)]
pub struct Finish {
    pub body: Swatch,
    pub mark: Swatch,
    /// Sixteen colours cannot be darkened, so the shaded side has its own.
    pub basic_shade: Color,
}

#[derive(Debug)]
pub struct Theme {
    pub panel: Swatch,
    pub felt: Swatch,
    pub text: Swatch,
    pub dim: Swatch,
    pub accent: Swatch,
    pub good: Swatch,
    pub bad: Swatch,
    /// For borders and empty tracks, never for text.
    pub line: Swatch,
    pub finishes: [Finish; 6],
}

/// The first is the default.
pub static THEMES: [(&str, LazyLock<Theme>); 4] = [
    ("felt", LazyLock::new(|| Theme::parse(include_str!("../../assets/themes/felt.toml")))),
    ("light", LazyLock::new(|| Theme::parse(include_str!("../../assets/themes/light.toml")))),
    (
        "high-contrast",
        LazyLock::new(|| Theme::parse(include_str!("../../assets/themes/high-contrast.toml"))),
    ),
    ("terminal", LazyLock::new(|| Theme::parse(include_str!("../../assets/themes/terminal.toml")))),
];

impl Theme {
    fn parse(text: &str) -> Self {
        let file = Document::parse(text).expect("a built-in theme is TOML");
        let colour = |table: &str, key: &str, index: usize| {
            file[table][key][index]
                .as_str()
                .and_then(|name| name.parse().ok())
                .expect("a built-in theme names every colour")
        };
        let [panel, felt, text, dim, accent, good, bad, line] =
            ["panel", "felt", "text", "dim", "accent", "good", "bad", "line"].map(|key| Swatch {
                full: colour("colours", key, 0),
                basic: colour("colours", key, 1),
            });
        let finishes = ["gold", "silver", "copper", "yours", "theirs", "wood"].map(|key| {
            let [body, mark, basic_body, basic_shade, basic_mark] =
                std::array::from_fn(|index| colour("pieces", key, index));
            Finish {
                body: Swatch { full: body, basic: basic_body },
                mark: Swatch { full: mark, basic: basic_mark },
                basic_shade,
            }
        });
        Self { panel, felt, text, dim, accent, good, bad, line, finishes }
    }

    pub fn finish(&self, material: Material) -> Finish {
        self.finishes[material as usize]
    }
}

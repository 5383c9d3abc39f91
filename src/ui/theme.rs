//! The themes, read from the files in `assets/themes`.

use std::sync::LazyLock;

use ratatui::style::Color;
use toml_edit::Document;

use crate::rules::seat::Seat;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum ThemeName {
    Felt,
    Light,
    HighContrast,
    Terminal,
}

/// What a piece is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Material {
    Gold,
    Silver,
    Copper,
    /// Your dice.
    Yours,
    Theirs,
    Wood,
}

impl Material {
    pub fn of_dice(seat: Seat) -> Self {
        [Self::Yours, Self::Theirs][seat]
    }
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
    /// Among 256 colours, where the nearest would be a grey.
    pub indexed_felt: Color,
    /// Sunk into the felt, for trays and cards.
    pub well: Swatch,
    pub text: Swatch,
    pub dim: Swatch,
    pub accent: Swatch,
    pub good: Swatch,
    pub bad: Swatch,
    /// For borders and empty tracks, never for text.
    pub line: Swatch,
    finishes: [Finish; 6],
}

impl ThemeName {
    pub fn theme(self) -> &'static Theme {
        static THEMES: [LazyLock<Theme>; 4] = [
            LazyLock::new(|| Theme::parse(include_str!("../../assets/themes/felt.toml"))),
            LazyLock::new(|| Theme::parse(include_str!("../../assets/themes/light.toml"))),
            LazyLock::new(|| Theme::parse(include_str!("../../assets/themes/high-contrast.toml"))),
            LazyLock::new(|| Theme::parse(include_str!("../../assets/themes/terminal.toml"))),
        ];
        &THEMES[self as usize]
    }
}

impl Theme {
    fn parse(text: &str) -> Self {
        let file = Document::parse(text).expect("a built-in theme is TOML");
        let colour = |table: &str, key: &str, index: usize| {
            let name = file[table][key][index].as_str();
            name.and_then(|name| name.parse().ok()).expect("a built-in theme names every colour")
        };
        let swatch =
            |key| Swatch { full: colour("colours", key, 0), basic: colour("colours", key, 1) };
        let finish = |key| {
            let [body, mark, basic_body, basic_shade, basic_mark] =
                std::array::from_fn(|index| colour("pieces", key, index));
            Finish {
                body: Swatch { full: body, basic: basic_body },
                mark: Swatch { full: mark, basic: basic_mark },
                basic_shade,
            }
        };
        Self {
            panel: swatch("panel"),
            felt: swatch("felt"),
            indexed_felt: colour("colours", "felt", 2),
            well: swatch("well"),
            text: swatch("text"),
            dim: swatch("dim"),
            accent: swatch("accent"),
            good: swatch("good"),
            bad: swatch("bad"),
            line: swatch("line"),
            finishes: ["gold", "silver", "copper", "yours", "theirs", "wood"].map(finish),
        }
    }

    pub fn finish(&self, material: Material) -> Finish {
        self.finishes[material as usize]
    }
}

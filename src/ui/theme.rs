//! The themes.

use ratatui::style::Color::{self, *};

use crate::rules::material::Material;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString, strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum ThemeName {
    Felt,
    Light,
    HighContrast,
    Terminal,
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
    /// For the first materials, in their order.
    finishes: [Finish; 6],
}

impl ThemeName {
    pub fn theme(self) -> &'static Theme {
        match self {
            Self::Felt => &FELT,
            Self::Light => &LIGHT,
            Self::HighContrast => &HIGH_CONTRAST,
            Self::Terminal => &TERMINAL,
        }
    }
}

impl Theme {
    pub fn finish(&self, material: Material) -> Finish {
        match material {
            Material::Ember => finish(0x4a1a10, 0xffa030, [Red, Red, LightYellow]),
            Material::Iron => finish(0x4c545e, 0xf0f2f5, [DarkGray, DarkGray, White]),
            Material::Jade => finish(0x52c98a, 0x06281a, [LightGreen, Green, Black]),
            Material::Lead => finish(0x3c4a78, 0xdfe4f5, [Blue, Blue, White]),
            Material::Glass => finish(0x8fdcf0, 0x0b3a52, [LightCyan, Cyan, Black]),
            Material::Amethyst => finish(0x7a3fc4, 0xffffff, [Magenta, Magenta, White]),
            Material::Ruby => finish(0xc4104c, 0xffffff, [LightRed, Red, White]),
            themed => self.finishes[themed as usize],
        }
    }
}

const fn rgb(hex: u32) -> Color {
    Color::from_u32(hex)
}

const fn swatch(full: Color, basic: Color) -> Swatch {
    Swatch { full, basic }
}

/// The body and its markings, and then among 16 colours the body, its shade and its markings.
const fn finish(body: u32, mark: u32, [basic_body, basic_shade, basic_mark]: [Color; 3]) -> Finish {
    Finish { body: swatch(rgb(body), basic_body), mark: swatch(rgb(mark), basic_mark), basic_shade }
}

static FELT: Theme = Theme {
    panel: swatch(rgb(0x12141a), Black),
    felt: swatch(rgb(0x0f3d2e), Black),
    indexed_felt: Indexed(22),
    well: swatch(rgb(0x0a2a20), Black),
    text: swatch(rgb(0xeceae2), White),
    dim: swatch(rgb(0xbfcbc7), Gray),
    accent: swatch(rgb(0xf5c542), LightYellow),
    good: swatch(rgb(0x7ee2a8), LightGreen),
    bad: swatch(rgb(0xffab9e), LightRed),
    line: swatch(rgb(0x4d5868), DarkGray),
    finishes: [
        finish(0xf0bd2e, 0x2f2205, [LightYellow, Yellow, Black]),
        finish(0xc4ccda, 0x2a2f38, [White, Gray, Black]),
        finish(0xd98a52, 0x40200c, [LightRed, Red, Black]),
        finish(0xf1ecdc, 0x23222b, [White, Gray, Black]),
        finish(0xcf2f2c, 0xfff8ea, [Red, Red, White]),
        finish(0xdcb57a, 0x3f2810, [Gray, DarkGray, Black]),
    ],
};

/// For a bright room.
static LIGHT: Theme = Theme {
    panel: swatch(rgb(0xfaf8f2), White),
    felt: swatch(rgb(0xd7ecd9), White),
    indexed_felt: Indexed(194),
    well: swatch(rgb(0xeef6ec), White),
    text: swatch(rgb(0x1c2024), Black),
    dim: swatch(rgb(0x4a5358), DarkGray),
    accent: swatch(rgb(0x7a4300), Blue),
    good: swatch(rgb(0x0a5c2c), Black),
    bad: swatch(rgb(0xa31515), Red),
    line: swatch(rgb(0xa5aaa5), DarkGray),
    finishes: [
        finish(0xe3a81c, 0x422c04, [Yellow, DarkGray, Black]),
        finish(0x9aa6b8, 0x1f252e, [Cyan, DarkGray, Black]),
        finish(0xd4834a, 0x2e1504, [Red, Red, White]),
        finish(0x2c5fb8, 0xffffff, [Blue, Blue, White]),
        finish(0xc42e2b, 0xffffff, [Red, Red, White]),
        finish(0xcf9f5c, 0x33200a, [DarkGray, Black, White]),
    ],
};

/// Pure colours on black.
static HIGH_CONTRAST: Theme = Theme {
    panel: swatch(rgb(0x000000), Black),
    felt: swatch(rgb(0x000000), Black),
    indexed_felt: Indexed(16),
    well: swatch(rgb(0x000000), Black),
    text: swatch(rgb(0xffffff), White),
    dim: swatch(rgb(0xe0e0e0), White),
    accent: swatch(rgb(0xffff00), LightYellow),
    good: swatch(rgb(0x40ff80), LightGreen),
    bad: swatch(rgb(0xff9c9c), LightRed),
    line: swatch(rgb(0xc0c0c0), Gray),
    finishes: [
        finish(0xffe000, 0x000000, [LightYellow, Yellow, Black]),
        finish(0xf0f0f0, 0x000000, [White, Gray, Black]),
        finish(0xff9a4d, 0x000000, [LightRed, Red, Black]),
        finish(0xffffff, 0x000000, [White, Gray, Black]),
        finish(0x30d8ff, 0x000000, [LightCyan, Cyan, Black]),
        finish(0xe8e8e8, 0x000000, [White, DarkGray, Black]),
    ],
};

/// Keeps the terminal's own background and text. Its pieces are mid-toned, to show on any.
static TERMINAL: Theme = Theme {
    panel: swatch(Reset, Reset),
    felt: swatch(Reset, Reset),
    indexed_felt: Reset,
    well: swatch(Reset, Reset),
    text: swatch(Reset, Reset),
    dim: swatch(Reset, Reset),
    accent: swatch(LightBlue, LightBlue),
    good: swatch(Green, Green),
    bad: swatch(Red, Red),
    line: swatch(DarkGray, DarkGray),
    finishes: [
        finish(0xe0a820, 0x3d2904, [Yellow, DarkGray, Black]),
        finish(0x9aa6b8, 0x1f252e, [Cyan, DarkGray, Black]),
        finish(0xd4834a, 0x2e1504, [Red, Red, White]),
        finish(0x3570cf, 0xffffff, [Blue, Blue, White]),
        finish(0xcf2f2c, 0xffffff, [Red, Red, White]),
        finish(0xc9995a, 0x33200a, [DarkGray, DarkGray, White]),
    ],
};

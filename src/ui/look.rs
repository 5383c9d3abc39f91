//! A theme as this terminal can show it. Screens ask for a role or a material, never a colour.

use ratatui::buffer::Buffer;
use ratatui::style::{Color, Style};
use ratatui::text::Span;

use super::theme::{Material, Swatch, Theme};

/// How many colours the terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Full,
    Indexed,
    Basic,
    Colourless,
}

impl Depth {
    /// `variable` reads the environment.
    pub fn detect(variable: impl Fn(&str) -> String) -> Self {
        let term = variable("TERM");
        if !variable("NO_COLOR").is_empty() {
            Self::Colourless
        } else if matches!(variable("COLORTERM").as_str(), "truecolor" | "24bit")
            || term.ends_with("direct")
            || cfg!(windows) && term.is_empty()
        {
            Self::Full
        } else if term.contains("256") {
            Self::Indexed
        } else {
            Self::Basic
        }
    }
}

/// What a piece of text is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Strong,
    Dim,
    Accent,
    Good,
    Bad,
    Line,
    /// Under the cursor.
    Chosen,
}

/// The colour of one pixel. The terminal's own two colours are apart from the rest, because each
/// can only be had as a foreground or as a background.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pigment {
    Paper,
    Ink,
    Colour(Color),
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub theme: &'static Theme,
    pub depth: Depth,
    pub ascii: bool,
}

impl Look {
    fn colour(self, swatch: Swatch) -> Color {
        match self.depth {
            Depth::Full | Depth::Indexed => swatch.full,
            Depth::Basic => swatch.basic,
            Depth::Colourless => Color::Reset,
        }
    }

    pub fn panel(self) -> Style {
        self.style(Role::Text).bg(self.colour(self.theme.panel))
    }

    pub fn felt(self) -> Style {
        self.style(Role::Text).bg(self.colour(self.theme.felt))
    }

    pub fn style(self, role: Role) -> Style {
        let ink = |swatch| Style::new().fg(self.colour(swatch));
        match role {
            Role::Text => ink(self.theme.text),
            Role::Strong => ink(self.theme.text).bold(),
            Role::Dim => ink(self.theme.dim),
            Role::Accent => ink(self.theme.accent).bold(),
            Role::Good => ink(self.theme.good).bold(),
            Role::Bad => ink(self.theme.bad).bold(),
            Role::Line => ink(self.theme.line),
            Role::Chosen => ink(self.theme.accent).bold().reversed(),
        }
    }

    pub fn span(self, role: Role, text: impl ToString) -> Span<'static> {
        Span::styled(text.to_string(), self.style(role))
    }

    /// A material under some light. 1 is its own colour, less is shade and more is shine.
    pub fn lit(self, material: Material, light: f32) -> Pigment {
        let finish = self.theme.finish(material);
        match self.colour(finish.body) {
            Color::Reset => Pigment::Ink,
            body @ Color::Rgb(..) => Pigment::Colour(shaded(body, light)),
            _ if light < 0.8 => Pigment::Colour(finish.basic_shade),
            body => Pigment::Colour(body),
        }
    }

    /// Pips and lettering.
    pub fn mark(self, material: Material) -> Pigment {
        match self.colour(self.theme.finish(material).mark) {
            Color::Reset => Pigment::Paper,
            mark => Pigment::Colour(mark),
        }
    }

    /// For text that lies on a piece.
    pub fn lettering(self, material: Material, light: f32) -> Style {
        match (self.mark(material), self.lit(material, light)) {
            (Pigment::Colour(mark), Pigment::Colour(body)) => Style::new().fg(mark).bg(body).bold(),
            _ => Style::new().reversed().bold(),
        }
    }

    /// The felt in shade, if the theme has felt and the terminal can shade it.
    pub fn shadow(self) -> Option<Pigment> {
        let felt = self.colour(self.theme.felt);
        let bright = matches!(felt, Color::Rgb(_, green, _) if green > 128);
        let shadow = shaded(felt, if bright { 0.89 } else { 0.62 });
        (shadow != felt && self.depth == Depth::Full).then_some(Pigment::Colour(shadow))
    }

    /// A colour halfway to the panel's, for what lies behind a dialog.
    pub fn faded(self, colour: Color) -> Color {
        match (colour, self.colour(self.theme.panel)) {
            (Color::Rgb(r, g, b), Color::Rgb(x, y, z)) => {
                Color::Rgb(r.midpoint(x), g.midpoint(y), b.midpoint(z))
            }
            _ => colour,
        }
    }

    /// A role's colour, for charts.
    pub fn pigment(self, role: Role) -> Pigment {
        self.style(role)
            .fg
            .filter(|&colour| colour != Color::Reset)
            .map_or(Pigment::Ink, Pigment::Colour)
    }

    /// Reduces a finished frame to the colours and characters that the terminal has.
    pub fn reduce(self, buffer: &mut Buffer) {
        if self.depth == Depth::Indexed {
            // Neighbouring cells mostly share their colours.
            let mut last = [(Color::Reset, Color::Reset); 2];
            for cell in &mut buffer.content {
                for (colour, last) in [&mut cell.fg, &mut cell.bg].into_iter().zip(&mut last) {
                    if last.0 != *colour {
                        *last = (
                            *colour,
                            nearest(*colour).map_or(*colour, |(index, _)| Color::Indexed(index)),
                        );
                    }
                    *colour = last.1;
                }
            }
        }
        if self.ascii {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or('?', in_ascii));
            }
        }
    }
}

fn shaded(colour: Color, light: f32) -> Color {
    let Color::Rgb(red, green, blue) = colour else { return colour };
    let [red, green, blue] = [red, green, blue]
        .map(f32::from)
        .map(|c| if light > 1.0 { c + (255.0 - c) * (light - 1.0) } else { c * light } as u8);
    Color::Rgb(red, green, blue)
}

/// The nearest of xterm's 256 colours, and what it looks like. A tinted colour stays tinted.
fn nearest(colour: Color) -> Option<(u8, [u8; 3])> {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let Color::Rgb(red, green, blue) = colour else { return None };
    let (low, high) = (red.min(green).min(blue), red.max(green).max(blue));
    let mean = ((u16::from(red) + u16::from(green) + u16::from(blue)) / 3) as u8;
    if high - low < 20 && (5..=246).contains(&mean) {
        let step = (mean.saturating_sub(3) / 10).min(23);
        return Some((232 + step, [8 + 10 * step; 3]));
    }
    let steps = [red, green, blue]
        .map(|c| (0..6).min_by_key(|&step| LEVELS[usize::from(step)].abs_diff(c)).unwrap_or(0_u8));
    Some((
        16 + 36 * steps[0] + 6 * steps[1] + steps[2],
        steps.map(|step| LEVELS[usize::from(step)]),
    ))
}

fn in_ascii(glyph: char) -> char {
    match glyph {
        '─' | '╌' => '-',
        '━' => '=',
        '│' | '┃' => '|',
        '╭' | '╮' | '╰' | '╯' | '└' | '┼' | '╋' | '✓' => '+',
        '█' | '●' => '#',
        '▀' => '"',
        '▄' => ',',
        '░' => ':',
        '·' | '…' => '.',
        '✦' | '•' => '*',
        '✗' | '×' => 'x',
        '¢' => 'c',
        '←' | '‹' => '<',
        '→' | '›' | '▶' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        _ => '?',
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ui::theme::THEMES;

    /// As WCAG 2 defines it.
    fn contrast(a: [u8; 3], b: [u8; 3]) -> f64 {
        let luminance = |rgb: [u8; 3]| {
            let [r, g, b] = rgb
                .map(|c| f64::from(c) / 255.0)
                .map(|c| if c <= 0.04045 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) });
            0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05
        };
        luminance(a).max(luminance(b)) / luminance(a).min(luminance(b))
    }

    #[test]
    fn text_has_enough_contrast_in_every_theme_that_sets_its_colours() {
        let mut checked = 0;
        for (name, theme) in &THEMES {
            let inks = [theme.text, theme.dim, theme.accent, theme.good, theme.bad];
            let text = inks.into_iter().flat_map(|ink| [(ink, theme.panel), (ink, theme.felt)]);
            if let Some(Pigment::Colour(Color::Rgb(x, y, z))) =
                (Look { theme, depth: Depth::Full, ascii: false }).shadow()
            {
                for ink in inks {
                    let Color::Rgb(r, g, b) = ink.full else { continue };
                    assert!(contrast([r, g, b], [x, y, z]) >= 4.5, "{name}: {ink:?} in the shade");
                }
            }
            for (ink, paper) in text.chain(theme.finishes.map(|finish| (finish.mark, finish.body)))
            {
                let (Color::Rgb(r, g, b), Color::Rgb(x, y, z)) = (ink.full, paper.full) else {
                    continue;
                };
                let full = contrast([r, g, b], [x, y, z]);
                let indexed =
                    contrast(nearest(ink.full).unwrap().1, nearest(paper.full).unwrap().1);
                assert!(
                    full >= 4.5 && indexed >= 4.5,
                    "{name}: {ink:?} on {paper:?} is {full:.2}, and {indexed:.2} in 256 colours"
                );
                checked += 1;
            }
        }
        assert_eq!(checked, 3 * 16 + 6);
    }

    #[test]
    fn the_environment_chooses_the_depth() {
        for (no_color, colorterm, term, depth) in [
            ("1", "truecolor", "xterm-256color", Depth::Colourless),
            ("", "truecolor", "xterm", Depth::Full),
            ("", "", "xterm-256color", Depth::Indexed),
            ("", "", "xterm", Depth::Basic),
        ] {
            let variable = |name: &str| match name {
                "NO_COLOR" => no_color.to_string(),
                "COLORTERM" => colorterm.to_string(),
                _ => term.to_string(),
            };
            assert_eq!(Depth::detect(variable), depth);
        }
    }
}

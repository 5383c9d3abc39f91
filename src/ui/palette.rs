//! A theme as this terminal can show it. Screens ask for a style by its purpose, never for a colour.

use anstyle::RgbColor;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Color::{self, *};
use ratatui::style::{Modifier, Style};

use super::display::Depth;
use super::theme::{Swatch, Theme, ThemeName};
use crate::play::report::Tone;
use crate::rules::material::Material;

pub const NO_BREAK_SPACE: &str = "\u{a0}";

const EMBER: Color = Rgb(0xd0, 0x42, 0x08);

/// The colours that have names, in the order that terminals number them.
const PLAIN: [Color; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
const BRIGHT: [Color; 8] =
    [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];

/// From 0 to 7 for a plain colour, and from 8 to 15 for a bright one.
pub fn number_of_named(colour: Color) -> Option<u8> {
    PLAIN.iter().chain(&BRIGHT).position(|&named| named == colour).map(|number| number as u8)
}

#[derive(Clone, Debug)]
pub struct Palette {
    pub name: ThemeName,
    pub depth: Depth,
    pub ascii: bool,

    // Backgrounds, each with the colour of its text.
    pub panel: Style,
    pub felt: Style,
    pub well: Style,

    pub text: Style,
    pub strong: Style,
    pub dim: Style,
    pub accent: Style,
    pub good: Style,
    pub bad: Style,
    /// For borders and empty tracks, never for text.
    pub line: Style,
    /// Under the cursor.
    pub chosen: Style,
}

fn at_depth(swatch: Swatch, depth: Depth) -> Color {
    match depth {
        Depth::True | Depth::Indexed => swatch.full,
        Depth::Basic => swatch.basic,
        Depth::None => Color::Reset,
    }
}

impl Palette {
    pub fn new(name: ThemeName, depth: Depth, ascii: bool) -> Self {
        let theme = name.theme();
        let ink = |swatch| Style::new().fg(at_depth(swatch, depth));
        let paper = |swatch| ink(theme.text).bg(at_depth(swatch, depth));
        let felt = match depth {
            Depth::Indexed => ink(theme.text).bg(theme.indexed_felt),
            _ => paper(theme.felt),
        };
        Self {
            name,
            depth,
            ascii,
            panel: paper(theme.panel),
            felt,
            well: paper(theme.well),
            text: ink(theme.text),
            strong: ink(theme.text).bold(),
            dim: ink(theme.dim),
            accent: ink(theme.accent).bold(),
            good: ink(theme.good).bold(),
            bad: ink(theme.bad).bold(),
            line: ink(theme.line),
            chosen: ink(theme.accent).bold().reversed(),
        }
    }

    /// For a table of embers, where the terminal and the theme have colours to mix.
    pub fn glowing(self) -> Self {
        let (Some(paper @ Rgb(..)), Depth::True) = (self.panel.bg, self.depth) else { return self };
        let ember = |share| self.text.bg(mixed(paper, EMBER, share));
        Self { felt: ember(0.13), well: ember(0.03), ..self }
    }

    /// The background of such a table, from 0 for cold to 1 for its fire's heart.
    pub fn embers(&self, glow: f64) -> Style {
        let felt = self.felt.bg.filter(|_| self.depth == Depth::True);
        felt.map_or(Style::new(), |felt| Style::new().bg(mixed(felt, EMBER, 0.5 * glow)))
    }

    pub fn theme(&self) -> &'static Theme {
        self.name.theme()
    }

    pub fn tone(&self, tone: Tone) -> Style {
        match tone {
            Tone::Plain => self.text,
            Tone::Quiet => self.dim,
            Tone::Strong => self.strong,
            Tone::Notable => self.accent,
            Tone::Good => self.good,
            Tone::Bad => self.bad,
        }
    }

    /// For drawing in a material's colour.
    pub fn material(&self, material: Material) -> Style {
        Style::new().fg(at_depth(self.theme().finish(material).body, self.depth))
    }

    /// For text that lies on a piece.
    pub fn lettering(&self, material: Material) -> Style {
        let finish = self.theme().finish(material);
        let [mark, body] = [finish.mark, finish.body].map(|swatch| at_depth(swatch, self.depth));
        Style::new().fg(mark).bg(body).bold()
    }

    /// For a figure on a map, from 0 for cold to 1 for hot. One that is not lit lies back.
    pub fn heat(&self, heat: f64, is_lit: bool) -> Style {
        let ink = if is_lit { self.strong } else { self.dim };
        let (Some(paper), Some(cold), Some(hot)) = (self.panel.bg, self.good.fg, self.bad.fg)
        else {
            return ink;
        };
        let colour = match heat {
            ..0.5 => mixed(cold, self.accent.fg.unwrap_or(cold), 2.0 * heat),
            _ => mixed(self.accent.fg.unwrap_or(hot), hot, 2.0 * heat - 1.0),
        };
        ink.bg(mixed(paper, colour, if is_lit { 0.45 } else { 0.18 }))
    }

    /// Fades an area toward the panel's colour, for what lies behind a dialog.
    pub fn fade(&self, area: Rect, buffer: &mut Buffer) {
        let faded = |colour| self.panel.bg.map_or(colour, |paper| mixed(colour, paper, 0.5));
        for position in area.intersection(buffer.area).positions() {
            let cell = &mut buffer[position];
            cell.fg = faded(cell.fg);
            cell.bg = faded(cell.bg);
            cell.modifier.remove(Modifier::BOLD);
        }
    }

    /// Reduces a finished frame to the colours and characters that the terminal has.
    pub fn reduce(&self, buffer: &mut Buffer) {
        // It has done its work in wrapping, and some terminals draw it as a mark.
        for cell in buffer.content.iter_mut().filter(|cell| cell.symbol() == NO_BREAK_SPACE) {
            cell.set_char(' ');
        }
        match self.depth {
            Depth::Indexed => reduce_to_256(&mut buffer.content),
            Depth::Basic => buffer.content.iter_mut().for_each(suit_the_console),
            Depth::True | Depth::None => {}
        }
        if self.ascii {
            for cell in buffer.content.iter_mut().filter(|cell| !cell.symbol().is_ascii()) {
                cell.set_char(cell.symbol().chars().next().map_or('?', in_ascii));
            }
        }
    }
}

/// So far from one colour toward another. The sixteen that have names cannot be mixed.
fn mixed(from: Color, to: Color, share: f64) -> Color {
    let (Color::Rgb(r, g, b), Color::Rgb(x, y, z)) = (from, to) else { return from };
    let between = |a: u8, b: u8| (f64::from(a) + share * (f64::from(b) - f64::from(a))) as u8;
    Color::Rgb(between(r, x), between(g, y), between(b, z))
}

fn reduce_to_256(cells: &mut [Cell]) {
    // Finding the nearest is slow, and a frame has few colours.
    let mut nearest = std::collections::HashMap::new();
    for colour in cells.iter_mut().flat_map(|cell| [&mut cell.fg, &mut cell.bg]) {
        if let Color::Rgb(red, green, blue) = *colour {
            let find = || anstyle_lossy::rgb_to_xterm(RgbColor(red, green, blue)).index();
            *colour = Color::Indexed(*nearest.entry(*colour).or_insert_with(find));
        }
    }
}

/// On the Linux console bold only brightens a colour, and a background cannot be bright.
fn suit_the_console(cell: &mut Cell) {
    cell.modifier.remove(Modifier::BOLD);
    let reversed = cell.modifier.contains(Modifier::REVERSED);
    let background = if reversed { &mut cell.fg } else { &mut cell.bg };
    if let Some(number) = BRIGHT.iter().position(|bright| bright == background) {
        *background = PLAIN[number];
    }
}

fn in_ascii(glyph: char) -> char {
    match glyph {
        '─' | '╌' | '▁' | '▂' => '-',
        '━' | '═' | '▃' | '▄' | '▅' => '=',
        '│' | '┃' | '║' | '▕' | '▏' | '▎' | '▍' | '▌' | '▐' => '|',
        '┌'..='╰' | '✓' => '+',
        '█' | '■' | '▆' | '▇' | '▋' | '▊' | '▉' => '#',
        '♦' | '●' | '○' | '◆' | '♥' => 'o',
        '▀' => '"',
        '░' | '▒' => ':',
        '·' | '…' => '.',
        '✦' | '•' | '▖'..='▟' | '\u{2800}'..='\u{28ff}' => '*',
        '✗' | '×' | '□' => 'x',
        '¢' => 'c',
        '←' | '‹' => '<',
        '→' | '›' | '▶' => '>',
        '↑' | '▲' => '^',
        '↓' | '▼' => 'v',
        _ => '?',
    }
}

//! What a player can set.

use std::collections::BTreeMap;
use std::time::Duration;

use super::display::{Depth, Display, Graphics};
use super::keymap::Keymap;
use super::palette::Palette;
use super::theme::ThemeName::{self, Felt, HighContrast, Light, Terminal};
use crate::play::link::WebAddress;
use crate::rules::info::GameId;
use crate::rules::setup::Setup;

/// Makes each row both a field of [`Settings`] and a [`Setting`] in [`SETTINGS`].
macro_rules! settings {
    ($($name:ident: $type:ty = [$($word:literal => $value:expr),+], $reach:ident, $about:literal;)+) => {
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Settings {
            $(pub $name: $type,)+
            /// Where the page is, if what is shared should be a link to it.
            pub web_address: Option<WebAddress>,
            pub keymap: Keymap,
            /// The options last chosen for each game, where they have been.
            pub options: Vec<Setup>,
            /// The headings that the file has any setting under, by its name. It is saved there.
            pub strays: BTreeMap<&'static str, Vec<String>>,
        }

        impl Settings {
            pub fn new(keymap: Keymap) -> Self {
                let (web_address, options, strays) = Default::default();
                Self { $($name: [$($value),+][0],)+ web_address, keymap, options, strays }
            }
        }

        pub const SETTINGS: &[Setting] = &[$(Setting {
            name: stringify!($name),
            about: $about,
            reach: Reach::$reach,
            words: &[$($word),+],
            is: |settings, index| settings.$name == [$($value),+][index],
            set: |settings, index| settings.$name = [$($value),+][index],
        }),+];
    };
}

// Each with its key in the file, and its values. The first is the default.
settings! {
    theme: ThemeName = ["felt" => Felt, "light" => Light, "high-contrast" => HighContrast, "terminal" => Terminal],
        Any, "The colours of the table and the menus.";
    colours: Option<Depth> = ["auto" => None, "true" => Some(Depth::True), "256" => Some(Depth::Indexed),
        "16" => Some(Depth::Basic), "none" => Some(Depth::None)],
        Terminal, "How many colours to use. Auto asks the environment.";
    pictures: Option<bool> = ["auto" => None, "on" => Some(true), "off" => Some(false)],
        Terminal, "Coins and dice as pictures, in a terminal that has kitty's graphics protocol.";
    ascii: bool = ["off" => false, "on" => true],
        Terminal, "For terminals without block characters.";
    motion: Motion = ["normal" => Motion::Normal, "fast" => Motion::Fast, "off" => Motion::Off],
        Any, "How coins and dice move. Off shows only where they land.";
    mouse: bool = ["on" => true, "off" => false],
        Terminal, "Click on things, or leave the mouse to the terminal.";
    coach: bool = ["on" => true, "off" => false],
        Any, "Show the live odds, and mark each move once it is made.";
    cursor: bool = ["off" => false, "on" => true],
        Terminal, "Show the terminal's cursor on the selection. It is always there, for screen readers.";
    plain: bool = ["off" => false, "on" => true],
        Terminal, "Start in plain mode, for screen readers. Only config.toml can turn this off again.";
}

/// Where a setting means something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Any,
    Terminal,
}

pub struct Setting {
    pub name: &'static str,
    pub reach: Reach,
    pub about: &'static str,
    /// One for each of its values. `is` and `set` take an index into these.
    pub words: &'static [&'static str],
    is: fn(&Settings, usize) -> bool,
    pub set: fn(&mut Settings, usize),
}

impl Setting {
    fn index(&self, settings: &Settings) -> usize {
        (0..self.words.len()).find(|&index| (self.is)(settings, index)).unwrap_or(0)
    }

    pub fn word(&self, settings: &Settings) -> &'static str {
        self.words[self.index(settings)]
    }

    pub fn step(&self, settings: &mut Settings, by: isize) {
        let length = self.words.len();
        (self.set)(settings, (self.index(settings) + length).saturating_add_signed(by) % length);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Normal,
    Fast,
    Off,
}

impl Motion {
    /// The length of an ornament, which has none when motion is off.
    pub fn animate(self, length: Duration) -> Duration {
        if self == Self::Off { Duration::ZERO } else { length }
    }

    /// How far animations get in this much real time.
    pub fn hasten(self, elapsed: Duration) -> Duration {
        if self == Self::Fast { elapsed * 5 / 2 } else { elapsed }
    }
}

impl Settings {
    pub fn options_of(&self, game: GameId) -> Option<&Setup> {
        self.options.iter().find(|setup| setup.game() == game)
    }

    pub fn remember(&mut self, setup: Setup) {
        self.options.retain(|other| other.game() != setup.game());
        self.options.push(setup);
    }

    pub fn palette(&self, display: Display) -> Palette {
        let depth = self.colours.unwrap_or(display.depth);
        Palette::new(self.theme, depth, self.ascii || display.ascii)
    }

    pub fn wants_pictures(&self, display: Display) -> bool {
        let palette = self.palette(display);
        match (self.pictures, display.graphics) {
            (None, Graphics::Known) => palette.depth == Depth::True && !palette.ascii,
            (Some(true), graphics) => graphics != Graphics::Blocked && !palette.ascii,
            _ => false,
        }
    }
}

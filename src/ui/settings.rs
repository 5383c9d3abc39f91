//! What a player can set.

use std::fmt::Display as Named;
use std::time::Duration;

use strum::VariantArray;

use super::display::{Depth, Display, Graphics};
use super::keymap::Keymap;
use super::palette::Palette;
use super::theme::ThemeName;
use crate::rules::info::GameId;
use crate::rules::input::{BadInput, same_name, yes_or_no};
use crate::rules::setup::Setup;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Colours {
    #[default]
    Auto,
    True,
    #[strum(serialize = "256")]
    Indexed,
    #[strum(serialize = "16")]
    Basic,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Pictures {
    #[default]
    Auto,
    On,
    Off,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Motion {
    #[default]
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

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    pub theme: ThemeName,
    pub colours: Colours,
    pub pictures: Pictures,
    pub ascii: bool,
    pub motion: Motion,
    pub mouse: bool,
    pub coach: bool,
    pub cursor: bool,
    pub keymap: Keymap,
    /// The options last chosen for each game, where they have been.
    pub options: Vec<Setup>,
    /// Settings that the file has under some heading, and that heading's path. They are saved there.
    pub strays: Vec<(Setting, Vec<String>)>,
}

/// One of the fields of [`Settings`] that takes a few values. Its name is its key in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Setting {
    Theme,
    Colours,
    Pictures,
    Ascii,
    Motion,
    Mouse,
    Coach,
    Cursor,
}

impl Setting {
    pub fn about(self) -> &'static str {
        match self {
            Self::Theme => "The colours of the table. Terminal keeps your own background.",
            Self::Colours => "How many colours to use. Auto asks the environment.",
            Self::Pictures => {
                "Coins and dice as pictures, where the terminal has kitty's graphics protocol."
            }
            Self::Ascii => "For terminals without block characters.",
            Self::Motion => "How coins and dice move. Off shows only where they land.",
            Self::Mouse => "Click on things, or leave the mouse to the terminal.",
            Self::Coach => "Show the live odds, and mark each move once it is made.",
            Self::Cursor => {
                "Show the terminal's cursor on the selection. It is always there, for screen readers."
            }
        }
    }

    pub fn is_flag(self) -> bool {
        matches!(self, Self::Ascii | Self::Mouse | Self::Coach | Self::Cursor)
    }
}

/// A value that is one of a few, each with a name.
pub trait OneOf {
    fn names(&self) -> Vec<String>;
    fn index(&self) -> usize;
    fn select(&mut self, index: usize);

    fn name(&self) -> String {
        self.names().swap_remove(self.index())
    }

    fn step(&mut self, by: i16) {
        let length = self.names().len();
        self.select((self.index() + length).saturating_add_signed(by.into()) % length);
    }

    fn read(&mut self, setting: Setting, text: &str) -> Result<(), BadInput> {
        let names = self.names();
        let means_the_same =
            |name: &str| yes_or_no(name).is_some() && yes_or_no(name) == yes_or_no(text);
        let index = names.iter().position(|name| same_name(name, text) || means_the_same(name));
        self.select(
            index
                .ok_or_else(|| BadInput::unknown(&format!("value for {setting}:"), text, &names))?,
        );
        Ok(())
    }
}

/// The enums among the settings.
trait Listed: VariantArray + Named + Copy + PartialEq {}

impl Listed for ThemeName {}
impl Listed for Colours {}
impl Listed for Pictures {}
impl Listed for Motion {}

impl<T: Listed> OneOf for T {
    fn names(&self) -> Vec<String> {
        T::VARIANTS.iter().map(T::to_string).collect()
    }

    fn index(&self) -> usize {
        T::VARIANTS.iter().position(|variant| variant == self).unwrap_or(0)
    }

    fn select(&mut self, index: usize) {
        *self = T::VARIANTS[index];
    }
}

impl OneOf for bool {
    fn names(&self) -> Vec<String> {
        vec!["off".into(), "on".into()]
    }

    fn index(&self) -> usize {
        usize::from(*self)
    }

    fn select(&mut self, index: usize) {
        *self = index == 1;
    }
}

impl Settings {
    pub fn options_of(&self, game: GameId) -> Option<&Setup> {
        self.options.iter().find(|setup| setup.game() == game)
    }

    pub fn new(keymap: Keymap) -> Self {
        Self {
            theme: ThemeName::default(),
            colours: Colours::default(),
            pictures: Pictures::default(),
            ascii: false,
            motion: Motion::default(),
            mouse: true,
            coach: true,
            cursor: false,
            keymap,
            options: Vec::new(),
            strays: Vec::new(),
        }
    }

    pub fn field(&mut self, setting: Setting) -> &mut dyn OneOf {
        match setting {
            Setting::Theme => &mut self.theme,
            Setting::Colours => &mut self.colours,
            Setting::Pictures => &mut self.pictures,
            Setting::Ascii => &mut self.ascii,
            Setting::Motion => &mut self.motion,
            Setting::Mouse => &mut self.mouse,
            Setting::Coach => &mut self.coach,
            Setting::Cursor => &mut self.cursor,
        }
    }

    /// As the settings screen shows it.
    pub fn shown(&self, setting: Setting) -> String {
        self.clone().field(setting).name()
    }

    pub fn remember(&mut self, setup: Setup) {
        self.options.retain(|other| other.game() != setup.game());
        self.options.push(setup);
    }

    pub fn palette(&self, display: Display) -> Palette {
        let depth = match self.colours {
            Colours::Auto => display.depth,
            Colours::True => Depth::True,
            Colours::Indexed => Depth::Indexed,
            Colours::Basic => Depth::Basic,
            Colours::None => Depth::None,
        };
        Palette::new(self.theme, depth, self.ascii || display.ascii)
    }

    pub fn wants_pictures(&self, display: Display) -> bool {
        let palette = self.palette(display);
        match (self.pictures, display.graphics) {
            (Pictures::Auto, Graphics::Known) => palette.depth == Depth::True && !palette.ascii,
            (Pictures::On, Graphics::Known | Graphics::Unknown) => !palette.ascii,
            _ => false,
        }
    }
}

//! What either face starts with.

use color_eyre::Result;

use super::dispatcher::Dispatcher;
use super::job::{Job, Output};
use super::opening::Opening;
use crate::games;
use crate::play::request::{ModeId, Request};
use crate::session::seed::Seed;
use crate::store::config;
use crate::store::library::Library;
use crate::store::open_session::OpenSession;
use crate::store::storage::WellKnown;
use crate::ui::settings::Settings;

pub struct Launch {
    /// The session for free play, unless another is resumed.
    pub free_play: OpenSession,
    pub opening: Opening,
    /// What the opening's job gave, if it has been done already.
    pub output: Option<Output>,
    pub settings: Settings,
    pub saving: bool,
    /// What the player should be told at the start.
    pub warnings: Vec<String>,
}

/// Puts the player's own settings over these, and gives any complaints about the file.
pub fn read_settings(settings: &mut Settings, library: &Library) -> Vec<String> {
    let file = library.storage.place(WellKnown::Config).to_string();
    match config::load(&*library.storage) {
        Ok(text) => settings.read(&text, &file, library.catalog),
        Err(error) => vec![format!("using the default settings: {error}")],
    }
}

impl Launch {
    /// `seed` is for free play.
    pub fn new(opening: Opening, seed: Option<Seed>, dispatcher: &mut Dispatcher) -> Result<Self> {
        let request = Request { seed, ..Request::new(ModeId::FREE) };
        let Output::Opened(free_play) = dispatcher.run_now(Job::Open(request))? else {
            unreachable!("opening gives a session")
        };
        let saving = dispatcher.library.saving;
        let mut settings = Settings::new(games::keymap());
        let warnings = read_settings(&mut settings, &dispatcher.library);
        Ok(Self { free_play: *free_play, opening, output: None, settings, saving, warnings })
    }
}

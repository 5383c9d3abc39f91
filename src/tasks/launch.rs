//! What either face starts with.

use color_eyre::Result;

use super::dispatcher::Dispatcher;
use super::job::{Job, Output};
use crate::games;
use crate::play::request::{ModeId, Request};
use crate::rules::setup::Setup;
use crate::session::seed::Seed;
use crate::store::config;
use crate::store::opening::Live;
use crate::store::storage::WellKnown;
use crate::ui::settings::Settings;

/// What to show first.
#[derive(Clone, Debug, PartialEq)]
pub enum Opening {
    Home,
    Table(Setup),
    /// The session that this opens, or the replay that it loads.
    Job(Job),
}

pub struct Launch {
    /// The session for free play, unless another is resumed.
    pub free_play: Live,
    pub table: Option<Setup>,
    pub output: Option<Output>,
    pub settings: Settings,
    pub saving: bool,
    /// What the player should be told at the start.
    pub warnings: Vec<String>,
}

impl Launch {
    /// `seed` is for free play.
    pub fn new(opening: Opening, seed: Option<Seed>, dispatcher: &mut Dispatcher) -> Result<Self> {
        let request = Request { seed, ..Request::new(ModeId::FREE) };
        let Output::Opened(free_play) = dispatcher.run_now(Job::Open(request))? else {
            unreachable!("opening gives a session")
        };
        let (table, output) = match opening {
            Opening::Home => (None, None),
            Opening::Table(setup) => (Some(setup), None),
            Opening::Job(job) => (None, Some(dispatcher.run_now(job)?)),
        };
        let library = &dispatcher.library;
        let file = library.storage.place(WellKnown::Config).to_string();
        let mut settings = Settings::new(games::keymap());
        let warnings = match config::load(&*library.storage) {
            Ok(text) => settings.read(&text, &file, library.catalog),
            Err(error) => vec![format!("using the default settings: {error}")],
        };
        Ok(Self {
            free_play: *free_play,
            table,
            output,
            settings,
            saving: library.saving,
            warnings,
        })
    }
}

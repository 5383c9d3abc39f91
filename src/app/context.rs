//! The part of the model that outlives any one screen.

use std::collections::HashMap;
use std::path::PathBuf;

use super::message::{Effect, Slot};
use super::playback::Playback;
use crate::engine::game::GameId;
use crate::engine::session::Session;
use crate::engine::setup::{Setup, Solver};
use crate::engine::words::{capital, inert};
use crate::games::{self, CATALOG};
use crate::ui::look::Depth;
use crate::ui::settings::Settings;

/// A session that is being played, and how much of it has been shown and saved.
pub struct Sitting {
    pub session: Session,
    pub playback: Playback,
    /// How many of its events have been handed over for recording.
    pub recorded: usize,
    pub path: Option<PathBuf>,
    pub saving_failed: bool,
}

impl Sitting {
    /// For a session whose past is already shown and recorded.
    pub fn new(session: Session, path: Option<PathBuf>) -> Self {
        let recorded = session.events().len();
        Self {
            playback: Playback::at(&session, recorded),
            session,
            recorded,
            path,
            saving_failed: false,
        }
    }
}

pub struct Context {
    pub settings: Settings,
    /// What the environment says the terminal can show.
    pub depth: Depth,
    pub arcade: Sitting,
    pub daily: Option<Sitting>,
    /// The game whose table was just left, for the menu's cursor.
    pub visited: Option<GameId>,
    /// Shown until the next key.
    pub notice: Option<String>,
    /// Asked for since `update` was entered.
    pub effects: Vec<Effect>,
    /// The options that each game will be played with next.
    setups: HashMap<GameId, Setup>,
    /// None while it is being worked out.
    pub solvers: HashMap<Setup, Option<Solver>>,
}

impl Context {
    pub fn new(session: Session, settings: Settings, depth: Depth) -> Self {
        let arcade = Sitting::new(session, None);
        Self {
            settings,
            depth,
            arcade,
            daily: None,
            visited: None,
            notice: None,
            effects: vec![],
            setups: HashMap::new(),
            solvers: HashMap::new(),
        }
    }

    pub fn has(&self, slot: Slot) -> bool {
        slot == Slot::Arcade || self.daily.is_some()
    }

    pub fn sitting(&self, slot: Slot) -> &Sitting {
        self.daily.as_ref().filter(|_| slot == Slot::Daily).unwrap_or(&self.arcade)
    }

    pub fn sitting_mut(&mut self, slot: Slot) -> &mut Sitting {
        self.daily.as_mut().filter(|_| slot == Slot::Daily).unwrap_or(&mut self.arcade)
    }

    /// Puts a session in its slot. Its open matches set their games' options, so that the menu
    /// leads back to them.
    pub fn install(&mut self, sitting: Sitting) -> Slot {
        let (slot, session) = (Slot::of(sitting.session.origin), &sitting.session);
        if slot == Slot::Daily {
            self.daily = Some(sitting);
            return slot;
        }
        let open = CATALOG.iter().filter_map(|entry| session.open(entry.rules.info.id));
        open.chain(session.current()).for_each(|played| self.choose(played.setup.clone()));
        self.arcade = sitting;
        slot
    }

    /// Starts the arcade on a session with a chosen seed, and records whatever past it brings.
    pub fn begin(&mut self, session: Session) {
        self.effects
            .push(Effect::Begin { seed: session.seed.clone(), inherited: session.events().len() });
        self.install(Sitting { recorded: 0, ..Sitting::new(session, None) });
    }

    pub fn setup(&self, game: GameId) -> Setup {
        self.setups.get(&game).cloned().unwrap_or_else(|| Setup::new(&games::entry(game).rules))
    }

    pub fn choose(&mut self, setup: Setup) {
        self.setups.insert(setup.game(), setup);
    }

    pub fn solver(&self, setup: &Setup) -> Option<&Solver> {
        self.solvers.get(setup)?.as_ref()
    }

    /// The solver if it is ready. The first call asks for it.
    pub fn need_solver(&mut self, setup: &Setup) -> Option<Solver> {
        if !self.solvers.contains_key(setup) {
            self.solvers.insert(setup.clone(), None);
            self.effects.push(Effect::Solve(setup.clone()));
        }
        self.solver(setup).cloned()
    }

    /// Shows a remark as a sentence.
    pub fn tell(&mut self, remark: impl ToString) {
        let sentence = capital(&inert(&remark.to_string()));
        self.notice = Some(if sentence.ends_with(['.', '?']) { sentence } else { sentence + "." });
    }
}

//! The part of the model that outlives any one screen. Screens read it, and never change it.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use super::effect::{Effect, Job, Route};
use crate::games;
use crate::play::controller::{Controller, Waiting};
use crate::play::knowledge::Knowledge;
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::setup::Setup;
use crate::session::day::Day;
use crate::store::archive::Archive;
use crate::ui::action::{Action, Control};
use crate::ui::display::Display;
use crate::ui::settings::Settings;

/// Something that takes a while to get, and can fail.
pub enum Load<T> {
    Loading,
    Ready(T),
    Failed(String),
}

impl<T> Load<T> {
    pub fn ready(&self) -> Option<&T> {
        match self {
            Self::Ready(value) => Some(value),
            _ => None,
        }
    }
}

/// A session that is open for play.
pub struct Live {
    pub controller: Controller,
    pub path: Option<PathBuf>,
    pub saving_failed: bool,
}

pub struct Shared {
    pub settings: Settings,
    pub display: Display,
    pub known: Knowledge,
    pub archive: Load<Archive>,
    /// At most one in each mode, and always one in free play.
    pub sessions: BTreeMap<ModeId, Live>,
    /// Options that hold until the program ends, without being saved.
    pub chosen: HashMap<GameId, Setup>,
}

impl Shared {
    pub fn controller(&self, mode: ModeId) -> &Controller {
        &self.sessions[&mode].controller
    }

    pub fn free_play(&self) -> &Controller {
        self.controller(ModeId::FREE)
    }

    /// The options that a game will be played with next.
    pub fn setup(&self, game: GameId) -> Setup {
        self.chosen
            .get(&game)
            .or_else(|| self.settings.options_of(game))
            .cloned()
            .unwrap_or_else(|| Setup::new(&games::entry(game).rules))
    }

    /// The way to the session that a request would go back to, if that is open here already.
    pub fn live(&self, request: &Request) -> Option<Route> {
        let controller = &self.sessions.get(&request.mode)?.controller;
        let today = self.known.records.as_ref().map(|records| records.today);
        let date = Day::of(&controller.session().header.seed).map(|day| day.date);
        let is_current =
            *controller.waiting() != Waiting::Over && (date.is_none() || date == today);
        (is_current && *request == Request::new(request.mode))
            .then_some(Route::Session(request.mode))
    }

    /// Carries on with a recording. One that is open already needs no loading.
    pub fn resume(&self, path: &Path) -> Effect {
        match self.sessions.iter().find(|(_, live)| live.path.as_deref() == Some(path)) {
            Some((&mode, _)) => Effect::Open(Route::Session(mode)),
            None => Effect::Work(Job::Resume(path.into(), None)),
        }
    }

    pub fn coach_key(&self) -> Control {
        Control::new(Action::Coach, if self.settings.coach { "coach off" } else { "coach on" })
    }

    /// Shows or hides the coach until the program ends.
    pub fn toggle_coach(&self) -> Effect {
        Effect::ChangeSettings(Box::new(Settings {
            coach: !self.settings.coach,
            ..self.settings.clone()
        }))
    }
}

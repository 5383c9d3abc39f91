//! The part of the model that outlives any one screen. Screens read it, and never change it.

use std::collections::{BTreeMap, HashMap};

use super::effect::{Effect, Route};
use super::marks::Marks;
use crate::analysis::reviews::Reviews;
use crate::games;
use crate::play::challenge::{Challenge, Purpose};
use crate::play::controller::{Controller, Waiting};
use crate::play::knowledge::Knowledge;
use crate::play::request::{ModeId, Request};
use crate::rules::info::GameId;
use crate::rules::input::BadInput;
use crate::rules::setup::Setup;
use crate::session::day::Day;
use crate::session::file_id::FileId;
use crate::store::open_session::OpenSession;
use crate::tasks::Job;
use crate::ui::action::{Action, Control};
use crate::ui::display::Display;
use crate::ui::settings::Settings;

pub struct Shared {
    pub settings: Settings,
    pub display: Display,
    pub known: Knowledge,
    /// At most one in each mode, and always one in free play.
    pub sessions: BTreeMap<ModeId, OpenSession>,
    /// Options that hold until the program ends, without being saved.
    pub chosen: HashMap<GameId, Setup>,
    /// From before a reload.
    pub marks: Option<Marks>,
}

impl Shared {
    pub fn controller(&self, mode: ModeId) -> &Controller {
        &self.sessions[&mode].controller
    }

    pub fn free_play(&self) -> &Controller {
        self.controller(ModeId::FREE)
    }

    /// None until the records have been read.
    pub fn reviews(&self) -> Option<&Reviews> {
        Some(&self.known.records.as_ref()?.reviews)
    }

    /// The options that a game will be played with next.
    pub fn setup(&self, game: GameId) -> Setup {
        let chosen = self.chosen.get(&game).or_else(|| self.settings.options_of(game));
        chosen.cloned().unwrap_or_else(|| Setup::new(&games::cabinet(game).rules))
    }

    /// The way to the session that a request would go back to, if that is open here already.
    pub fn opened(&self, request: &Request) -> Option<Route> {
        let controller = &self.sessions.get(&request.mode)?.controller;
        let today = self.known.records.as_ref().map(|records| records.today);
        let date = Day::of(&controller.session().header.seed).map(|day| day.date);
        let is_current =
            *controller.waiting() != Waiting::Over && (date.is_none() || date == today);
        (is_current && *request == Request::new(request.mode))
            .then_some(Route::Session(request.mode))
    }

    /// Carries on with a recording. One that is open already needs no loading.
    pub fn resume(&self, file: &FileId) -> Effect {
        match self.sessions.iter().find(|(_, opened)| opened.file() == Some(file)) {
            Some((&mode, _)) => Effect::Open(Route::Session(mode)),
            None => Effect::Start(Job::Resume(file.clone(), None)),
        }
    }

    /// Hands its line to the host, or says why there is none.
    pub fn send(&self, challenge: Result<Challenge, BadInput>) -> Effect {
        let effect = |challenge: Challenge| {
            let line = challenge.line(self.settings.web_address.as_ref())?;
            let is_a_hand_in = challenge.purpose == Purpose::HandIn;
            Ok(if is_a_hand_in { Effect::HandIn(line) } else { Effect::Share(line) })
        };
        challenge.and_then(effect).unwrap_or_else(Effect::notify)
    }

    pub fn coach_key(&self) -> Control {
        let label = if self.settings.coach { "hide coach" } else { "show coach" };
        Control::new(Action::Coach, label).out_of_sight()
    }

    /// Shows or hides the coach until the program ends.
    pub fn toggle_coach(&self) -> Effect {
        let settings = Settings { coach: !self.settings.coach, ..self.settings.clone() };
        Effect::ChangeSettings(Box::new(settings))
    }
}

//! The root of the app: hands events to the screens, and carries out the effects that come back.

use std::mem::discriminant;

use super::effect::{Effect, Route};
use super::model::{Model, OpenScreen, WorkingOut};
use super::screen::{Screen, ScreenEvent};
use super::screens;
use crate::games::CATALOG;
use crate::play::controller::{Command, Refused, Waiting};
use crate::play::knowledge::{Learned, Missing};
use crate::play::request::ModeId;
use crate::rules::words::{inert, sentence};
use crate::store::journal::Receipt;
use crate::store::open_session::{BEGUN_ELSEWHERE, OpenSession};
use crate::tasks::{Asker, Job, Opening, Output, Task};

pub(super) const READ_RECORDS: Task = Task::Start(Asker::READER, Job::Learn(Missing::Records));

pub(super) struct Root<'a> {
    pub(super) model: &'a mut Model,
    pub(super) tasks: Vec<Task>,
}

impl Root<'_> {
    pub(super) fn go(&mut self, opening: Opening) {
        while self.model.depth() > 0 {
            self.carry_out(vec![Effect::Close]);
        }
        let was_opening = self.model.is_opening;
        self.model.is_opening = matches!(opening, Opening::Job(_));
        self.tasks.extend(was_opening.then_some(Task::Cancel(self.model.top_id())));
        self.carry_out(match opening {
            Opening::Home => Vec::new(),
            Opening::Table(setup) => vec![
                Effect::Choose(setup.clone()),
                Effect::Play(ModeId::FREE, Command::Sit(setup)),
                Effect::Open(Route::Session(ModeId::FREE)),
            ],
            Opening::Playbook(chapter) => vec![Effect::Open(Route::Playbook(chapter))],
            Opening::Lab(setup, strategies) => {
                vec![
                    Effect::Choose(setup.clone()),
                    Effect::Open(Route::Lab(setup.game(), strategies)),
                ]
            }
            Opening::Class(work) => vec![Effect::Open(Route::Name(work))],
            Opening::Race => vec![Effect::Open(Route::Race)],
            Opening::Job(job) => vec![Effect::Start(job)],
            Opening::Page(page) => vec![Effect::Open(Route::Page(page))],
        });
    }

    /// No terminal says whether it has taken text for its clipboard, so that is not claimed.
    fn share(&mut self, text: String, copy: fn(String) -> Task) {
        if !self.model.shared.display.is_a_page {
            self.notify(&format!(
                "sent to the clipboard, if your terminal allows it, and printed when you quit: {}",
                text.lines().last().unwrap_or_default()
            ));
        }
        self.tasks.extend([copy(text.clone()), Task::Keep(text)]);
    }

    /// Gives the top screen an event, and says whether it meant anything there.
    pub(super) fn send(&mut self, event: ScreenEvent) -> bool {
        let top = self.model.depth();
        let screen = &mut self.model.screens[top].screen;
        let Some(effects) = screen.update(event, &self.model.shared) else { return false };
        self.carry_out(effects);
        true
    }

    pub(super) fn job_done(&mut self, id: Asker, result: Result<Output, String>) {
        if id == self.model.top_id() {
            self.model.is_opening = false;
        }
        let event = match result {
            Ok(Output::Learned(learned)) => return self.learn(learned),
            Ok(Output::Opened(opened)) => return self.open_session(*opened),
            Ok(Output::AlreadyOpen(mode)) => {
                self.go(Opening::Home);
                return self.carry_out(vec![Effect::Open(Route::Session(mode))]);
            }
            Ok(Output::ToSend(challenge)) => {
                return self.carry_out(vec![self.model.shared.send(Ok(*challenge))]);
            }
            Ok(Output::Loaded(snapshot, remark)) => {
                let mut effects = vec![Effect::Open(Route::Replay(snapshot, None))];
                effects.extend(remark.map(Effect::Notify));
                return self.carry_out(effects);
            }
            Ok(output) => ScreenEvent::Done(output),
            Err(why) => ScreenEvent::Failed(why),
        };
        let Some(open) = self.model.screens.iter_mut().find(|open| open.id == id) else { return };
        let failure = match &event {
            ScreenEvent::Failed(why) => Some(Effect::notify(why)),
            _ => None,
        };
        let effects = open.screen.update(event, &self.model.shared);
        self.carry_out_for(id, effects.unwrap_or(Vec::from_iter(failure)));
    }

    pub(super) fn carry_out(&mut self, effects: Vec<Effect>) {
        self.carry_out_for(self.model.top_id(), effects);
    }

    /// Afterwards the top screen is told once, if anything that it can see has changed.
    fn carry_out_for(&mut self, asker: Asker, effects: Vec<Effect>) {
        let top_before = self.model.top_id();
        let mut changed = false;
        for effect in effects {
            changed |=
                matches!(effect, Effect::Play(..) | Effect::Choose(_) | Effect::ChangeSettings(_));
            self.perform(asker, effect);
        }
        if changed || self.model.top_id() != top_before {
            self.send(ScreenEvent::Changed);
        }
    }

    fn perform(&mut self, asker: Asker, effect: Effect) {
        match effect {
            Effect::Open(route) => {
                // A table keeps to the chosen options, so a match that it opens on must set them.
                if let Route::Session(mode) = route
                    && let controller = self.model.shared.controller(mode)
                    && let (true, Some(played)) =
                        (controller.info.picks_games(), controller.table())
                {
                    self.perform(asker, Effect::Choose(played.setup.clone()));
                }
                // These two open each other, and would pile up.
                if matches!(route, Route::Replay(..) | Route::Review(..)) {
                    let kind = Some(discriminant(&route));
                    self.model.screens.retain(|open| open.route.as_ref().map(discriminant) != kind);
                }
                self.push(screens::open(route.clone(), &self.model.shared), Some(route))
            }
            Effect::Replace(route) => {
                self.pop();
                self.perform(asker, Effect::Open(route));
            }
            Effect::Close => {
                self.pop();
                self.tasks.extend((self.model.depth() == 0).then_some(READ_RECORDS));
            }
            Effect::Reply(action) => {
                self.pop();
                self.act(action);
            }
            Effect::Notify(text) => self.notify(&text),
            Effect::Revealed => {
                let meaning = self.model.meaning();
                self.model.guard.revealed(&meaning)
            }
            Effect::Play(mode, command) => self.play(mode, command),
            // The records are asked for at the start.
            Effect::Need(Missing::Records) => {}
            Effect::Need(_) if self.model.working_out != WorkingOut::Nothing => {}
            Effect::Need(missing) => {
                self.model.working_out = match missing {
                    Missing::Solver(_) => WorkingOut::SolverFor(asker),
                    _ => WorkingOut::Other,
                };
                self.tasks.push(Task::Start(Asker::THINKER, Job::Learn(missing)));
            }
            Effect::Choose(setup) => _ = self.model.shared.chosen.insert(setup.game(), setup),
            Effect::ChangeSettings(settings) => self.model.shared.settings = *settings,

            Effect::Start(job) => {
                // A dialog that has just closed leaves its work to the screen underneath.
                let is_open = self.model.screens.iter().any(|open| open.id == asker);
                let asker = if is_open { asker } else { self.model.top_id() };
                self.tasks.push(Task::Start(asker, job));
            }
            Effect::Share(text) => self.share(text, Task::Copy),
            Effect::HandIn(text) => self.share(text, Task::HandIn),
            Effect::Go(opening) => self.go(opening),
            Effect::Do(task) => self.tasks.push(task),
        }
    }

    pub(super) fn push(&mut self, screen: Box<dyn Screen>, route: Option<Route>) {
        // Home is never closed, so this is how it is left.
        if let [home] = &self.model.screens[..] {
            self.tasks.push(Task::Cancel(home.id));
        }
        self.model.screens_opened += 1;
        self.model.key_cursor = None;
        self.model.screens.push(OpenScreen { id: Asker(self.model.screens_opened), route, screen });
    }

    /// Home is never closed.
    fn pop(&mut self) {
        if self.model.depth() > 0 {
            self.tasks.push(Task::Cancel(self.model.top_id()));
            if self.model.working_out == WorkingOut::SolverFor(self.model.top_id()) {
                self.model.working_out = WorkingOut::Nothing;
                self.tasks.push(Task::Cancel(Asker::THINKER));
            }
            self.model.screens.pop();
            self.model.key_cursor = None;
        }
    }

    pub(super) fn notify(&mut self, remark: &str) {
        self.model.notice = Some(sentence(inert(remark)));
    }

    fn play(&mut self, mode: ModeId, command: Command) {
        let shared = &mut self.model.shared;
        let Some(opened) = shared.sessions.get_mut(&mode) else { return };
        match opened.controller.send(command, &shared.known) {
            Ok(events) => {
                self.tasks.extend((!events.is_empty()).then_some(Task::Record(mode, events)))
            }
            Err(Refused::Because(why)) => self.notify(&why),
            Err(Refused::Until(_)) => self.notify("the coach is still working out the odds"),
        }
    }

    pub(super) fn recorded(&mut self, mode: ModeId, receipt: Receipt) {
        let Some(opened) = self.model.shared.sessions.get_mut(&mode) else { return };
        let is_news_to_the_table = !receipt.known.is_empty();
        let news = opened.recorded(receipt);
        if let Some(file) = opened.rival_try.take() {
            self.go(Opening::Job(Job::Resume(file, None)));
            self.model.shared.sessions.remove(&mode);
            return self.notify(BEGUN_ELSEWHERE);
        }
        if is_news_to_the_table {
            self.send(ScreenEvent::Changed);
        }
        if let Some(news) = news {
            self.notify(&news);
            self.tasks.push(READ_RECORDS);
        }
    }

    /// Wakes every session that was waiting for something slow.
    fn learn(&mut self, learned: Learned) {
        if !matches!(learned, Learned::Records(_)) {
            self.model.working_out = WorkingOut::Nothing;
        }
        let is_a_session = |open: &OpenScreen| matches!(open.route, Some(Route::Session(_)));
        // Reviews take solvers, so they wait until nothing is being played.
        if matches!(&learned, Learned::Records(records) if records.reviews.is_partial)
            && !self.model.screens.iter().any(is_a_session)
        {
            self.tasks.push(Task::Start(Asker::READER, Job::Learn(Missing::Reviews)));
        }
        self.model.shared.known.learn(learned);
        for mode in Vec::from_iter(self.model.shared.sessions.keys().copied()) {
            if let Waiting::Work(_) = self.model.shared.controller(mode).waiting() {
                self.play(mode, Command::Wake);
            }
        }
        self.send(ScreenEvent::Changed);
    }

    fn open_session(&mut self, mut opened: OpenSession) {
        let question = opened.question.take();
        let remark = opened.remark.take();
        let mode = opened.controller.info.id;
        while self.model.depth() > 0 {
            self.pop();
        }
        let picks_games = opened.controller.info.picks_games();
        if mode == ModeId::FREE {
            // Its open matches set their games' options, so that the menu leads back to them.
            let session = opened.controller.session();
            let open = CATALOG.games.iter().filter_map(|rules| session.open(rules.info.id));
            for played in open {
                self.model.shared.chosen.insert(played.setup.game(), played.setup.clone());
            }
        }
        let has_a_screen = opened.controller.table().is_some() || !picks_games;
        self.model.shared.sessions.insert(mode, opened);
        let mut effects = vec![Effect::Play(mode, Command::Wake), Effect::Do(READ_RECORDS)];
        let go_there = Vec::from_iter(has_a_screen.then_some(Effect::Open(Route::Session(mode))));
        match question {
            Some(question) => {
                let answers = [("Play it".into(), go_there), ("Not yet".into(), Vec::new())];
                effects.push(Effect::Open(Route::Question(question, answers)));
            }
            None => effects.extend(go_there),
        }
        effects.extend(remark.map(Effect::Notify));
        self.carry_out(effects);
    }
}

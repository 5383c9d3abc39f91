//! The root's `update`: turns keys into actions, hands events to the top screen, and carries out
//! the effects that come back.

use std::time::Duration;

use ratatui::layout::Size;

use super::effect::{Effect, Route};
use super::guard::Guard;
use super::model::{Message, Model, fits};
use super::screen::{Activity, Screen, ScreenEvent};
use super::shared::Shared;
use super::{key_line, screens};
use crate::games::CATALOG;
use crate::play::controller::{Command, Controller, Refused, Waiting};
use crate::play::knowledge::{Knowledge, Learned, Missing};
use crate::play::request::ModeId;
use crate::rules::words::{inert, sentence};
use crate::store::opening::Live;
use crate::tasks::{Asker, Job, Launch, Output, Reply, Task};
use crate::ui::action::Action;
use crate::ui::display::Display;
use crate::ui::key::Key;
use crate::ui::keymap::Scope;
use crate::ui::widgets::KeyHint;

const READ_RECORDS: Task = Task::Start(Asker::READER, Job::Learn(Missing::Records));

/// The model as it opens, and its first tasks.
pub fn init(launch: Launch, display: Display, size: Size) -> (Model, Vec<Task>) {
    let Launch { mut free_play, table, output, settings, saving, warnings } = launch;
    let remarks = Vec::from_iter(warnings.into_iter().chain(free_play.remark.take()));
    let shared = Shared {
        settings,
        display,
        known: Knowledge::new(saving),
        sessions: [(ModeId::FREE, free_play)].into(),
        chosen: Default::default(),
    };
    let mut model = Model {
        screens: vec![(Asker(0), screens::home(&shared))],
        shared,
        screens_opened: 0,
        guard: Guard::default(),
        key_cursor: None,
        notice: None,
        size,
        solving: false,
    };
    let mut root = Root { model: &mut model, tasks: Vec::new() };
    if let Some(setup) = table {
        root.carry_out(vec![
            Effect::Choose(setup.clone()),
            Effect::Play(ModeId::FREE, Command::Sit(setup)),
            Effect::Open(Route::Session(ModeId::FREE)),
        ]);
    }
    output.into_iter().for_each(|output| root.job_done(Asker(0), Ok(output)));
    if !remarks.is_empty() {
        root.notify(&remarks.join("; "));
    }
    let tasks = root.tasks;
    (model, tasks)
}

/// Applies a message. Whatever needs the outside world comes back as tasks, in order.
pub fn update(model: &mut Model, message: Message) -> Vec<Task> {
    let mut root = Root { model, tasks: Vec::new() };
    root.receive(message);
    root.tasks
}

struct Root<'a> {
    model: &'a mut Model,
    tasks: Vec<Task>,
}

impl Root<'_> {
    fn receive(&mut self, message: Message) {
        match message {
            Message::NewDay => self.tasks.push(READ_RECORDS),
            Message::Key(key) => self.press(key),
            Message::Mouse(action) => self.click(action),
            Message::Paste(text) => {
                if !self.send(ScreenEvent::Paste(text)) {
                    self.notify("pasted text is only used for a seed or a challenge, in the menu");
                }
            }
            Message::Resize(size) => self.model.size = size,
            Message::Tick(elapsed) => self.tick(elapsed),
            Message::Reply(Reply::Warning(text)) => self.notify(&text),
            Message::Reply(Reply::Recorded(mode, receipt)) => {
                let live = self.model.shared.sessions.get_mut(&mode);
                if let Some(news) = live.and_then(|live| live.recorded(*receipt)) {
                    self.notify(&news);
                    self.tasks.push(READ_RECORDS);
                }
            }
            Message::Reply(Reply::Done(asker, result)) => self.job_done(asker, result),
        }
    }

    fn scope(&self) -> Scope {
        self.model.top().keys(&self.model.shared).scope
    }

    fn press(&mut self, key: Key) {
        let keymap = &self.model.shared.settings.keymap;
        let action = keymap.action(key, self.scope());
        // Nothing is played blind in a window too small to show it.
        if !fits(self.model.size) {
            let quits = keymap.action(key, Scope::Everywhere) == Some(Action::Quit);
            return self.tasks.extend(quits.then_some(Task::Quit));
        }
        if self.model.key_cursor.is_some()
            && action.is_some_and(|action| self.steer_key_line(action))
        {
            return;
        }
        let skipped = self.interrupt(action);
        if self.send(ScreenEvent::Key(key)) {
            return;
        }
        let understood = action.is_some_and(|action| self.guarded(action));
        if !understood && !skipped && self.scope() != Scope::Typing {
            let help = self.model.shared.settings.keymap.label(Action::Help, self.scope());
            self.notify(&format!(
                "invalid entry: {} does nothing here. Press {help} for the keys",
                key.name()
            ));
        }
    }

    fn click(&mut self, action: Action) {
        // The wheel scrolls the line of keys, when that has the cursor.
        if self.model.key_cursor.is_some() && action.direction() != 0 {
            self.steer_key_line(if action == Action::Up { Action::Left } else { Action::Right });
            return;
        }
        // A key that was held back goes first, and may take away the screen that was clicked on.
        let clicked = self.model.top_id();
        self.interrupt(Some(action));
        if self.model.top_id() == clicked {
            self.guarded(action);
        }
    }

    /// Gets ready for a key or a click, and says whether that cut an animation short.
    fn interrupt(&mut self, coming: Option<Action>) -> bool {
        if let Some(earlier) = self.model.guard.release_before(coming) {
            self.act(earlier);
        }
        self.model.notice = None;
        self.model.key_cursor = None;
        let was_revealing = self.model.top().motion(&self.model.shared) == Activity::Revealing;
        self.send(ScreenEvent::Interrupt);
        was_revealing
    }

    /// Takes an action unless the guard holds it off, and says whether it meant anything.
    fn guarded(&mut self, action: Action) -> bool {
        let commits = self.model.top().commits(action, &self.model.shared);
        !self.model.guard.admits(action, commits) || self.act(action)
    }

    fn act(&mut self, action: Action) -> bool {
        self.send(ScreenEvent::Action(action)) || self.act_anywhere(action)
    }

    /// What an action does where the screen has no use for it.
    fn act_anywhere(&mut self, action: Action) -> bool {
        let top = self.model.top();
        match action {
            Action::Back => self.carry_out(vec![Effect::Close]),
            Action::Quit => self.tasks.push(Task::Quit),
            Action::Help => {
                self.push(screens::help(top.keys(&self.model.shared), &self.model.shared))
            }
            // A key that only brought the table to rest should not also leave it.
            Action::Up | Action::Down | Action::Left | Action::Right | Action::Confirm
                if !self.model.guard.is_ready() => {}
            Action::KeyBar
            | Action::Up
            | Action::Down
            | Action::Left
            | Action::Right
            | Action::Confirm
                if !top.floats() =>
            {
                // Space and Enter are at hand already, so the cursor starts on some other key.
                let is_at_hand =
                    |hint: &KeyHint| matches!(hint.action, Some(Action::Throw | Action::Confirm));
                let hints = key_line::selectable_hints(self.model);
                self.model.key_cursor = hints.iter().position(|hint| !is_at_hand(hint));
            }
            _ => return false,
        }
        true
    }

    /// While the cursor is on the line of keys. It says whether the action was for that.
    fn steer_key_line(&mut self, action: Action) -> bool {
        let hints = key_line::selectable_hints(self.model);
        let cursor = self.model.key_cursor.unwrap_or(0).min(hints.len() - 1);
        match action {
            Action::Left | Action::Right => {
                self.model.key_cursor = Some(action.step_round(cursor, hints.len()))
            }
            Action::Up | Action::Down | Action::Back | Action::KeyBar => {
                self.model.key_cursor = None
            }
            Action::Confirm => {
                hints[cursor].action.into_iter().for_each(|chosen| self.click(chosen))
            }
            _ => return false,
        }
        true
    }

    fn tick(&mut self, elapsed: Duration) {
        let proved = self.model.guard.tick(elapsed);
        if self.model.top().motion(&self.model.shared) != Activity::Still {
            self.send(ScreenEvent::Tick(elapsed));
        }
        if let Some(action) = proved {
            self.act(action);
        }
    }

    /// Gives the top screen an event, and says whether it meant anything there.
    fn send(&mut self, event: ScreenEvent) -> bool {
        let Model { screens, shared, .. } = &mut *self.model;
        let top = screens.len() - 1;
        let Some(effects) = screens[top].1.update(event, shared) else { return false };
        self.carry_out(effects);
        true
    }

    fn job_done(&mut self, id: Asker, result: Result<Output, String>) {
        let event = match result {
            Ok(Output::Learned(learned)) => return self.learn(learned),
            Ok(Output::Opened(live)) => return self.open_session(*live),
            Ok(Output::Loaded(snapshot, remark)) => {
                let watch = Effect::Open(Route::Replay(snapshot, None));
                return self
                    .carry_out([watch].into_iter().chain(remark.map(Effect::Notify)).collect());
            }
            Ok(output) => ScreenEvent::Done(output),
            Err(why) => ScreenEvent::Failed(why),
        };
        let Model { screens, shared, .. } = &mut *self.model;
        let Some((_, screen)) = screens.iter_mut().find(|(open, _)| *open == id) else { return };
        let failure = match &event {
            ScreenEvent::Failed(why) => Some(Effect::notify(why)),
            _ => None,
        };
        let effects = screen.update(event, shared).unwrap_or(Vec::from_iter(failure));
        self.carry_out_for(id, effects);
    }

    fn carry_out(&mut self, effects: Vec<Effect>) {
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
            Effect::Open(route) => self.push(screens::open(route, &self.model.shared)),
            Effect::Replace(route) => {
                self.pop();
                self.push(screens::open(route, &self.model.shared));
            }
            Effect::Close => {
                self.pop();
                self.tasks.extend((self.model.screens.len() == 1).then_some(READ_RECORDS));
            }
            Effect::Reply(action) => {
                self.pop();
                self.act(action);
            }
            Effect::Notify(text) => self.notify(&text),
            Effect::Revealed => self.model.guard.revealed(),
            Effect::Play(mode, command) => self.play(mode, command),
            // The records are asked for at the start.
            Effect::Need(missing) if missing == Missing::Records || self.model.solving => {}
            Effect::Need(missing) => {
                self.model.solving = true;
                self.tasks.push(Task::Start(Asker::THINKER, Job::Learn(missing)));
            }
            Effect::Choose(setup) => _ = self.model.shared.chosen.insert(setup.game(), setup),
            Effect::ChangeSettings(settings) => self.model.shared.settings = *settings,

            Effect::Start(job) => {
                // A dialog that has just closed leaves its work to the screen underneath.
                let is_open = self.model.screens.iter().any(|(id, _)| *id == asker);
                self.tasks
                    .push(Task::Start(if is_open { asker } else { self.model.top_id() }, job));
            }
            Effect::Do(task) => self.tasks.push(task),
        }
    }

    fn push(&mut self, screen: Box<dyn Screen>) {
        // Home is never closed, so this is how it is left.
        if let [(home, _)] = self.model.screens[..] {
            self.tasks.push(Task::Cancel(home));
        }
        self.model.screens_opened += 1;
        self.model.key_cursor = None;
        self.model.screens.push((Asker(self.model.screens_opened), screen));
    }

    /// Home is never closed.
    fn pop(&mut self) {
        if self.model.screens.len() > 1 {
            self.tasks.push(Task::Cancel(self.model.top_id()));
            self.model.screens.pop();
            self.model.key_cursor = None;
        }
    }

    fn notify(&mut self, remark: &str) {
        self.model.notice = Some(sentence(inert(remark)));
    }

    fn play(&mut self, mode: ModeId, command: Command) {
        let shared = &mut self.model.shared;
        let Some(live) = shared.sessions.get_mut(&mode) else { return };
        match live.controller.send(command, &shared.known) {
            Ok(events) => {
                self.tasks.extend((!events.is_empty()).then_some(Task::Record(mode, events)))
            }
            Err(Refused::Because(why)) => self.notify(&why),
            Err(Refused::Until(_)) => self.notify("the coach is still working out the odds"),
        }
    }

    /// Wakes every session that was waiting for something slow.
    fn learn(&mut self, learned: Learned) {
        self.model.solving &= matches!(learned, Learned::Records(_));
        self.model.shared.known.learn(learned);
        let is_waiting = |controller: &Controller| matches!(controller.waiting(), Waiting::Work(_));
        let sessions = self.model.shared.sessions.iter();
        let waiting: Vec<ModeId> = sessions
            .filter(|(_, live)| is_waiting(&live.controller))
            .map(|(&mode, _)| mode)
            .collect();
        for mode in waiting {
            self.play(mode, Command::Wake);
        }
        self.send(ScreenEvent::Changed);
    }

    fn open_session(&mut self, mut live: Live) {
        let question = live.question.take();
        let remark = live.remark.take();
        let mode = live.controller.info.id;
        while self.model.screens.len() > 1 {
            self.pop();
        }
        let picks_games = live.controller.info.picks_games;
        if picks_games {
            // Its open matches set their games' options, so that the menu leads back to them.
            let session = live.controller.session();
            let open = CATALOG.games.iter().filter_map(|rules| session.open(rules.info.id));
            for played in open.chain(live.controller.table()) {
                self.model.shared.chosen.insert(played.setup.game(), played.setup.clone());
            }
        }
        let has_a_screen = live.controller.table().is_some() || !picks_games;
        self.model.shared.sessions.insert(mode, live);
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

//! The app's `init` and `update`.

use ratatui::layout::Size;

use super::guard::Guard;
use super::model::{Message, Model, OpenScreen, WorkingOut};
use super::root::{READ_RECORDS, Root};
use super::screen::ScreenEvent;
use super::screens;
use super::shared::Shared;
use crate::play::knowledge::Knowledge;
use crate::play::request::ModeId;
use crate::tasks::{Asker, Launch, Opening, Reply, Task};
use crate::ui::display::Display;

/// The model as it opens, and its first tasks.
pub fn init(launch: Launch, display: Display, size: Size) -> (Model, Vec<Task>) {
    let Launch { mut free_play, opening, output, settings, saving, warnings } = launch;
    let remarks = Vec::from_iter(warnings.into_iter().chain(free_play.remark.take()));
    let shared = Shared {
        settings,
        display,
        known: Knowledge::new(saving),
        sessions: [(ModeId::FREE, free_play)].into(),
        chosen: Default::default(),
        marks: None,
    };
    let mut model = Model {
        screens: vec![OpenScreen { id: Asker(0), route: None, screen: screens::home(&shared) }],
        shared,
        screens_opened: 0,
        guard: Guard::default(),
        key_cursor: None,
        notice: None,
        size,
        working_out: WorkingOut::Nothing,
        is_opening: false,
    };
    let mut root = Root { model: &mut model, tasks: Vec::new() };
    match output {
        Some(output) => root.job_done(Asker(0), Ok(output)),
        None => root.go(opening),
    }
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

impl Root<'_> {
    fn receive(&mut self, message: Message) {
        match message {
            Message::NewDay => self.tasks.push(READ_RECORDS),
            Message::Key(key) => self.press(key),
            Message::Mouse(action) => self.click(action),
            Message::Paste(_) if self.model.is_opening => {}
            Message::Paste(text) => {
                if !self.send(ScreenEvent::Paste(text)) {
                    self.notify(
                        "pasted text is only used for a seed, a link or a challenge, in the menu",
                    );
                }
            }
            Message::Edit(field, text) => _ = self.send(ScreenEvent::Edit(field, text)),
            Message::Marks(marks) => self.model.shared.marks = marks,
            Message::Resize(size) => self.model.size = size,
            Message::Tick(elapsed) => self.tick(elapsed),
            Message::Go(opening) => {
                self.model.notice = None;
                self.go(opening.clone().unwrap_or(Opening::Home));
                opening.err().into_iter().for_each(|why| self.notify(&why.0));
            }
            Message::Host(display, settings) => {
                self.model.shared.display = display;
                self.model.shared.settings = *settings;
            }
            Message::Reply(Reply::Warning(text)) => self.notify(&text),
            Message::Reply(Reply::Recorded(mode, receipt)) => self.recorded(mode, *receipt),
            Message::Reply(Reply::Done(asker, result)) => self.job_done(asker, result),
        }
    }
}

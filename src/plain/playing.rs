//! A session that is being played: its events are recorded, and then told.

use super::console::Console;
use super::face::Face;
use super::narrator::Narrator;
use super::prompts::{Told, introduce_once};
use crate::play::controller::{Command, Controller, ForcedMoves, Refused, Waiting};
use crate::rules::turn::Step;
use crate::session::event::Event;
use crate::session::session::{Logged, LoggedKind};
use crate::store::open_session::OpenSession;
use crate::tasks::{Reply, Task};

pub struct Playing {
    pub opened: OpenSession,
    pub narrator: Narrator,
    pub told: Told,
}

impl Playing {
    pub fn new(mut opened: OpenSession, console: &Console) -> Self {
        opened.remark.iter().for_each(|remark| console.aside("note", remark));
        opened.controller.forced_moves = ForcedMoves::Played;
        let mut narrator = Narrator::new(&opened.controller);
        while narrator.told < opened.controller.session().entries().len() {
            narrator.skip(opened.controller.session());
        }
        let alongside = Some(opened.controller.info.tagline.into());
        Self { opened, narrator, told: Told { alongside, ..Told::default() } }
    }

    pub fn controller(&self) -> &Controller {
        &self.opened.controller
    }

    /// Records what follows from a command, and only then says it. It gives any refusal.
    pub async fn send(&mut self, command: Command, face: &mut Face) -> Option<String> {
        let Self { opened, narrator, told } = self;
        let events = loop {
            match opened.controller.send(command.clone(), &face.known) {
                Ok(events) if events.is_empty() => return None,
                Ok(events) => break events,
                Err(Refused::Because(why)) => return Some(why),
                Err(Refused::Until(missing)) => face.learn(missing).await,
            }
        };
        let has_thrown =
            events.iter().any(|event| matches!(event, Event::Step(_, Step::Throw(..))));
        let recorded = face.console.task(Task::Record(opened.controller.info.id, events)).await;
        if let Some(Reply::Recorded(_, receipt)) = recorded
            && let Some(news) = opened.recorded(*receipt)
        {
            face.console.aside(if opened.saving_failed { "warning" } else { "note" }, news);
        }
        if opened.rival_try.is_some() {
            return None;
        }
        told.throw |= has_thrown;
        let controller = &opened.controller;
        let session = controller.session();
        while let Some(entry) = session.entries().get(narrator.told) {
            let lines = narrator.tell_next(session);
            match *entry {
                Logged::InMatch { id, kind: LoggedKind::Start, .. } => {
                    introduce_once(session.get(id), controller, narrator, told, &face.console);
                    continue;
                }
                // The question that comes next reads this throw.
                Logged::InMatch { id, kind: LoggedKind::Step, .. }
                    if narrator.told == session.entries().len()
                        && *controller.waiting() == Waiting::Move
                        && matches!(session.get(id).steps().last(), Some(Step::Throw(..)))
                        && session.get(id).now().restates_its_throw() =>
                {
                    continue;
                }
                Logged::InMatch { id, kind: LoggedKind::Step, steps }
                    if controller.marks_moves() =>
                {
                    face.mark(session.get(id), steps - 1, controller.info).await
                }
                _ => {}
            }
            face.console.say_all(lines);
        }
        None
    }
}

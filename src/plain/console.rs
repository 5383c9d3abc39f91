//! Lines out, and lines and replies in.
//!
//! A dialogue reads best from top to bottom, so plain mode is written as `async fn`s. Each `await`
//! is a place where it hands back to the host, which calls again with whatever it was waiting for.

use std::cell::RefCell;
use std::fmt::Display;
use std::pin::Pin;
use std::rc::Rc;

use crate::rules::progress::{advance, breathe};
use crate::tasks::{Asker, Job, Output, Reply, Task};

/// In bytes, and beyond any pasted challenge.
pub const LONGEST_LINE: usize = 32_768;

pub enum Said {
    Line(String),
    /// To be sent to someone as it is.
    ToShare(String),
    /// A note or a warning, which is no part of the play.
    Aside(String),
}

pub enum Pause {
    ForALine,
    /// For this to be done, and its reply.
    For(Task),
    Over,
}

pub enum Heard {
    Line(String),
    Reply(Reply),
}

/// How the player left a session, or wherever else the menu had led.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    /// Played out, with no wish for more.
    Done,
    /// There was only something to hear.
    Told,
    Menu,
    Quit,
}

#[derive(Default)]
struct Exchange {
    said: Vec<Said>,
    pause: Option<Pause>,
    heard: Option<Heard>,
}

/// The host's end.
pub struct Conversation {
    dialogue: Pin<Box<dyn Future<Output = ()>>>,
    console: Console,
}

impl Conversation {
    pub(super) fn of(dialogue: impl AsyncFnOnce(Console) + 'static) -> Self {
        let console = Console::default();
        let own_end = console.clone();
        Self { dialogue: Box::pin(async move { dialogue(own_end).await }), console }
    }

    /// Takes what it last paused for. That is None at first, and at the end of input.
    pub fn go_on(&mut self, heard: Option<Heard>) -> (Vec<Said>, Pause) {
        self.console.0.borrow_mut().heard = heard;
        advance(self.dialogue.as_mut());
        let Exchange { said, pause, .. } = self.console.0.take();
        (said, pause.unwrap_or(Pause::Over))
    }
}

/// The dialogue's end.
#[derive(Clone, Default)]
pub struct Console(Rc<RefCell<Exchange>>);

impl Console {
    pub fn say(&self, text: impl Display) {
        self.0.borrow_mut().said.push(Said::Line(text.to_string()));
    }

    pub fn say_all(&self, lines: impl IntoIterator<Item = impl Display>) {
        lines.into_iter().for_each(|line| self.say(line));
    }

    pub fn share(&self, text: String) {
        self.0.borrow_mut().said.push(Said::ToShare(text));
    }

    pub fn aside(&self, label: &str, remark: impl Display) {
        self.0.borrow_mut().said.push(Said::Aside(format!("{label}: {remark}")));
    }

    async fn pause(&self, pause: Pause) -> Option<Heard> {
        self.0.borrow_mut().pause = Some(pause);
        breathe().await;
        self.0.borrow_mut().heard.take()
    }

    /// The answer, trimmed. None at the end of input.
    pub async fn ask(&self, question: impl Display) -> Option<String> {
        self.say(question);
        let Heard::Line(line) = self.pause(Pause::ForALine).await? else { return None };
        Some(line.trim_start_matches('\u{feff}').trim().into())
    }

    pub async fn task(&self, task: Task) -> Option<Reply> {
        let Heard::Reply(reply) = self.pause(Pause::For(task)).await? else { return None };
        Some(reply)
    }

    pub async fn job(&self, job: Job) -> Result<Output, String> {
        match self.task(Task::Start(Asker::THINKER, job)).await {
            Some(Reply::Done(_, result)) => result,
            _ => unreachable!("nothing cancels a job in plain mode"),
        }
    }
}

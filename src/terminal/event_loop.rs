//! The loop: draw, wait for something to happen, update, and carry out the tasks that come back.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use color_eyre::Result;
use crossterm::event::Event;

use super::files;
use super::full_screen::{self, FullScreen};
use super::input::{HANG_UP, Input};
use super::pace::{self, FRAME};
use super::pictures::Query;
use super::workers::Workers;
use super::{environment, keyboard, signals};
use crate::app::{Message, Model, draw, init, update};
use crate::tasks::Reply;
use crate::tasks::{Dispatcher, Duty, Launch, Task};
use crate::ui::action::Clicks;
use crate::ui::display::{Display, Graphics};
use crate::ui::settings::Settings;
use crate::ui::surface::ListPlace;

/// How often an idle loop checks that its terminal is still there.
const PULSE: Duration = Duration::from_millis(500);
/// How long the way out waits for a reply, which would otherwise be typed into the shell.
const LAST_CALL: Duration = Duration::from_millis(500);

struct Runtime {
    model: Model,
    screen: FullScreen,
    dispatcher: Dispatcher,
    workers: Workers,
    clicks: Clicks,
    list: Option<ListPlace>,
    #[cfg(unix)]
    decoder: super::decoder::Decoder,
    /// What the terminal would be with pictures, until it is asked whether it has them.
    unasked: Option<Display>,
    /// The same, until it answers.
    asked: Option<(Query, Display)>,
    /// When the terminal last sent anything.
    last_heard: Instant,
    /// When time was last sent to the model.
    clock: Instant,
    /// To print on the way out.
    kept: Vec<String>,
    /// Set when it is time to leave.
    status: Option<u8>,
}

/// Runs the arcade until the player quits, and then prints how it went.
pub fn run(launch: Launch, dispatcher: Dispatcher) -> Result<ExitCode> {
    let (sender, inputs) = mpsc::channel();
    signals::forward(&sender)?;
    let screen = FullScreen::enter()?;
    let warnings = launch.warnings.clone();
    let display = environment::display();
    let (model, tasks) = init(launch, display, screen.size());
    let mut runtime = Runtime {
        model,
        screen,
        dispatcher,
        workers: Workers::new(sender.clone()),
        clicks: Clicks::default(),
        list: None,
        #[cfg(unix)]
        decoder: Default::default(),
        unasked: (display.graphics == Graphics::Unknown)
            .then_some(Display { graphics: Graphics::Known, ..display }),
        asked: None,
        last_heard: Instant::now(),
        clock: Instant::now(),
        kept: Vec::new(),
        status: None,
    };
    runtime.perform(tasks);
    runtime.draw();
    keyboard::listen(&sender);

    let status = runtime.run(&inputs);
    runtime.await_answer(&inputs);
    let Runtime { model, screen, mut dispatcher, kept, .. } = runtime;
    drop(screen);
    dispatcher.close_all();
    let words = [model.closing_words(), kept].concat();
    // The terminal may be gone, and then there is nobody left to tell.
    for warning in warnings.iter().chain(&dispatcher.warnings) {
        _ = writeln!(io::stderr(), "warning: {warning}");
    }
    _ = writeln!(io::stdout(), "{}", words.join("\n\n"));
    Ok(ExitCode::from(status))
}

impl Runtime {
    fn run(&mut self, inputs: &Receiver<Input>) -> u8 {
        let mut changed = false;
        let mut day = None;
        let mut next_frame = Instant::now();
        loop {
            if changed && self.status.is_none() {
                let began = Instant::now();
                self.draw();
                next_frame = pace::next_frame(next_frame, began, began.elapsed());
            }
            if let Some(status) = self.status {
                return status;
            }
            let today = Some(self.dispatcher.library.today());
            if std::mem::replace(&mut day, today) != today {
                self.send(Message::NewDay);
            }
            let moving = self.model.is_moving();
            let wait =
                if moving { next_frame.saturating_duration_since(Instant::now()) } else { PULSE };
            let first = inputs.recv_timeout(wait.min(self.patience_left())).ok();
            if !moving && first.is_none() && !full_screen::is_attached() {
                return HANG_UP;
            }
            changed = self.catch_up(first, inputs) || moving;
        }
    }

    fn await_answer(&mut self, inputs: &Receiver<Input>) {
        let start = Instant::now();
        while self.asked.is_some()
            && let Some(left) = LAST_CALL.checked_sub(start.elapsed())
            && let Ok(input) = inputs.recv_timeout(left)
        {
            self.handle(input);
        }
    }

    fn hear_answer(&mut self, bytes: &[u8]) {
        let Some((query, display)) = &mut self.asked else { return };
        let (Some(has_pictures), display) = (query.hear(bytes), *display) else { return };
        self.asked = None;
        if has_pictures {
            self.send(Message::Host(display, Box::new(self.model.settings().clone())));
        }
    }

    fn draw(&mut self) {
        if let Some(display) =
            self.unasked.take_if(|display| self.model.settings().wants_pictures(*display))
        {
            self.asked = self.screen.ask_about_pictures().map(|query| (query, display));
        }
        let Settings { mouse, cursor, .. } = *self.model.settings();
        let drawn = self.screen.draw(mouse, cursor, |buffer, has_pixels| {
            draw(&self.model, buffer, has_pixels, self.list)
        });
        match drawn {
            Ok(overlay) => (self.clicks, self.list) = (overlay.clicks, overlay.list),
            Err(_) => self.status = Some(HANG_UP),
        }
    }

    /// Tells the model the time, and handles a burst of input whole, or for a frame's time, before
    /// one frame shows it. It says whether there was any.
    fn catch_up(&mut self, first: Option<Input>, inputs: &Receiver<Input>) -> bool {
        let now = Instant::now();
        let is_overdue = first.is_none() && self.patience_left().is_zero();
        let any = first.is_some() || is_overdue;
        if any || self.model.is_moving() {
            let elapsed = now - std::mem::replace(&mut self.clock, now);
            self.send(Message::Tick(elapsed));
        }
        #[cfg(unix)]
        if is_overdue {
            self.last_heard = now;
            self.decoder.expire().into_iter().for_each(|event| self.hear(event));
        }
        let burst =
            std::iter::from_fn(|| (now.elapsed() < FRAME).then(|| inputs.try_recv().ok())?);
        for input in first.into_iter().chain(burst) {
            self.handle(input);
        }
        any
    }

    /// How much longer the rest of an escape sequence is waited for.
    fn patience_left(&self) -> Duration {
        #[cfg(unix)]
        if let Some(patience) = self.decoder.patience() {
            return patience.saturating_sub(self.last_heard.elapsed());
        }
        Duration::MAX
    }

    fn hear(&mut self, event: Event) {
        self.last_heard = Instant::now();
        if let Some(input) = keyboard::translate(event, &self.clicks) {
            // Whatever it changes has not been drawn, so nothing can be clicked until it is.
            self.clicks = Clicks::default();
            self.handle(input);
        }
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Bytes(bytes) => {
                self.last_heard = Instant::now();
                self.hear_answer(&bytes);
                #[cfg(unix)]
                self.decoder.feed(&bytes).into_iter().for_each(|event| self.hear(event));
            }
            _ if self.status.is_some() => {}
            Input::Message(message) => self.send(message),
            #[cfg(not(unix))]
            Input::Event(event) => self.hear(event),
            Input::Finished(job) => {
                let reply = self.dispatcher.finished(*job);
                reply.into_iter().for_each(|reply| self.send(Message::Reply(reply)));
            }
            Input::Suspend => {
                self.screen.suspend();
                self.handle(Input::Continue);
            }
            Input::Continue | Input::Redraw => {
                // If the terminal has gone, the next frame finds out.
                _ = self.screen.refresh(matches!(input, Input::Continue));
                self.send(Message::Resize(self.screen.size()));
            }
            Input::Exit(status) => self.status = Some(status),
        }
    }

    fn send(&mut self, message: Message) {
        let drawn = self.model.top_id();
        let tasks = update(&mut self.model, message);
        if self.model.top_id() != drawn {
            self.clicks = Clicks::default();
        }
        self.perform(tasks);
    }

    fn perform(&mut self, tasks: Vec<Task>) {
        let duties =
            Vec::from_iter(tasks.into_iter().filter_map(|task| self.dispatcher.dispatch(task)));
        for duty in duties {
            match duty {
                Duty::Reply(reply) => self.send(Message::Reply(reply)),
                Duty::Run(job) => self.workers.run(job),
                Duty::Copy(text) | Duty::HandIn(text) => self.screen.copy(&text),
                Duty::Keep(text) => self.kept.extend((!self.kept.contains(&text)).then_some(text)),
                Duty::Spreadsheet { stem, text } => {
                    let news = match files::write_anew(&stem, &text) {
                        Ok(file) => format!("saved as {file}"),
                        Err(error) => format!("cannot write a file in this folder: {error}"),
                    };
                    self.send(Message::Reply(Reply::Warning(news)))
                }
                Duty::Teach => {}
                Duty::Quit => self.status = Some(0),
            }
        }
    }
}

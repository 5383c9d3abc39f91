//! The loop: draw, wait for something to happen, update, and carry out the tasks that come back.

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use color_eyre::Result;
use crossterm::event::Event;

use super::input::{HANG_UP, Input};
use super::jobs::Product;
use super::journals::Journals;
use super::pace::{self, FRAME};
use super::tasks::Workers;
use super::terminal::{self, Screen};
use super::{environment, keyboard, signals};
use crate::app::{Message, Model, Snapshot, Task, update, view};
use crate::play::controller::Controller;
use crate::play::request::ModeId;
use crate::rules::setup::Setup;
use crate::store::home::Home;
use crate::store::saved::Saved;
use crate::store::{archive, config};
use crate::ui::action::Clicks;
use crate::ui::settings::Settings;

/// How often an idle loop checks that its terminal is still there.
const PULSE: Duration = Duration::from_millis(500);

/// What to show first.
pub enum Opening {
    Home,
    Table(Setup),
    Replay(Box<Controller>),
    Session(Box<Saved>),
}

pub struct Launch {
    pub opening: Opening,
    /// The session for free play, unless another is resumed.
    pub fresh: Saved,
    pub home: Home,
    pub settings: Settings,
    /// What the player should be told at the start.
    pub warnings: Vec<String>,
}

struct Runtime {
    model: Model,
    screen: Screen,
    home: Home,
    workers: Workers,
    journals: Journals,
    clicks: Clicks,
    #[cfg(unix)]
    decoder: super::decoder::Decoder,
    /// When the terminal last sent anything.
    last_heard: Instant,
    /// When time was last sent to the model.
    clock: Instant,
    today: jiff::civil::Date,
    /// To print on the way out.
    kept: Vec<String>,
    /// Set when it is time to leave.
    status: Option<u8>,
}

/// Runs the arcade until the player quits, and then prints how it went.
pub fn run(Launch { opening, fresh, home, settings, warnings }: Launch) -> Result<ExitCode> {
    let (sender, inputs) = mpsc::channel();
    signals::forward(&sender)?;
    let screen = Screen::enter()?;
    let mut runtime = Runtime {
        model: Model::new(
            fresh.controller,
            settings,
            environment::display(),
            home.saving,
            screen.size(),
        ),
        screen,
        workers: Workers::new(home.clone(), sender.clone()),
        home,
        journals: Journals::default(),
        clicks: Clicks::default(),
        #[cfg(unix)]
        decoder: Default::default(),
        last_heard: Instant::now(),
        clock: Instant::now(),
        today: jiff::civil::Date::MIN,
        kept: Vec::new(),
        status: None,
    };
    runtime.journals.install(ModeId::FREE, fresh.journal);
    match opening {
        Opening::Home => {}
        Opening::Table(setup) => runtime.send(Message::Sit(setup)),
        Opening::Replay(controller) => runtime.send(Message::Watch(Snapshot::of(*controller))),
        Opening::Session(saved) => runtime.adopt(*saved),
    }
    fresh.remark.into_iter().for_each(|remark| runtime.send(Message::Notice(remark)));
    if !warnings.is_empty() {
        runtime.send(Message::Notice(warnings.join("; ")));
    }
    // Nothing slow begins until the first frame is on show. Keys wait in the terminal meanwhile.
    runtime.draw();
    runtime.today = archive::today();
    runtime.send(Message::Started);
    keyboard::listen(&sender);

    let status = runtime.run(&inputs);
    let Runtime { model, screen, mut journals, kept, .. } = runtime;
    drop(screen);
    let words = [journals.close(&model), kept].concat();
    // The terminal may be gone, and then there is nobody left to tell.
    for warning in warnings.iter().chain(&journals.warnings) {
        _ = writeln!(io::stderr(), "warning: {warning}");
    }
    _ = writeln!(io::stdout(), "{}", words.join("\n\n"));
    Ok(ExitCode::from(status))
}

impl Runtime {
    fn run(&mut self, inputs: &Receiver<Input>) -> u8 {
        let mut changed = false;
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
            let moving = self.model.is_moving();
            let wait =
                if moving { next_frame.saturating_duration_since(Instant::now()) } else { PULSE };
            let first = inputs.recv_timeout(wait.min(self.patience_left())).ok();
            if !moving && first.is_none() && !terminal::is_attached() {
                return HANG_UP;
            }
            let today = archive::today();
            if std::mem::replace(&mut self.today, today) != today {
                self.send(Message::NewDay);
            }
            changed = self.catch_up(first, inputs) || moving;
        }
    }

    fn draw(&mut self) {
        let Settings { mouse, cursor, .. } = *self.model.settings();
        let drawn = self
            .screen
            .draw(mouse, cursor, |frame, has_pixels| view(&self.model, frame, has_pixels));
        match drawn {
            Ok(clicks) => self.clicks = clicks,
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
            _ if self.status.is_some() => {}
            Input::Message(message) => self.send(message),
            #[cfg(unix)]
            Input::Bytes(bytes) => {
                self.last_heard = Instant::now();
                self.decoder.feed(&bytes).into_iter().for_each(|event| self.hear(event));
            }
            #[cfg(not(unix))]
            Input::Event(event) => self.hear(event),
            Input::Finished(_, progress, _) if progress.is_stopped() => {}
            Input::Finished(_, _, Ok(Product::Session(saved))) => self.adopt(*saved),
            Input::Finished(screen, _, Ok(Product::Answer(answer))) => {
                self.send(Message::Done(screen, Ok(answer)))
            }
            Input::Finished(screen, _, Err(why)) => self.send(Message::Done(screen, Err(why))),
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

    /// Takes over a session's journal, and hands the model the rest.
    fn adopt(&mut self, Saved { controller, journal, remark, question }: Saved) {
        let path = journal.path().map(Into::into);
        self.journals.install(controller.entry.id, journal);
        self.send(Message::Opened(Box::new(controller), path, question));
        remark.into_iter().for_each(|remark| self.send(Message::Notice(remark)));
    }

    fn send(&mut self, message: Message) {
        let drawn = self.model.top_id();
        let tasks = update(&mut self.model, message);
        if self.model.top_id() != drawn {
            self.clicks = Clicks::default();
        }
        // Answers wait until every task is done, so that events are recorded in their order.
        let answers: Vec<Message> =
            tasks.into_iter().filter_map(|task| self.perform(task)).collect();
        answers.into_iter().for_each(|answer| self.send(answer));
    }

    /// Gives the answer at once, if there is one at once.
    fn perform(&mut self, task: Task) -> Option<Message> {
        match task {
            Task::Record(mode, events) => return self.journals.record(mode, &events),
            Task::Save(entries) => {
                let error = config::save(&self.home.config, &entries).err()?;
                return Some(Message::Notice(format!("changed for now, but not saved: {error}")));
            }
            Task::Solve(setup) => self.workers.solve(setup),
            Task::ReadArchive => self.workers.read_archive(),
            Task::Start(screen, job) => self.workers.start(screen, job),
            Task::Cancel(screen) => self.workers.cancel(screen),
            Task::Copy(text) => self.screen.copy(&text),
            Task::Keep(text) => self.kept.extend((!self.kept.contains(&text)).then_some(text)),
            Task::Quit => self.status = Some(0),
        }
        None
    }
}

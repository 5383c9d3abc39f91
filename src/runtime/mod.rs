//! The impure shell around the app: the terminal, the clock, signals and files.
//!
//! Everything that can happen arrives on one channel, so the loop sleeps until there is something
//! to do, and wakes for frames only while something moves.

mod backend;
mod effects;
mod input;
pub mod signals;
pub mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{env, iter};

use color_eyre::Result;
use color_eyre::eyre::eyre;
use rand::TryRng;
use rand::rngs::SysRng;

use self::effects::Effects;
use self::input::Input;
use self::terminal::Screen;
use crate::app::{Effect, Message, Model, update, view};
use crate::engine::seed::Seed;
use crate::engine::setup::Setup;
use crate::games;
use crate::store::config;
use crate::store::home::Home;
use crate::store::journal::Playable;
use crate::store::recording::Recording;
use crate::ui::look::Depth;
use crate::ui::settings::{Setting, Settings};
use crate::ui::stage::Hotspots;

const FRAME: Duration = Duration::from_nanos(1_000_000_000 / 60);
/// How often an idle loop checks that its terminal is still there.
const PULSE: Duration = Duration::from_millis(500);

/// What to show first.
pub enum Opening {
    Menu,
    Table(Setup),
    Replay(Box<Recording>),
    Resume(Box<Playable>),
}

pub struct Launch {
    pub opening: Opening,
    /// The session to play in, unless another is resumed.
    pub fresh: Playable,
    pub home: Home,
    pub saving: bool,
    pub ascii: bool,
    pub no_mouse: bool,
}

pub fn fresh_seed() -> Result<Seed> {
    SysRng
        .try_next_u64()
        .map(Seed::spell)
        .map_err(|error| eyre!("the system has no randomness for a seed: {error}"))
}

/// The player's settings, or the defaults and what is wrong with the file.
pub fn load_settings(home: &Home) -> (Settings, Option<String>) {
    match config::load(&home.config, effects::read_settings) {
        Ok(settings) => (settings, None),
        Err(error) => {
            (Settings::new(games::keymap()), Some(format!("using the default settings: {error}")))
        }
    }
}

struct Runtime {
    model: Model,
    screen: Screen,
    effects: Effects,
    hotspots: Hotspots,
    /// When time was last sent to the model.
    clock: Instant,
    /// Set when it is time to leave.
    status: Option<u8>,
}

/// Runs the arcade until the player quits, and then prints the scoreboard.
pub fn run(Launch { opening, fresh, home, saving, ascii, no_mouse }: Launch) -> Result<ExitCode> {
    let (mut settings, complaint) = load_settings(&home);
    settings.turn(Setting::Ascii, ascii || settings.is_on(Setting::Ascii));
    settings.turn(Setting::Mouse, !no_mouse && settings.is_on(Setting::Mouse));

    let (sender, inputs) = mpsc::channel();
    signals::forward(&sender)?;
    let screen = Screen::enter()?;
    input::read(&sender);
    let model = Model::new(
        fresh.session,
        settings,
        Depth::detect(|name| env::var(name).unwrap_or_default()),
        screen.size(),
    );
    let effects = Effects::new(home, saving, fresh.journal, sender.clone());
    let mut runtime = Runtime {
        model,
        screen,
        effects,
        hotspots: Hotspots::default(),
        clock: Instant::now(),
        status: None,
    };
    match opening {
        // The menu looks for a session to continue once it wakes, which is after the first frame.
        Opening::Menu => _ = sender.send(Input::Message(Message::Tick(Duration::ZERO))),
        Opening::Table(setup) => runtime.send(Message::Play(setup)),
        Opening::Replay(recording) => {
            effects::watch(*recording).into_iter().for_each(|input| runtime.handle(input))
        }
        Opening::Resume(resumed) => runtime.handle(Input::Resumed(resumed)),
    }
    complaint.iter().for_each(|text| runtime.send(Message::Notice(text.clone())));

    let status = runtime.run(&inputs);
    let Runtime { model, screen, effects, .. } = runtime;
    drop(screen);
    let (farewell, warnings) = effects.close(&model);
    // The terminal may be gone, and then there is nobody left to tell.
    complaint
        .iter()
        .chain(&warnings)
        .for_each(|warning| _ = writeln!(io::stderr(), "warning: {warning}"));
    _ = writeln!(io::stdout(), "{farewell}");
    Ok(ExitCode::from(status))
}

impl Runtime {
    fn run(&mut self, inputs: &Receiver<Input>) -> u8 {
        let (mut changed, mut next_frame) = (true, Instant::now());
        loop {
            if let Some(status) = self.status {
                return status;
            }
            if changed {
                let began = Instant::now();
                let drawn = self.screen.draw(self.model.wants_mouse(), |frame| {
                    self.hotspots = view(&self.model, frame)
                });
                if drawn.is_err() {
                    return signals::HANG_UP;
                }
                // A frame that was slow to write earns the connection a rest. Time is real, so the
                // frames that it misses are dropped, not queued.
                let due = if (next_frame..next_frame + FRAME).contains(&began) {
                    next_frame
                } else {
                    began
                };
                next_frame = (due + FRAME).max(began + 2 * began.elapsed());
            }
            let moving = self.model.is_moving();
            let first = inputs
                .recv_timeout(if moving {
                    next_frame.saturating_duration_since(Instant::now())
                } else {
                    PULSE
                })
                .ok();
            if !moving && first.is_none() && !terminal::is_attached() {
                return signals::HANG_UP;
            }
            changed = moving || first.is_some();
            let now = Instant::now();
            if moving {
                self.send(Message::Tick(now - self.clock));
            }
            self.clock = now;
            // A burst of input is handled whole, or for a frame's time, before one frame shows it.
            let burst =
                iter::from_fn(|| (now.elapsed() < FRAME).then(|| inputs.try_recv().ok())?);
            for input in first.into_iter().chain(burst) {
                if self.status.is_none() {
                    self.handle(input);
                }
            }
        }
    }

    fn handle(&mut self, input: Input) {
        match input {
            Input::Message(message) => self.send(message),
            Input::Click(position) => self
                .hotspots
                .at(position)
                .into_iter()
                .for_each(|action| self.send(Message::Mouse(action))),
            Input::Resumed(resumed) => {
                self.effects.adopt(*resumed).into_iter().for_each(|message| self.send(message))
            }
            Input::Postcard(lines) => self.effects.postcard = Some(lines),
            Input::Suspend => self.screen.suspend(),
            Input::Continue | Input::Redraw => {
                // If the terminal has gone, the next frame finds out.
                _ = self.screen.refresh(matches!(input, Input::Continue));
                self.send(Message::Resize(self.screen.size()));
            }
            Input::Exit(status) => self.status = Some(status),
        }
    }

    fn send(&mut self, message: Message) {
        for effect in update(&mut self.model, message) {
            if effect == Effect::Quit {
                self.status = Some(0);
            }
            self.effects.perform(effect).into_iter().for_each(|answer| self.send(answer));
        }
    }
}

//! The command line: parses it, and hands over to a command, to plain mode or to the full screen.

mod args;
mod compare;
mod friends;
mod history;
mod manual;
mod odds;
pub mod output;
mod plain;
mod progress;
mod review;
mod sim;
mod stats;
mod typed;
mod verify;
mod worksheet;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use color_eyre::Result;

use self::args::{Cli, Command, Flags, PuzzleArgs};
use crate::analysis::simulation::Progress;
use crate::games::{self, CATALOG};
use crate::play::modes::{daily, tour};
use crate::play::request::{ModeId, Request};
use crate::rules::input::BadInput;
use crate::rules::pairs::Pairs;
use crate::runtime::{self, Launch, Opening};
use crate::store::config;
use crate::store::error::shown;
use crate::store::home::Home;
use crate::store::saved::{Saved, fresh_seed};
use crate::ui::settings::Settings;

pub fn run() -> Result<ExitCode> {
    let Cli { command, mut flags } = typed::parse(std::env::args_os().collect())?;
    flags.seed = flags.seed.or(flags.seed_hex.take());
    if flags.seed.is_some() && !command.as_ref().is_none_or(Command::takes_a_seed) {
        return Err(BadInput(
            "--seed goes with the arcade, play, sim, tour, and puzzles --rush or --list".into(),
        )
        .into());
    }
    runtime::signals::survive_file_size_limit()?;
    let home = Home { saving: !flags.no_record, ..Home::locate(&CATALOG) };
    let mut out = BufWriter::new(io::stdout());
    let status = dispatch(command, &flags, &home, &mut out);
    // The full screen leaves nothing here, and its terminal may be gone.
    if !out.buffer().is_empty() {
        out.flush()?;
    }
    status
}

fn dispatch(
    command: Option<Command>,
    flags: &Flags,
    home: &Home,
    out: &mut dyn Write,
) -> Result<ExitCode> {
    let unwatched = Progress::default();
    let in_mode = |request: Request| {
        let saved = Saved::open(
            home,
            &Request { seed: flags.seed.clone().or(request.seed), ..request },
            &unwatched,
        )?;
        Ok::<_, color_eyre::Report>(Opening::Session(Box::new(saved)))
    };
    let seed = || flags.seed.clone().map_or_else(fresh_seed, Ok);
    let done = |result: Result<()>| result.map(|()| ExitCode::SUCCESS);
    let opening = match command {
        None => Opening::Home,
        Some(Command::Play(game)) => Opening::Table(game.setup()?),
        Some(Command::Replay(wanted)) => Opening::Replay(Box::new(wanted.load(home)?)),
        Some(Command::Resume(wanted)) => Opening::Session(Box::new(wanted.resume(home)?)),
        Some(Command::Daily(day)) => in_mode(day.request(daily::ENTRY.id))?,
        Some(Command::Tour { pairs }) => {
            in_mode(Request { settings: Pairs::parse(&pairs)?, ..Request::new(tour::ENTRY.id) })?
        }
        Some(Command::Puzzles(PuzzleArgs { list: Some(count), json, .. })) => {
            return done(worksheet::run(count as usize, &seed()?, json, out));
        }
        Some(Command::Puzzles(args)) => in_mode(args.request())?,
        Some(Command::Race { code }) => in_mode(friends::race(&code.join(" "), home)?)?,
        Some(Command::Challenge(wanted)) => {
            return done(friends::challenge(&wanted.load(home)?, out));
        }
        Some(Command::Compare { paths, format }) => {
            return done(compare::run(home, &paths, format.format(), out));
        }
        Some(Command::Verify { recordings, json }) => {
            return verify::run(home, &recordings, json.json, out);
        }
        Some(Command::Sim(args)) => {
            return sim::run(&args, seed()?, out);
        }
        Some(Command::History(format)) => return done(history::run(home, format.json, out)),
        Some(Command::Stats(format)) => return done(stats::run(home, format.format(), out)),
        Some(Command::Odds { game, json }) => return done(odds::run(&game, json.json, out)),
        Some(Command::Review { recording, json }) => {
            return done(review::run(&recording.load(home)?, json.json, out));
        }
        Some(Command::Completions { shell }) => return done(manual::completions(shell, out)),
        Some(Command::Man) => return done(manual::page(out)),
    };
    launch(opening, flags, home, out)
}

fn launch(opening: Opening, flags: &Flags, home: &Home, out: &mut dyn Write) -> Result<ExitCode> {
    let seed = flags.seed.clone().filter(|_| !matches!(opening, Opening::Session(_)));
    let fresh =
        Saved::open(home, &Request { seed, ..Request::new(ModeId::FREE) }, &Progress::default())?;
    let mut settings = Settings::new(games::keymap());
    let warnings = match config::load(&home.config) {
        Ok(text) => settings.read(&text, &shown(&home.config), &CATALOG),
        Err(error) => vec![format!("using the default settings: {error}")],
    };
    settings.ascii |= flags.ascii;
    settings.mouse &= !flags.no_mouse;
    let launch = Launch { opening, fresh, home: home.clone(), settings, warnings };
    if flags.plain || !runtime::terminal::is_usable() {
        plain::run(launch, &mut io::stdin().lock(), out).map(|()| ExitCode::SUCCESS)
    } else {
        runtime::run(launch)
    }
}

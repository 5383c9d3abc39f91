//! The command line: parses it, and hands over to a command, to plain mode or to the arcade.

mod args;
mod history;
mod odds;
pub mod output;
mod plain;
mod review;
mod sim;
mod stats;
mod verify;

use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};
use color_eyre::Result;

use self::args::{Cli, Command, Flags};
use crate::engine::seed::Seed;
use crate::engine::session::Origin;
use crate::engine::words::{BadInput, inert};
use crate::games::{self, lookup};
use crate::runtime::{self, Launch, Opening};
use crate::store::archive;
use crate::store::home::Home;
use crate::store::journal::{Journal, Playable};
use crate::store::recording::Recording;

pub const WRONG_CALL: u8 = 2;

pub fn run() -> Result<ExitCode> {
    let Cli { command, flags } = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            // clap repeats what was typed, control characters and all.
            error
                .to_string()
                .lines()
                .try_for_each(|line| writeln!(io::stderr(), "{}", inert(line)))
                .ok();
            return Ok(ExitCode::from(WRONG_CALL));
        }
    };
    if flags.seed.is_some() && !matches!(command, None | Some(Command::Play(_) | Command::Sim(_))) {
        return Err(BadInput("--seed goes with the arcade, play and sim".into()).into());
    }
    runtime::signals::survive_file_size_limit()?;
    let (home, mut out) = (Home::locate(), BufWriter::new(io::stdout()));
    let status = dispatch(command, flags, home, &mut out);
    // The arcade leaves nothing here, and its terminal may be gone.
    if !out.buffer().is_empty() {
        out.flush()?;
    }
    status
}

fn dispatch(
    command: Option<Command>,
    flags: Flags,
    home: Home,
    out: &mut dyn Write,
) -> Result<ExitCode> {
    let saving = (!flags.no_record).then_some(&home);
    let opening = match command {
        None => Opening::Menu,
        Some(Command::Play(game)) => Opening::Table(game.setup()?),
        Some(Command::Replay(arg)) => {
            Opening::Replay(Box::new(Recording::open(&home.find(&arg.recording)?, lookup)?))
        }
        Some(Command::Resume(arg)) => {
            Opening::Resume(Box::new(Journal::resume(saving, &home.find(&arg.recording)?, lookup)?))
        }
        Some(Command::Daily { date }) => {
            let date = date.unwrap_or_else(archive::today);
            Opening::Resume(Box::new(archive::daily_run(
                saving,
                date,
                &games::daily_course(),
                lookup,
            )?))
        }
        Some(Command::Verify { recordings, json }) => {
            return verify::run(&home, &recordings, json.json, out);
        }
        Some(Command::Sim(args)) => {
            return sim::run(&args, flags.seed.map_or_else(runtime::fresh_seed, Ok)?, out);
        }
        Some(Command::History(format)) => return done(history::run(&home, format.json, out)),
        Some(Command::Stats(format)) => return done(stats::run(&home, &format, out)),
        Some(Command::Odds { game, json }) => return done(odds::run(&game, json.json, out)),
        Some(Command::Review { recording, json }) => {
            return done(review::run(&open(&home, &recording.recording)?.session, json.json, out));
        }
        Some(Command::Completions { shell }) => {
            // clap_complete panics on a closed pipe, so it writes to memory.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "tossup", &mut script);
            return done(Ok(out.write_all(&script)?));
        }
        Some(Command::Man) => return done(Ok(clap_mangen::Man::new(Cli::command()).render(out)?)),
    };
    let launch = Launch {
        opening,
        fresh: new_session(saving, flags.seed)?,
        saving: !flags.no_record,
        ascii: flags.ascii,
        no_mouse: flags.no_mouse,
        home,
    };
    if flags.plain || !runtime::terminal::is_usable() {
        done(plain::run(launch, out))
    } else {
        runtime::run(launch)
    }
}

fn done(result: Result<()>) -> Result<ExitCode> {
    result.map(|()| ExitCode::SUCCESS)
}

fn new_session(saving: Option<&Home>, seed: Option<Seed>) -> Result<Playable> {
    let (seed, origin) = match seed {
        Some(seed) => (seed, Origin::Chosen),
        None => (runtime::fresh_seed()?, Origin::Fresh),
    };
    Ok(Playable::blank(saving, seed, origin))
}

/// Finds and opens a recording, and passes on any note about it.
fn open(home: &Home, wanted: &Path) -> Result<Recording> {
    let recording = Recording::open(&home.find(wanted)?, lookup)?;
    if let Some(note) = recording.note() {
        output::remark("note", note);
    }
    Ok(recording)
}

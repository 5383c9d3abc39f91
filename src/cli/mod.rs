//! The command line: parses it, and hands over to a command, to plain mode or to the full screen.

mod args;
mod compare;
mod game_args;
mod gather;
mod help;
mod history;
mod line;
mod manual;
mod odds;
mod output;
mod playbook;
mod progress;
mod review;
mod sim;
mod stats;
mod teach;
#[cfg(test)]
mod tests;
mod typed;
mod verify;
mod worksheet;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::Arc;

use color_eyre::Result;

use self::args::{Cli, Command, Flags, PuzzleArgs};
use crate::games::CATALOG;
use crate::play::link::Link;
use crate::rules::input::BadInput;
use crate::session::seed::Seed;
use crate::session::terms::Terms;
use crate::store::library::Library;
use crate::store::spreadsheet::ForExcel;
use crate::tasks::{Dispatcher, Job, Launch, Opening};
use crate::terminal::files::Folders;
use crate::terminal::{SURROUNDINGS, event_loop, full_screen, pipes, signals};

/// The exit status for a command that was typed wrongly.
const WRONG_CALL: u8 = 2;
const NO_USE_FOR_A_SEED: &str = "--seed goes with the arcade, play, sim, lab, tour, kiln without --date, and puzzles --rush, --rule or --list";

/// A failure gets one line that names the cause. Only a panic, which is our mistake, gets
/// color-eyre's full report.
pub fn main() -> ExitCode {
    color_eyre::config::HookBuilder::default().into_hooks().0.install();
    run().unwrap_or_else(|error| {
        if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) {
            return ExitCode::SUCCESS;
        }
        output::remark("error", format_args!("{error:#}"));
        if error.is::<BadInput>() { ExitCode::from(WRONG_CALL) } else { ExitCode::FAILURE }
    })
}

fn run() -> Result<ExitCode> {
    let Cli { command, mut flags } = typed::parse(std::env::args_os().collect())?;
    flags.seed = flags.seed.or(flags.seed_hex.take());
    if flags.seed.is_some() && !command.as_ref().is_none_or(Command::takes_a_seed) {
        return Err(BadInput(NO_USE_FOR_A_SEED.into()).into());
    }
    signals::survive_file_size_limit()?;
    let library = Library::new(Folders::locate(), SURROUNDINGS, &CATALOG, !flags.no_record);
    let mut out = BufWriter::new(io::stdout());
    let status = match command.as_ref().is_some_and(Command::is_for_excel) {
        true => dispatch(command, &flags, &library, &mut ForExcel::new(&mut out)),
        false => dispatch(command, &flags, &library, &mut out),
    };
    // The full screen leaves nothing here, and its terminal may be gone.
    if !out.buffer().is_empty() {
        out.flush()?;
    }
    status
}

fn dispatch(
    command: Option<Command>,
    flags: &Flags,
    library: &Arc<Library>,
    out: &mut dyn Write,
) -> Result<ExitCode> {
    // A mode's command means just what its link does.
    let open =
        |link: Link| Opening::of(link.with_any("seed", &flags.seed.as_ref().map(Seed::as_str)));
    let seed = || flags.seed.clone().map_or_else(|| library.fresh_seed(), Ok);
    let done = |result: Result<()>| result.map(|()| ExitCode::SUCCESS);
    let opening = match command {
        None => Opening::Home,
        Some(Command::Play { game, class: false, .. }) => Opening::Table(game.setup()?),
        Some(Command::Play { game, own_dice, .. }) => {
            Opening::for_a_class(game.setup()?, flags.seed.clone(), own_dice, flags.name.clone())?
        }
        Some(Command::Lab { pairs, strategy }) => {
            let link = Link::to(&["lab"]).followed_by(pairs);
            open(strategy.iter().fold(link, |link, name| link.with("strategy", name)))?
        }
        Some(Command::Replay(wanted)) => Opening::Job(Job::Load(wanted.recording)),
        Some(Command::Resume(wanted)) => Opening::Job(Job::Resume(wanted.recording, None)),
        Some(Command::Daily(day)) => open(day.link("daily"))?,
        Some(Command::Kiln { pairs, date }) => {
            open(Link::to(&["kiln"]).followed_by(pairs).with_any("date", &date))?
        }
        Some(Command::Tour { pairs }) => open(Link::to(&["tour"]).followed_by(pairs))?,
        Some(Command::Puzzles(PuzzleArgs { list: Some(count), rule, json, .. })) => {
            return done(worksheet::run(count as usize, rule.as_deref(), &seed()?, json, out));
        }
        Some(Command::Puzzles(args)) => open(args.link())?,
        Some(Command::Race { code }) if code.is_empty() => Opening::Race,
        Some(Command::Race { code }) => Opening::Job(Job::race(code.join(" "))),
        Some(Command::Challenge(wanted)) => {
            return done(line::challenge(wanted, library, out));
        }
        Some(Command::HandIn(wanted)) => {
            return done(line::hand_in(wanted, flags.name.clone(), library, out));
        }
        Some(Command::Compare { paths, format }) => {
            return done(compare::run(library, &paths, format.format(), out));
        }
        Some(Command::Verify { recordings, json }) => {
            return verify::run(library, &recordings, json.json, out);
        }
        Some(Command::Sim(args)) => return sim::run(&args, seed()?, out),
        Some(Command::History(format)) => return done(history::run(library, format.json, out)),
        Some(Command::Stats(format)) => return done(stats::run(library, format.format(), out)),
        Some(Command::Odds { game, json }) => return done(odds::run(&game, json.json, out)),
        Some(Command::Playbook { words, json }) => {
            return done(playbook::run(&words, json.json, out));
        }
        Some(Command::Review { recording, json }) => {
            return done(review::run(
                &gather::load(&recording.recording, library)?,
                json.json,
                out,
            ));
        }
        Some(Command::Completions { shell }) => return done(manual::completions(shell, out)),
        Some(Command::Teach { lesson }) => return done(teach::run(lesson, out)),
        Some(Command::Man) => return done(manual::page(out)),
    };
    let mut dispatcher = Dispatcher::new(Arc::clone(library));
    dispatcher.terms = Terms { name: flags.name.clone(), no_coach: flags.no_coach };
    let is_elsewhere = matches!(opening, Opening::Job(_) | Opening::Class(..));
    let seed = if is_elsewhere { None } else { flags.seed.clone() };
    let mut launch = Launch::new(opening, seed, &mut dispatcher)?;
    // A job that fails here is the command's failure, and no screen opens.
    if let Opening::Job(job) = &launch.opening {
        launch.output = Some(dispatcher.run_now(job.clone())?);
    }
    launch.settings.ascii |= flags.ascii;
    launch.settings.mouse &= !flags.no_mouse;
    if flags.plain || launch.settings.plain || !full_screen::is_usable() {
        done(pipes::run(launch, dispatcher, out).map_err(Into::into))
    } else {
        event_loop::run(launch, dispatcher)
    }
}

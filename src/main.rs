//! Tossup: a terminal arcade of coin and dice games that knows its exact odds.
//!
//! Imports point down this list, and `docs/architecture.md` is the tour: `cli`, `runtime`, `app`,
//! `games`, `ui`, `store`, `play`, `analysis`, `session`, `rules`.

mod analysis;
mod app;
mod cli;
mod games;
mod play;
mod rules;
mod runtime;
mod session;
mod store;
mod ui;

use std::io;
use std::process::ExitCode;

use color_eyre::Report;

use crate::rules::input::BadInput;

/// The exit status for a command that was typed wrongly.
const WRONG_CALL: u8 = 2;

fn main() -> ExitCode {
    color_eyre::install().and_then(|()| cli::run()).unwrap_or_else(|error| report(&error))
}

/// One line that names the cause. Only a panic, which is our mistake, gets color-eyre's full report.
fn report(error: &Report) -> ExitCode {
    if error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    {
        return ExitCode::SUCCESS;
    }
    cli::output::remark("error", format_args!("{error:#}"));
    if error.is::<BadInput>() { ExitCode::from(WRONG_CALL) } else { ExitCode::FAILURE }
}

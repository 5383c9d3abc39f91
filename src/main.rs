//! Tossup: a terminal arcade of coin and dice games that knows its exact odds.
//!
//! Imports point one way: `cli`, `runtime`, `app`, `games`, `ui`, `store`, `engine`.
//! `docs/architecture.md` is the tour.

mod app;
mod cli;
mod engine;
mod games;
mod runtime;
mod store;
mod ui;

use std::io;
use std::process::ExitCode;

use color_eyre::Report;

use crate::engine::words::BadInput;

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
    if error.is::<BadInput>() { ExitCode::from(cli::WRONG_CALL) } else { ExitCode::FAILURE }
}

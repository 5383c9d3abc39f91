//! `tossup challenge` and `tossup race`

use std::io::Write;

use color_eyre::eyre::{OptionExt, Result};

use super::args::RecordingArg;
use crate::play::challenge::Challenge;
use crate::play::controller::Controller;
use crate::play::modes::race;
use crate::play::request::Request;
use crate::store::home::Home;

fn latest(controller: &Controller) -> Result<Challenge> {
    Challenge::latest(controller.session())
        .ok_or_eyre("that session has no finished match: play one to its end first")
}

pub fn challenge(controller: &Controller, out: &mut dyn Write) -> Result<()> {
    Ok(writeln!(out, "{}", latest(controller)?.line()?)?)
}

/// For a code, or else for a recording.
pub fn race(text: &str, home: &Home) -> Result<Request> {
    let wanted = RecordingArg { recording: text.into() };
    let is_meant_as_a_path = text.contains(['/', '\\']) || text.ends_with(".jsonl");
    let challenge = match Challenge::read(text, home.catalog) {
        Err(_) if is_meant_as_a_path || home.find(&wanted.recording).is_ok() => {
            latest(&wanted.load(home)?)?
        }
        read => read?,
    };
    Ok(race::request(&challenge)?)
}

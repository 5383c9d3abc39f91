//! Plain mode: the whole arcade in short sentences, a line at a time, with no cursor movement.

mod console;
mod face;
mod menu;
mod narrator;
mod prompts;
#[cfg(test)]
mod tests;

use std::io::{BufRead, Write};

use color_eyre::Result;

use self::console::Console;
use self::face::{Exit, Face, Playing};
use super::output;
use crate::runtime::{Launch, Opening};

pub fn run(
    Launch { opening, fresh, home, settings, warnings }: Launch,
    input: &mut dyn BufRead,
    out: &mut dyn Write,
) -> Result<()> {
    warnings.into_iter().for_each(|warning| output::remark("warning", warning));
    let mut face = Face::new(Console::new(input, out), home, settings);
    let mut free_play = Playing::new(fresh);
    let exit = match opening {
        Opening::Replay(controller) => {
            return Ok(narrator::replay(&controller, &mut face.console)?);
        }
        Opening::Home => Ok(Exit::Menu),
        Opening::Table(setup) => face.sit(&mut free_play, setup),
        Opening::Session(saved) if saved.controller.picks_games() => {
            free_play = Playing::new(*saved);
            face.carry_on(&mut free_play)
        }
        Opening::Session(saved) => match face.visit(*saved)? {
            Exit::Menu => Ok(Exit::Menu),
            Exit::Done | Exit::Quit => return Ok(()),
        },
    };
    let played = match exit {
        Ok(Exit::Menu) => menu::run(&mut face, &mut free_play),
        other => other.map(drop),
    };
    // The recording is closed even if stdout has gone.
    let closed = face.close(free_play);
    played.and(closed)
}

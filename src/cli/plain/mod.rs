//! Plain mode: the whole arcade in short sentences, a line at a time, with no cursor movement.

mod console;
mod menu;
mod sitting;

use std::io::{self, Write};

use color_eyre::Result;

use self::console::Console;
use self::sitting::{Parting, Sitting};
use super::output;
use crate::engine::scoreboard::Scoreboard;
use crate::engine::session::{Origin, Session};
use crate::runtime::{self, Launch, Opening};

pub fn run(Launch { opening, fresh, home, saving, .. }: Launch, out: &mut dyn Write) -> Result<()> {
    // No setting applies here, but a player would still want to know.
    runtime::load_settings(&home).1.into_iter().for_each(|why| output::remark("warning", why));
    let mut console = Console::new(out);
    let (mut sitting, parting) = match opening {
        Opening::Replay(recording) => {
            recording.note().into_iter().for_each(|note| output::remark("note", note));
            return Ok(replay(&recording.session, &mut console)?);
        }
        Opening::Menu => (Sitting::new(fresh), Ok(Parting::Menu)),
        Opening::Table(setup) => {
            let mut sitting = Sitting::new(fresh);
            let parting = sitting.play(&setup, &mut console);
            (sitting, parting)
        }
        Opening::Resume(run) if run.session.origin == Origin::Daily => {
            match menu::visit(*run, &home, &mut console)? {
                Parting::Menu => (Sitting::new(fresh), Ok(Parting::Menu)),
                _ => return Ok(()),
            }
        }
        Opening::Resume(resumed) => {
            let mut sitting = Sitting::new(*resumed);
            let parting = sitting.carry_on(&home, &mut console);
            (sitting, parting)
        }
    };
    let played = match parting {
        Ok(Parting::Menu) => menu::run(&mut sitting, &home, saving, &mut console),
        other => other.map(drop).map_err(Into::into),
    };
    // The recording is closed even if stdout has gone.
    let closed = sitting.close(&mut console);
    played.and(closed.map_err(Into::into))
}

fn replay(session: &Session, console: &mut Console) -> io::Result<()> {
    console.say(format_args!("Replay of seed {}.", session.seed))?;
    session
        .events()
        .iter()
        .flat_map(|&event| session.narrate(event))
        .try_for_each(|sentence| console.say(sentence))?;
    console.say(Scoreboard::of(session))
}

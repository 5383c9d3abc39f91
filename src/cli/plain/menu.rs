//! The menu of plain mode.

use std::io;
use std::path::Path;

use color_eyre::Result;

use super::console::Console;
use super::sitting::{Parting, Sitting};
use crate::cli::args::Table;
use crate::cli::{history, new_session, open, review, stats};
use crate::engine::scoreboard::Scoreboard;
use crate::engine::session::Origin;
use crate::engine::setup::{Rules, Setup};
use crate::engine::words::{BadInput, capital};
use crate::games::{self, CATALOG};
use crate::store::archive;
use crate::store::home::{Home, LAST};
use crate::store::journal::{Journal, Playable};

const COMMANDS: [&str; 10] =
    ["daily", "resume", "replay", "review", "history", "stats", "seed", "score", "help", "quit"];

pub fn run(sitting: &mut Sitting, home: &Home, saving: bool, console: &mut Console) -> Result<()> {
    console.say(format_args!("Tossup. Seed {}.", sitting.session.seed))?;
    list(console)?;
    while let Some(answer) = console.ask("Choose a game or a command.")? {
        match obey(&answer, sitting, home, saving.then_some(home), console) {
            Ok(Parting::Quit) => break,
            Ok(_) => {}
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => console.say(capital(&error.to_string()))?,
        }
    }
    Ok(())
}

fn list(console: &mut Console) -> io::Result<()> {
    for (number, entry) in (1..).zip(CATALOG) {
        console
            .say(format_args!("{number}. {}: {}", entry.rules.info.id, entry.rules.info.tagline))?;
    }
    console.say("Type a game's name or number, then any options as KEY=VALUE.")?;
    console.say(format_args!("Commands: {}.", COMMANDS.join(", ")))?;
    console.say("Resume, replay and review also take a seed or a path.")
}

fn obey(
    answer: &str,
    sitting: &mut Sitting,
    home: &Home,
    saving: Option<&Home>,
    console: &mut Console,
) -> Result<Parting> {
    let (word, rest) = answer
        .split_once(char::is_whitespace)
        .map_or((answer, ""), |(word, rest)| (word, rest.trim()));
    let wanted = Path::new(if rest.is_empty() { LAST } else { rest });
    let played_here = rest.is_empty() && !sitting.session.events().is_empty();
    match word.to_lowercase().as_str() {
        "quit" | "q" => return Ok(Parting::Quit),
        "help" | "?" | "" => list(console)?,
        "score" => console.say(Scoreboard::of(&sitting.session))?,
        "history" => history::run(home, false, console.out)?,
        "stats" | "statistics" => {
            stats::run(home, &Table { json: false, csv: false }, console.out)?
        }
        "replay" if played_here => super::replay(&sitting.session, console)?,
        "replay" => super::replay(&open(home, wanted)?.session, console)?,
        "review" if played_here => review::run(&sitting.session, false, console.out)?,
        "review" => review::run(&open(home, wanted)?.session, false, console.out)?,
        "seed" if rest.is_empty() => console.say(format_args!(
            "The seed is {}. Type seed and some text to change it.",
            sitting.session.seed
        ))?,
        "seed" => {
            swap(sitting, new_session(saving, Some(rest.parse()?))?, console)?;
            console.say(format_args!("A new session, with seed {}.", sitting.session.seed))?;
        }
        "daily" => {
            return visit(
                archive::daily_run(
                    saving,
                    archive::today(),
                    &games::daily_course(),
                    games::lookup,
                )?,
                home,
                console,
            );
        }
        "resume" => {
            if !played_here {
                match Journal::resume(saving, &home.find(wanted)?, games::lookup)? {
                    run if run.session.origin == Origin::Daily => return visit(run, home, console),
                    resumed => swap(sitting, resumed, console)?,
                }
            }
            return Ok(sitting.carry_on(home, console)?);
        }
        _ => {
            let (rules, pairs) = game(answer)?;
            let setup = match sitting.session.open(rules.info.id) {
                Some(open) if pairs.is_empty() => open.setup.clone(),
                _ => Setup::parse(rules, &pairs, &[])?.0,
            };
            let parting = sitting.play(&setup, console)?;
            if parting == Parting::Done {
                console.say(Scoreboard::of(&sitting.session))?;
            }
            return Ok(parting);
        }
    }
    Ok(Parting::Menu)
}

/// A game by number, id or spoken name, and the options after it.
fn game(answer: &str) -> Result<(&'static Rules, Vec<&str>), BadInput> {
    let (pairs, words): (Vec<&str>, Vec<&str>) =
        answer.split_whitespace().partition(|word| word.contains('='));
    let (id, name) = (words.join("-").to_lowercase(), words.join(" "));
    let called = |&(number, entry): &(usize, &games::Entry)| {
        let info = entry.rules.info;
        number.to_string() == id || info.id.0 == id || info.name.eq_ignore_ascii_case(&name)
    };
    let found = (1..).zip(CATALOG).find(called).map(|(_, entry)| (&entry.rules, pairs));
    found.ok_or_else(|| {
        let choices: Vec<&str> =
            CATALOG.iter().map(|entry| entry.rules.info.id.0).chain(COMMANDS).collect();
        BadInput::unknown("choice", &name, &choices)
    })
}

fn swap(sitting: &mut Sitting, next: Playable, console: &mut Console) -> io::Result<()> {
    let old = std::mem::replace(sitting, Sitting::new(next));
    if old.session.events().is_empty() { Ok(()) } else { old.close(console) }
}

/// Plays a daily run, which is a session of its own.
pub fn visit(run: Playable, home: &Home, console: &mut Console) -> Result<Parting> {
    let mut sitting = Sitting::new(run);
    let parting = sitting.carry_on(home, console);
    sitting.close(console)?;
    Ok(parting?)
}

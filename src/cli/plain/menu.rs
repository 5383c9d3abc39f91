//! The menu of plain mode.

use std::io;

use color_eyre::Result;

use super::face::{Exit, Face, Playing};
use super::narrator::replay;
use crate::analysis::simulation::Progress;
use crate::cli::args::RecordingArg;
use crate::cli::output::Format;
use crate::cli::{friends, history, review, stats};
use crate::games::CATALOG;
use crate::play::challenge::Challenge;
use crate::play::modes;
use crate::play::request::{ModeId, Request};
use crate::rules::input::{BadInput, same_name};
use crate::rules::pairs::Pairs;
use crate::rules::setup::{Rules, Setup};
use crate::rules::words::capital;
use crate::session::scoreboard::Scoreboard;
use crate::store::home::LAST;
use crate::store::saved::Saved;

const COMMANDS: [&str; 11] = [
    "resume",
    "replay",
    "review",
    "challenge",
    "race",
    "history",
    "stats",
    "seed",
    "score",
    "help",
    "quit",
];

pub fn run(face: &mut Face, free_play: &mut Playing) -> Result<()> {
    face.console
        .say(format_args!("Tossup. Seed {}.", free_play.controller.session().header.seed))?;
    list(face)?;
    while let Some(answer) = face.console.ask("Choose a game or a command.")? {
        match obey(&answer, face, free_play) {
            Ok(Exit::Quit) => break,
            Ok(Exit::Done | Exit::Menu) => {}
            Err(error) if error.is::<io::Error>() => return Err(error),
            Err(error) => face.console.say(capital(&error.to_string()))?,
        }
    }
    Ok(())
}

fn list(face: &mut Face) -> io::Result<()> {
    let console = &mut face.console;
    for (number, rules) in (1..).zip(&CATALOG.games) {
        console.say(format_args!("{number}. {}: {}", rules.info.id, rules.info.tagline))?;
    }
    for mode in modes::listed() {
        console.say(format_args!("{}: {}", mode.id, mode.tagline))?;
    }
    console.say("Type a name or a number, then any options as KEY=VALUE.")?;
    console.say(format_args!("Commands: {}.", COMMANDS.join(", ")))?;
    console.say("Resume, replay and review also take a seed or a path.")
}

fn obey(answer: &str, face: &mut Face, free_play: &mut Playing) -> Result<Exit> {
    let (word, rest) = answer.split_once(char::is_whitespace).unwrap_or((answer, ""));
    let rest = rest.trim();
    let wanted = RecordingArg { recording: if rest.is_empty() { LAST } else { rest }.into() };
    let means_this_session = rest.is_empty() && !free_play.is_unplayed();
    let home = face.home.clone();
    let controller = &free_play.controller;
    match word.to_lowercase().as_str() {
        "quit" | "q" => return Ok(Exit::Quit),
        "help" | "?" | "" => list(face)?,
        "score" => face.console.say(Scoreboard::of(controller.session()))?,
        "history" => history::run(&home, false, face.console.out)?,
        "stats" | "statistics" => stats::run(&home, Format::Sentences, face.console.out)?,
        "replay" if means_this_session => replay(controller, &mut face.console)?,
        "replay" => replay(&wanted.load(&home)?, &mut face.console)?,
        "review" if means_this_session => review::run(controller, false, face.console.out)?,
        "review" => review::run(&wanted.load(&home)?, false, face.console.out)?,
        "seed" if rest.is_empty() => face.console.say(format_args!(
            "The seed is {}. Type seed and some text to change it.",
            controller.session().header.seed
        ))?,
        "seed" => {
            let request = Request { seed: Some(rest.parse()?), ..Request::new(ModeId::FREE) };
            swap(face, free_play, Saved::open(&home, &request, &Progress::default())?)?;
            face.console.say(format_args!(
                "A new session, with seed {}.",
                free_play.controller.session().header.seed
            ))?;
        }
        "challenge" if means_this_session => friends::challenge(controller, face.console.out)?,
        "challenge" => friends::challenge(&wanted.load(&home)?, face.console.out)?,
        command if command == "race" || Challenge::is_in(answer) => {
            return face.visit(Saved::open(
                &home,
                &friends::race(
                    if command == "race" && !Challenge::is_in(answer) { rest } else { answer },
                    &home,
                )?,
                &Progress::default(),
            )?);
        }
        "resume" if means_this_session => return face.carry_on(free_play),
        "resume" => {
            let saved = wanted.resume(&home)?;
            if !saved.controller.picks_games() {
                return face.visit(saved);
            }
            swap(face, free_play, saved)?;
            return face.carry_on(free_play);
        }
        _ => return play(answer, face, free_play),
    }
    Ok(Exit::Menu)
}

/// A mode by its name, or a game by its name or number, with any options after it.
fn play(answer: &str, face: &mut Face, free_play: &mut Playing) -> Result<Exit> {
    let words: Vec<&str> = answer.split_whitespace().collect();
    if let Some(mode) =
        modes::listed().find(|mode| same_name(mode.id.0, words[0]) || same_name(mode.name, answer))
    {
        let settings = if same_name(mode.name, answer) {
            Pairs::default()
        } else {
            Pairs::parse(&words[1..])?
        };
        return face.visit(Saved::open(
            &face.home,
            &Request {
                settings,
                seed: free_play.controller.chosen_seed(),
                ..Request::new(mode.id)
            },
            &Progress::default(),
        )?);
    }
    let (rules, pairs) = game(&words)?;
    let open = free_play.controller.session().open(rules.info.id).map(|open| &open.setup);
    let setup = match open.or(face.settings.options_of(rules.info.id)) {
        Some(setup) if pairs.is_empty() => setup.clone(),
        _ => Setup::with_options(rules, &Pairs::parse(pairs)?)?,
    };
    let exit = face.sit(free_play, setup)?;
    if exit == Exit::Done {
        face.console.say(Scoreboard::of(free_play.controller.session()))?;
    }
    Ok(exit)
}

fn game<'a>(words: &'a [&'a str]) -> Result<(&'static Rules, &'a [&'a str]), BadInput> {
    let numbered =
        words[0].parse::<usize>().ok().and_then(|number| CATALOG.games.get(number.checked_sub(1)?));
    numbered.map(|&rules| (rules, &words[1..])).or_else(|| CATALOG.split(words).ok()).ok_or_else(
        || {
            let choices: Vec<&str> = CATALOG
                .ids()
                .into_iter()
                .chain(modes::listed().map(|mode| mode.id.0))
                .chain(COMMANDS)
                .collect();
            BadInput::unknown("choice", words[0], &choices)
        },
    )
}

fn swap(face: &mut Face, free_play: &mut Playing, next: Saved) -> Result<()> {
    let old = std::mem::replace(free_play, Playing::new(next));
    if old.is_unplayed() { Ok(()) } else { face.close(old) }
}

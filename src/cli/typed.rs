//! Command lines as people type them: what is unambiguous is taken, and for the rest the message
//! says what to type.

use std::error::Error;
use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};

use super::args::Cli;
use super::help;
use crate::games::CATALOG;
use crate::rules::input::{BadInput, same_name};
use crate::rules::words::{either, inert, quoted};

pub fn parse(mut words: Vec<OsString>) -> Result<Cli, BadInput> {
    // The grammar takes a while to build, and the menu should not wait for it.
    if words.len() == 1 {
        return Ok(Cli::default());
    }
    // Most lines are right as they stand, and should not pay for a second look.
    let error = match Cli::try_parse_from(&words) {
        Ok(cli) => return Ok(cli),
        Err(error) => error,
    };
    if !error.use_stderr() {
        // It asks for help or the version. Only now is the help worth laying out.
        help::grouped(Cli::command()).try_get_matches_from(&words).err().unwrap_or(error).exit();
    }
    let grammar = Cli::command();
    let command = mend(&mut words, &grammar);
    Cli::try_parse_from(&words).map_err(|error| match error.use_stderr() {
        true => explain(&error, &grammar, command.as_deref()),
        false => error.exit(),
    })
}

/// Puts `play` before a game's name, and turns `--goal 50` into `goal=50`. It gives the command.
fn mend(words: &mut Vec<OsString>, grammar: &clap::Command) -> Option<String> {
    let text = |word: &OsString| word.to_string_lossy().into_owned();
    let is_command = |&index: &usize| {
        !text(&words[index]).starts_with('-')
            && !["--seed", "--seed-hex", "--name"].contains(&&*text(&words[index - 1]))
    };
    let at = (1..words.len()).find(is_command)?;
    match grammar.get_subcommands().find(|command| same_name(command.get_name(), &text(&words[at])))
    {
        Some(command) => words[at] = command.get_name().into(),
        None => {
            CATALOG.split(&words[at..].iter().map(text).collect::<Vec<_>>()).ok()?;
            words.insert(at, "play".into());
        }
    }
    let command = grammar.find_subcommand(&words[at])?;
    let is_pasted = command.get_positionals().any(|place| place.get_id() == "code");
    let flags = long_flags([command, grammar]);
    let takes_pairs = command.get_positionals().any(|place| place.get_id() == "pairs");
    let games = if takes_pairs { &CATALOG.games[..] } else { &[] };
    let games = games.iter().map(|rules| rules.info);
    let options = games.clone().flat_map(|info| info.options).map(|spec| spec.key);
    let keys: Vec<&str> = options.chain(games.flat_map(|info| info.position).copied()).collect();
    for word in &mut words[1..] {
        let typed = text(word);
        // A chat may sign a pasted line, as in "-Ada".
        if is_pasted && typed.starts_with('-') && !typed.starts_with("--") {
            *word = typed.trim_start_matches('-').into();
        }
        let Some(flag) = typed.strip_prefix("--") else { continue };
        let (name, value) = flag.split_at(flag.find('=').unwrap_or(flag.len()));
        if let Some(known) = flags.iter().find(|known| same_name(known, name)) {
            *word = format!("--{known}{value}").into();
        } else if keys.iter().any(|key| same_name(key, name)) {
            *word = format!("{name}={}", value.trim_start_matches('=')).into();
        }
    }
    Some(command.get_name().into())
}

fn long_flags<'a>(commands: impl IntoIterator<Item = &'a clap::Command>) -> Vec<&'a str> {
    let arguments = commands.into_iter().flat_map(clap::Command::get_arguments);
    arguments.filter_map(clap::Arg::get_long).collect()
}

fn explain(error: &clap::Error, grammar: &clap::Command, command: Option<&str>) -> BadInput {
    let context = |kind| error.get(kind).map_or(String::new(), |value| value.to_string());
    let flag = |kind| inert(context(kind).split(' ').next().unwrap_or_default());
    let argument = flag(ContextKind::InvalidArg);
    let value = context(ContextKind::InvalidValue);
    let help =
        format!("tossup {}--help", command.map_or(String::new(), |command| format!("{command} ")));
    BadInput(match error.kind() {
        ErrorKind::InvalidSubcommand => {
            let commands = grammar.get_subcommands().map(clap::Command::get_name);
            let games =
                CATALOG.ids().into_iter().filter(|id| grammar.find_subcommand(id).is_none());
            let choices: Vec<&str> = commands.chain(games).collect();
            let found = context(ContextKind::InvalidSubcommand);
            return BadInput::unknown("command or game", &found, &choices);
        }
        ErrorKind::UnknownArgument if argument.starts_with('-') => {
            let own = command.and_then(|name| grammar.find_subcommand(name));
            let flags = long_flags(own.into_iter().chain([grammar]));
            let flags: Vec<String> = flags.iter().map(|flag| format!("--{flag}")).collect();
            return BadInput::unknown("flag", &argument, &flags);
        }
        ErrorKind::UnknownArgument => format!(
            "{} is one word too many. Put quotes round text with spaces, or see {help}",
            quoted(&context(ContextKind::InvalidArg))
        ),
        ErrorKind::ValueValidation => format!(
            "{argument} cannot be {}: {}",
            quoted(&value),
            error.source().map_or(String::new(), ToString::to_string)
        ),
        ErrorKind::InvalidValue if value.is_empty() => {
            format!("{argument} needs a value after it. See {help}")
        }
        ErrorKind::InvalidValue => format!(
            "{} is not one of the choices. Choose {}.",
            quoted(&value),
            either(context(ContextKind::ValidValue).split(", "))
        ),
        ErrorKind::MissingRequiredArgument if argument == "<GAME>" => {
            format!("name a game: {}", either(CATALOG.ids()))
        }
        ErrorKind::MissingRequiredArgument => {
            format!("it also needs {}. See {help}", argument.trim_matches(['<', '>', '.']))
        }
        ErrorKind::ArgumentConflict if argument == flag(ContextKind::PriorArg) => {
            format!("{argument} is given twice")
        }
        ErrorKind::ArgumentConflict => {
            format!("give {argument} or {}, but not both", flag(ContextKind::PriorArg))
        }
        ErrorKind::TooManyValues => format!("{argument} takes no value"),
        ErrorKind::InvalidUtf8 => "the command holds bytes that are not text".into(),
        _ => format!("that command cannot be read. See {help}"),
    })
}

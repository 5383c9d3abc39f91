//! `tossup man` and `tossup completions`

use std::io::Write;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, italic, roman};
use color_eyre::Result;

use super::args::Cli;
use crate::games::CATALOG;
use crate::rules::options::Options;
use crate::rules::setup::Rules;

/// One page, with every command and its flags on it.
pub fn page(out: &mut dyn Write) -> Result<()> {
    let grammar = Cli::command();
    let man = Man::new(grammar.clone());
    man.render_title(out)?;
    man.render_name_section(out)?;
    man.render_synopsis_section(out)?;
    man.render_description_section(out)?;
    man.render_options_section(out)?;

    let mut roff = Roff::new();
    roff.control("SH", ["COMMANDS"]);
    for command in grammar.get_subcommands() {
        let places = command.get_positionals().map(|place| format!(" {}", value_name(place)));
        let usage = format!("tossup {}{}", command.get_name(), places.collect::<String>());
        roff.control("SS", [usage.as_str()]);
        roff.text([roman(command.get_about().unwrap_or_default().to_string())]);
        for argument in command.get_arguments() {
            let flag = argument.get_long().map_or(String::new(), |long| format!("--{long} "));
            let takes_value = argument.get_action().takes_values();
            let value = if takes_value { value_name(argument) } else { String::new() };
            roff.control("TP", []).text([bold(flag), italic(value)]);
            roff.text([roman(argument.get_help().unwrap_or_default().to_string())]);
        }
    }
    roff.control("SH", ["GAMES"]);
    for info in CATALOG.games.iter().map(|rules| rules.info) {
        roff.control("TP", [])
            .text([bold(info.id.0), roman(format!(" {}", Options::defaults(info.options)))]);
        roff.text([roman(info.rules.replace('\n', " "))]);
    }
    Ok(roff.to_writer(out)?)
}

fn value_name(argument: &Arg) -> String {
    let given = argument.get_value_names().and_then(<[_]>::first);
    given.map_or_else(|| argument.get_id().as_str().to_uppercase(), ToString::to_string)
}

pub fn completions(shell: Shell, out: &mut dyn Write) -> Result<()> {
    let mut grammar = Cli::command();
    for name in ["play", "odds", "sim"] {
        grammar = grammar.mut_subcommand(name, with_games_as_commands);
    }
    // clap_complete panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "tossup", &mut script);
    Ok(out.write_all(&script)?)
}

/// Every shell completes the names of commands, but only some the values of an argument.
fn with_games_as_commands(command: Command) -> Command {
    let flags: Vec<Arg> =
        command.get_arguments().filter(|argument| !argument.is_positional()).cloned().collect();
    let game = |rules: &&Rules| {
        let words = rules.info.options.iter().flat_map(|spec| match &spec.values()[..] {
            [] => vec![format!("{}=", spec.key)],
            values => values.iter().map(|value| format!("{}={value}", spec.key)).collect(),
        });
        let pairs = Arg::new("pairs").num_args(0..).value_parser(PossibleValuesParser::new(words));
        Command::new(rules.info.id.0)
            .about(rules.info.name.replace('\'', ""))
            .args(flags.clone())
            .groups(command.get_groups().filter(|group| group.get_id() == "rows").cloned())
            .arg(pairs)
    };
    let about = command.get_about().cloned().unwrap_or_default();
    Command::new(command.get_name().to_owned())
        .about(about)
        .disable_help_subcommand(true)
        .subcommands(CATALOG.games.iter().map(game))
}

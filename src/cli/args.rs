//! The command line. Games and their options come from the catalog.

use std::ffi::OsStr;
use std::path::PathBuf;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};
use clap::{Arg, Args, Parser, Subcommand, value_parser};
use jiff::civil::Date;

use crate::engine::options::{Keys, Kind, Options};
use crate::engine::seed::Seed;
use crate::engine::setup::Setup;
use crate::engine::words::{BadInput, joined};
use crate::games::{self, CATALOG};
use crate::store::home::LAST;

/// A terminal arcade of coin and dice games that knows its exact odds
///
/// With no command, Tossup opens its menu. Every session is recorded, and can be replayed, resumed,
/// verified and reviewed. Set TOSSUP_HOME to keep recordings and config.toml in one folder.
#[derive(Parser)]
#[command(name = "tossup", version, after_help = game_list())]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Args)]
#[command(next_help_heading = "Options for playing")]
pub struct Flags {
    /// Throw the dice that follow from this text (for the arcade, play and sim)
    #[arg(long, global = true, value_name = "TEXT")]
    pub seed: Option<Seed>,
    /// Play a line at a time, for screen readers and pipes
    #[arg(long, global = true)]
    pub plain: bool,
    /// Play without saving
    #[arg(long, global = true)]
    pub no_record: bool,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    pub ascii: bool,
    /// Leave the mouse to the terminal
    #[arg(long, global = true)]
    pub no_mouse: bool,
}

#[derive(Subcommand)]
pub enum Command {
    /// Go straight to a game's table
    Play(GameArgs),
    /// Watch a session again
    Replay(RecordingArg),
    /// Check recordings against their seeds and the rules
    Verify {
        /// Paths, `last`, or recorded seeds
        #[arg(value_name = "RECORDING", default_value = LAST)]
        recordings: Vec<PathBuf>,
        #[command(flatten)]
        json: Json,
    },
    /// Carry on with a session where it stopped
    Resume(RecordingArg),
    /// List past sessions, with their seeds and paths
    History(Json),
    /// Show lifetime statistics
    Stats(Table),
    /// Show the exact value of a position, and of every move in it
    Odds {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        json: Json,
    },
    /// Split each result of a session into luck and skill
    Review {
        #[command(flatten)]
        recording: RecordingArg,
        #[command(flatten)]
        json: Json,
    },
    /// Play many matches with a strategy, and compare the average with the exact figure
    Sim(SimArgs),
    /// Play the day's run of five games, with the same dice as everyone else
    Daily {
        /// Practise another day's run
        #[arg(long, value_name = "YYYY-MM-DD")]
        date: Option<Date>,
    },
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, as roff
    Man,
}

#[derive(Args)]
pub struct RecordingArg {
    /// A path, `last`, or a recorded seed
    #[arg(default_value = LAST)]
    pub recording: PathBuf,
}

#[derive(Args)]
#[command(after_help = game_list())]
pub struct GameArgs {
    /// The game
    #[arg(value_parser = Suggest(|| CATALOG.iter().map(|entry| entry.rules.info.id.to_string()).collect()), hide_possible_values = true)]
    game: String,
    /// Its options, and for odds and sim a position
    #[arg(value_name = "KEY=VALUE", value_parser = Suggest(option_words), hide_possible_values = true)]
    pairs: Vec<String>,
}

impl GameArgs {
    pub fn setup(&self) -> Result<Setup, BadInput> {
        Ok(Setup::parse(games::named(&self.game)?, &self.pairs, &[])?.0)
    }

    pub fn position(&self) -> Result<(Setup, Keys), BadInput> {
        let rules = games::named(&self.game)?;
        Setup::parse(rules, &self.pairs, rules.info.position)
    }
}

#[derive(Args)]
pub struct SimArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u64).range(1..=1_000_000_000_000_000))]
    pub games: u64,
    /// How to play [default: optimal, where the game has it]
    #[arg(long, value_name = "NAME")]
    pub strategy: Option<String>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub table: Table,
}

#[derive(Args)]
pub struct Json {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct Table {
    /// Print JSON
    #[arg(long, conflicts_with = "csv")]
    pub json: bool,
    /// Print CSV
    #[arg(long)]
    pub csv: bool,
}

/// Accepts any text, and offers words to shell completion. The catalog does the checking, so that
/// the command line and plain mode give the same messages.
#[derive(Clone)]
struct Suggest(fn() -> Vec<String>);

impl TypedValueParser for Suggest {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        StringValueParser::new().parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0().into_iter().map(PossibleValue::new)))
    }
}

fn option_words() -> Vec<String> {
    let specs = CATALOG.iter().flat_map(|entry| entry.rules.info.options);
    let words = specs.flat_map(|spec| {
        let values = if let Kind::Choice(choices) = spec.kind { choices } else { &[""] };
        values.iter().map(|value| format!("{}={value}", spec.key))
    });
    words.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

fn game_list() -> String {
    let row = |entry: &games::Entry| {
        let info = entry.rules.info;
        let position = if info.position.is_empty() {
            String::new()
        } else {
            format!("  [{}]", info.position.join(" "))
        };
        format!("  {:14}{}{position}", info.id, Options::defaults(info.options))
    };
    format!(
        "Games, their default options, and [the keys of a position]:\n{}",
        joined(CATALOG.iter().map(row), "\n")
    )
}

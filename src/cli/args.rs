//! The command line's grammar.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, TypedValueParser};
use clap::{ArgGroup, Args, Parser, Subcommand};

use super::game_args::{GameArgs, game_list};
use super::output::Format;
use crate::marking::lessons;
use crate::play::link::Link;
use crate::rules::input::{BadInput, whole_number};
use crate::rules::words::thousands;
use crate::session::event::MatchId;
use crate::session::file_id::FileId;
use crate::session::seed::Seed;
use crate::session::terms::Name;

/// A terminal arcade of coin and dice games that knows its exact odds
///
/// With no command, Tossup opens its menu. Every session is recorded, and can be replayed, resumed,
/// verified and reviewed. Set TOSSUP_HOME to keep recordings and config.toml in one folder.
#[derive(Default, Parser)]
#[command(name = "tossup", version, after_help = game_list())]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub flags: Flags,
}

#[derive(Args, Default)]
#[command(next_help_heading = "Options for playing")]
pub struct Flags {
    /// Throw the dice that follow from this text
    #[arg(long, global = true, value_name = "TEXT")]
    pub seed: Option<Seed>,
    /// The same, for text that shells would not leave alone
    #[arg(long, global = true, value_name = "HEX", value_parser = Seed::from_hex, conflicts_with = "seed")]
    pub seed_hex: Option<Seed>,
    /// Play a line at a time, for screen readers and pipes
    #[arg(long, global = true)]
    pub plain: bool,
    /// Put your name in the recording, or in a hand-in
    #[arg(long, global = true, value_name = "TEXT")]
    pub name: Option<Name>,
    /// Keep the coach and its hints silent until each match is over
    #[arg(long, global = true)]
    pub no_coach: bool,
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
    Play {
        #[command(flatten)]
        game: GameArgs,
        /// With --seed, play one match under your name, and get a line to hand in
        #[arg(long)]
        class: bool,
        /// With --class, give every student different dice
        #[arg(long, requires = "class")]
        own_dice: bool,
    },
    /// Build six dice, and push your luck through nine tables
    Kiln {
        /// stake=N, how hard it is: 1 to 5 [default: the highest that is open]; edition=1, for the first edition
        #[arg(value_name = "KEY=VALUE")]
        pairs: Vec<String>,
        /// Play a day's run, which is the same for everyone: today, or a date
        #[arg(long, value_name = "YYYY-MM-DD")]
        date: Option<String>,
    },
    /// Take one purse through nine tables
    Tour {
        /// goal=N, the coins to leave with: 20 to 300 [default: 50]
        #[arg(value_name = "KEY=VALUE")]
        pairs: Vec<String>,
    },
    /// Find the best move in the day's five positions, in a rush, in a drill, or in your own mistakes
    Puzzles(PuzzleArgs),
    /// Print the rules of good play, with what each is worth
    Playbook {
        /// One game, and any options as KEY=VALUE [default: every game of skill]
        #[arg(value_name = "GAME")]
        words: Vec<String>,
        #[command(flatten)]
        json: Json,
    },
    /// Play the day's run of five games, with the same dice as everyone else
    Daily(DayArgs),
    /// Print a line that lets a friend race your last finished match
    Challenge(MatchArgs),
    /// Print a line that hands in today's class match, or else your last, for a teacher to mark
    HandIn(MatchArgs),
    /// Play a friend's match on the same dice, or see their answer to yours
    Race {
        /// The code from their challenge, or a recording [default: ask for it]
        #[arg(value_name = "CODE")]
        code: Vec<String>,
    },
    /// Carry on with a session where it stopped
    Resume(RecordingArg),
    /// Watch a session again
    Replay(RecordingArg),
    /// Split each result of a session into luck and skill
    Review {
        #[command(flatten)]
        recording: RecordingArg,
        #[command(flatten)]
        json: Json,
    },
    /// Check recordings against their seeds and the rules
    Verify {
        /// Files, folders, `last`, or recorded seeds
        #[arg(value_name = "RECORDING", default_value = FileId::LAST)]
        recordings: Vec<PathBuf>,
        #[command(flatten)]
        json: Json,
    },
    /// Mark a class's hand-ins, or rank friends who met the same dice
    Compare {
        /// A form's export (CSV, zip or .xlsx), recordings, folders, hand-in lines, or - for standard input
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        #[command(flatten)]
        format: JsonOrCsv,
    },
    /// List past sessions, with their seeds and paths
    History(Json),
    /// Show lifetime statistics
    Stats(JsonOrCsv),
    /// Show the exact value of a position, and of every move in it
    Odds {
        #[command(flatten)]
        game: GameArgs,
        #[command(flatten)]
        json: Json,
    },
    /// Play many matches with a strategy, and compare the average with the exact figure
    Sim(SimArgs),
    /// Watch a strategy's average close in on the exact figure
    Lab {
        /// The game, and any options as KEY=VALUE
        #[arg(value_name = "GAME")]
        pairs: Vec<String>,
        /// How to play. Give up to three to compare them
        #[arg(long, value_name = "NAME")]
        strategy: Vec<String>,
    },
    /// List the lessons for a class, or print one with its handout and answers
    Teach {
        #[arg(value_parser = clap::value_parser!(u8).range(1..=lessons::COUNT as i64))]
        lesson: Option<u8>,
    },
    /// Print a completion script for a shell
    Completions {
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
    /// Print the manual page, as roff
    Man,
}

impl Command {
    pub fn takes_a_seed(&self) -> bool {
        match self {
            Self::Puzzles(args) => args.rush || args.rule.is_some() || args.list.is_some(),
            Self::Kiln { date, .. } => date.is_none(),
            Self::Play { .. } | Self::Sim(_) | Self::Tour { .. } | Self::Lab { .. } => true,
            _ => false,
        }
    }

    pub fn is_for_excel(&self) -> bool {
        match self {
            Self::Compare { format, .. } | Self::Stats(format) => format.excel,
            Self::Sim(args) => args.format.excel,
            _ => false,
        }
    }
}

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    day: DayArgs,
    /// Play until your third mistake
    #[arg(long, conflicts_with_all = ["date", "mistakes", "list"])]
    rush: bool,
    /// With --rush, keep to one game
    #[arg(long, requires = "rush", conflicts_with_all = ["date", "mistakes", "list", "rule"])]
    game: Option<String>,
    /// Try five positions that test one rule of the playbook
    #[arg(long, value_name = "ID", conflicts_with_all = ["date", "rush", "mistakes"])]
    pub rule: Option<String>,
    /// Go over the costly moves from your own matches
    #[arg(long, conflicts_with_all = ["date", "list"])]
    mistakes: bool,
    /// Print a worksheet of so many puzzles, and then the answers
    #[arg(long, value_name = "N", conflicts_with = "date", value_parser = number_in(1..=1000))]
    pub list: Option<u64>,
    /// With --list, print JSON
    #[arg(long, requires = "list")]
    pub json: bool,
}

impl PuzzleArgs {
    pub fn link(&self) -> Link {
        let link = self.day.link("puzzles").with_any("rule", &self.rule);
        if self.rush {
            link.with("rush", "").with_any("game", &self.game)
        } else if self.mistakes {
            link.with("mistakes", "")
        } else {
            link
        }
    }
}

#[derive(Args)]
pub struct DayArgs {
    /// Practise another day's
    #[arg(long, value_name = "YYYY-MM-DD")]
    pub date: Option<String>,
}

impl DayArgs {
    pub fn link(&self, mode: &str) -> Link {
        Link::to(&[mode]).with_any("date", &self.date)
    }
}

#[derive(Args)]
pub struct RecordingArg {
    /// A path, `last`, or a recorded seed
    #[arg(default_value = FileId::LAST, value_parser = OsStringValueParser::new().map(FileId))]
    pub recording: FileId,
}

#[derive(Args)]
pub struct MatchArgs {
    /// A path, `last`, or a recorded seed
    #[arg(value_parser = OsStringValueParser::new().map(FileId))]
    pub recording: Option<FileId>,
    /// Which of its matches, as `review` numbers them [default: the last to finish]
    #[arg(long = "match", value_name = "N", value_parser = clap::value_parser!(u32).map(MatchId))]
    pub which: Option<MatchId>,
}

#[derive(Args)]
pub struct SimArgs {
    #[command(flatten)]
    pub game: GameArgs,
    /// How many matches to play [default: 10000, or 100 runs of the Kiln]
    #[arg(long, value_name = "N", value_parser = number_in(1..=1_000_000_000_000_000))]
    games: Option<u64>,
    /// How to play. Give several to compare them [default: optimal, where the game has it]
    #[arg(long, value_name = "NAME")]
    pub strategy: Vec<String>,
    /// A program that reads a position on each line, and answers with a move
    #[arg(long, value_name = "COMMAND")]
    pub bot: Vec<String>,
    /// With --csv or --excel, print a row for each match
    #[arg(long, requires = "rows")]
    pub each: bool,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = number_in(1..=1024))]
    pub threads: Option<u64>,
    #[command(flatten)]
    pub format: JsonOrCsv,
}

impl SimArgs {
    /// A run of the Kiln solves dozens of tables, so it has fewer unless more are asked for.
    pub fn games(&self) -> u64 {
        self.games.unwrap_or(if let Ok(Some(_)) = self.game.kiln_run() { 100 } else { 10_000 })
    }
}

#[derive(Args)]
pub struct Json {
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
#[command(group = ArgGroup::new("rows").args(["csv", "excel"]).multiple(true))]
pub struct JsonOrCsv {
    /// Print JSON
    #[arg(long, conflicts_with_all = ["csv", "excel"])]
    json: bool,
    /// Print CSV
    #[arg(long)]
    csv: bool,
    /// Print CSV that a spreadsheet opens rightly
    #[arg(long)]
    excel: bool,
}

impl JsonOrCsv {
    pub fn format(&self) -> Format {
        match self {
            Self { json: true, .. } => Format::Json,
            Self { excel: true, .. } => Format::Excel,
            Self { csv: true, .. } => Format::Csv,
            _ => Format::Sentences,
        }
    }
}

fn number_in(range: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, BadInput> + Clone {
    move |text| {
        let number = whole_number(text).filter(|number| range.contains(number));
        let (least, most) = (range.start(), thousands(*range.end()));
        number.ok_or_else(|| BadInput(format!("type a whole number from {least} to {most}")))
    }
}

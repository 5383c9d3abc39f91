//! A game and its options on the command line. Both come from the catalog.

use clap::Args;

use crate::games::CATALOG;
use crate::play::modes::kiln::{self, Terms};
use crate::play::modes::tour;
use crate::rules::input::{BadInput, same_name};
use crate::rules::options::Options;
use crate::rules::pairs::Pairs;
use crate::rules::setup::{Rules, Setup};
use crate::rules::words::joined;

#[derive(Args)]
#[command(after_help = game_list())]
pub struct GameArgs {
    /// The game, or for odds and sim the tour
    pub game: String,
    /// Its options, and for odds and sim a position
    #[arg(value_name = "KEY=VALUE")]
    pub pairs: Vec<String>,
}

impl GameArgs {
    fn split(&self) -> Result<(&'static Rules, Pairs), BadInput> {
        let words: Vec<&String> = [&self.game].into_iter().chain(&self.pairs).collect();
        let (rules, pairs) = CATALOG.split(&words)?;
        Ok((rules, Pairs::parse(pairs)?))
    }

    /// The Tour's goal, where the Tour is named in place of a game.
    pub fn tour_goal(&self) -> Result<Option<u16>, BadInput> {
        same_name(&self.game, tour::INFO.id.0)
            .then(|| tour::goal(&Pairs::parse(&self.pairs)?))
            .transpose()
    }

    /// A run's terms, where the Kiln is named with nothing that belongs to one table.
    pub fn kiln_run(&self) -> Result<Option<Terms>, BadInput> {
        let Ok((rules, pairs)) = self.split() else { return Ok(None) };
        let is_a_run = rules.info.id.0 == kiln::INFO.id.0
            && (pairs.clone().without("edition").is_empty() || pairs.text("stake").is_some());
        is_a_run.then(|| Terms::asked(&pairs)).transpose()
    }

    pub fn setup(&self) -> Result<Setup, BadInput> {
        self.split().and_then(|(rules, pairs)| Setup::with_options(rules, &pairs))
    }

    pub fn position(&self) -> Result<Setup, BadInput> {
        self.split().and_then(|(rules, pairs)| Setup::with_position(rules, &pairs))
    }
}

pub fn game_list() -> String {
    let row = |rules: &&Rules| {
        let info = rules.info;
        let position = match info.position {
            [] => String::new(),
            keys => format!("  [{}]", keys.join(" ")),
        };
        format!("  {:14}{}{position}", info.id, Options::defaults(info.options))
    };
    let rows = joined(CATALOG.games.iter().map(row), "\n");
    format!("Games, their default options, and [the keys of a position]:\n{rows}")
}

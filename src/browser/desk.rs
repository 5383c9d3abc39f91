//! The teacher's page: it makes a class's link, and marks what comes back.

use std::sync::Arc;

use serde::Serialize;

use crate::games::CATALOG;
use crate::marking::runs::Runs;
use crate::marking::sheet::{self, MarkTable};
use crate::marking::{Delivery, Pile};
use crate::play::modes::class;
use crate::rules::info::Nature;
use crate::rules::input::BadInput;
use crate::rules::options::{OptionKind, OptionSpec, Value};
use crate::rules::setup::{Rules, Setup};
use crate::rules::solver::Solvers;
use crate::rules::words::sentence;
use crate::store::library::Library;
use crate::store::memory::Memory;
use crate::store::spreadsheet::{ForExcel, csv};
use crate::store::storage::Surroundings;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marks {
    pub tables: Vec<MarkTable>,
    /// A sentence for each hand-in that has no mark, with what to do.
    pub unmarked: Vec<String>,
    pub notes: Vec<String>,
    /// What `tossup compare --excel` prints.
    pub spreadsheet: String,
}

/// A game that a class can be set.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Game {
    id: &'static str,
    name: &'static str,
    is_first: bool,
    options: Vec<GameOption>,
}

/// It has a range, or else choices, each an id and a label.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct GameOption {
    key: &'static str,
    label: &'static str,
    value: String,
    choices: Vec<(String, String)>,
    range: Option<Range>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Range {
    min: u32,
    max: u32,
    step: u32,
}

pub struct Desk {
    pub library: Arc<Library>,
    /// What is to be marked next.
    pub deliveries: Vec<Delivery>,
    solvers: Solvers,
}

impl Desk {
    pub fn new(surroundings: Surroundings) -> Self {
        let library = Library::new(Memory::default(), surroundings, &CATALOG, false);
        Self { library, deliveries: Vec::new(), solvers: Solvers::default() }
    }

    pub fn mark(&mut self) -> Marks {
        let mut pile = Pile::of(&std::mem::take(&mut self.deliveries), &self.library);
        let (mut tables, mut spreadsheet) = (Vec::new(), Vec::new());
        let classes =
            pile.mark(&mut self.solvers).inspect(|class| tables.push(MarkTable::of(class)));
        let rows = classes
            .flat_map(sheet::rows)
            .chain(pile.runs.iter().flat_map(Runs::rows))
            .chain(pile.unmarked.iter().map(|unmarked| unmarked.row()));
        csv(&mut ForExcel::new(&mut spreadsheet), rows).expect("memory takes any bytes");
        tables.extend(pile.runs.iter().map(Runs::table));
        Marks {
            tables,
            unmarked: pile
                .unmarked
                .iter()
                .map(|unmarked| format!("{}.", unmarked.told()))
                .collect(),
            notes: pile.notes,
            spreadsheet: String::from_utf8_lossy(&spreadsheet).into(),
        }
    }
}

/// The games that have choices to mark, with their options.
pub fn games() -> Vec<Game> {
    let game = |&rules: &&'static Rules| Game {
        id: rules.info.id.0,
        name: rules.info.name,
        is_first: rules.info.id == CATALOG.first_for_a_class,
        options: Setup::new(rules).options.all().iter().map(option).collect(),
    };
    CATALOG.games.iter().filter(|rules| rules.info.nature != Nature::Luck).map(game).collect()
}

fn option((spec, value): &(&'static OptionSpec, Value)) -> GameOption {
    let choices = spec.offered().into_iter().map(|choice| {
        // The default may be an opponent's other id, which keeps it out of the link.
        let id = if choice.label() == value.label() { value } else { &choice };
        (id.to_string(), choice.label())
    });
    let range = match spec.kind {
        OptionKind::Number { min, max, step, .. } => Some(Range { min, max, step }),
        _ => None,
    };
    let (key, label) = (spec.key, spec.label);
    GameOption { key, label, value: value.to_string(), choices: choices.collect(), range }
}

/// A link where the page has an address, and otherwise a command.
pub fn class_link(setup: &str, seed: &str, address: Option<String>) -> Result<String, String> {
    let link = || Ok(class::link(&CATALOG.setup(setup)?, &seed.parse()?));
    let link = link().map_err(|why: BadInput| sentence(why))?;
    Ok(link.to_share(address.and_then(|address| address.parse().ok()).as_ref()))
}

//! The teacher's page: it makes a class's link, and marks what comes back.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::games::CATALOG;
use crate::marking::sheet::{self, MarkTable};
use crate::marking::{Delivery, Pile};
use crate::play::modes::class;
use crate::rules::info::Nature;
use crate::rules::input::BadInput;
use crate::rules::options::{self, OptionKind, OptionSpec};
use crate::rules::setup::{Rules, Setup};
use crate::rules::solver::Solvers;
use crate::rules::words::sentence;
use crate::store::library::Library;
use crate::store::memory::Memory;
use crate::store::spreadsheet::{ForExcel, csv};
use crate::store::storage::Surroundings;

/// `web/src/protocol.ts` documents each field.
#[derive(Serialize)]
pub struct PageMarks {
    pub tables: Vec<MarkTable>,
    pub unmarked: Vec<String>,
    pub notes: Vec<String>,
    pub spreadsheet: String,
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

    pub fn mark(&mut self) -> PageMarks {
        let mut pile = Pile::of(&std::mem::take(&mut self.deliveries), &self.library);
        let (mut tables, mut spreadsheet) = (Vec::new(), Vec::new());
        let classes =
            pile.mark(&mut self.solvers).inspect(|class| tables.push(MarkTable::of(class)));
        let rows = classes
            .flat_map(sheet::rows)
            .chain(pile.unmarked.iter().map(|unmarked| unmarked.row()));
        csv(&mut ForExcel::new(&mut spreadsheet), rows).expect("memory takes any bytes");
        PageMarks {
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
pub fn games() -> Value {
    let option = |(spec, value): &(&OptionSpec, options::Value)| {
        let choices = spec.offered().into_iter().map(|choice| {
            // The default may be an opponent's other id, which keeps it out of the link.
            let id = if choice.label() == value.label() { value } else { &choice };
            [id.to_string(), choice.label()]
        });
        let range = match spec.kind {
            OptionKind::Number { min, max, step, .. } => {
                json!({ "min": min, "max": max, "step": step })
            }
            _ => Value::Null,
        };
        let (choices, value) = (Vec::from_iter(choices), value.to_string());
        json!({ "key": spec.key, "label": spec.label, "value": value, "choices": choices, "range": range })
    };
    let game = |&rules: &&'static Rules| {
        let options = Vec::from_iter(Setup::new(rules).options.all().iter().map(option));
        let (id, name) = (rules.info.id, rules.info.name);
        json!({ "id": id, "name": name, "isFirst": id == CATALOG.first_for_a_class, "options": options })
    };
    CATALOG.games.iter().filter(|rules| rules.info.nature != Nature::Luck).map(game).collect()
}

/// A link where the page has an address, and otherwise a command.
pub fn class_link(setup: &str, seed: &str, address: Option<String>) -> Result<String, String> {
    let link = || Ok(class::link(&CATALOG.setup(setup)?, &seed.parse()?));
    let link = link().map_err(|why: BadInput| sentence(why))?;
    Ok(link.to_share(address.and_then(|address| address.parse().ok()).as_ref()))
}

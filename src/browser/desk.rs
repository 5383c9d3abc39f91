//! The teacher's page: it makes a class's link, and marks what comes back.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::Serialize;

use super::colours::colours;
use crate::analysis::class::Class;
use crate::analysis::split::Split;
use crate::games::{self, CATALOG};
use crate::marking::lessons::{self, Lesson};
use crate::marking::picture::{DotPlot, Luck, Question};
use crate::marking::sheet::Sheet;
use crate::marking::table::MarkTable;
use crate::marking::{Delivery, Pile};
use crate::play::modes::class::Classwork;
use crate::rules::info::Nature;
use crate::rules::input::BadInput;
use crate::rules::options::{OptionKind, OptionSpec, Value};
use crate::rules::setup::{Rules, Setup};
use crate::rules::solver::Solvers;
use crate::store::library::Library;
use crate::store::memory::Memory;
use crate::store::spreadsheet::ForExcel;
use crate::store::storage::Surroundings;
use crate::ui::game_screen::AnyScene;
use crate::ui::theme::ThemeName;
use crate::ui::view::Felt;

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Marks {
    /// "26 of 30 completed it."
    pub tally: String,
    pub tables: Vec<MarkTable>,
    /// A sentence for each hand-in that has no mark, with what to do.
    pub unmarked: Vec<String>,
    pub notes: Vec<String>,
    /// For the largest class.
    pub slides: Option<Slides>,
    /// What `tossup compare --excel` prints.
    pub spreadsheet: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Slides {
    plot: DotPlot,
    /// With the table as it stood.
    question: Option<(Question, Felt)>,
    luck: Luck,
    felt_colours: BTreeMap<&'static str, String>,
    felt_theme: String,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Handout {
    rules: Vec<&'static str>,
    /// With their answers.
    questions: Vec<(String, String)>,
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
        let astray =
            pile.doubts().filter(|(who, _)| pile.is_a_class && !pile.completed.contains(who));
        let astray = Vec::from_iter(
            astray.map(|(_, told)| told + ". Ask them to play from the class's link"),
        );
        let (mut tables, mut sheet, mut slides) = (Vec::new(), Sheet::default(), None);
        for class in pile.mark(&mut self.solvers) {
            sheet.add(&class);
            slides = slides.or_else(|| Slides::of(&class));
            tables.push(MarkTable::of(&class));
        }
        tables.extend(pile.runs.iter().map(MarkTable::of_runs));
        let mut spreadsheet = Vec::new();
        sheet.write(&pile, &mut ForExcel::new(&mut spreadsheet)).expect("memory takes any bytes");
        let [unmarked, harmless] = pile.unmarked_told();
        let students: HashSet<_> = pile.papers.iter().map(|paper| paper.student()).collect();
        let tally = match pile.is_a_class {
            true => format!("{} of {} completed it.", pile.completed.len(), students.len()),
            false => format!("{} marked.", tables.iter().map(|it| it.rows.len()).sum::<usize>()),
        };
        let in_full = |lines: Vec<String>| lines.into_iter().map(|line| line + ".").collect();
        Marks {
            tally,
            tables,
            unmarked: in_full([unmarked, astray].concat()),
            notes: in_full([pile.notes, harmless].concat()),
            slides,
            spreadsheet: String::from_utf8_lossy(&spreadsheet).into(),
        }
    }

    pub fn preview(&mut self, work: &Classwork) -> Vec<String> {
        lessons::preview(work, &work.setup.solve_with(&mut self.solvers))
    }

    pub fn handout(&mut self, lesson: &Lesson) -> Handout {
        let setup = lesson.work().setup;
        let questions = lesson.worksheet(&setup.solve_with(&mut self.solvers));
        Handout { rules: setup.how_to_play().lines().collect(), questions }
    }
}

impl Slides {
    fn of(class: &Class) -> Option<Self> {
        let felt = |split: &Split| {
            let mut screen = (games::cabinet(class.assignment.setup.game()).screen)();
            screen.do_without_the_coach();
            screen.view(AnyScene::still(&split.past), &games::keymap())
        };
        let theme = ThemeName::Felt;
        Some(Self {
            plot: DotPlot::of(class)?,
            question: class.split.as_ref().map(|split| (Question::of(split), felt(split))),
            luck: Luck::of(class),
            felt_colours: colours(theme),
            felt_theme: theme.to_string(),
        })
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

pub fn classwork(setup: &str, seed: &str, has_own_dice: bool) -> Result<Classwork, BadInput> {
    Ok(Classwork { setup: CATALOG.setup(setup)?, seed: seed.parse()?, has_own_dice })
}

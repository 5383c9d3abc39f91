//! The player's own costly mistakes and missed puzzles, to be tried again.

use std::collections::{BTreeMap, HashSet};

use jiff::civil::Date;

use super::day;
use super::run::{self, Answered, Course, PuzzleRun};
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{LooksBack, Matches, ModeInfo, Status, Under};
use crate::play::plan::Plan;
use crate::play::report::{Part, Report, Tone};
use crate::play::request::ModeId;
use crate::rules::input::BadInput;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::pairs::Pairs;
use crate::rules::setup::{Catalog, Setup, SetupText};
use crate::rules::words::{count, quoted};
use crate::session::session::Session;

const ID: ModeId = ModeId("mistakes");
const MOST_AT_A_SITTING: usize = 8;
/// It is learned once it has been solved so many times running.
const TIMES_TO_LEARN: u32 = 2;

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: Some(Under::Flag(super::ladder::ID.0)),
    keys: &[],
    name: "Your mistakes",
    medal: Medal(Art::MagnifyingGlass, Enamel::Pink),
    tagline: "Your costly moves and missed puzzles, with the answers hidden.",
    rules: "Each puzzle is a position in which you once made a costly move, in a match or a puzzle.\n\
        One comes back on later days, until you have solved it twice running.",
    key: Some('m'),
    matches: Matches::Puzzles,
    notes: run::NOTES,
    looks_back: LooksBack::AtReviews,
    plan: |request, past| Ok(Plan::unfinished_or(request, past, due(past))),
    build: |header, catalog| {
        let lines = (1..).map_while(|number| header.settings.text(&setting(number)));
        let puzzles = lines.map(|line| read_puzzle(line, catalog));
        Ok(PuzzleRun::boxed(Mistakes(puzzles.collect::<Result<_, _>>()?), header))
    },
    status: Some(status),
};

/// The name of the setting that holds a sitting's puzzle.
fn setting(number: usize) -> String {
    format!("puzzle-{number}")
}

fn read_puzzle(line: &str, catalog: &Catalog) -> Result<Setup, BadInput> {
    let setup = catalog.setup(line)?;
    if setup.begin().is_a_choice() {
        Ok(setup)
    } else {
        Err(BadInput(format!("the puzzle {} has no choice to make", quoted(line))))
    }
}

struct Tried {
    solved_running: u32,
    last: Date,
}

impl Tried {
    fn is_learned(&self) -> bool {
        self.solved_running >= TIMES_TO_LEARN
    }
}

fn tried(records: &Records) -> BTreeMap<SetupText, Tried> {
    let mut all = BTreeMap::new();
    for digest in records.in_mode(ID.0) {
        let last = records.day_of(&digest.header);
        for answer in digest.puzzles() {
            let before = all.get(&answer.puzzle).map_or(0, |tried: &Tried| tried.solved_running);
            let solved_running = if answer.right { before + 1 } else { 0 };
            all.insert(answer.puzzle.clone(), Tried { solved_running, last });
        }
    }
    all
}

/// Those that are due again, and then the newest that have not been tried: from puzzles, and
/// then from matches.
fn waiting(records: &Records) -> Vec<SetupText> {
    let missed =
        run::tries(records).filter(|answer| !answer.right).map(|answer| answer.puzzle.clone());
    let new = Vec::from_iter(missed).into_iter().rev().chain(records.reviews.mistakes.clone());
    let tried = tried(records);
    let again = tried.iter().filter(|(_, tried)| !tried.is_learned() && tried.last < records.today);
    let mut seen: HashSet<SetupText> = tried.keys().cloned().collect();
    let untried = new.filter(|puzzle| seen.insert(puzzle.clone()));
    again.map(|(puzzle, _)| puzzle.clone()).chain(untried).collect()
}

fn due(records: &Records) -> Pairs {
    let numbered = (1..=MOST_AT_A_SITTING).zip(waiting(records));
    numbered.fold(Pairs::default(), |pairs, (number, it)| pairs.with(&setting(number), it.0))
}

fn status(records: &Records) -> Status {
    let tried = tried(records);
    let learned = tried.values().filter(|tried| tried.is_learned()).count();
    let brief = match waiting(records).len() {
        0 => String::new(),
        due => format!("{due} waiting"),
    };
    match tried.len() {
        0 => Status::new(brief, "None tried yet."),
        tried => Status::new(brief, format!("{learned} learned of {tried}.")),
    }
}

#[derive(Clone, PartialEq)]
struct Mistakes(Vec<Setup>);

impl Course for Mistakes {
    const NAME: &'static str = INFO.name;

    fn knows(_: &Pairs) -> bool {
        true
    }

    fn is_over(&self, answered: &[Answered]) -> bool {
        answered.len() >= self.0.len()
    }

    fn next(&self, answered: &[Answered], _: &Knowledge) -> Result<Setup, Missing> {
        Ok(self.0[answered.len()].clone())
    }

    fn games(&self) -> Vec<Setup> {
        Vec::new()
    }

    fn panel(&self, answered: &[Answered]) -> Vec<Part> {
        vec![run::track(answered, self.0.len())]
    }

    fn summary(&self, answered: &[Answered], _: &Session, records: &Records) -> Report {
        let to_learn = tried(records).values().filter(|tried| !tried.is_learned()).count();
        let later = format!("{} will come back on a later day.", count(to_learn, "puzzle"));
        let (title, parts) = match answered.len() {
            0 if to_learn == 0 => (
                "You have no mistakes to go over yet".into(),
                vec![Part::plain("Costly moves and missed puzzles will turn up here.")],
            ),
            0 => ("No more are due today".into(), vec![Part::plain(later)]),
            asked => (
                format!("You solved {} of {asked}", run::solved(answered)),
                vec![Part::plain(later), run::table(answered)],
            ),
        };
        let sequel = Some(day::next_to_solve(records));
        Report { title, tone: Tone::Notable, parts, sequel, ..Report::default() }
    }
}

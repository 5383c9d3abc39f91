//! The day's puzzles: five from easy to hard, and the same for everyone.

use std::cmp::Reverse;
use std::sync::Arc;

use jiff::civil::Date;

use super::cycle::CycleDay;
use super::rating::PuzzleTry;
use super::run::{self, Answered, Course, PuzzleRun, Search};
use super::rush;
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{LooksBack, ModeInfo, Plan, Status};
use crate::play::modes::puzzles::search::{Generator, Puzzle, Source, Wanted};
use crate::play::report::{Part, Placement, Report, Tone, squares};
use crate::play::request::{ModeId, Request};
use crate::rules::input::BadInput;
use crate::rules::setup::{Catalog, Setup};
use crate::rules::turn::shuffle;
use crate::rules::words::count;
use crate::session::day::Day;
use crate::session::dice::StreamKey;
use crate::session::seed::Seed;
use crate::session::session::Session;

const ID: ModeId = ModeId("puzzles");
/// For each of the day's puzzles, its difficulty, and whether the rule of thumb must fail.
const LADDER: [(u16, bool); 5] =
    [(900, false), (1250, true), (1450, true), (1650, false), (1950, true)];
/// The simplest games come first, since their solvers are quick too.
const SIMPLE_GAMES: usize = 3;

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    command: "puzzles",
    keys: &["date"],
    name: "Puzzles",
    tagline: "Five positions a day, from easy to hard. Find the best move.",
    rules: "Each puzzle is a position on its real table, with one decision. Make your move as you would in a match. Every move is then ranked, with the reason.\n\
        Everyone gets the same five on the same date. Your first try counts, for your rating and your streak.",
    key: Some('p'),
    counts_matches: false,
    picks_games: false,
    keeps_purse: false,
    notes: run::NOTES,
    looks_back: LooksBack::AtRecords,
    plan,
    build: |header, catalog| {
        let generator = Generator::of(&header.settings).unwrap_or(Generator::First);
        Ok(PuzzleRun::boxed(Ladder::new(&header.seed, generator, catalog), header))
    },
    status: Some(status),
};

fn plan(request: &Request, records: &Records) -> Result<Plan, BadInput> {
    let mut plan = Plan::dated(request, records, Generator::First.settings())?;
    if let Plan::Begin(beginning) = &mut plan
        && beginning.seed.as_ref().is_some_and(|(seed, _)| cycle_day(seed).is_some())
    {
        beginning.settings = Generator::Second.settings();
    }
    Ok(plan)
}

fn cycle_day(seed: &Seed) -> Option<CycleDay> {
    CycleDay::of(Day::of(seed)?.date)
}

pub fn streak(records: &Records) -> usize {
    records.streak(ID.0)
}

fn status(records: &Records) -> Status {
    let answers = records.todays_try(ID.0).map(PuzzleTry::all_in).unwrap_or_default();
    let squares = squares((0..LADDER.len()).map(|index| Some(answers.get(index)?.right)));
    let rating = run::rating(records).now().map(|rating| format!("Rating {rating}. "));
    match streak(records) {
        0 => Status {
            brief: if answers.is_empty() { "new today".into() } else { squares },
            detail: rating.unwrap_or_default() + "Finish today's to start a streak.",
        },
        days => Status {
            brief: format!("{squares} day {days}"),
            detail: format!("{}Streak: {}.", rating.unwrap_or_default(), count(days, "day")),
        },
    }
}

#[derive(Clone, PartialEq)]
pub struct Ladder {
    key: StreamKey,
    games: Vec<Source>,
    day: Option<CycleDay>,
}

impl Ladder {
    fn new(seed: &Seed, generator: Generator, catalog: &Catalog) -> Self {
        let key = StreamKey::of_mode(seed, ID.0);
        let mut games = Source::all(catalog);
        let mut order = key.stream(0);
        let (simple, others) = games.split_at_mut(SIMPLE_GAMES);
        shuffle(simple, &mut order);
        shuffle(others, &mut order);
        games.truncate(LADDER.len());
        Self { key, games, day: cycle_day(seed).filter(|_| generator == Generator::Second) }
    }

    pub fn on(date: Date, catalog: &Catalog) -> Self {
        Self::new(&Day { series: ID.0, date }.seed(), Generator::Second, catalog)
    }

    /// Its puzzles, as far as any that come from this game.
    pub fn as_far_as(&self, game: Source, known: &Knowledge) -> Result<Vec<Setup>, Missing> {
        let rung = self.games.iter().position(|&source| source == game).unwrap_or_default();
        let (mut found, mut at_least) = (Vec::new(), 0);
        while found.len() < SIMPLE_GAMES.max(rung + 1) {
            let puzzle = self.after(&found, at_least, known)?;
            at_least = puzzle.difficulty;
            found.push(puzzle.setup);
        }
        Ok(found)
    }

    /// Where the rung's own game has nothing hard enough on this day, a simple one stands in.
    fn after(
        &self,
        earlier: &[Setup],
        at_least: u16,
        known: &Knowledge,
    ) -> Result<Puzzle, Missing> {
        let rung = earlier.len();
        let (difficulty, trap) = LADDER[rung];
        let search = |game: usize| Search {
            source: self.games[game],
            wanted: Wanted { difficulty, at_least, trap, unlike: earlier.to_vec() },
            chance: self.key.stream(rung as u64 + 1),
        };
        let anywhere = || search(rung).anywhere(known).map(Arc::unwrap_or_clone);
        let Some(day) = self.day else { return anywhere() };
        let mut stand_ins = Vec::from_iter((0..SIMPLE_GAMES).filter(|&game| game != rung));
        stand_ins.sort_by_key(|game| Reverse(game.abs_diff(rung)));
        let mut too_easy = None;
        for game in [rung].into_iter().chain(stand_ins) {
            match search(game).on(day, known)? {
                Some(puzzle) if puzzle.difficulty >= at_least || rung >= SIMPLE_GAMES => {
                    return Ok(puzzle);
                }
                found => too_easy = too_easy.or(found),
            }
        }
        too_easy.map_or_else(anywhere, Ok)
    }
}

impl Course for Ladder {
    const NAME: &'static str = INFO.name;

    fn is_over(&self, answered: &[Answered]) -> bool {
        answered.len() >= self.games.len()
    }

    fn next(&self, answered: &[Answered], known: &Knowledge) -> Result<Setup, Missing> {
        let earlier = Vec::from_iter(answered.iter().map(|answer| answer.setup.clone()));
        let at_least = answered.last().map_or(0, |last| last.marked.difficulty);
        Ok(self.after(&earlier, at_least, known)?.setup)
    }

    fn games(&self) -> Vec<Setup> {
        self.games.iter().map(|source| source.setup()).collect()
    }

    fn panel(&self, answered: &[Answered]) -> Vec<Part> {
        vec![run::track(answered, self.games.len())]
    }

    fn summary(&self, answered: &[Answered], session: &Session, records: &Records) -> Report {
        let solved = run::solved(answered);
        let date = Day::of(&session.header.seed).map_or(String::new(), |day| day.date.to_string());
        let standing = records.standing(ID.0, &session.header);
        let score = format!("{solved}/{}  {standing}", answered.len());
        Report {
            title: format!("You solved {solved} of {}", answered.len()),
            tone: Tone::Notable,
            triumph: solved == answered.len(),
            parts: vec![
                Part::plain(format!("{standing} {}", run::rating_sentence(session, records))),
                run::table(answered),
                Part::Calendar {
                    today: records.today,
                    done: records.finished_days(ID.0).into_keys().collect(),
                },
            ],
            placement: Placement::Over,
            share: Some(run::share(
                answered,
                INFO.link(&Request::new(ID).with("date", &date)),
                |results| format!("Tossup puzzles {date}\n{results} {score}\n"),
            )),
            sequel: Some(("go on to a rush".into(), Request::new(rush::INFO.id))),
        }
    }
}

//! The day's puzzles: one from each game, from easy to hard, and the same for everyone.

use super::rating::PuzzleTry;
use super::run::{self, Answered, Course, PuzzleRun, Search};
use super::rush;
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{LooksBack, ModeInfo, Plan, Status};
use crate::play::modes::puzzles::search::{Source, Wanted};
use crate::play::report::{Part, Placement, Report, Tone, squares};
use crate::play::request::{ModeId, Request};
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
    plan: |request, past| Plan::dated(request, past, Ladder::generator()),
    build: |header, catalog| Ok(PuzzleRun::boxed(Ladder::new(&header.seed, catalog), header)),
    status: Some(status),
};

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
}

impl Ladder {
    pub fn new(seed: &Seed, catalog: &Catalog) -> Self {
        let key = StreamKey::of_mode(seed, ID.0);
        let mut games = Source::all(catalog);
        let mut order = key.stream(0);
        let (simple, others) = games.split_at_mut(SIMPLE_GAMES);
        shuffle(simple, &mut order);
        shuffle(others, &mut order);
        games.truncate(LADDER.len());
        Self { key, games }
    }
}

impl Course for Ladder {
    const NAME: &'static str = INFO.name;

    fn is_over(&self, answered: &[Answered]) -> bool {
        answered.len() >= self.games.len()
    }

    fn next(&self, answered: &[Answered], known: &Knowledge) -> Result<Setup, Missing> {
        run::find(self, answered, known, |ladder, answered| {
            let (difficulty, trap) = LADDER[answered.len()];
            let at_least = answered.last().map_or(0, |last| last.marked.difficulty);
            Search {
                source: ladder.games[answered.len()],
                wanted: Wanted { difficulty, at_least, trap, unlike: Vec::new() },
                chance: ladder.key.stream(answered.len() as u64 + 1),
            }
        })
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

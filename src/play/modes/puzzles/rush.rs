//! Puzzles that get harder until the third mistake.

use super::ladder::Ladder;
use super::run::{self, Answered, Course, PuzzleRun};
use super::search::{DIFFICULTIES, Generator, PuzzleSearch, Source, Wanted};
use crate::analysis::records::{PRACTICE, Records, practice_mark};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{LooksBack, Matches, ModeInfo, Status, Under};
use crate::play::plan::Plan;
use crate::play::report::{Part, Placement, Report, Stop, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::setup::Setup;
use crate::rules::turn::Chance;
use crate::rules::words::count;
use crate::session::dice::StreamKey;
use crate::session::session::Session;

const ID: ModeId = ModeId("rush");
const LIVES: usize = 3;
const FIRST_DIFFICULTY: usize = 850;
const HARDER_BY: usize = 60;
/// It opens with the simplest games, and takes in another with each puzzle.
const FIRST_GAMES: usize = 2;
/// A rush of one game repeats none of its last so many puzzles.
const REMEMBERED: usize = 30;

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: Some(Under::Flag(super::ladder::ID.0)),
    keys: &["game", "seed"],
    name: "Puzzle rush",
    medal: Medal(Art::Stopwatch, Enamel::Red),
    tagline: "They get harder until your third mistake. How far can you go?",
    rules: "Each puzzle is a position on its real table, with one decision. They get harder, and your third mistake ends the rush. There is no clock.\n\
        A rush on a seed that you chose is practice, and sets no best.",
    key: Some('u'),
    matches: Matches::Puzzles,
    notes: run::NOTES,
    looks_back: LooksBack::AtRecords,
    plan: |request, past| Ok(plan(request, past)),
    build: |header, catalog| {
        let games = match header.settings.text("game") {
            Some(name) => vec![Source::named(name, catalog)?],
            None => Source::all(catalog),
        };
        let date = header.settings.text("avoids").and_then(|date| date.parse().ok());
        let avoids = date.map(|date| Ladder::on(date, catalog));
        let key = StreamKey::of_mode(&header.seed, ID.0);
        Ok(PuzzleRun::boxed(Rush { key, games, avoids }, header))
    },
    status: Some(status),
};

/// The records without the rushes of any other game. None is for the rush of all the games.
pub fn of_game(records: &Records, game: Option<&str>) -> Records {
    records.only(|header| header.settings.text("game") == game)
}

fn plan(request: &Request, records: &Records) -> Plan {
    let game = request.settings.text("game");
    let generator =
        if request.seed.is_some() && game.is_none() { Generator::First } else { Generator::Second };
    let mut settings =
        game.iter().fold(generator.settings(), |pairs, game| pairs.with("game", game));
    if request.seed.is_none() {
        settings = settings.with("avoids", records.today);
    }
    Plan::unfinished_or(request, &of_game(records, game), settings)
}

fn status(records: &Records) -> Status {
    let runs = of_game(records, None).runs(ID.0);
    let detail =
        runs.best.map_or("No best yet.".into(), |best| format!("Your best: {best} solved."));
    Status::new(runs.brief(), detail)
}

#[derive(Clone, PartialEq)]
struct Rush {
    key: StreamKey,
    games: Vec<Source>,
    /// The day's puzzles, which a fresh rush must not give away.
    avoids: Option<Ladder>,
}

fn mistakes(answered: &[Answered]) -> usize {
    answered.len() - run::solved(answered)
}

impl Rush {
    fn search(&self, answered: &[Answered]) -> PuzzleSearch {
        let number = answered.len();
        let mut chance = self.key.stream(number as u64);
        let is_fresh = |source: &&Source| {
            let is_another = |last: &Answered| last.setup.game() != source.setup().game();
            self.games.len() == 1 || answered.last().is_none_or(is_another)
        };
        let games: Vec<&Source> =
            self.games.iter().take(FIRST_GAMES + number).filter(is_fresh).collect();
        let source = *games[chance.below(games.len() as u32) as usize];
        // One game alone may run out, so its oldest can come round again.
        let forgotten = if self.games.len() == 1 { number.saturating_sub(REMEMBERED) } else { 0 };
        let unlike: Vec<Setup> =
            answered[forgotten..].iter().map(|answer| answer.setup.clone()).collect();
        let difficulty =
            (FIRST_DIFFICULTY + HARDER_BY * number).min((*DIFFICULTIES.end()).into()) as u16;
        let wanted = Wanted { difficulty, at_least: 0, trap: number % 3 == 2, unlike };
        PuzzleSearch { source, wanted, chance }
    }
}

impl Course for Rush {
    const NAME: &'static str = INFO.name;

    fn is_over(&self, answered: &[Answered]) -> bool {
        mistakes(answered) >= LIVES
    }

    fn next(&self, answered: &[Answered], known: &Knowledge) -> Result<Setup, Missing> {
        let mut search = self.search(answered);
        let todays = self.avoids.as_ref().map(|day| day.as_far_as(search.source, known));
        let todays = todays.transpose()?.unwrap_or_default();
        // Any other puzzle stays as it is, for a friend who is sent the seed.
        if todays.contains(&search.anywhere(known)?.setup) {
            search.wanted.unlike.extend(todays);
        }
        Ok(search.anywhere(known)?.setup.clone())
    }

    fn games(&self) -> Vec<Setup> {
        self.games.iter().map(|source| source.setup()).collect()
    }

    fn figures(&self, answered: &[Answered]) -> Vec<(&'static str, String)> {
        vec![
            ("Solved", run::solved(answered).to_string()),
            ("Mistakes left", (LIVES - mistakes(answered)).to_string()),
        ]
    }

    fn panel(&self, answered: &[Answered]) -> Vec<Part> {
        let lives = (0..LIVES)
            .map(|life| if life < mistakes(answered) { Stop::Failed } else { Stop::Ahead });
        let mut parts = Part::figures(self.figures(answered));
        parts.push(Part::Track("Puzzle", vec![lives.collect()]));
        parts
    }

    fn summary(&self, answered: &[Answered], session: &Session, records: &Records) -> Report {
        let solved = run::solved(answered);
        let game = session.header.settings.text("game");
        let again = game.iter().fold(Request::new(ID), |request, game| request.with("game", game));
        let earlier = of_game(&records.without(session), game).runs(ID.0);
        let counts = records.run_counts(session);
        let (standing, triumph) = match earlier.best {
            _ if !counts => (PRACTICE.into(), false),
            Some(best) if best >= solved as i32 => (format!("Your best is {best}."), false),
            Some(best) => (format!("A new best, from {best}!"), true),
            None => ("Your first rush sets your best.".into(), false),
        };
        let link = INFO.link(&again.clone().on(&session.header.seed));
        let kind = game.map_or("puzzle", |_| self.games[0].setup().info().name);
        Report {
            title: format!("You solved {}", count(solved, "puzzle")),
            tone: Tone::Notable,
            triumph,
            parts: vec![
                Part::plain(format!("{standing} {}", run::rating_sentence(session, records))),
                run::table(answered.iter().filter(|answer| !answer.marked.right)),
            ],
            grade: None,
            placement: Placement::Over,
            share: Some(run::share(answered, link, |results| {
                format!("Tossup {kind} rush: {solved}\n{results}{}\n", practice_mark(counts))
            })),
            sequel: Some(("rush again".into(), again.afresh())),
        }
    }
}

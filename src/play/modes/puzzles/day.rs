//! The day's puzzles: five from easy to hard, and the same for everyone.

use super::cycle::CycleDay;
use super::drill;
use super::ladder::{ID, LADDER, Ladder};
use super::run::{self, Answered, Course, PuzzleRun};
use super::rush;
use super::search::Generator;
use crate::analysis::digest::Digest;
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{LooksBack, Matches, ModeInfo, Status, Variation};
use crate::play::plan::Plan;
use crate::play::report::{Part, Placement, Report, Tone, squares};
use crate::play::request::Request;
use crate::rules::input::BadInput;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::setup::Setup;
use crate::rules::words::count;
use crate::session::day::Day;
use crate::session::session::Session;

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: None,
    keys: &["date"],
    name: "Puzzles",
    medal: Medal(Art::JigsawPiece, Enamel::Blue),
    tagline: "Five positions a day, from easy to hard. Find the best move.",
    rules: "Each puzzle is a position on its real table, with one decision. Make your move as you would in a match. Every move is then ranked, with the reason.\n\
        Everyone gets the same five on the same date. Your first try counts, for your rating and your streak.",
    key: Some('p'),
    matches: Matches::Puzzles,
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
        && beginning.seed.as_ref().is_some_and(|(seed, _)| CycleDay::of_seed(seed).is_some())
    {
        beginning.settings = Generator::Second.settings();
    }
    Ok(plan)
}

fn status(records: &Records) -> Status {
    let answers = records.todays_try(ID.0).map(Digest::puzzles).unwrap_or_default();
    let squares = squares((0..LADDER.len()).map(|index| Some(answers.get(index)?.right)));
    let rating = run::rating(records).now().map(|rating| format!("Rating {rating}. "));
    let (brief, streak): (String, String) = match records.streak(ID.0) {
        0 if answers.is_empty() => ("new today".into(), "Finish today's to start a streak.".into()),
        0 => (squares, "Finish today's to start a streak.".into()),
        days => (format!("{squares} day {days}"), format!("Streak: {}.", count(days, "day"))),
    };
    let today = Variation {
        name: "Today's five".into(),
        about: INFO.tagline.into(),
        brief: brief.clone(),
        request: Request::new(ID),
    };
    let weakest = records.reviews.costliest_habit().map(|habit| Variation {
        name: "Drill".into(),
        about: format!("Five positions on the rule that costs you most: {}.", habit.rule.name),
        brief: habit.game.name.into(),
        request: Request::new(drill::INFO.id).with("rule", habit.rule.id),
    });
    let variations = [today].into_iter().chain(weakest).collect();
    Status { variations, ..Status::new(brief, rating.unwrap_or_default() + &streak) }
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
        let standing = records.standing(ID.0, session);
        let score = format!("{solved}/{}  {standing}", answered.len());
        let link = INFO.link(&Request::new(ID).with("date", &date));
        let lines = |results: &str| format!("Tossup puzzles {date}\n{results} {score}\n");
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
            grade: None,
            placement: Placement::Over,
            share: Some(run::share(answered, link, lines)),
            sequel: Some(on_to_a_rush()),
        }
    }
}

fn on_to_a_rush() -> (String, Request) {
    ("go on to a rush".into(), Request::new(rush::INFO.id))
}

/// What to offer after another mode: today's puzzles, until they are done.
pub fn next_to_solve(records: &Records) -> (String, Request) {
    if records.todays_try(ID.0).is_some_and(|digest| !digest.is_unfinished()) {
        return on_to_a_rush();
    }
    ("try today's puzzles".into(), Request::new(ID))
}

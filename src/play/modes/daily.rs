//! The daily run: the same games and the same dice for everyone, from the date alone.

use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::analysis::review::Accuracy;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Coach, LooksBack, Matches, Mode, ModeInfo, Next, Status};
use crate::play::plan::Plan;
use crate::play::report::{BEST_PLAY, Part, Report, ReportRow, Share, Stop, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::rules::setup::Setup;
use crate::rules::turn::Verdict;
use crate::rules::words::{capital, count, joined, percent};
use crate::session::day::{DAILY_RUN, Day};
use crate::session::event::{Event, MatchId};
use crate::session::session::Session;

const ID: ModeId = ModeId(DAILY_RUN);

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: None,
    keys: &["date"],
    name: "Daily run",
    medal: Medal(Art::Sunrise, Enamel::Gold),
    tagline: "Five games, with the same dice for everyone today.",
    rules: "Everyone meets the same dice on the same date. The coach is away until the end, which shows what best play makes of those dice.\n\
        A day counts toward your streak if its first try was begun on that day and played to the end.",
    key: Some('d'),
    matches: Matches::Set,
    notes: &[],
    looks_back: LooksBack::AtRecords,
    plan: |request, past| Plan::dated(request, past, Pairs::default()),
    build: |_, catalog| {
        let course = catalog.daily_run.iter().map(|line| catalog.setup(line));
        let course = course.collect::<Result<_, _>>()?;
        Ok(Box::new(DailyRun { course, open: None, results: Vec::new() }))
    },
    status: Some(status),
};

fn status(records: &Records) -> Status {
    let brief = match records.todays_try(ID.0) {
        Some(digest) if digest.is_unfinished() => "in play".into(),
        Some(digest) => format!("done, {}/{}", digest.tally.wins, digest.tally.games),
        None => "new today".into(),
    };
    let detail = match records.streak(ID.0) {
        0 => "Finish today's run to start a streak.".into(),
        days => format!("Streak: {}.", count(days, "day")),
    };
    Status::new(brief, detail)
}

#[derive(Clone)]
struct DailyRun {
    course: Vec<Setup>,
    /// The match of the course that is being played.
    open: Option<MatchId>,
    results: Vec<(MatchId, Verdict)>,
}

impl DailyRun {
    fn is_over(&self) -> bool {
        self.results.len() == self.course.len()
    }

    fn wins(&self) -> usize {
        self.results.iter().filter(|(_, verdict)| verdict.is_win()).count()
    }

    fn lines_to_share(&self, session: &Session, records: &Records, accuracy: Accuracy) -> Share {
        let date = Day::of(&session.header.seed).map_or(String::new(), |day| day.date.to_string());
        let initial =
            |(_, verdict): &(MatchId, Verdict)| capital(&verdict.outcome.to_string()[..1]);
        let skill = accuracy.share().map(|share| format!("{} best moves. ", percent(share)));
        let standing = records.standing(ID.0, session);
        let text = format!(
            "Tossup daily {date}\n{}  won {} of {}\n{}{standing}\n",
            joined(self.results.iter().map(initial), " "),
            self.wins(),
            self.course.len(),
            skill.unwrap_or_default()
        );
        Share::new(text, INFO.link(&Request::new(ID).with("date", date)))
    }
}

impl Mode for DailyRun {
    fn title(&self) -> String {
        INFO.name.into()
    }

    fn coach(&self) -> Coach {
        Coach::until(self.is_over(), "the coach is away until the run is over")
    }

    fn next(&self, _: &Knowledge) -> Result<Next, Missing> {
        Ok(self.course.get(self.results.len()).cloned().map_or(Next::Over, Next::from))
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        let due = self.course.get(self.results.len());
        match event {
            Event::Start { id, setup, .. } if due == Some(setup) => self.open = Some(*id),
            Event::Result(id, verdict) if self.open == Some(*id) => {
                self.results.push((*id, *verdict))
            }
            _ => {}
        }
        Ok(())
    }

    fn panel(&self, _: Option<&GamePosition>) -> Vec<Part> {
        let won = self.results.iter().map(|(_, verdict)| verdict.is_win());
        let track = Part::Track("Game", vec![Stop::track(won, self.course.len())]);
        let name = |setup: &Setup| setup.info().name;
        let results = self.course.iter().zip(&self.results);
        let results =
            results.map(|(setup, (_, end))| Part::figure(name(setup), end.outcome.past_tense()));
        [track].into_iter().chain(results).collect()
    }

    fn summary(
        &self,
        session: &Session,
        records: &Records,
        known: &Knowledge,
    ) -> Result<Report, Missing> {
        let mut rows = Vec::new();
        let mut accuracies = Vec::new();
        let mut best_wins = 0;
        for &(id, verdict) in &self.results {
            let played = session.get(id);
            let best = known.best_play(&session.header.seed, played)?;
            best_wins += usize::from(best.verdict().is_some_and(Verdict::is_win));
            accuracies.push(known.review(played)?.close);
            let cells = [played.setup.info().name.into(), played.told(), best.told()];
            let row = ReportRow::new(verdict.outcome.into(), cells);
            rows.push(ReportRow { played: Some(id), ..row });
        }
        let again = Day::of(&session.header.seed)
            .map(|day| Request::new(ID).with("date", day.date).afresh());
        Ok(Report {
            title: format!("You won {} of {}", self.wins(), self.course.len()),
            tone: Tone::Notable,
            triumph: self.wins() == self.course.len(),
            parts: vec![
                Part::plain(format!("With the same dice, best play wins {best_wins}.")),
                Part::Table(vec!["", "You", BEST_PLAY], rows),
            ],
            share: Some(self.lines_to_share(session, records, Accuracy::sum(accuracies))),
            sequel: again.map(|request| ("play it again, as practice".into(), request)),
            ..Report::default()
        })
    }

    fn run(&self) -> Option<RunDigest> {
        let won = self.wins() == self.course.len();
        let score = self.wins() as i32;
        Some(RunDigest { over: self.is_over(), won, score, ..RunDigest::default() })
    }
}

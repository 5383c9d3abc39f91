//! A newcomer's first minute: a toss that is all luck, a decision that is not, and the difference.

use super::puzzles;
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::play::card;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Coach, LooksBack, Matches, Mode, ModeInfo, Next, Status};
use crate::play::plan::Plan;
use crate::play::report::{Part, Report, Stop, Tone};
use crate::play::request::ModeId;
use crate::rules::info::Nature;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::rules::setup::Setup;
use crate::rules::words::percent;
use crate::session::event::Event;
use crate::session::played::Match;
use crate::session::session::Session;

pub const INFO: ModeInfo = ModeInfo {
    id: ModeId("start"),
    under: None,
    keys: &["seed"],
    name: "Start here",
    medal: Medal(Art::Coinflip, Enamel::Green),
    tagline: "Toss a coin, make one real decision, and see what was luck and what was skill.",
    rules: "Every game here knows its exact odds. So it can split any result into luck, which is what the coins and dice did to your chance, and skill, which is what your moves did.",
    key: None,
    matches: Matches::Stages,
    notes: &[],
    looks_back: LooksBack::AtRecords,
    plan: |request, past| Ok(Plan::unfinished_or(request, past, Pairs::default())),
    build: |_, catalog| {
        let course = catalog.first_minute.iter().map(|line| catalog.setup(line));
        Ok(Box::new(FirstMinute { course: course.collect::<Result<_, _>>()?, won: Vec::new() }))
    },
    status: Some(|_| Status::new("a minute", "")),
};

#[derive(Clone)]
struct FirstMinute {
    course: Vec<Setup>,
    won: Vec<bool>,
}

impl Mode for FirstMinute {
    fn title(&self) -> String {
        INFO.name.into()
    }

    fn coach(&self) -> Coach {
        Coach::Speaks
    }

    fn next(&self, _: &Knowledge) -> Result<Next, Missing> {
        Ok(self.course.get(self.won.len()).cloned().map_or(Next::Over, Next::from))
    }

    fn prepare(&self, known: &Knowledge) -> Result<(), Missing> {
        known.has_solved(&self.course)
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        if let Event::Result(_, verdict) = event {
            self.won.push(verdict.is_win());
        }
        Ok(())
    }

    fn panel(&self, position: Option<&GamePosition>) -> Vec<Part> {
        let guide = position.map(|position| match position.info().nature {
            Nature::Luck => "First, a toss. Nothing you do can change it.",
            Nature::Skill { .. } => "Now a real decision. Watch your chance move.",
        });
        let track = Part::Track("Step", vec![Stop::track(self.won.clone(), self.course.len())]);
        [track].into_iter().chain(guide.map(Part::plain)).collect()
    }

    fn alongside(&self, position: &GamePosition) -> Option<String> {
        let is_before_the_toss =
            position.info().nature == Nature::Luck && position.verdict().is_none();
        is_before_the_toss.then(|| "If the two coins match, you win.".into())
    }

    fn card(&self, _: &Session, played: &Match, known: &Knowledge) -> Result<Report, Missing> {
        card::reviewed(played, known)
    }

    fn summary(
        &self,
        session: &Session,
        _: &Records,
        known: &Knowledge,
    ) -> Result<Report, Missing> {
        let mut parts = Vec::new();
        if let Some(played) = session.matches().last() {
            let review = known.review(played)?;
            let start = format!(
                "In {} you began with a chance of {}.",
                played.setup.info().name,
                percent(review.start())
            );
            parts = vec![
                Part::plain(format!(
                    "The toss was pure luck. {start} The dice moved it, which is luck. Any move but the best lowers it, which is skill."
                )),
                Part::Bars(card::bars(&review), review.sentence()),
            ];
        }
        parts.push(Part::Sentence(Tone::Quiet, "Every game here can tell you that. The puzzles and the Playbook teach the best moves, and the Kiln puts them to use.".into()));
        Ok(Report {
            title: "Luck, and skill".into(),
            tone: Tone::Notable,
            parts,
            sequel: Some(puzzles::day::next_to_solve(known.records()?)),
            ..Report::default()
        })
    }

    fn run(&self) -> Option<RunDigest> {
        let over = self.won.len() == self.course.len();
        Some(RunDigest {
            over,
            told: Some(if over { "done" } else { "begun" }.into()),
            ..RunDigest::default()
        })
    }
}

//! Five positions that test one rule of a playbook.

use super::run::{self, Answered, Course, PuzzleRun};
use super::trial::{RuleTrial, SET};
use crate::analysis::habits::Mastery;
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{LooksBack, Matches, ModeInfo, Under};
use crate::play::plan::Plan;
use crate::play::report::{Part, Report, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::pairs::Pairs;
use crate::rules::playbook::RuleInfo;
use crate::rules::setup::Setup;
use crate::rules::words::count;
use crate::session::dice::StreamKey;
use crate::session::session::Session;

const ID: ModeId = ModeId("drill");
/// Raise it with any change to a playbook's moves, or to how a [`RuleTrial`] finds positions.
const EDITION: u32 = 1;

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: Some(Under::Key(super::ladder::ID.0, "rule")),
    keys: &["rule", "seed"],
    name: "Drill",
    medal: Medal(Art::ArcheryTarget, Enamel::Violet),
    tagline: "Five positions that test one rule of the playbook.",
    rules: "The rule decides most of the five. One or two are near misses, so look before you move.\n\
        A drill does not change your rating.",
    key: None,
    matches: Matches::Puzzles,
    notes: run::NOTES,
    looks_back: LooksBack::AtRecords,
    plan: |request, past| {
        let rule = request.settings.text("rule").unwrap_or_default();
        let settings = Pairs::default().with("edition", EDITION).with("rule", rule);
        Ok(Plan::unfinished_or(request, past, settings))
    },
    build: |header, catalog| {
        let trial = RuleTrial::named(header.settings.text("rule").unwrap_or_default(), catalog)?;
        Ok(PuzzleRun::boxed(Drill { key: StreamKey::of_mode(&header.seed, ID.0), trial }, header))
    },
    status: None,
};

#[derive(Clone, PartialEq)]
struct Drill {
    key: StreamKey,
    trial: RuleTrial,
}

impl Drill {
    /// Whether the rule is learned now, and what is left to do.
    fn progress(&self, answered: &[Answered], session: &Session, records: &Records) -> Part {
        let rule = self.trial.rule;
        let rights = answered.iter().map(|answer| answer.marked.right);
        let keeping = records.reviews.keeping_with(rule.id, &session.header, rights.collect());
        let told = keeping.sentence();
        if keeping.mastery() != Mastery::Learned {
            let more = count(keeping.left_to_learn(), "more time");
            return Part::Sentence(Tone::Notable, format!("{told} Keep it {more} to learn it."));
        }
        let mut left = self.trial.rules();
        left.retain(|&other| other != rule && !records.reviews.is_learned(other.id));
        let game = self.trial.game.info.name;
        let left = match &left[..] {
            [] => format!("That is every rule of {game}."),
            [next] => format!("Left in {game}: {}.", next.name),
            [next, rest @ ..] => format!("Left in {game}: {}, and {} more.", next.name, rest.len()),
        };
        Part::Sentence(Tone::Good, format!("{told} {left}"))
    }
}

impl Course for Drill {
    const NAME: &'static str = INFO.name;

    fn knows(settings: &Pairs) -> bool {
        settings.text("edition") == Some(&EDITION.to_string())
    }

    fn is_over(&self, answered: &[Answered]) -> bool {
        answered.len() >= SET
    }

    fn next(&self, answered: &[Answered], known: &Knowledge) -> Result<Setup, Missing> {
        let input = (self.clone(), known.solver(&self.trial.setup())?.clone());
        let found = known.result_of(input, |(drill, solver)| {
            drill.trial.find(SET, solver, &mut drill.key.stream(0))
        })?;
        Ok(found[answered.len()].setup.clone())
    }

    fn games(&self) -> Vec<Setup> {
        vec![self.trial.setup()]
    }

    fn on_trial(&self) -> Option<&'static RuleInfo> {
        Some(self.trial.rule)
    }

    fn panel(&self, answered: &[Answered]) -> Vec<Part> {
        vec![Part::Sentence(Tone::Notable, self.trial.rule.name.into()), run::track(answered, SET)]
    }

    fn summary(&self, answered: &[Answered], session: &Session, records: &Records) -> Report {
        let (solved, rule) = (run::solved(answered), self.trial.rule);
        let again = Request::new(ID).with("rule", rule.id);
        let link = INFO.link(&again.clone().on(&session.header.seed));
        Report {
            title: format!("You solved {solved} of {SET}"),
            tone: Tone::Notable,
            triumph: solved == SET,
            parts: vec![
                Part::plain(self.trial.statement()),
                self.progress(answered, session, records),
                run::table(answered),
            ],
            share: Some(run::share(answered, link, |results| {
                format!("Tossup drill: {}\n{results} {solved}/{SET}\n", rule.name)
            })),
            sequel: Some(("try five more".into(), again.afresh())),
            ..Report::default()
        }
    }
}

//! A class: one match that a teacher has set, which ends on a line to hand in.

use crate::analysis::digest::{Digest, RunDigest};
use crate::analysis::records::Records;
use crate::play::card;
use crate::play::challenge::{Challenge, Purpose};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::link::Link;
use crate::play::mode::{Coach, LooksBack, Matches, Mode, ModeInfo, Next, Plan, Under};
use crate::play::report::{Part, Report, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::input::BadInput;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::position::GamePosition;
use crate::rules::setup::Setup;
use crate::rules::turn::Verdict;
use crate::rules::words::sentence;
use crate::session::event::{Event, MatchId};
use crate::session::seed::Seed;
use crate::session::session::Session;
use crate::session::terms::{Name, Terms};

const ID: ModeId = ModeId("class");

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: Some(Under::Flag("play")),
    keys: &[],
    name: "Class",
    medal: Medal(Art::GraduateCap, Enamel::Blue),
    tagline: "One match, on the same dice as everyone else.",
    rules: "The coach is away until the end, when you get a line to hand in. It holds your name and your moves.\n\
        Open the same link and give the same name to carry on, or to copy your line again.",
    key: None,
    matches: Matches::Sent,
    notes: &[],
    looks_back: LooksBack::AtRecords,
    plan,
    build: |header, catalog| {
        let rules = catalog.named(header.settings.text("game").unwrap_or_default())?;
        let setup = Setup::with_options(rules, &header.settings.clone().without("game"))?;
        let name = header.terms.name.clone();
        Ok(Box::new(SetMatch { setup, name, started: false, result: None }))
    },
    status: None,
};

pub fn request(setup: &Setup, seed: &Seed, name: Name) -> Request {
    let request = Request::new(ID).on(seed).with("game", setup.game());
    let request =
        setup.options.pairs().iter().fold(request, |it, (key, value)| it.with(key, value));
    Request { terms: Terms { name: Some(name), no_coach: true }, ..request }
}

/// What a teacher posts. It leaves out the options that have their defaults.
pub fn link(setup: &Setup, seed: &Seed) -> Link {
    let [chosen, usual] = [setup, &Setup::new(setup.rules)].map(|setup| setup.options.pairs());
    let changed = chosen.iter().filter(|&(key, value)| usual.text(key) != Some(value));
    let table = Link::to(&["play", setup.game().0]);
    let link = changed.fold(table, |link, (key, value)| link.with(key, value));
    link.with("seed", seed.as_str()).with("class", "")
}

pub fn is_one_player(one: Option<&Name>, other: Option<&Name>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => one.is_the_same_as(other),
        _ => one == other,
    }
}

/// A student goes back to their own first try, and another on the same computer begins afresh.
fn plan(request: &Request, records: &Records) -> Result<Plan, BadInput> {
    let is_theirs = |Digest { header, .. }: &&Digest| {
        Some(&header.seed) == request.seed.as_ref()
            && request.is_met_by(&header.settings)
            && is_one_player(header.terms.name.as_ref(), request.terms.name.as_ref())
    };
    Ok(match records.in_mode(ID.0).find(is_theirs) {
        Some(earlier) => Plan::Resume(earlier.file.clone()),
        None => Plan::seeded(request, request.settings.clone()),
    })
}

#[derive(Clone)]
struct SetMatch {
    setup: Setup,
    name: Option<Name>,
    started: bool,
    result: Option<Verdict>,
}

impl Mode for SetMatch {
    fn title(&self) -> String {
        INFO.name.into()
    }

    fn coach(&self) -> Coach {
        Coach::until(self.result.is_some(), Coach::AWAY_FOR_A_MATCH)
    }

    fn next(&self, _: &Knowledge) -> Result<Next, Missing> {
        Ok(if self.result.is_some() { Next::Over } else { self.setup.clone().into() })
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        match event {
            Event::Start { setup, number: None, .. } if !self.started && **setup == self.setup => {
                self.started = true
            }
            Event::Step(..) => {}
            Event::Result(_, verdict) => self.result = Some(*verdict),
            _ => return Err("the match that the class was set".into()),
        }
        Ok(())
    }

    fn panel(&self, _: Option<&GamePosition>) -> Vec<Part> {
        Vec::from_iter(self.name.iter().map(|name| Part::Sentence(Tone::Notable, name.to_string())))
    }

    fn reply(&self, session: &Session) -> Option<Challenge> {
        let challenge = Challenge::of(session, session.last_finished()?, false);
        Some(Challenge { purpose: Purpose::HandIn, ..challenge })
    }

    fn summary(
        &self,
        session: &Session,
        _: &Records,
        known: &Knowledge,
    ) -> Result<Report, Missing> {
        let played = session.get(MatchId(1));
        let hand_in = self.reply(session).expect("the match is over");
        let mut report = card::reviewed(played, known)?;
        if played.knew_dice {
            let note = "These dice had been played here before, and the line says so.";
            report.parts.push(Part::Sentence(Tone::Quiet, note.into()));
        }
        match hand_in.share() {
            Ok(line) => {
                let next = "Copy this line, and paste it where your teacher asked.";
                report.parts.push(Part::Sentence(Tone::Notable, next.into()));
                report.share = Some(line);
            }
            Err(why) => {
                let next = format!("{} Hand in its recording instead.", sentence(why));
                report.parts.push(Part::Sentence(Tone::Bad, next));
            }
        }
        Ok(report)
    }

    fn run(&self) -> Option<RunDigest> {
        let won = self.result.is_some_and(Verdict::is_win);
        Some(RunDigest { over: self.result.is_some(), won, ..RunDigest::default() })
    }
}

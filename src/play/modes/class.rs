//! A class: one match that a teacher has set, which ends on a line to hand in.

use crate::analysis::class::FIRST_OWN_DICE;
use crate::analysis::digest::{Digest, RunDigest};
use crate::analysis::records::Records;
use crate::play::card;
use crate::play::challenge::{Challenge, Purpose};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::link::Link;
use crate::play::mode::{Coach, LooksBack, Matches, Mode, ModeInfo, Next, Under};
use crate::play::plan::Plan;
use crate::play::report::{Part, Report, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::input::BadInput;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::position::GamePosition;
use crate::rules::setup::Setup;
use crate::rules::turn::Verdict;
use crate::rules::words::sentence;
use crate::session::event::{Event, MatchId};
use crate::session::header::Header;
use crate::session::seed::Seed;
use crate::session::session::Session;
use crate::session::terms::{Name, Terms};

const ID: ModeId = ModeId("class");
pub const OWN_DICE: &str = "own-dice";

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: Some(Under::Flag("play")),
    keys: &[],
    name: "Class",
    medal: Medal(Art::GraduateCap, Enamel::Blue),
    tagline: "One match that your teacher has set.",
    rules: "The coach is away. At the end you get a line to hand in. It holds your name and your moves.\n\
        Open the same link and give the same name to carry on, or to copy your line again.",
    key: None,
    matches: Matches::Sent,
    notes: &[],
    looks_back: LooksBack::AtRecords,
    plan,
    build: |header, catalog| {
        let rules = catalog.named(header.settings.text("game").unwrap_or_default())?;
        let options = header.settings.clone().without("game").without(OWN_DICE);
        let setup = Setup::with_options(rules, &options)?;
        let number = header.settings.text(OWN_DICE).map(|_| own_number(header));
        let name = header.terms.name.clone();
        Ok(Box::new(SetMatch { setup, number, name, started: false, result: None }))
    },
    status: None,
};

/// What a teacher has set.
#[derive(Clone, Debug, PartialEq)]
pub struct Classwork {
    pub setup: Setup,
    pub seed: Seed,
    /// Every student has different dice.
    pub has_own_dice: bool,
}

impl Classwork {
    pub fn request(&self, name: Name) -> Request {
        let mut request = Request::new(ID).on(&self.seed).with("game", self.setup.game());
        for (key, value) in self.setup.options.pairs().iter() {
            request = request.with(key, value);
        }
        if self.has_own_dice {
            request = request.with(OWN_DICE, "yes");
        }
        Request { terms: Terms { name: Some(name), no_coach: true }, ..request }
    }

    /// What a teacher posts. It leaves out the options that have their defaults.
    pub fn link(&self) -> Link {
        let setup = &self.setup;
        let [chosen, usual] = [setup, &Setup::new(setup.rules)].map(|setup| setup.options.pairs());
        let changed = chosen.iter().filter(|&(key, value)| usual.text(key) != Some(value));
        let table = Link::to(&["play", setup.game().0]);
        let link = changed.fold(table, |link, (key, value)| link.with(key, value));
        let link = link.with("seed", self.seed.as_str()).with("class", "");
        if self.has_own_dice { link.with(OWN_DICE, "") } else { link }
    }
}

/// A match of the seed that no other student has, even under the same name.
fn own_number(header: &Header) -> u32 {
    let who = format!("{} {:?}", header.started, header.terms.name);
    FIRST_OWN_DICE + crc32fast::hash(who.as_bytes()) % FIRST_OWN_DICE
}

/// For a student who is sent back to a match that has their name.
pub fn welcome_back(request: &Request) -> Option<String> {
    let name = request.terms.name.as_ref().filter(|_| request.mode == ID)?;
    Some(format!(
        "{name} has played here already, and this is that match. Not you? Give another name"
    ))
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
            && request.settings.text(OWN_DICE) == header.settings.text(OWN_DICE)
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
    /// Which of the seed's matches, if not the first.
    number: Option<u32>,
    name: Option<Name>,
    started: bool,
    result: Option<Verdict>,
}

impl Mode for SetMatch {
    fn title(&self) -> String {
        INFO.name.into()
    }

    fn coach(&self) -> Coach {
        Coach::Silent("the coach is away in a class")
    }

    fn next(&self, _: &Knowledge) -> Result<Next, Missing> {
        let set = Next::Match { setup: self.setup.clone(), number: self.number };
        Ok(if self.result.is_some() { Next::Over } else { set })
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        match event {
            Event::Start { setup, number, .. }
                if !self.started
                    && **setup == self.setup
                    && number.is_some() == self.number.is_some() =>
            {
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

    fn summary(&self, session: &Session, _: &Records, _: &Knowledge) -> Result<Report, Missing> {
        let played = session.get(MatchId(1));
        let hand_in = self.reply(session).expect("the match is over");
        // A review would give the key decision away, while neighbours still play.
        let mut report = card::bare(played);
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

//! A race: the match that a friend played, on the same dice. An answer to a challenge holds both
//! matches, and so opens as a race that is over.

mod result;

use serde::{Deserialize, Serialize};

pub use self::result::RaceRole;
use self::result::{Judgement, RaceEnd, RaceNames, is_unfair};
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::play::challenge::{Challenge, Contestant, Purpose};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Built, Coach, LooksBack, Matches, Mode, ModeInfo, Next};
use crate::play::plan::Plan;
use crate::play::report::{Part, Report, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::input::BadInput;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::position::GamePosition;
use crate::rules::setup::Catalog;
use crate::rules::turn::Verdict;
use crate::rules::words::capital;
use crate::session::event::{Event, Note};
use crate::session::header::Header;
use crate::session::played::Match;
use crate::session::session::Session;
use crate::session::terms::Name;

const ID: ModeId = ModeId("race");
/// The setting that says who has opened an answer, where that is known.
pub const READER: &str = "you";

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: None,
    keys: &["code", "seed", READER],
    name: "Race",
    medal: Medal(Art::FlyingFlag, Enamel::Red),
    tagline: "A friend played this match. You get the same dice.",
    rules: "Your friend's progress shows beside yours, as it stood after the same number of turns. The coach is away until the end, which gives you a line to send back.",
    key: None,
    matches: Matches::Sent,
    notes: &["judged"],
    looks_back: LooksBack::Never,
    plan: |request, _| Ok(Plan::seeded(request, request.settings.clone())),
    build,
    status: None,
};

pub fn request(challenge: &Challenge) -> Result<Request, BadInput> {
    Ok(Request::new(ID).on(&challenge.seed).with("code", challenge.code()?))
}

/// What a race's session was opened with. None for a session of another mode.
pub fn challenge_of(header: &Header, catalog: &Catalog) -> Option<Challenge> {
    Challenge::read(header.settings.text("code")?, catalog).ok()
}

/// The racer's match, for a session that holds the result of a race and no play.
pub fn answer_in(header: &Header, catalog: &Catalog) -> Option<Match> {
    let challenge = challenge_of(header, catalog)?;
    match challenge.purpose {
        Purpose::Answer(_) => Some(challenge.sender.played),
        Purpose::Race | Purpose::HandIn => None,
    }
}

pub fn only_opens_an_answer(header: &Header, catalog: &Catalog) -> bool {
    answer_in(header, catalog).is_some()
}

/// Why a race against this challenger will not be judged, if it will not.
pub fn warning(challenger: &Contestant, has_met_the_dice: bool) -> Option<String> {
    let why = if has_met_the_dice {
        "you have played these dice before".into()
    } else if is_unfair(challenger) {
        format!("your friend {}", challenger.aid.told()[0])
    } else {
        return None;
    };
    Some(format!("{why}, so this race is not judged"))
}

fn build(header: &Header, catalog: &'static Catalog) -> Built {
    let challenge = Challenge::read(header.settings.text("code").unwrap_or_default(), catalog)?;
    if challenge.seed != header.seed {
        return Err(BadInput("the race's code is for another seed".into()));
    }
    let (challenger, answer) = match challenge.purpose {
        Purpose::Answer(challenger) => (*challenger, Some(challenge.sender)),
        Purpose::Race | Purpose::HandIn => (challenge.sender, None),
    };
    let is_the_challenger = header.settings.text(READER) == Some(&RaceRole::Challenger.to_string());
    let reader = match answer {
        None => Some(RaceRole::Racer),
        Some(_) => is_the_challenger.then_some(RaceRole::Challenger),
    };
    Ok(Box::new(Race {
        challenger,
        reader,
        knew_the_dice: header.settings.flag("knew-dice")? == Some(true),
        started: answer.is_some(),
        result: answer.as_ref().and_then(|racer| racer.played.verdict()),
        answer,
        judgement: None,
    }))
}

/// It is recorded, since judging takes a solver and History has none.
#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum RaceNote {
    Judged { winner: Judgement },
}

#[derive(Clone)]
struct Race {
    challenger: Contestant,
    /// The racer, where this session only opens their answer.
    answer: Option<Contestant>,
    reader: Option<RaceRole>,
    /// Some recordings say so in their first line, and not in a line of the match.
    knew_the_dice: bool,
    started: bool,
    /// The racer's.
    result: Option<Verdict>,
    judgement: Option<Judgement>,
}

impl Race {
    /// Where the friend stood on finishing as many turns as the player has.
    fn friend_level_with(&self, yours: &GamePosition) -> String {
        let friend = &self.challenger.played;
        let level = friend.positions().iter().find(|theirs| theirs.round() >= yours.round());
        match level {
            _ if yours.verdict().is_some() => friend.told(),
            _ if yours.round() == 0 => "level with you".into(),
            Some(theirs) if theirs.verdict().is_none() => theirs.standing(),
            _ => friend.told(),
        }
    }

    fn names(&self) -> RaceNames {
        let name = |contestant: &Contestant| contestant.name.as_ref().map(Name::to_string);
        let racer = self.answer.as_ref().and_then(name);
        RaceNames { reader: self.reader, challenger: name(&self.challenger), racer }
    }

    /// Once the race is over.
    fn racer(&self, session: &Session) -> Contestant {
        let Some(raced) = session.matches().first() else {
            return self.answer.clone().expect("a race that is over has two matches");
        };
        let mut racer = Challenge::of(session, raced, false).sender;
        racer.aid.known_dice |= self.knew_the_dice;
        racer
    }
}

impl Mode for Race {
    fn title(&self) -> String {
        capital(&self.names().of(RaceRole::Challenger))
    }

    fn coach(&self) -> Coach {
        Coach::until(self.result.is_some(), "the coach is away until the race is over")
    }

    fn next(&self, _: &Knowledge) -> Result<Next, Missing> {
        if self.result.is_some() {
            return Ok(Next::Over);
        }
        let theirs = &self.challenger.played;
        Ok(Next::Match { setup: theirs.setup.clone(), number: Some(theirs.number) })
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        let theirs = (&self.challenger.played.setup, Some(self.challenger.played.number));
        match (event, event.note()) {
            (Event::Start { setup, number, .. }, _)
                if !self.started && (&**setup, *number) == theirs =>
            {
                self.started = true
            }
            (Event::Step(..), _) => {}
            (Event::Result(_, verdict), _) => self.result = Some(*verdict),
            (_, Some(RaceNote::Judged { winner })) if self.result.is_some() => {
                self.judgement = Some(winner)
            }
            _ => return Err("the match that the code holds".into()),
        }
        Ok(())
    }

    fn due(&self, session: &Session, known: &Knowledge) -> Result<Option<Note>, Missing> {
        if self.result.is_none() || self.judgement.is_some() {
            return Ok(None);
        }
        let end = RaceEnd { challenger: &self.challenger, racer: &self.racer(session) };
        Ok(Some(Note::of(&RaceNote::Judged { winner: end.judge(known)? })))
    }

    fn panel(&self, position: Option<&GamePosition>) -> Vec<Part> {
        let level = position.map(|yours| capital(&self.friend_level_with(yours)));
        Vec::from_iter(level.map(|told| Part::Sentence(Tone::Notable, told)))
    }

    fn alongside(&self, position: &GamePosition) -> Option<String> {
        if position.round() == 0 && position.verdict().is_none() {
            return Some(INFO.tagline.into());
        }
        Some(format!("{}, at this point: {}.", self.title(), self.friend_level_with(position)))
    }

    fn reply(&self, session: &Session) -> Option<Challenge> {
        if self.result.is_none() || self.answer.is_some() {
            return None;
        }
        let purpose = Purpose::Answer(Box::new(self.challenger.clone()));
        Some(Challenge { seed: session.header.seed.clone(), sender: self.racer(session), purpose })
    }

    fn summary(
        &self,
        session: &Session,
        _: &Records,
        known: &Knowledge,
    ) -> Result<Report, Missing> {
        let end = RaceEnd { challenger: &self.challenger, racer: &self.racer(session) };
        let raced = session.matches().first().map(|played| played.id);
        let report = end.report(&session.header.seed, raced, &self.names(), known)?;
        let share = self.reply(session).and_then(|answer| answer.share().ok());
        Ok(Report { share, ..report })
    }

    fn run(&self) -> Option<RunDigest> {
        let over = self.result.is_some();
        let told = match self.judgement {
            Some(judgement) => Some(self.names().brief(judgement)),
            None => over.then(|| "open to see who won".into()),
        };
        let won = self.reader.is_some_and(|reader| self.judgement == Some(Judgement::Won(reader)));
        Some(RunDigest { over, won, told, ..RunDigest::default() })
    }
}

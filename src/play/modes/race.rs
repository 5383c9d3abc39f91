//! A race: the match that a friend played, on the same dice. Their answer to a challenge holds both
//! matches, and so opens as a race that is over.

use std::cmp::Ordering;

use crate::analysis::advice::Advice;
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::analysis::review::Review;
use crate::play::card;
use crate::play::challenge::{Challenge, Purpose};
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Beginning, Coach, LooksBack, Mode, ModeInfo, Next, Plan};
use crate::play::report::{Part, Report, ReportRow, Tone};
use crate::play::request::{ModeId, Request};
use crate::rules::info::Nature;
use crate::rules::input::BadInput;
use crate::rules::position::GamePosition;
use crate::rules::solver::Solver;
use crate::rules::turn::{Outcome, Step, Verdict};
use crate::rules::words::capital;
use crate::session::event::Event;
use crate::session::played::Match;
use crate::session::session::Session;

const ID: ModeId = ModeId("race");
/// The setting that says that the player had met these dice before.
pub const KNEW_THE_DICE: &str = "knew-dice";

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    command: "race",
    keys: &["code", "seed", KNEW_THE_DICE],
    name: "Race",
    tagline: "A friend played this match. You get the same dice.",
    rules: "Your friend's progress shows beside yours, as it stood after the same number of turns. The coach is away until the end, which gives you a line to send back.",
    key: None,
    counts_matches: true,
    picks_games: false,
    notes: &[],
    looks_back: LooksBack::Never,
    plan: |request, _| {
        let remark = (request.settings.flag(KNEW_THE_DICE)? == Some(true))
            .then(|| "you have played these dice before, so this race is not judged".into());
        let beginning = Beginning::seeded(request, request.settings.clone());
        Ok(Plan::Begin(Beginning { remark, ..beginning }))
    },
    build: |header, catalog| {
        let challenge = Challenge::read(header.settings.text("code").unwrap_or_default(), catalog)?;
        if challenge.seed != header.seed {
            return Err(BadInput("the race's code is for another seed".into()));
        }
        let (yours, knew_the_dice) = match challenge.purpose {
            Purpose::Answer { to, knew_the_dice } => (Some(*to), knew_the_dice),
            _ => (None, header.settings.flag(KNEW_THE_DICE)? == Some(true)),
        };
        let (started, result) = (yours.is_some(), yours.as_ref().and_then(Match::verdict));
        Ok(Box::new(Race { friend: challenge.played, yours, knew_the_dice, started, result }))
    },
    status: None,
};

pub fn request(challenge: &Challenge) -> Result<Request, BadInput> {
    Ok(Request::new(ID).on(&challenge.seed).with("code", challenge.code()?))
}

#[derive(Clone)]
struct Race {
    friend: Match,
    /// In an answer, the match that the friend raced.
    yours: Option<Match>,
    /// Whether whoever played second had met the dice before.
    knew_the_dice: bool,
    started: bool,
    result: Option<Verdict>,
}

impl Race {
    /// Where the friend stood on finishing as many turns as the player has.
    fn friend_level_with(&self, yours: &GamePosition) -> String {
        let level = self.friend.positions().iter().find(|theirs| theirs.round() >= yours.round());
        match level.filter(|_| yours.verdict().is_none()) {
            _ if yours.round() == 0 && yours.verdict().is_none() => "level with you".into(),
            Some(theirs) if theirs.verdict().is_none() => theirs.standing(),
            _ => self.friend.told(),
        }
    }

    /// The better result wins, and between equal results the better play.
    fn headline(&self, yours: &Review, theirs: &Review) -> (String, Tone) {
        if self.knew_the_dice {
            let who = if self.yours.is_some() { "your friend" } else { "you" };
            return (format!("Not judged: {who} knew the dice"), Tone::Notable);
        }
        let both = match yours.outcome() {
            Some(Outcome::Win) => "You both won",
            Some(Outcome::Loss) => "You both lost",
            _ => "You both drew",
        };
        let rank = |review: &Review| {
            (review.outcome() == Some(Outcome::Win), (1e6 * review.end()).round() as i64)
        };
        let lead_in_skill = (1e6 * (yours.skill - theirs.skill)).round() as i64;
        match (rank(yours).cmp(&rank(theirs)), lead_in_skill.cmp(&0)) {
            (Ordering::Greater, _) => ("You win the race".into(), Tone::Good),
            (Ordering::Less, _) => ("Your friend wins the race".into(), Tone::Bad),
            (_, Ordering::Greater) => (format!("{both}, and you played better"), Tone::Good),
            (_, Ordering::Less) => (format!("{both}, and your friend played better"), Tone::Bad),
            _ => ("A dead heat".into(), Tone::Notable),
        }
    }

    /// The first move that differs, and what the solver makes of it.
    fn parting(&self, yours: &Match, solver: &Solver) -> String {
        let mut steps = yours.steps().iter().zip(self.friend.steps()).zip(yours.positions());
        let Some(((Step::Move(_, mine), Step::Move(_, theirs)), position)) =
            steps.find(|((mine, theirs), _)| mine != theirs)
        else {
            return "You made the very same choices.".into();
        };
        let best = Advice::of(position, solver)
            .map(|advice| format!(" Best: {}.", advice.name(advice.best())));
        format!(
            "Your choices parted at {}. You: {}. Your friend: {}.{}",
            position.brief(),
            position.move_name(mine),
            position.move_name(theirs),
            best.unwrap_or_default()
        )
    }
}

impl Mode for Race {
    fn title(&self) -> String {
        "Your friend".into()
    }

    fn coach(&self) -> Coach {
        Coach::until(self.result.is_some(), "the coach is away until the race is over")
    }

    fn next(&self, _: &Knowledge) -> Result<Next, Missing> {
        let Match { setup, number, .. } = &self.friend;
        let theirs = || Next::Match { setup: setup.clone(), number: Some(*number) };
        Ok(if self.result.is_some() { Next::Over } else { theirs() })
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        let theirs = (&self.friend.setup, Some(self.friend.number));
        match event {
            Event::Start { setup, number, .. }
                if !self.started && (&**setup, *number) == theirs =>
            {
                self.started = true
            }
            Event::Step(..) => {}
            Event::Result(_, verdict) => self.result = Some(*verdict),
            _ => return Err("the match that the code holds".into()),
        }
        Ok(())
    }

    fn panel(&self, position: Option<&GamePosition>) -> Vec<Part> {
        let level = position.map(|yours| capital(&self.friend_level_with(yours)));
        Vec::from_iter(level.map(|told| Part::Sentence(Tone::Notable, told)))
    }

    fn alongside(&self, position: &GamePosition) -> Option<String> {
        if position.round() == 0 && position.verdict().is_none() {
            return Some(INFO.tagline.into());
        }
        Some(format!("Your friend, at this point: {}.", self.friend_level_with(position)))
    }

    fn card(&self, _: &Session, played: &Match, _: &Knowledge) -> Result<Report, Missing> {
        let friend = format!("Your friend {}.", self.friend.told());
        Ok(Report { parts: vec![Part::Sentence(Tone::Notable, friend)], ..card::bare(played) })
    }

    fn summary(
        &self,
        session: &Session,
        _: &Records,
        known: &Knowledge,
    ) -> Result<Report, Missing> {
        let raced = session.matches().first();
        let yours = raced.or(self.yours.as_ref()).expect("a race that is over has two matches");
        let solver = known.solver(&yours.setup)?;
        let info = yours.setup.info();
        let reviews = [known.review(yours)?, known.review(&self.friend)?];
        let row = |who: &str, played: &Match, skill: f64| {
            let tone = played.verdict().map_or(Tone::Plain, |verdict| verdict.outcome.into());
            ReportRow::new(tone, [who.into(), played.told(), info.measure.signed(skill)])
        };
        let mut rows = vec![
            ReportRow { played: raced.map(|it| it.id), ..row("You", yours, reviews[0].skill) },
            row("Your friend", &self.friend, reviews[1].skill),
        ];
        if info.nature != Nature::Luck {
            rows.push(row("Best play", &*known.best_play(&session.header.seed, yours)?, 0.0));
        }
        let to = Box::new(self.friend.clone());
        let purpose = Purpose::Answer { to, knew_the_dice: self.knew_the_dice };
        let answer = raced.map(|raced| Challenge { purpose, ..Challenge::of(session, raced) });
        let (title, tone) = self.headline(&reviews[0], &reviews[1]);
        Ok(Report {
            title,
            tone,
            triumph: tone == Tone::Good,
            parts: vec![
                Part::Table(vec!["", "Result", "Skill"], rows),
                Part::plain(self.parting(yours, solver)),
            ],
            share: answer.and_then(|answer| answer.share().ok()),
            ..Report::default()
        })
    }

    fn run(&self) -> Option<RunDigest> {
        let won = self.result.is_some_and(Verdict::is_win);
        Some(RunDigest { over: self.result.is_some(), won, ..RunDigest::default() })
    }
}

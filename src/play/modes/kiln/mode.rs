//! The Kiln as a mode.

use super::climb::{Raise, Stake, TABLES, TABLES_IN_A_ROOM};
use super::reports::{self, ID, open_stake};
use super::run::{Due, KilnNote, KilnRun, TableTry, setup};
use super::{odds, offers};
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Coach, LooksBack, Matches, Mode, ModeInfo, Next, Plan, Status, Variation};
use crate::play::report::{Emblem, Offer, Part, Report, Stop, Tone};
use crate::play::request::Request;
use crate::rules::input::BadInput;
use crate::rules::kiln::upgrades::VERSION;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::rules::words::{count, thousands};
use crate::session::event::{Event, Note};
use crate::session::played::Match;
use crate::session::session::Session;

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: None,
    keys: &["stake", "date", "seed"],
    name: "The Kiln",
    medal: Medal(Art::FireBowl, Enamel::Orange),
    tagline: "Build six dice, and push your luck through nine tables.",
    rules: "Clear nine tables with rising targets. A turn banks its points times its heat, which is 1 for each die that you set aside, or 10 for all six.\n\
        A boss bends the rules at every third table. Falling short costs a life, and you try that table again.\n\
        Before each table, take one of three upgrades. You can own three pairs of dice and four charms. The cards then turn over, with the exact chance that each would have given you.\n\
        You may double or quadruple a table's target, to earn rare cards. Your score is the sum of the targets that you clear, and a win opens the next of five stakes.",
    key: Some('n'),
    matches: Matches::Stages,
    notes: &["set", "upgrade", "swap", "raise", "regret"],
    looks_back: LooksBack::AtRecords,
    plan,
    build: |header, catalog| Ok(Box::new(KilnRun::new(header, catalog)?)),
    status: Some(status),
};

fn plan(request: &Request, records: &Records) -> Result<Plan, BadInput> {
    let asked = Stake::only_option(&request.settings.clone().without("date"))?;
    let settings = |stake| Pairs::default().with("stake", stake).with("upgrades", VERSION);
    let open = open_stake(records);
    match (asked, &request.seed, request.settings.text("date")) {
        (None, None, Some(_)) => Plan::dated(request, records, settings(Stake::FIRST)),
        (_, _, Some(_)) => {
            Err(BadInput("a day's Kiln has its own seed, and is at the first stake".into()))
        }
        (Some(stake), None, _) if stake > open => Err(BadInput(format!(
            "stake {stake} is not open yet: win at stake {open} first, or practise it on a seed"
        ))),
        // A seed means the same run to everyone, whatever they have opened.
        (_, Some(_), _) => Ok(Plan::seeded(request, settings(asked.unwrap_or(Stake::FIRST)))),
        (_, None, _) => Ok(Plan::unfinished_or(request, records, settings(asked.unwrap_or(open)))),
    }
}

fn status(records: &Records) -> Status {
    let runs = records.runs(ID.0);
    let open = open_stake(records);
    let latest = records.run_in_play(ID.0).or(records.in_mode(ID.0).next_back());
    let latest = latest.and_then(|digest| digest.run.as_ref());
    let in_play = records.run_in_play(ID.0).and_then(|digest| digest.run.as_ref()?.told.clone());
    let best = runs.best.map(|best| format!("best {}", thousands(best as u64)));
    let best_so_far = best.as_ref().map_or(String::new(), |best| format!(" · {best}"));
    let today = match records.todays_try(ID.0).and_then(|digest| digest.run.as_ref()) {
        Some(run) => run.told.clone().unwrap_or_default(),
        None => "new today".into(),
    };
    let daily = Variation {
        name: "Today's run".into(),
        about: match records.streak(ID.0) {
            0 => "The same cards and dice for everyone today, with a line to share.".into(),
            days => format!(
                "The same cards and dice for everyone today. Streak: {}.",
                count(days, "day")
            ),
        },
        brief: today,
        request: Request::new(ID).with("date", "today"),
    };
    let at_stake = |stake: Stake| Variation {
        name: if stake == open { "New run".into() } else { format!("Stake {stake}") },
        about: match stake.hundredths() - 100 {
            0 => INFO.tagline.into(),
            more => format!("A new run, with every target {more}% higher."),
        },
        brief: if stake < open { "won".into() } else { format!("stake {stake}") },
        request: Request::new(ID).with("stake", stake).afresh(),
    };
    let carry_on = in_play.clone().map(|brief| Variation {
        name: "Carry on".into(),
        about: "Back to your run. If you begin another, this one is kept in History.".into(),
        brief,
        request: Request::new(ID),
    });
    let lower = Stake::all().rev().filter(|&stake| stake < open).map(at_stake);
    Status {
        brief: in_play.or(best).unwrap_or("ten minutes".into()),
        detail: match runs.played {
            0 => "No runs yet.".into(),
            played => format!("Stake {open} · {} won of {played}{best_so_far}", runs.won),
        },
        pieces: latest.and_then(|run| run.upgrades.clone()).map(Emblem::Upgrades),
        variations: carry_on.into_iter().chain([at_stake(open), daily]).chain(lower).collect(),
    }
}

impl KilnRun {
    fn latest(&self) -> &TableTry {
        self.attempts.last().expect("an upgrade has been picked")
    }
}

impl Mode for KilnRun {
    fn title(&self) -> String {
        if self.is_daily { "Today's run".into() } else { format!("Stake {}", self.climb.stake) }
    }

    fn coach(&self) -> Coach {
        match self.is_daily && self.climb.outcome().is_none() {
            true => Coach::Silent("the coach is away until today's run is over"),
            false => Coach::Speaks,
        }
    }

    fn next(&self, known: &Knowledge) -> Result<Next, Missing> {
        Ok(match self.waiting_for() {
            Due::Set => Next::Choice(offers::sets(self)),
            Due::Upgrade => Next::Choice(offers::upgrades(self, offers::cards(self, known)?)),
            Due::Swap(taken) => Next::Choice(offers::swaps(self, taken)),
            Due::Raise => Next::Choice(offers::raises(self, self.latest())),
            Due::Table(table) => setup(table, self.catalog).into(),
            Due::Regret | Due::Nothing => Next::Over,
        })
    }

    /// The cards are dealt while the last table's card is up, and weighed while they are read.
    fn prepare(&self, known: &Knowledge) -> Result<(), Missing> {
        let cards = match self.waiting_for() {
            Due::Upgrade => offers::cards(self, known)?,
            Due::Swap(_) => self.latest().offered,
            _ => return Ok(()),
        };
        for weighed in offers::weighed_cards(&self.climb, cards, known)? {
            odds::chance(self.climb.here(weighed.fitting.build, Raise::None), known)?;
        }
        Ok(())
    }

    fn price(&self, offer: &mut Offer, known: &Knowledge) -> Result<(), Missing> {
        match self.waiting_for() {
            Due::Raise => offers::price(offer, self, self.latest(), known),
            _ => Ok(()),
        }
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        self.follow(event)
    }

    fn due(&self, _: &Session, known: &Knowledge) -> Result<Option<Note>, Missing> {
        let regret =
            (self.waiting_for() == Due::Regret).then(|| offers::regret(self.latest(), known));
        Ok(regret.transpose()?.map(|regret| Note::of(&KilnNote::Regret(regret))))
    }

    fn narrate(&self, note: &Note) -> Vec<String> {
        Vec::from_iter(match note.read() {
            Some(KilnNote::Set { take }) => Some(format!("You start as the {take}.")),
            Some(KilnNote::Upgrade { .. }) => {
                Some(format!("You take {}.", self.latest().taken.name()))
            }
            Some(KilnNote::Swap { give_up }) => Some(format!("You give up {}.", give_up.name())),
            _ => None,
        })
    }

    fn figures(&self) -> Vec<(&'static str, String)> {
        vec![("Lives", self.climb.lives.to_string()), ("Score", thousands(self.climb.score))]
    }

    fn panel(&self, position: Option<&GamePosition>) -> Vec<Part> {
        let climb = &self.climb;
        let stops = Stop::track(vec![true; climb.cleared], TABLES);
        let mut parts = vec![
            Part::Track("Table", stops.chunks(TABLES_IN_A_ROOM).map(Vec::from).collect()),
            Part::Lives(climb.lives, climb.set.lives()),
            Part::figure("Score", thousands(climb.score)),
        ];
        if climb.outcome().is_some() {
            return parts;
        }
        // At a table, a boss's rule is shown only while it is in force.
        let target = thousands(climb.boss_table(climb.build).target);
        if position.is_none() || !climb.is_at_the_boss() {
            parts.push(Part::figure("Next boss", target));
        }
        if position.is_none() || climb.is_at_the_boss() {
            let tone = if climb.is_at_the_boss() { Tone::Bad } else { Tone::Plain };
            parts.push(Part::Sentence(tone, climb.boss().told()));
        }
        parts
    }

    fn card(&self, _: &Session, played: &Match, known: &Knowledge) -> Result<Report, Missing> {
        reports::table_card(self, played, known)
    }

    fn summary(
        &self,
        session: &Session,
        records: &Records,
        known: &Knowledge,
    ) -> Result<Report, Missing> {
        reports::summary(self, session, records, known)
    }

    fn run(&self) -> Option<RunDigest> {
        Some(RunDigest {
            over: self.climb.outcome().is_some(),
            won: self.climb.outcome() == Some(true),
            score: self.climb.score as i32,
            told: Some(reports::told(self)),
            upgrades: Some(self.climb.build.upgrades().collect()),
            ..RunDigest::default()
        })
    }
}

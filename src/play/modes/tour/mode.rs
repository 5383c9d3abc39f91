//! The Tour as a mode.

use super::deck::VERSION;
use super::offers;
use super::reports::{self, ID};
use super::run::{Stage, Tour, TourNote};
use super::state::{TABLES, TABLES_IN_A_ROOM, buy_in, goal, goal_among};
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Coach, LooksBack, Matches, Mode, ModeInfo, Next, Status};
use crate::play::plan::Plan;
use crate::play::report::{Part, Report, Stop, Tone};
use crate::play::request::Request;
use crate::rules::input::BadInput;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::rules::words::inert;
use crate::session::event::{Event, Note};
use crate::session::played::Match;
use crate::session::session::Session;

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: None,
    keys: &["goal", "seed"],
    name: "The Tour",
    medal: Medal(Art::TreasureMap, Enamel::Teal),
    tagline: "Nine tables and one purse. Pick your bets, and leave with the goal.",
    rules: "You start with 20 coins. There are three rooms of three tables, which cost 4, 8 and 16. Leave the ninth with the goal, usually 50 coins, to win.\n\
        At each table you pay for one of three deals: a short match against best play, with a prize if you win it. The run ends when you cannot pay.\n\
        A deal is worth its chance times its prize, with any refund on top, and is a good bet if that is more than it costs: one that breaks even at 1 in 3 must be won more often than that. The chances turn over once the match is played.\n\
        At the door of each room you take a charm, and keep it for the run.",
    key: Some('t'),
    matches: Matches::Bets,
    notes: &["charm", "deal"],
    looks_back: LooksBack::AtRecords,
    plan,
    build: |header, catalog| Ok(Box::new(Tour::new(header, catalog)?)),
    status: Some(status),
};

/// With no goal given it is the last run's, except on a seed, which is the same run for everyone.
fn plan(request: &Request, past: &Records) -> Result<Plan, BadInput> {
    let is_as_before = request.settings.is_empty() && request.seed.is_none();
    let goal = match past.in_mode(ID.0).next_back() {
        Some(last) if is_as_before => goal_among(&last.header.settings)?,
        _ => goal(&request.settings)?,
    };
    let settings = Pairs::default().with("goal", goal).with("deck", VERSION);
    Ok(Plan::unfinished_or(request, past, settings))
}

fn status(records: &Records) -> Status {
    let runs = records.runs(ID.0);
    let detail = if runs.played == 0 {
        "No runs yet. One takes five to ten minutes.".into()
    } else {
        format!("{} finished of {}.", runs.won, runs.played)
    };
    Status::new(runs.brief(), detail)
}

impl Mode for Tour {
    fn title(&self) -> String {
        INFO.name.into()
    }

    fn coach(&self) -> Coach {
        match self.stage() {
            Stage::Match => Coach::Silent(Coach::AWAY_FOR_A_MATCH),
            _ if self.visits.is_empty() => Coach::Silent("the coach is away until a match is over"),
            _ => Coach::Speaks,
        }
    }

    fn next(&self, known: &Knowledge) -> Result<Next, Missing> {
        Ok(match (self.stage(), self.visits.last()) {
            (Stage::Door, _) => Next::Choice(offers::charms(self, &*self.deck(known)?)),
            (Stage::Match, Some(visit)) => visit.offered[visit.taken].0.clone().into(),
            (Stage::Over { .. }, _) => Next::Over,
            _ => Next::Choice(offers::deals(self, &*self.deck(known)?)),
        })
    }

    fn prepare(&self, known: &Knowledge) -> Result<(), Missing> {
        let offered = self.visits.last().into_iter().flat_map(|visit| &visit.offered);
        known.has_solved(offered.map(|(setup, _)| setup))
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        self.follow(event)
    }

    fn unchecked(&self) -> Option<&'static str> {
        (!self.has_this_deck).then_some(
            "the deals, prizes and charms on offer, since they are not from this version's deck",
        )
    }

    fn narrate(&self, note: &Note) -> Vec<String> {
        Vec::from_iter(note.read().map(|pick| match pick {
            TourNote::Charm { offered, take } => {
                format!("You took the charm {}.", inert(&offered[take - 1].name))
            }
            TourNote::Deal { offered, take } => {
                let (number, cost) = (self.table() + 1, buy_in(self.table()));
                let (prize, purse) = (offered[take - 1].prize, self.purse);
                format!("Table {number}. You paid {cost} to play for {prize}, leaving {purse}.")
            }
        }))
    }

    fn figures(&self) -> Vec<(&'static str, String)> {
        let mut figures = vec![("Purse", self.purse.to_string()), ("Goal", self.goal.to_string())];
        if self.stage() == Stage::Match
            && let Some(visit) = self.visits.last()
        {
            figures.push(("Playing for", visit.offered[visit.taken].1.prize.to_string()));
        }
        figures
    }

    fn panel(&self, _: Option<&GamePosition>) -> Vec<Part> {
        let stops = Stop::track(self.visits.iter().filter_map(|visit| visit.won), TABLES);
        let mut parts =
            vec![Part::Track("Table", stops.chunks(TABLES_IN_A_ROOM).map(Vec::from).collect())];
        parts.extend(Part::figures(self.figures()));
        let charms = self.held.charms().map(|charm| format!("Charm: {}", charm.name()));
        parts.extend(charms.map(|told| Part::Sentence(Tone::Notable, told)));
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
        reports::summary(self, self.stage() == Stage::Over { won: true }, session, records, known)
    }

    fn run(&self) -> Option<RunDigest> {
        let score = if self.table() == TABLES { self.purse.into() } else { 0 };
        let stage = self.stage();
        Some(RunDigest {
            over: matches!(stage, Stage::Over { .. }),
            won: stage == Stage::Over { won: true },
            score,
            told: Some(reports::result(self)),
            ..RunDigest::default()
        })
    }
}

//! The Kiln as a mode.

use super::cards::Card;
use super::climb::{Raise, TABLES, TABLES_IN_A_ROOM};
use super::plan::{ID, TAGLINE, plan, status};
use super::run::{Due, KilnNote, KilnRun, setup};
use super::{guide, offers, reports, reveal, summary};
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::play::knowledge::{Knowledge, Missing};
use crate::play::mode::{Coach, LooksBack, Matches, Mode, ModeInfo, Next};
use crate::play::report::{Offer, Part, Report, Stop, Tone};
use crate::rules::kiln::position::Kiln;
use crate::rules::medal::{Art, Enamel, Medal};
use crate::rules::position::GamePosition;
use crate::rules::words::thousands;
use crate::session::event::{Event, Note};
use crate::session::played::Match;
use crate::session::session::Session;

pub const INFO: ModeInfo = ModeInfo {
    id: ID,
    under: None,
    keys: &["stake", "edition", "feats", "date", "seed"],
    name: "The Kiln",
    medal: Medal(Art::FireBowl, Enamel::Orange),
    tagline: TAGLINE,
    rules: "Clear nine tables with rising targets. A turn banks its points times its heat. A boss bends the rules at every third table. Falling short costs a life, and you try that table again.\n\
        Before each table, take one of three cards. They then turn over, with the exact chance that each would have given you. You can own three pairs of dice and four charms.\n\
        Some upgrades grow when you clear a table, up to twice each. Once a kind of slot is full, one card is a glaze, which makes something that you own stronger.\n\
        You may double or quadruple a table's target, to earn rare cards. Your score is the sum of the targets that you clear. A win opens the next of five stakes, and feats open more upgrades.",
    key: Some('n'),
    matches: Matches::Stages,
    notes: &["set", "upgrade", "swap", "raise", "regret"],
    looks_back: LooksBack::AtRecords,
    plan,
    build: |header, catalog| Ok(Box::new(KilnRun::new(header, catalog)?)),
    status: Some(status),
};

impl Mode for KilnRun {
    fn title(&self) -> String {
        if self.is_daily {
            "Today's run".into()
        } else {
            format!("Stake {}", self.climb.terms.stake)
        }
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
            Due::Raise => Next::Choice(offers::raises(self)),
            Due::Table(table, number) => Next::Match { setup: setup(table, self.catalog), number },
            Due::Regret(_) | Due::Nothing => Next::Over,
        })
    }

    /// The cards are dealt while the last table's card is up, and weighed while they are read.
    fn prepare(&self, known: &Knowledge) -> Result<(), Missing> {
        let cards = match self.waiting_for() {
            Due::Upgrade => offers::cards(self, known)?,
            Due::Swap(_) => self.latest_pick().offered,
            _ => return Ok(()),
        };
        for weighed in reveal::weighed(&self.climb, cards, known)? {
            reveal::chance(self.climb.here(weighed.fitting.build, Raise::None), known)?;
        }
        Ok(())
    }

    fn price(&self, offer: &mut Offer, known: &Knowledge) -> Result<(), Missing> {
        match self.waiting_for() {
            Due::Raise => reveal::price(offer, self, known),
            _ => Ok(()),
        }
    }

    fn observe(&mut self, event: &Event) -> Result<(), String> {
        self.follow(event)
    }

    fn due(&self, _: &Session, known: &Knowledge) -> Result<Option<Note>, Missing> {
        let Due::Regret(place) = self.waiting_for() else { return Ok(None) };
        Ok(Some(Note::of(&KilnNote::Regret(self.picks[place].regret(known)?))))
    }

    fn narrate(&self, note: &Note) -> Vec<String> {
        Vec::from_iter(match note.read() {
            Some(KilnNote::Set { take }) => Some(format!("You start as the {take}.")),
            Some(KilnNote::Upgrade { .. }) => Some(match self.latest_pick().taken {
                Some(card) => format!("You take {card}."),
                None => "You keep what you have.".into(),
            }),
            Some(KilnNote::Swap { give_up }) => Some(format!("You give up {}.", give_up.name())),
            _ => None,
        })
    }

    fn alongside(&self, position: &GamePosition) -> Option<String> {
        let game: &Kiln = position.downcast()?;
        if self.is_in_its_lesson { Some(guide::lesson(game)) } else { guide::flame(game) }
    }

    fn figures(&self) -> Vec<(&'static str, String)> {
        vec![("Lives", self.climb.lives.to_string()), ("Score", thousands(self.climb.score))]
    }

    fn panel(&self, position: Option<&GamePosition>) -> Vec<Part> {
        if self.is_in_its_lesson {
            return vec![Part::plain("A warm-up, with nothing to lose.")];
        }
        let climb = &self.climb;
        let stops = Stop::track(vec![true; climb.cleared], TABLES);
        let mut parts = vec![
            Part::Track("Table", stops.chunks(TABLES_IN_A_ROOM).map(Vec::from).collect()),
            Part::Lives(climb.lives, climb.set.lives.max(climb.lives)),
            Part::figure("Score", thousands(climb.score)),
        ];
        if climb.outcome().is_some() {
            return parts;
        }
        if position.is_none() || !climb.is_at_the_boss() {
            parts.push(Part::figure("Boss", thousands(climb.boss_table(climb.build).target)));
        }
        let boss = position.and_then(|position| position.downcast::<Kiln>()?.table.boss_told());
        parts.extend(boss.map(|told| Part::Sentence(Tone::Bad, told)));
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
        summary::summary(self, session, records, known)
    }

    fn run(&self) -> Option<RunDigest> {
        Some(RunDigest {
            over: self.climb.outcome().is_some(),
            won: self.climb.outcome() == Some(true),
            score: self.climb.score as i32,
            told: Some(reports::told(self)),
            upgrades: Some(self.climb.build.upgrades().collect()),
            offered: self.picks.iter().flat_map(|pick| pick.offered.map(Card::upgrade)).collect(),
            feats: self.feats(),
            ..RunDigest::default()
        })
    }
}

//! What a mode decides: which match comes next, whether the coach may speak, and how results count.

use dyn_clone::DynClone;

use super::card;
use super::challenge::Challenge;
use super::knowledge::{Knowledge, Missing};
use super::link::Link;
use super::plan::Plan;
use super::report::{Emblem, Offer, Part, Report};
use super::request::{ModeId, Request};
use crate::analysis::advice::Mark;
use crate::analysis::digest::RunDigest;
use crate::analysis::records::Records;
use crate::rules::input::BadInput;
use crate::rules::medal::Medal;
use crate::rules::playbook::RuleInfo;
use crate::rules::position::GamePosition;
use crate::rules::setup::{Catalog, Setup};
use crate::session::event::{Event, Note};
use crate::session::header::Header;
use crate::session::played::Match;
use crate::session::session::Session;

pub enum Next {
    /// The player picks a game and its options.
    AnyGame,
    /// `number` picks the dice of another match than the next of this game.
    Match {
        setup: Setup,
        number: Option<u32>,
    },
    Choice(Offer),
    Over,
}

impl From<Setup> for Next {
    fn from(setup: Setup) -> Self {
        Self::Match { setup, number: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coach {
    Speaks,
    /// No odds, hints or marks, for this reason.
    Silent(&'static str),
}

impl Coach {
    pub const AWAY_FOR_A_MATCH: &str = "the coach is away until this match is over";

    /// Silent for this reason, until the play is over.
    pub fn until(is_over: bool, why: &'static str) -> Self {
        if is_over { Self::Speaks } else { Self::Silent(why) }
    }
}

dyn_clone::clone_trait_object!(Mode);

/// A mode's state follows from the events that it has observed and from nothing else, so resuming
/// and replaying need no code of its own.
pub trait Mode: DynClone + Send + Sync {
    /// The heading of its panel in the sidebar.
    fn title(&self) -> String;

    fn coach(&self) -> Coach;

    fn next(&self, known: &Knowledge) -> Result<Next, Missing>;

    /// Asks for whatever will soon be needed, for a face that can work it out ahead of time.
    fn prepare(&self, _known: &Knowledge) -> Result<(), Missing> {
        Ok(())
    }

    /// Adds its exact chances to the offer that is due. A face shows the offer until they come.
    fn price(&self, _offer: &mut Offer, _known: &Knowledge) -> Result<(), Missing> {
        Ok(())
    }

    /// Sees each event, live or from a file, and may refuse it by saying what it expected.
    fn observe(&mut self, _event: &Event) -> Result<(), String> {
        Ok(())
    }

    /// A note to record now. This is asked whenever no match is in play.
    fn due(&self, _session: &Session, _known: &Knowledge) -> Result<Option<Note>, Missing> {
        Ok(None)
    }

    /// What this version cannot hold to the seed, in a session that another version set.
    fn unchecked(&self) -> Option<&'static str> {
        None
    }

    /// Tells a note that has just been observed.
    fn narrate(&self, _note: &Note) -> Vec<String> {
        Vec::new()
    }

    /// How it stands, as labels and figures, with the one that matters most first.
    fn figures(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// For the sidebar, beside the position on show.
    fn panel(&self, _position: Option<&GamePosition>) -> Vec<Part> {
        Vec::new()
    }

    /// What to say before each move, where the coach would otherwise speak.
    fn alongside(&self, _position: &GamePosition) -> Option<String> {
        None
    }

    /// The rule of a playbook that all its matches test.
    fn on_trial(&self) -> Option<&'static RuleInfo> {
        None
    }

    /// What a match that is done ends on.
    fn card(
        &self,
        _session: &Session,
        played: &Match,
        _known: &Knowledge,
    ) -> Result<Report, Missing> {
        Ok(card::bare(played))
    }

    /// The line that someone is waiting for, once the session is over.
    fn reply(&self, _session: &Session) -> Option<Challenge> {
        None
    }

    /// What the session ends on. If it is being saved, it is among these records.
    fn summary(
        &self,
        _session: &Session,
        _records: &Records,
        _known: &Knowledge,
    ) -> Result<Report, Missing> {
        Ok(Report::default())
    }

    /// What the records keep. None for a mode that has no end.
    fn run(&self) -> Option<RunDigest> {
        None
    }
}

pub type Built = Result<Box<dyn Mode>, BadInput>;

/// A mode, as the list of modes holds it.
pub struct ModeInfo {
    pub id: ModeId,
    /// None if a link or a command names it by its id.
    pub under: Option<Under>,
    /// What a link or a command may add.
    pub keys: &'static [&'static str],
    pub name: &'static str,
    pub medal: Medal,
    pub tagline: &'static str,
    /// Paragraphs, one to a line.
    pub rules: &'static str,
    /// Its default key on the home screen.
    pub key: Option<char>,
    pub matches: Matches,
    /// The `kind` of each line of its own in a recording.
    pub notes: &'static [&'static str],
    pub looks_back: LooksBack,
    pub plan: fn(&Request, &Records) -> Result<Plan, BadInput>,
    pub build: fn(&Header, &'static Catalog) -> Built,
    /// What there is to chase. A mode without it is not on the home screen.
    pub status: Option<fn(&Records) -> Status>,
}

/// How a mode is reached through another command.
#[derive(Clone, Copy)]
pub enum Under {
    /// With its own id as a flag, as in `puzzles --rush`.
    Flag(&'static str),
    /// By giving this key, as in `puzzles --rule ID`.
    Key(&'static str, &'static str),
}

/// What a mode's matches are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Matches {
    /// The player picks the games and their options.
    Picked,
    /// The mode sets them.
    Set,
    /// The mode sets them, and one with no choice in it plays itself out once it is begun.
    Bets,
    /// One match, whose result is for someone else. It ends on the summary, with no card.
    Sent,
    /// Parts of a run, which do not count among the matches won and played.
    Stages,
    /// Questions with one answer each, which must not be given by default. They do not count either.
    Puzzles,
}

impl ModeInfo {
    pub fn picks_games(&self) -> bool {
        self.matches == Matches::Picked
    }

    pub fn counts_matches(&self) -> bool {
        !matches!(self.matches, Matches::Stages | Matches::Puzzles)
    }

    pub fn has_cards(&self) -> bool {
        self.matches != Matches::Sent
    }

    /// In a run, the coach speaks only of what costs much.
    pub fn speaks_of(&self, mark: &Mark) -> bool {
        const COSTLY: f64 = 0.05;
        self.matches != Matches::Stages || mark.cost >= COSTLY
    }

    pub fn sets_puzzles(&self) -> bool {
        self.matches == Matches::Puzzles
    }

    pub fn plays_out(&self, played: &Match) -> bool {
        self.matches == Matches::Bets && played.positions()[0].is_left_to_chance()
    }

    /// Whether there is no more to play in a match.
    pub fn is_done(&self, played: &Match) -> bool {
        played.verdict().is_some() || self.sets_puzzles() && !played.steps().is_empty()
    }

    pub fn link(&self, request: &Request) -> Link {
        let link = match self.under {
            None if self.id == ModeId::FREE => Link::default(),
            None => Link::to(&[self.id.0]),
            Some(Under::Flag(command)) => Link::to(&[command]).with(self.id.0, ""),
            Some(Under::Key(command, _)) => Link::to(&[command]),
        };
        let seed = request.seed.iter().map(|seed| ("seed", seed.as_str()));
        let pairs = request.settings.iter().chain(seed);
        pairs.fold(link, |link, (key, value)| link.with(key, value)).on(&request.terms)
    }
}

/// How much of the past a mode needs to plan a session, since each part is slow to get.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LooksBack {
    Never,
    AtRecords,
    AtReviews,
}

#[derive(Default)]
pub struct Status {
    /// Beside its name: "best 64".
    pub brief: String,
    /// Under its tagline: "3 finished of 11".
    pub detail: String,
    /// What stands for it, if the player has made that their own.
    pub pieces: Option<Emblem>,
    /// What its row opens onto.
    pub variations: Vec<Variation>,
}

impl Status {
    pub fn new(brief: impl ToString, detail: impl ToString) -> Self {
        Self { brief: brief.to_string(), detail: detail.to_string(), ..Self::default() }
    }
}

pub struct Variation {
    pub name: String,
    pub about: String,
    pub brief: String,
    pub request: Request,
}

//! The little that history and statistics keep of a recording. Its size does not grow with the
//! recording's length, and it needs no solver.

use jiff::Timestamp;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::fairness::{FaceCounts, ThrownHash};
use super::known_dice::Extent;
use crate::rules::info::Nature;
use crate::rules::kiln::feats::Feats;
use crate::rules::kiln::upgrades::Upgrade;
use crate::rules::setup::{Catalog, Setup, SetupText};
use crate::rules::turn::{Step, Turn, Verdict};
use crate::session::day::Day;
use crate::session::event::{Event, MatchId, Mismatch};
use crate::session::file_id::FileId;
use crate::session::header::{Header, Origin};
use crate::session::referee::{Current, Referee};
use crate::session::scoreboard::{Results, Tally};

/// Skill is charted over this many of a game's latest matches, which bounds the work.
pub const CHARTED_MATCHES: usize = 50;
/// History lists so many of a session's latest matches.
pub const LISTED_MATCHES: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Digest {
    /// Empty for a session that is still in memory.
    pub file: FileId,
    #[serde(serialize_with = "write_header", deserialize_with = "read_header")]
    pub header: Header,
    pub events: usize,
    /// When it was last played, or else when it began.
    pub played: Timestamp,
    /// Every finished match, even those that ended in the recording that this one was copied from.
    pub tally: Tally,
    /// The matches that ended here. The figures for each game count only these.
    pub results: Results,
    /// In the order first played.
    pub games: Vec<GameDigest>,
    /// The last few of those, oldest first.
    pub ended: Vec<Ended>,
    /// The unfinished matches, with the one played most recently last.
    pub open: Vec<SetupText>,
    pub faces: FaceCounts,
    pub thrown: ThrownHash,
    /// Whether it has shown the player any of the puzzles or dice of the day that its seed names.
    pub shows_its_day: bool,
    pub extent: Extent,
    /// Whether any match had a hint, or dice that were known.
    pub is_aided: bool,
    /// How a mode with an end went.
    pub run: Option<RunDigest>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ended {
    pub id: MatchId,
    pub game: String,
    /// "won, 100 to 74"
    pub result: String,
    /// Where its recording says.
    pub at: Option<Timestamp>,
}

/// A header leaves out its empty fields, which the cache's compact format cannot. So it goes as JSON.
fn write_header<S: Serializer>(header: &Header, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&serde_json::to_string(header).map_err(ser::Error::custom)?)
}

fn read_header<'de, D: Deserializer<'de>>(from: D) -> Result<Header, D::Error> {
    serde_json::from_str(<&str>::deserialize(from)?).map_err(de::Error::custom)
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameDigest {
    pub game: String,
    pub results: Results,
    pub net_coins: Option<i64>,
    pub setups: Vec<SetupDigest>,
    /// In a game of skill, the latest matches, oldest first.
    pub latest: Vec<MatchId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetupDigest {
    pub setup: SetupText,
    pub tally: Tally,
    pub aided: u64,
    /// Of the matches that were unaided, and began at the beginning.
    pub best: Option<i32>,
}

/// A mode's own account of a session.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct RunDigest {
    pub over: bool,
    pub won: bool,
    pub score: i32,
    /// How it went in a few words, where a count of matches would not say.
    pub told: Option<String>,
    /// Each rule of a playbook that it put to the player, by its id, and whether it was kept.
    pub rules_tested: Vec<(String, bool)>,
    pub puzzles: Vec<PuzzleTry>,
    /// What the player owns, in a mode that has upgrades.
    pub upgrades: Option<Vec<Upgrade>>,
    pub offered: Vec<Upgrade>,
    pub feats: Feats,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PuzzleTry {
    pub puzzle: SetupText,
    pub difficulty: u16,
    pub right: bool,
}

/// Checks a session's events one at a time, and digests them.
pub struct Digester {
    referee: Referee,
    catalog: &'static Catalog,
    digest: Digest,
    /// Whether its matches are whole ones, and so count among those won and played.
    counts_matches: bool,
    /// The setup of the last result and its text, since the next is mostly the same.
    named: Option<(Setup, SetupText)>,
}

impl Digester {
    pub fn new(header: Header, counts_matches: bool, catalog: &'static Catalog) -> Self {
        let referee = Referee::new(header.seed.clone());
        let is_in_its_series =
            Day::of(&header.seed).is_some_and(|day| header.mode.as_deref() == Some(day.series));
        let digest = Digest {
            file: FileId::default(),
            shows_its_day: header.origin == Origin::Daily || is_in_its_series,
            played: header.order(),
            extent: Extent::default(),
            is_aided: false,
            header,
            events: 0,
            tally: Tally::default(),
            results: Results::default(),
            games: Vec::new(),
            ended: Vec::new(),
            open: Vec::new(),
            faces: FaceCounts::default(),
            thrown: ThrownHash::default(),
            run: None,
        };
        Self { referee, catalog, digest, counts_matches, named: None }
    }

    pub fn referee(&self) -> &Referee {
        &self.referee
    }

    pub fn accept(&mut self, event: &Event) -> Result<(), Mismatch> {
        if let Event::Step(id, Step::Throw(_, faces)) = event
            && let Some(current) = self.referee.newest().iter().rfind(|current| current.id == *id)
            && let Turn::Chance(throw) = current.position.turn()
            && faces.iter().all(|face| (1..=throw.sides).contains(face))
        {
            self.digest.faces.add(throw.sides, faces);
            self.digest.thrown.add(current, throw);
        }
        self.referee.accept(event)?;
        match event {
            Event::Start { setup, .. } => self.start(setup),
            Event::Result(_, verdict) if self.counts_matches => self.count(*verdict),
            Event::Note(_) => self.digest.extent.draws += 1,
            Event::Hint(_) => self.digest.is_aided = true,
            Event::Known(_) => {
                self.digest.is_aided = true;
                return Ok(());
            }
            Event::Step(..) | Event::Result(..) => {}
        }
        self.digest.events += 1;
        Ok(())
    }

    fn start(&mut self, setup: &Setup) {
        self.digest.game_mut(setup);
        let Some(current) = self.referee.latest() else { return };
        self.digest.extent.extend(current);
        if let Some(day) = Day::of(&self.digest.header.seed) {
            self.digest.shows_its_day |=
                day.shares_dice(setup.game(), current.number, self.catalog);
        }
    }

    fn count(&mut self, verdict: Verdict) {
        let digest = &mut self.digest;
        digest.tally.add(verdict.outcome);
        let Some(current) = self.referee.latest() else { return };
        if digest.events < digest.header.inherited {
            return;
        }
        digest.results.add(verdict.outcome);
        digest.ended.push(Ended {
            id: current.id,
            game: current.setup.game().0.into(),
            result: format!("{}, {}", verdict.outcome.past_tense(), current.position.standing()),
            at: None,
        });
        digest.ended.drain(..digest.ended.len().saturating_sub(LISTED_MATCHES));
        self.named.take_if(|(setup, _)| *setup != current.setup);
        let (_, text) =
            self.named.get_or_insert_with(|| (current.setup.clone(), current.setup.text()));
        digest.game_mut(&current.setup).add(current, text, verdict);
    }

    /// A recording may end before its last result.
    pub fn accept_due_result(&mut self) -> Option<Event> {
        let result = self.referee.result_due()?;
        self.accept(&result).ok().map(|()| result)
    }

    pub fn finish(mut self) -> Digest {
        self.referee.newest().iter().for_each(|current| self.digest.extent.extend(current));
        if self.counts_matches {
            self.digest.open = self.referee.open().map(|current| current.setup.text()).collect();
        }
        self.digest
    }
}

impl Digest {
    pub fn puzzles(&self) -> &[PuzzleTry] {
        self.run.as_ref().map_or(&[], |run| &run.puzzles)
    }

    fn game_mut(&mut self, setup: &Setup) -> &mut GameDigest {
        let id = setup.game().0;
        let index = self.games.iter().position(|game| game.game == id).unwrap_or_else(|| {
            self.games.push(GameDigest { game: id.into(), ..GameDigest::default() });
            self.games.len() - 1
        });
        &mut self.games[index]
    }

    /// Whether there is something left to play: the rest of a run, or else an open match.
    pub fn is_unfinished(&self) -> bool {
        self.run.as_ref().map_or(!self.open.is_empty(), |run| !run.over)
    }

    /// "won 3 of 4 so far"
    pub fn result(&self) -> String {
        let Tally { wins, games, .. } = self.tally;
        let by_matches = (games > 0).then(|| format!("won {wins} of {games}"));
        match self.run.as_ref().and_then(|run| run.told.clone()).or(by_matches) {
            Some(told) if self.is_unfinished() => told + " so far",
            told => told.unwrap_or("unfinished".into()),
        }
    }

    pub fn setups(&self) -> impl Iterator<Item = &SetupDigest> {
        self.games.iter().flat_map(|game| &game.setups)
    }
}

impl GameDigest {
    fn add(&mut self, current: &Current, text: &SetupText, verdict: Verdict) {
        let info = current.setup.info();
        self.results.add(verdict.outcome);
        if let Some(end) = current.position.purse() {
            let start = current.setup.begin().purse().unwrap_or_default();
            *self.net_coins.get_or_insert(0) += i64::from(end - start);
        }
        if info.nature != Nature::Luck {
            self.latest.push(current.id);
            self.latest.drain(..self.latest.len().saturating_sub(CHARTED_MATCHES));
        }
        let index = self.setups.iter().rposition(|row| row.setup == *text).unwrap_or_else(|| {
            let row =
                SetupDigest { setup: text.clone(), tally: Tally::default(), aided: 0, best: None };
            self.setups.push(row);
            self.setups.len() - 1
        });
        let row = &mut self.setups[index];
        row.tally.add(verdict.outcome);
        let is_aided = current.hinted || current.knew_dice;
        row.aided += u64::from(is_aided);
        if let Some((best, feat)) = info.best.zip(current.position.feat())
            && !is_aided
            && current.setup.position().is_none()
        {
            row.best = Some(row.best.map_or(feat, |so_far| best.better(so_far, feat)));
        }
    }
}

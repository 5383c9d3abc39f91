//! Lifetime figures, summed from the digests of the recordings.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::advice::Quality;
use super::digest::{CHARTED_MATCHES, GameDigest};
use super::fairness::{FaceCounts, Fairness};
use super::progress::Progress;
use super::records::Records;
use super::review::{Accuracy, Review};
use super::simulation::Experiment;
use crate::rules::info::Info;
use crate::rules::pairs::Pairs;
use crate::rules::setup::{Catalog, Setup, SetupText};
use crate::rules::solver::Solver;
use crate::session::event::MatchId;
use crate::session::played::Match;
use crate::session::scoreboard::Form;

/// A match, as an index into the records and its place in that session.
pub type MatchPlace = (usize, MatchId);

/// What statistics keep of a match's review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reviewed {
    pub accuracy: Accuracy,
    /// The positions of its costliest mistakes.
    pub costly: Vec<SetupText>,
}

impl Reviewed {
    const MOST_KEPT: usize = 3;

    pub fn of(played: &Match, solver: &Solver) -> Self {
        let review = Review::of(played, solver);
        let costly =
            review.mistakes.iter().filter(|mistake| mistake.mark.quality() >= Quality::Mistake);
        let positions = costly.filter_map(|mistake| {
            let pairs = Pairs::from(played.positions()[mistake.at].describe());
            let setup = played.setup.clone().starting_at(pairs).ok()?;
            setup.begin().person_to_move().map(|_| setup.text())
        });
        Self { accuracy: review.accuracy, costly: positions.take(Self::MOST_KEPT).collect() }
    }
}

/// The part of the statistics that needs solvers, or a second look at the recordings.
#[derive(Default)]
pub struct Groundwork {
    /// The chance that best play wins, for each setup where it is known.
    pub chances: HashMap<SetupText, Option<f64>>,
    pub reviews: BTreeMap<MatchPlace, Reviewed>,
    pub faces: FaceCounts,
}

/// The chance that best play wins against the opponent that a setup names.
pub fn best_play_chance(setup: &Setup, solver: &Solver, progress: &Progress) -> Option<f64> {
    Experiment::new(setup, setup.default_policy()).ok()?.exact(solver, progress)
}

/// A game's latest matches, oldest first.
pub fn latest_matches(records: &Records, info: &Info) -> Vec<MatchPlace> {
    let newest_first = records.digests.iter().enumerate().rev().flat_map(|(index, digest)| {
        let games = digest.games.iter().filter(|game| game.game == info.id.0);
        games.flat_map(move |game| game.latest.iter().rev().map(move |&id| (index, id)))
    });
    let mut latest: Vec<MatchPlace> = newest_first.take(CHARTED_MATCHES).collect();
    latest.reverse();
    latest
}

#[derive(Clone, Debug)]
pub struct GameStatistics {
    pub info: &'static Info,
    pub form: Form,
    pub practice: u64,
    /// The share of these matches that best play would expect to win.
    pub expected: Option<f64>,
    pub net_coins: Option<i64>,
    /// For each set of options, in the order first played.
    pub bests: Vec<(Setup, i32)>,
    /// How well the latest matches were played, oldest first.
    pub skill: Vec<Accuracy>,
}

impl GameStatistics {
    fn of(
        info: &'static Info,
        catalog: &Catalog,
        records: &Records,
        groundwork: &Groundwork,
    ) -> Self {
        let reviews = latest_matches(records, info)
            .into_iter()
            .filter_map(|place| groundwork.reviews.get(&place));
        let mut statistics = Self {
            info,
            form: Form::default(),
            practice: 0,
            expected: None,
            net_coins: None,
            bests: Vec::new(),
            skill: reviews.map(|reviewed| reviewed.accuracy).collect(),
        };
        let mut bests = Vec::new();
        let mut expected_wins = Some(0.0);
        for digest in records.all() {
            for game in digest.games.iter().filter(|game| game.game == info.id.0) {
                statistics.add(game, !records.counts(&digest.header), &mut bests);
                for row in &game.setups {
                    let chance = groundwork.chances.get(&row.setup).copied().flatten();
                    expected_wins = expected_wins
                        .zip(chance)
                        .map(|(sum, chance)| sum + chance * row.tally.games as f64);
                }
            }
        }
        let games = statistics.form.tally.games;
        statistics.expected = expected_wins.filter(|_| games > 0).map(|wins| wins / games as f64);
        statistics.bests = bests
            .into_iter()
            .filter_map(|(text, best)| Some((text.read(catalog).ok()?, best)))
            .collect();
        statistics
    }

    fn add<'a>(
        &mut self,
        game: &'a GameDigest,
        is_practice: bool,
        bests: &mut Vec<(&'a SetupText, i32)>,
    ) {
        self.form.append(game.form);
        if let Some(net) = game.net_coins {
            *self.net_coins.get_or_insert(0) += net;
        }
        for row in &game.setups {
            self.practice += if is_practice { row.tally.games } else { row.hinted };
            let Some((order, feat)) = self.info.best.zip(row.best).filter(|_| !is_practice) else {
                continue;
            };
            match bests.iter_mut().find(|(setup, _)| **setup == row.setup) {
                Some((_, best)) => *best = order.better(*best, feat),
                None => bests.push((&row.setup, feat)),
            }
        }
    }

    pub fn best_moves(&self) -> Option<f64> {
        Accuracy::sum(self.skill.iter().copied()).share()
    }

    /// The share of best moves as it stood after each charted match: over that match and as many
    /// before it as make a fair sample.
    pub fn trend(&self) -> Vec<f64> {
        const WINDOW: usize = 5;
        let share_at = |end: usize| {
            let mut starts = (0..=end.saturating_sub(WINDOW)).rev();
            starts.find_map(|start| Accuracy::sum(self.skill[start..end].iter().copied()).share())
        };
        (1..=self.skill.len()).filter_map(share_at).collect()
    }
}

pub struct Statistics {
    pub records: Records,
    pub total: Form,
    /// Every game, played or not, in the catalog's order.
    pub by_game: Vec<GameStatistics>,
    pub dice: Fairness,
    pub coins: Fairness,
}

impl Statistics {
    pub fn of(catalog: &Catalog, records: Records, groundwork: &Groundwork) -> Self {
        let mut total = Form::default();
        for digest in records.all() {
            total.append(digest.form);
        }
        let games = catalog.games.iter();
        Self {
            total,
            by_game: games
                .map(|rules| GameStatistics::of(rules.info, catalog, &records, groundwork))
                .collect(),
            dice: Fairness::of(&groundwork.faces.dice),
            coins: Fairness::of(&groundwork.faces.coins),
            records,
        }
    }
}

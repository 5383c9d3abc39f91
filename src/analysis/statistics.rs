//! Lifetime figures, summed from the digests of the recordings.

use std::collections::HashMap;

use super::digest::GameDigest;
use super::fairness::{FaceCounts, Fairness};
use super::records::Records;
use super::review::Accuracy;
use super::simulation::Experiment;
use crate::rules::info::Info;
use crate::rules::progress::Progress;
use crate::rules::setup::{Catalog, Setup, SetupText};
use crate::rules::solver::Solver;
use crate::session::scoreboard::Results;

/// The chance that best play wins, for each setup where it is known.
pub type BestPlayChances = HashMap<SetupText, Option<f64>>;

/// The chance that best play wins against the opponent that a setup names.
pub fn best_play_chance(setup: &Setup, solver: &Solver, progress: &Progress) -> Option<f64> {
    Experiment::new(setup, setup.default_policy()).ok()?.exact(solver, progress)
}

#[derive(Clone, Debug)]
pub struct GameStatistics {
    pub info: &'static Info,
    pub results: Results,
    pub practice: u64,
    /// The share of these matches that best play would expect to win.
    pub expected: Option<f64>,
    pub net_coins: Option<i64>,
    /// For each set of options, in the order first played.
    pub bests: Vec<(Setup, i32)>,
    pub skill: Skill,
}

impl GameStatistics {
    fn of(
        info: &'static Info,
        catalog: &Catalog,
        records: &Records,
        chances: &BestPlayChances,
    ) -> Self {
        let reviews = records.reviews.of_game(info).iter();
        let mut statistics = Self {
            info,
            results: Results::default(),
            practice: 0,
            expected: None,
            net_coins: None,
            bests: Vec::new(),
            skill: Skill(reviews.map(|reviewed| reviewed.close).collect()),
        };
        let mut bests = Vec::new();
        let mut expected_wins = Some(0.0);
        for digest in records.all() {
            for game in digest.games.iter().filter(|game| game.game == info.id.0) {
                statistics.add(game, !records.counts(digest), &mut bests);
                for row in &game.setups {
                    let chance = chances.get(&row.setup).copied().flatten();
                    let wins = chance.map(|chance| chance * row.tally.games as f64);
                    expected_wins = expected_wins.zip(wins).map(|(sum, wins)| sum + wins);
                }
            }
        }
        let games = statistics.results.tally.games;
        if games > 0 {
            statistics.expected = expected_wins.map(|wins| wins / games as f64);
        }
        let read = |(text, best): (&SetupText, i32)| Some((text.read(catalog).ok()?, best));
        statistics.bests = bests.into_iter().filter_map(read).collect();
        statistics
    }

    fn add<'a>(
        &mut self,
        game: &'a GameDigest,
        is_practice: bool,
        bests: &mut Vec<(&'a SetupText, i32)>,
    ) {
        self.results.append(game.results);
        if let Some(net) = game.net_coins {
            *self.net_coins.get_or_insert(0) += net;
        }
        for row in &game.setups {
            self.practice += if is_practice { row.tally.games } else { row.aided };
            if is_practice {
                continue;
            }
            let Some((order, feat)) = self.info.best.zip(row.best) else { continue };
            match bests.iter_mut().find(|(setup, _)| **setup == row.setup) {
                Some((_, best)) => *best = order.better(*best, feat),
                None => bests.push((&row.setup, feat)),
            }
        }
    }
}

/// How the close calls of a game's latest matches went, oldest first.
#[derive(Clone, Debug)]
pub struct Skill(Vec<Accuracy>);

impl Skill {
    pub fn best_moves(&self) -> Option<f64> {
        Accuracy::sum(self.0.iter().copied()).share()
    }

    /// The share of best moves as it stood after each charted match: over that match and as many
    /// before it as make a fair sample.
    pub fn trend(&self) -> Vec<f64> {
        const WINDOW: usize = 5;
        let share_at = |end: usize| {
            let mut starts = (0..=end.saturating_sub(WINDOW)).rev();
            starts.find_map(|start| Accuracy::sum(self.0[start..end].iter().copied()).share())
        };
        (1..=self.0.len()).filter_map(share_at).collect()
    }
}

pub struct Statistics {
    pub records: Records,
    pub total: Results,
    /// Every game, played or not, in the catalog's order.
    pub by_game: Vec<GameStatistics>,
    pub dice: Fairness,
    pub coins: Fairness,
}

impl Statistics {
    pub fn of(
        catalog: &Catalog,
        records: Records,
        chances: &BestPlayChances,
        faces: FaceCounts,
    ) -> Self {
        let mut total = Results::default();
        for digest in records.all() {
            total.append(digest.results);
        }
        let games = catalog.games.iter();
        let by_game =
            games.map(|rules| GameStatistics::of(rules.info, catalog, &records, chances)).collect();
        let (dice, coins) = (Fairness::of(&faces.dice), Fairness::of(&faces.coins));
        Self { records, total, by_game, dice, coins }
    }
}

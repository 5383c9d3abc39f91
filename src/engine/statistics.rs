//! Lifetime figures, derived afresh from the recordings.

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::civil::Date;
use rayon::prelude::*;

use super::daily::{self, Standing};
use super::digest::{Digest, Finished};
use super::fairness::{Drawn, Fairness};
use super::game::{Best, Info, Nature};
use super::measure::Measure;
use super::options::Keys;
use super::record::Header;
use super::review::Accuracy;
use super::scoreboard::Form;
use super::session::{MatchId, Origin};
use super::setup::{Setup, Solvers};
use super::turn::{Outcome, Verdict};

/// Skill is charted over this many of a game's latest matches, which bounds the work.
pub const CHARTED_MATCHES: usize = 50;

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
    /// The latest matches, oldest first, as an index into the digests and a match there.
    pub latest: Vec<(usize, MatchId)>,
    /// How well those were played. Whoever can open the recordings fills it in.
    pub skill: Vec<Accuracy>,
}

impl GameStatistics {
    fn new(info: &'static Info) -> Self {
        Self {
            info,
            form: Form::default(),
            practice: 0,
            expected: None,
            net_coins: None,
            bests: vec![],
            latest: vec![],
            skill: vec![],
        }
    }

    fn add(&mut self, finished: &Finished, practice: bool) {
        let Verdict { outcome, score } = finished.verdict;
        self.form.add(outcome);
        if let Some(net) = finished.net_coins {
            *self.net_coins.get_or_insert(0) += i64::from(net);
        }
        self.practice += u64::from(practice);
        if practice || self.info.best == Best::LowestWin && outcome != Outcome::Win {
            return;
        }
        match self.bests.iter_mut().find(|(setup, _)| *setup == finished.setup) {
            Some((_, best)) if self.info.best == Best::Highest => *best = score.max(*best),
            Some((_, best)) => *best = score.min(*best),
            None => self.bests.push((finished.setup.clone(), score)),
        }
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

#[derive(Clone, Debug)]
pub struct Statistics {
    pub total: Form,
    /// Every game, played or not, in the order given.
    pub by_game: Vec<GameStatistics>,
    pub daily_streak: usize,
    pub dice: Fairness,
    pub coins: Fairness,
}

impl Statistics {
    /// `digests` come oldest first.
    pub fn of(
        games: &[&'static Info],
        digests: &[&Digest],
        mut drawn: Vec<Drawn>,
        today: Date,
        solvers: &mut Solvers,
    ) -> Self {
        let mut by_game: Vec<GameStatistics> =
            games.iter().copied().map(GameStatistics::new).collect();
        let (mut total, mut played) = (Form::default(), HashMap::<&Setup, u64>::new());
        let first_tries = first_tries(digests);
        for (index, digest) in digests.iter().enumerate() {
            let retry = digest.header.origin == Origin::Daily && !first_tries.contains_key(&index);
            for finished in digest.finished.iter().filter(|finished| !finished.inherited) {
                let Some(game) =
                    by_game.iter_mut().find(|game| game.info.id == finished.setup.game())
                else {
                    continue;
                };
                total.add(finished.verdict.outcome);
                game.add(finished, finished.practice || retry);
                if game.info.nature != Nature::Luck {
                    game.latest.push((index, finished.id));
                }
                *played.entry(&finished.setup).or_default() += 1;
            }
        }
        let mut played: Vec<(&Setup, u64)> = played.into_iter().collect();
        // A fixed order of addition gives the same digits every time.
        played.sort_by_cached_key(|(setup, _)| setup.options.to_string());
        for game in &mut by_game {
            game.latest.drain(..game.latest.len().saturating_sub(CHARTED_MATCHES));
            let own = played.iter().filter(|(setup, _)| setup.game() == game.info.id);
            let wins: Option<f64> =
                own.map(|&(setup, matches)| Some(chance(setup, solvers)? * matches as f64)).sum();
            game.expected = wins
                .filter(|_| game.form.tally.games > 0)
                .map(|wins| wins / game.form.tally.games as f64);
        }
        drawn.par_sort_unstable();
        drawn.dedup();
        Self {
            total,
            by_game,
            daily_streak: daily_streak(digests, today),
            dice: Fairness::of(&drawn, Fairness::DIE),
            coins: Fairness::of(&drawn, Fairness::COIN),
        }
    }
}

/// The chance that best play wins against the opponent that a setup names.
fn chance(setup: &Setup, solvers: &mut Solvers) -> Option<f64> {
    let strategy = (setup.rules.strategies)()
        .into_iter()
        .next()
        .filter(|_| setup.info().measure == Measure::Chance)?;
    setup.experiment(&Keys::default(), &strategy.name).ok()?.exact(solvers.get(setup))
}

/// The daily runs that count, by index: begun on their own day, with a seed not seen before.
fn first_tries(digests: &[&Digest]) -> HashMap<usize, Date> {
    let mut seen = HashSet::new();
    let first = |(index, digest): (usize, &&Digest)| {
        let (header, day) = (&digest.header, daily::day_of(digest.header.started));
        let date = daily::date_of(&header.seed).filter(|&date| seen.insert(date))?;
        (header.origin == Origin::Daily && date == day).then_some((index, date))
    };
    digests.iter().enumerate().filter_map(first).collect()
}

/// Whether the daily run with this header counts.
pub fn standing(digests: &[&Digest], run: &Header, today: Date) -> Standing {
    if first_tries(digests).keys().any(|&index| digests[index].header == *run) {
        Standing::Counted { streak: daily_streak(digests, today) }
    } else {
        Standing::Practice
    }
}

/// Days in a row, up to today or yesterday, whose first try was played to the end.
fn daily_streak(digests: &[&Digest], today: Date) -> usize {
    let done = |(index, date): (usize, Date)| {
        (digests[index].finished.len() >= daily::LENGTH).then_some(date)
    };
    let days: BTreeSet<Date> = first_tries(digests).into_iter().filter_map(done).collect();
    let last = if days.contains(&today) { Some(today) } else { today.yesterday().ok() };
    std::iter::successors(last, |day| day.yesterday().ok())
        .take_while(|day| days.contains(day))
        .count()
}

//! The decision that the most players of a class got wrong.
//!
//! Earlier choices leave players with different scores, so few meet the very same position. Where
//! there are only two moves, decisions are alike if they come in one turn and want the same move.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::advice::{Advice, Mark, Ranked};
use super::review::Review;
use crate::rules::game_move::GameMove;
use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::rules::solver::Solver;
use crate::session::played::Match;

const MOST_ANSWERS: usize = 4;

/// A hash, since a large class can reach millions of positions.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fingerprint(u64);

impl Fingerprint {
    fn of(text: String) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(text))
    }

    fn of_position(position: &GamePosition) -> Self {
        Self::of(Pairs::from(position.describe()).to_string())
    }

    /// Equal for like decisions. `mark` is asked for only where that needs it.
    fn of_decision(position: &GamePosition, mark: impl FnOnce() -> Option<Mark>) -> Option<Self> {
        if position.moves().len() > 2 {
            return Some(Self::of_position(position));
        }
        let mark = mark().filter(|mark| mark.is_close || !position.is_obvious(&mark.best))?;
        Some(Self::of(format!("{} {}", position.round(), mark.best)))
    }
}

/// For each kind of decision, how many players got it wrong, and what that cost them in all.
#[derive(Default)]
pub struct Missteps(BTreeMap<Fingerprint, (usize, f64)>);

pub struct Answer {
    pub choice: GameMove,
    pub players: usize,
    pub worth: f64,
    pub is_best: bool,
}

pub struct Split {
    /// A match as far as the position in which the most went wrong.
    pub past: Vec<GamePosition>,
    /// Everyone who is counted met just that position.
    pub is_one_position: bool,
    /// Of the commonest wrong move there.
    pub mark: Mark,
    pub reason: String,
    /// The best move, and the commonest others.
    pub answers: Vec<Answer>,
    pub wrong: usize,
    pub faced: usize,
}

/// What some players who played alike did at the decision.
struct Visit {
    past: Vec<GamePosition>,
    position: Fingerprint,
    mark: Mark,
    players: usize,
}

impl Missteps {
    pub fn add(&mut self, played: &Match, review: &Review, players: usize) {
        // A decision can come round again, but each player counts once for it.
        let mut seen = BTreeSet::new();
        for mistake in &review.mistakes {
            let position = &played.positions()[mistake.at];
            let kind = Fingerprint::of_decision(position, || Some(mistake.mark.clone()));
            let Some(kind) = kind.filter(|&kind| seen.insert(kind)) else { continue };
            let (wrong, cost) = self.0.entry(kind).or_default();
            *wrong += players;
            *cost += mistake.mark.cost * players as f64;
        }
    }

    /// `matches` are those that were added, each with how many played it. Between decisions that
    /// as many missed, it takes the costlier.
    pub fn split(
        &self,
        matches: impl Iterator<Item = (Match, usize)>,
        solver: &Solver,
    ) -> Option<Split> {
        let (&wanted, _) =
            self.0.iter().max_by(|(_, a), (_, b)| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
        let visit = |(played, players): (Match, usize)| {
            let marks = played.your_moves().filter_map(|(at, choice)| {
                let position = &played.positions()[at];
                let mark = || Mark::of(position, choice, solver);
                (Fingerprint::of_decision(position, mark)? == wanted)
                    .then(|| Some((at, mark()?)))?
            });
            // Their mistake, or else the last time that they met it.
            let (at, mark) = marks.max_by_key(|(_, mark)| mark.cost > 0.0)?;
            let position = Fingerprint::of_position(&played.positions()[at]);
            Some(Visit { past: played.positions()[..=at].into(), position, mark, players })
        };
        Split::of(matches.filter_map(visit).collect(), solver)
    }
}

impl Split {
    fn of(visits: Vec<Visit>, solver: &Solver) -> Option<Self> {
        let count = |is_counted: &dyn Fn(&Visit) -> bool| -> usize {
            visits.iter().filter(|visit| is_counted(visit)).map(|visit| visit.players).sum()
        };
        let mut mistakes: BTreeMap<(Fingerprint, String), (usize, &Visit)> = BTreeMap::new();
        for visit in visits.iter().filter(|visit| visit.mark.cost > 0.0) {
            let key = (visit.position, visit.mark.played.to_string());
            mistakes.entry(key).or_insert((0, visit)).0 += visit.players;
        }
        let (_, commonest) = mistakes.into_values().max_by_key(|(players, _)| *players)?;
        let advice = Advice::of(commonest.past.last()?, solver)?;
        let answer = |ranked: &Ranked| Answer {
            choice: ranked.choice.clone(),
            players: count(&|visit| visit.mark.played == ranked.choice),
            worth: ranked.worth,
            is_best: advice.is_best(ranked),
        };
        let mut answers = Vec::from_iter(advice.moves.iter().map(answer));
        answers[1..].sort_by_key(|answer| Reverse(answer.players));
        let chosen = answers[1..].iter().filter(|answer| answer.players > 0).count();
        answers.truncate(MOST_ANSWERS.min(1 + chosen));
        // In an order that does not give the best away.
        answers.sort_by_key(|it| (it.choice.to_string().len(), it.choice.to_string()));
        Some(Self {
            past: commonest.past.clone(),
            is_one_position: visits.iter().all(|visit| visit.position == commonest.position),
            mark: commonest.mark.clone(),
            reason: advice.reason(solver, Some(&commonest.mark.played)),
            answers,
            wrong: count(&|visit| visit.mark.cost > 0.0),
            faced: count(&|_| true),
        })
    }

    pub fn position(&self) -> &GamePosition {
        &self.past[self.past.len() - 1]
    }
}

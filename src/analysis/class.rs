//! Players who met the same dice, ranked by what their moves gave up.

use std::collections::BTreeMap;

use super::advice::{Advice, Mark};
use super::best_play::best_play;
use super::review::Review;
use crate::rules::pairs::Pairs;
use crate::rules::position::Position;
use crate::rules::solver::Solver;
use crate::session::played::Match;
use crate::session::seed::Seed;

pub struct Placed {
    pub name: String,
    pub played: Match,
    pub skill: f64,
    /// The others who made exactly the same moves.
    pub same_as: Vec<String>,
}

/// The decision that the most players got wrong.
pub struct Stumble {
    pub position: Position,
    pub mark: Mark,
    pub reason: String,
    pub wrong: usize,
    pub faced: usize,
}

pub struct Class {
    pub seed: Seed,
    /// Best first. There is at least one.
    pub players: Vec<Placed>,
    pub best_play: Match,
    pub stumble: Option<Stumble>,
}

fn key(position: &Position) -> String {
    Pairs::from(position.describe()).to_string()
}

impl Class {
    /// For matches with one setup and the same dice, each with its player's name.
    pub fn of(seed: Seed, matches: &[(String, Match)], solver: &Solver) -> Self {
        let mut players = Vec::new();
        let mut wrong: BTreeMap<String, Vec<(&Position, Mark)>> = BTreeMap::new();
        for (name, played) in matches {
            let review = Review::of(played, solver);
            let twins = matches
                .iter()
                .filter(|(other, theirs)| other != name && theirs.steps() == played.steps());
            let same_as = twins.map(|(other, _)| other.clone()).collect();
            players.push(Placed {
                name: name.clone(),
                played: played.clone(),
                skill: review.skill,
                same_as,
            });
            // A position can come round again, but each player counts once for it.
            let mistakes = review
                .mistakes
                .into_iter()
                .map(|mistake| (&played.positions()[mistake.at], mistake.mark));
            for (key, mistake) in
                mistakes.map(|mistake| (key(mistake.0), mistake)).collect::<BTreeMap<_, _>>()
            {
                wrong.entry(key).or_default().push(mistake);
            }
        }
        players.sort_by(|a, b| b.skill.total_cmp(&a.skill).then_with(|| a.name.cmp(&b.name)));

        let cost = |mistakes: &[(&Position, Mark)]| {
            mistakes.iter().map(|(_, mark)| mark.cost).sum::<f64>()
        };
        let worst = wrong
            .into_iter()
            .max_by(|(_, a), (_, b)| a.len().cmp(&b.len()).then(cost(a).total_cmp(&cost(b))));
        let stumble = worst.map(|(place, mistakes)| {
            let has_faced = |played: &Match| {
                played.your_moves().any(|(at, _)| key(&played.positions()[at]) == place)
            };
            let times_played = |mark: &Mark| {
                mistakes.iter().filter(|(_, other)| other.played == mark.played).count()
            };
            let (position, mark) = mistakes
                .iter()
                .max_by_key(|(_, mark)| times_played(mark))
                .expect("someone got it wrong");
            Stumble {
                position: (*position).clone(),
                reason: Advice::of(position, solver)
                    .map(|advice| advice.reason(solver, Some(&mark.played)))
                    .unwrap_or_default(),
                mark: mark.clone(),
                wrong: mistakes.len(),
                faced: matches.iter().filter(|(_, played)| has_faced(played)).count(),
            }
        });
        Self { best_play: best_play(&seed, &matches[0].1, solver), seed, players, stumble }
    }
}

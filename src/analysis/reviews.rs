//! What the reviews of each game's latest matches add up to.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::advice::Quality;
use super::digest::{CHARTED_MATCHES, Digest};
use super::habits::{Habit, Keeping, Mastery, Occasion};
use super::review::{Accuracy, Review};
use crate::rules::info::Info;
use crate::rules::pairs::Pairs;
use crate::rules::playbook::{RuleId, RuleInfo};
use crate::rules::setup::{Catalog, SetupText};
use crate::rules::solver::Solver;
use crate::session::event::MatchId;
use crate::session::header::Header;
use crate::session::played::Match;

/// A match, as an index into the digests and its place in that session.
pub type MatchPlace = (usize, MatchId);

/// What is kept of a match's review.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reviewed {
    /// A call that was near enough counts as right, as it does in a grade.
    pub close: Accuracy,
    /// The positions of its costliest mistakes.
    pub costly: Vec<SetupText>,
    pub occasions: Vec<Occasion>,
    /// If so, it shows nothing of which rules the player has learned.
    pub hinted: bool,
}

impl Reviewed {
    const MOST_KEPT: usize = 3;

    pub fn of(played: &Match, solver: &Solver) -> Self {
        let review = Review::of(played, solver);
        let close = Accuracy { best: review.close_calls_right(), ..review.close };
        let Review { mistakes, occasions, .. } = review;
        let costly = mistakes.iter().filter(|mistake| mistake.mark.quality() >= Quality::Mistake);
        let positions = costly.filter_map(|mistake| {
            let pairs = Pairs::from(played.positions()[mistake.at].describe());
            let setup = played.setup.clone().starting_at(pairs).ok()?;
            setup.begin().person_to_move().map(|_| setup.text())
        });
        let costly = positions.take(Self::MOST_KEPT).collect();
        Self { close, costly, occasions, hinted: played.hinted }
    }
}

/// A game's latest matches, oldest first.
pub fn latest_matches(digests: &[Arc<Digest>], info: &Info) -> Vec<MatchPlace> {
    let newest_first = digests.iter().enumerate().rev().flat_map(|(index, digest)| {
        let games = digest.games.iter().filter(|game| game.game == info.id.0);
        games.flat_map(move |game| game.latest.iter().rev().map(move |&id| (index, id)))
    });
    let mut latest: Vec<MatchPlace> = newest_first.take(CHARTED_MATCHES).collect();
    latest.reverse();
    latest
}

#[derive(Debug, Default)]
pub struct Reviews {
    /// Whether some of those matches are left out, because they are still to be reviewed.
    pub is_partial: bool,
    /// By the game's id, oldest first.
    by_game: HashMap<&'static str, Vec<Arc<Reviewed>>>,
    /// The positions of the player's own costly mistakes, the newest first.
    pub mistakes: Vec<SetupText>,
    /// Over matches, the costliest first.
    pub habits: Vec<Habit>,
    /// Over matches and puzzles, by the rule's id.
    chances: HashMap<String, Vec<Chances>>,
}

/// Whether a rule was kept at each of its chances in one session.
#[derive(Debug)]
struct Chances {
    session: Arc<Digest>,
    is_recent: bool,
    kept: Vec<bool>,
}

impl Reviews {
    pub fn of(
        catalog: &Catalog,
        digests: &[Arc<Digest>],
        review: impl Fn(MatchPlace) -> Option<Arc<Reviewed>>,
        is_recent: impl Fn(&Digest) -> bool,
    ) -> Self {
        let mut all = Self::default();
        let mut in_order = BTreeMap::new();
        for &game in &catalog.games {
            let mut reviews = Vec::new();
            for place in latest_matches(digests, game.info) {
                let reviewed = review(place);
                all.is_partial |= reviewed.is_none();
                in_order.extend(reviewed.clone().map(|reviewed| (place, reviewed)));
                reviews.extend(reviewed);
            }
            let occasions = Vec::from_iter(reviews.iter().flat_map(|reviewed| &reviewed.occasions));
            all.habits.extend(Habit::all(game, &occasions, reviews.len()));
            all.by_game.insert(game.info.id.0, reviews);
        }
        all.habits.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
        all.mistakes =
            in_order.values().rev().flat_map(|reviewed| reviewed.costly.clone()).collect();

        let mut reviews = in_order.iter().peekable();
        for (index, digest) in digests.iter().enumerate() {
            let mut chances = Vec::new();
            while let Some((_, reviewed)) = reviews.next_if(|((of, _), _)| *of == index) {
                if reviewed.hinted {
                    continue;
                }
                chances.extend(
                    reviewed
                        .occasions
                        .iter()
                        .map(|occasion| (&occasion.rule, occasion.breach.is_none())),
                );
            }
            let tested = digest.run.iter().flat_map(|run| &run.rules_tested);
            chances.extend(tested.map(|(rule, kept)| (rule, *kept)));
            let mut by_rule: HashMap<&String, Vec<bool>> = HashMap::new();
            for (rule, kept) in chances {
                by_rule.entry(rule).or_default().push(kept);
            }
            for (rule, kept) in by_rule {
                let session = Arc::clone(digest);
                let chances = Chances { session, is_recent: is_recent(digest), kept };
                all.chances.entry(rule.clone()).or_default().push(chances);
            }
        }
        all
    }

    pub fn of_game(&self, game: &Info) -> &[Arc<Reviewed>] {
        self.by_game.get(game.id.0).map_or(&[], Vec::as_slice)
    }

    pub fn keeping(&self, rule: RuleId) -> Keeping {
        self.keeping_over(rule, |_| true)
    }

    /// With a session's chances as they now stand, in place of any that were known of it.
    pub fn keeping_with(&self, rule: RuleId, session: &Header, kept: Vec<bool>) -> Keeping {
        let mut keeping = self.keeping_over(rule, |other| other != session);
        keeping.lately.extend(kept);
        keeping
    }

    fn keeping_over(&self, rule: RuleId, is_wanted: impl Fn(&Header) -> bool) -> Keeping {
        let mut keeping = Keeping::default();
        for chances in self.chances.get(rule.0).into_iter().flatten() {
            if is_wanted(&chances.session.header) {
                let all =
                    if chances.is_recent { &mut keeping.lately } else { &mut keeping.earlier };
                all.extend(&chances.kept);
            }
        }
        keeping
    }

    pub fn is_learned(&self, rule: RuleId) -> bool {
        self.keeping(rule).mastery() == Mastery::Learned
    }

    /// Of the rules that were broken and have not been learned since, the costliest first.
    pub fn present_habits(&self) -> impl Iterator<Item = &Habit> {
        self.habits.iter().filter(|habit| habit.broken > 0 && !self.is_learned(habit.rule.id))
    }

    pub fn habit(&self, rule: RuleId) -> Option<&Habit> {
        self.present_habits().find(|habit| habit.rule.id == rule)
    }

    pub fn costliest_habit(&self) -> Option<&Habit> {
        self.present_habits().next()
    }

    /// How many of these rules are learned.
    pub fn learned(&self, rules: impl IntoIterator<Item = &'static RuleInfo>) -> usize {
        rules.into_iter().filter(|rule| self.is_learned(rule.id)).count()
    }
}

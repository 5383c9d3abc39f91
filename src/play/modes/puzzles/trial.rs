//! Finds positions that test one rule of a playbook: some where it speaks, and some near misses.

use std::collections::HashSet;

use serde_json::{Map, Value};

use super::search::Puzzle;
use crate::analysis::advice::NEAR_ENOUGH;
use crate::rules::game_move::GameMove;
use crate::rules::input::BadInput;
use crate::rules::playbook::RuleInfo;
use crate::rules::policy::Policy;
use crate::rules::position::GamePosition;
use crate::rules::setup::{Catalog, Rules, Setup};
use crate::rules::solver::Solver;
use crate::rules::turn::{Chance, shuffle};

/// Each set of this many has one or two near misses.
pub const SET: usize = 5;
/// It stops playing matches at whichever of these comes first.
const MOST_MATCHES: usize = 600;
const MOST_DECISIONS: usize = 6000;
/// For each position wanted, it asks the solver about this many.
const SHORTLIST: usize = 40;
/// One move in this many is random, so that play strays from the usual positions.
const STRAYS: u32 = 8;

/// A rule on trial.
#[derive(Clone, Copy)]
pub struct RuleTrial {
    pub game: &'static Rules,
    pub rule: &'static RuleInfo,
}

impl PartialEq for RuleTrial {
    fn eq(&self, other: &Self) -> bool {
        self.rule.id == other.rule.id
    }
}

/// A position, and what the playbook does in it.
struct Case {
    setup: Setup,
    described: Map<String, Value>,
    /// Where the rule that speaks comes in the playbook.
    place: usize,
    answer: GameMove,
}

impl RuleTrial {
    pub fn named(name: &str, catalog: &Catalog) -> Result<Self, BadInput> {
        catalog.rule(name).map(|(game, rule)| Self { game, rule })
    }

    pub fn example(self) -> Setup {
        self.game.own_setup(self.rule.example)
    }

    /// A match from its beginning, with the example's options.
    pub fn setup(self) -> Setup {
        self.example().starting_at(Default::default()).expect("any match has a beginning")
    }

    /// The rule's name and its sentence.
    pub fn statement(self) -> String {
        let text = self.setup().begin().rule_texts().swap_remove(self.place_of(self.rule));
        format!("{}: {text}", self.rule.name)
    }

    /// All those of its game.
    pub fn rules(self) -> Vec<&'static RuleInfo> {
        (self.game.playbook)().map(|book| book.rules).unwrap_or_default()
    }

    fn place_of(self, rule: &RuleInfo) -> usize {
        let place = self.rules().iter().position(|other| other.id == rule.id);
        place.expect("a rule is in its game's playbook")
    }

    /// So many positions, all different, or as many as can be found. Where the example's options
    /// have too few, it goes on to those of the game's puzzles.
    pub fn list(self, count: usize, solver: &Solver, chance: &mut dyn Chance) -> Vec<Puzzle> {
        let mut seen = HashSet::new();
        let mut is_new = |puzzle: &Puzzle| seen.insert(puzzle.setup.position().cloned());
        let mut found = self.find(count, solver, chance);
        found.retain(&mut is_new);
        let options = self.game.puzzles.iter().flat_map(|source| source.options);
        let others = options.map(|options| self.game.own_setup(options));
        for setup in [self.setup()].into_iter().chain(others) {
            if found.len() < count && setup.solver_key() == self.setup().solver_key() {
                let cases = self.cases([(setup, 1)], solver, chance);
                let hits = self.best_hits(&cases, count, solver).into_iter();
                found.extend(hits.map(|(_, puzzle)| puzzle).filter(&mut is_new));
            }
        }
        if found.len() < count {
            // A longer search brings more near misses.
            let more = self.find(SET * count, solver, chance);
            found.extend(more.into_iter().filter(&mut is_new));
        }
        found.truncate(count);
        found
    }

    /// So many positions, in sets. They may repeat from set to set.
    pub fn find(self, count: usize, solver: &Solver, chance: &mut dyn Chance) -> Vec<Puzzle> {
        let place = self.place_of(self.rule);
        // Those that follow from the example come last, for a rule that seldom speaks.
        let cases = self.cases([(self.setup(), 1), (self.example(), 10)], solver, chance);
        let hits = self.best_hits(&cases, count, solver);
        let mut in_turn = hits.iter().cycle();
        let mut found: Vec<Puzzle> = Vec::new();
        while found.len() < count {
            let start = found.len();
            let misses = 1 + chance.below(2) as usize;
            while found.len() < start + SET {
                let is_new = |hit: &&(&Case, Puzzle)| {
                    found[start..].iter().all(|puzzle| puzzle.setup != hit.1.setup)
                };
                let Some((hit, puzzle)) = in_turn.by_ref().take(hits.len()).find(is_new) else {
                    let (hit, puzzle) = hits.first().expect("a rule is right in its own example");
                    let miss = near_miss(hit, place, &cases, &found[start..], solver);
                    found.push(miss.unwrap_or_else(|| puzzle.clone()));
                    continue;
                };
                found.push(puzzle.clone());
                if found.len() < start + 2 * misses {
                    found.extend(near_miss(hit, place, &cases, &found, solver));
                }
            }
            shuffle(&mut found[start..], chance);
        }
        found.truncate(count);
        found
    }

    /// Of the cases where the rule speaks and is right, the fairest tests first.
    fn best_hits<'a>(
        self,
        cases: &'a [Case],
        count: usize,
        solver: &Solver,
    ) -> Vec<(&'a Case, Puzzle)> {
        let place = self.place_of(self.rule);
        let changes_nothing = |case: &Case| {
            let without = case.setup.begin().shortlist(Policy::Playbook(place), solver);
            place > 0 && without.contains(&case.answer)
        };
        let mut hits = Vec::from_iter(cases.iter().filter(|case| case.place == place));
        hits.sort_by_cached_key(|case| (case.is_obvious(), changes_nothing(case)));
        let right = hits.into_iter().filter_map(|case| Some((case, case.as_puzzle(solver)?)));
        let mut hits = Vec::from_iter(right.take(SHORTLIST * count.max(SET)));
        hits.sort_by_cached_key(|(case, puzzle)| {
            (case.is_obvious(), !is_clear(puzzle), changes_nothing(case))
        });
        hits
    }

    /// Different decisions, in no order, from matches that start in each of these ways. The number
    /// beside each divides the time that is spent on it.
    fn cases(
        self,
        starts: impl IntoIterator<Item = (Setup, usize)>,
        solver: &Solver,
        chance: &mut dyn Chance,
    ) -> Vec<Case> {
        let mut cases = Vec::new();
        let mut seen = HashSet::new();
        for (setup, share) in starts {
            let mut decisions = Vec::new();
            for _ in 0..MOST_MATCHES / share {
                if decisions.len() < MOST_DECISIONS / share {
                    decisions.extend(play(&setup, solver, chance));
                }
            }
            shuffle(&mut decisions, chance);
            let made = decisions.iter().filter_map(|decision| self.case(&setup, decision));
            cases.extend(made.filter(|case| seen.insert(case.setup.position().cloned())));
        }
        cases
    }

    fn case(self, from: &Setup, decision: &GamePosition) -> Option<Case> {
        let described = decision.describe();
        let setup = from.clone().starting_at(described.clone().into()).ok()?;
        let ruling = Some(setup.begin()).filter(|posed| posed.is_a_choice())?.ruling()?;
        Some(Case { setup, described, place: self.place_of(ruling.rule), answer: ruling.choice })
    }
}

impl Case {
    fn is_obvious(&self) -> bool {
        self.setup.begin().is_obvious(&self.answer)
    }

    /// None unless the playbook's move is a best one.
    fn as_puzzle(&self, solver: &Solver) -> Option<Puzzle> {
        let puzzle = Puzzle::of(self.setup.clone(), solver)?;
        (puzzle.advice.mark(&self.answer).cost == 0.0).then_some(puzzle)
    }
}

/// Whether the next best move would be marked wrong.
fn is_clear(Puzzle { advice, .. }: &Puzzle) -> bool {
    advice.runner_up().is_some_and(|next| advice.mark(&next.choice).severity >= NEAR_ENOUGH)
}

/// The decisions of a match that is mostly played by the playbook.
fn play(setup: &Setup, solver: &Solver, chance: &mut dyn Chance) -> Vec<GamePosition> {
    let mut position = setup.begin();
    let mut decisions = Vec::new();
    loop {
        position.play_on([None, setup.opponent_policy()], solver, chance, u32::MAX);
        let Some(any) = position.choose(Policy::Random, None, chance) else { return decisions };
        let choice = match position.ruling() {
            Some(ruling) if chance.below(STRAYS) > 0 => ruling.choice,
            _ => any,
        };
        decisions.push(position.clone());
        position.play(&choice);
    }
}

/// The case most like `hit` that has another answer. An earlier rule's is best, and a later
/// rule's is worst, since the player may not have met it.
fn near_miss(
    hit: &Case,
    place: usize,
    cases: &[Case],
    taken: &[Puzzle],
    solver: &Solver,
) -> Option<Puzzle> {
    let mut others = Vec::from_iter(cases.iter().filter(|case| case.answer != hit.answer));
    others.sort_by_cached_key(|case| {
        let apart = |(key, value)| distance(value, case.described.get(key).unwrap_or(&Value::Null));
        (case.is_obvious(), case.place.cmp(&place), hit.described.iter().map(apart).sum::<u64>())
    });
    let is_new = |case: &&Case| taken.iter().all(|puzzle| puzzle.setup != case.setup);
    let right = others.into_iter().filter(is_new).filter_map(|case| case.as_puzzle(solver));
    let mut nearest = right.take(SHORTLIST).peekable();
    let first = nearest.peek().cloned();
    nearest.find(is_clear).or(first)
}

/// From 0 for the same value to 100 for one with nothing in common.
fn distance(a: &Value, b: &Value) -> u64 {
    if let (Value::Array(a), Value::Array(b)) = (a, b) {
        let longer = a.len().max(b.len()).max(1);
        let shared = a.iter().filter(|item| b.contains(item)).count();
        return (100 * (longer - shared) / longer) as u64;
    }
    match a.as_u64().zip(b.as_u64()) {
        Some((a, b)) => 100 * a.abs_diff(b) / a.max(b).max(1),
        None => 100 * u64::from(a != b),
    }
}

//! Finds puzzles, by playing matches from a seed and asking the solver about each decision.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::cycle::CycleDay;
use crate::analysis::advice::Advice;
use crate::play::knowledge::{Knowledge, Missing};
use crate::rules::game::PuzzleSource;
use crate::rules::input::BadInput;
use crate::rules::pairs::Pairs;
use crate::rules::policy::Policy;
use crate::rules::position::GamePosition;
use crate::rules::setup::{Catalog, Rules, Setup};
use crate::rules::solver::Solver;
use crate::rules::turn::{Chance, Stream};
use crate::rules::words::joined;

/// How a recording's puzzles were found. Any change to which puzzles a seed gives is a new one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Generator {
    First = 1,
    /// The same, but a day keeps to its cycle, and a rush may keep to a game or avoid a day.
    Second = 2,
}

impl Generator {
    pub fn settings(self) -> Pairs {
        Pairs::default().with("generator", self as u8)
    }

    /// None for one that this version does not know.
    pub fn of(settings: &Pairs) -> Option<Self> {
        let is_named =
            |generator: &Self| settings.text("generator") == generator.settings().text("generator");
        [Self::First, Self::Second].into_iter().find(is_named)
    }
}

/// The scale of difficulties, which is that of ratings too.
pub const DIFFICULTIES: RangeInclusive<u16> = 700..=2300;
/// It takes the nearest to the difficulty wanted among this many.
const SHORTLIST: usize = 8;
/// The same among one day's positions, which take more matches to come by.
const DAYS_SHORTLIST: usize = 3;
/// A game may have too few puzzles of the kind wanted. After this many matches, any will do.
const MOST_MATCHES: usize = 300;

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub setup: Setup,
    pub advice: Advice,
    pub difficulty: u16,
    /// The usual rule of thumb gets it wrong.
    pub is_trap: bool,
}

#[derive(Clone, PartialEq)]
pub struct Wanted {
    pub difficulty: u16,
    pub at_least: u16,
    pub trap: bool,
    pub unlike: Vec<Setup>,
}

/// A game that has puzzles.
#[derive(Clone, Copy)]
pub struct Source {
    rules: &'static Rules,
    pub about: &'static PuzzleSource,
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        self.rules.info.id == other.rules.info.id
    }
}

impl Source {
    pub fn of(rules: &'static Rules) -> Option<Self> {
        Some(Self { rules, about: rules.puzzles.as_ref()? })
    }

    /// By its game's id or name, as someone typed it.
    pub fn named(name: &str, catalog: &Catalog) -> Result<Self, BadInput> {
        let rules = catalog.named(name)?;
        Self::of(rules).ok_or_else(|| {
            let others = joined(Self::all(catalog).iter().map(|source| source.rules.info.id), ", ");
            BadInput(format!("{} has no puzzles. These have: {others}", rules.info.name))
        })
    }

    /// The simplest first.
    pub fn all(catalog: &Catalog) -> Vec<Self> {
        let mut all: Vec<Self> = catalog.games.iter().copied().filter_map(Self::of).collect();
        all.sort_by(|a, b| a.about.complexity.total_cmp(&b.about.complexity));
        all
    }

    /// What its solver is for.
    pub fn setup(self) -> Setup {
        self.variant(0)
    }

    fn variant(self, index: usize) -> Setup {
        let setup = Pairs::parse(&[self.about.options[index]])
            .and_then(|pairs| Setup::with_options(self.rules, &pairs));
        setup.expect("a game's own options are valid")
    }

    pub fn find(self, wanted: &Wanted, solver: &Solver, chance: &mut dyn Chance) -> Puzzle {
        self.find_on(None, wanted, solver, chance)
            .unwrap_or_else(|| self.find(&Wanted { unlike: Vec::new(), ..*wanted }, solver, chance))
    }

    /// Among a day's own positions, if a day is given. A small game may have none.
    fn find_on(
        self,
        day: Option<CycleDay>,
        wanted: &Wanted,
        solver: &Solver,
        chance: &mut dyn Chance,
    ) -> Option<Puzzle> {
        let mut seen = Vec::new();
        let fits = |puzzle: &Puzzle| {
            puzzle.difficulty >= wanted.at_least && (puzzle.is_trap || !wanted.trap)
        };
        let mut fitting = 0;
        for _ in 0..MOST_MATCHES {
            let mut found = self.search_a_match(day, solver, chance);
            found.retain(|puzzle| !wanted.unlike.contains(&puzzle.setup));
            fitting += usize::from(found.iter().any(fits));
            seen.extend(found);
            if fitting == day.map_or(SHORTLIST, |_| DAYS_SHORTLIST) {
                break;
            }
        }
        seen.into_iter()
            .min_by_key(|puzzle| (!fits(puzzle), puzzle.difficulty.abs_diff(wanted.difficulty)))
    }

    /// Plays a match as best it can be played, and gives a few of its decisions that are puzzles.
    fn search_a_match(
        self,
        day: Option<CycleDay>,
        solver: &Solver,
        chance: &mut dyn Chance,
    ) -> Vec<Puzzle> {
        const MOST_FROM_ONE: usize = 3;
        let setup = self.variant(chance.below(self.about.options.len() as u32) as usize);
        let mut position = setup.begin();
        let mut decisions: Vec<GamePosition> = Vec::new();
        loop {
            position.play_on([None, setup.opponent_policy()], solver, chance, u32::MAX);
            let Some(best) = position.choose(Policy::Optimal, Some(solver), chance) else { break };
            if day.is_none_or(|day| day.owns(&position)) {
                decisions.push(position.clone());
            }
            position.play(&best);
        }
        let mut puzzles = Vec::new();
        while puzzles.len() < MOST_FROM_ONE && !decisions.is_empty() {
            let decision = decisions.swap_remove(chance.below(decisions.len() as u32) as usize);
            let posed =
                setup.clone().starting_at(decision.describe().into()).expect("it has just arisen");
            puzzles.extend(Puzzle::of(posed, solver).filter(|puzzle| self.is_good(puzzle)));
        }
        puzzles
    }

    fn is_good(self, Puzzle { setup, advice, .. }: &Puzzle) -> bool {
        advice.moves[0].worth - advice.moves[1].worth >= self.about.clear_by
            && !setup.begin().is_obvious(&advice.best().choice)
    }
}

impl Puzzle {
    /// None where no move is better than another.
    ///
    /// A puzzle is harder if the rule of thumb fails, if the next best move is close, if there are
    /// many moves, and if its game has much to take in. Only plain arithmetic is used, so that
    /// every machine gets the same figure.
    pub fn of(setup: Setup, solver: &Solver) -> Option<Self> {
        let position = setup.begin();
        let advice = Advice::of(&position, solver)?;
        let mut hardness = 0.2 * (1.0 - 2.0 / advice.moves.len() as f64);
        let mut is_trap = false;
        if let Some(source) = &setup.rules.puzzles {
            let rule =
                setup.policy(source.rule_of_thumb).expect("a game has its own rule of thumb");
            let usual = position.shortlist(rule, solver);
            let mut best = advice.moves.iter().filter(|choice| advice.is_best(choice));
            is_trap = !best.any(|ranked| usual.contains(&ranked.choice));
            let closeness = source.clear_by / (advice.best().worth - advice.runner_up()?.worth);
            hardness +=
                0.25 * f64::from(is_trap) + 0.3 * closeness.min(1.0) + 0.25 * source.complexity;
        }
        let (easiest, hardest) = DIFFICULTIES.into_inner();
        let difficulty =
            easiest + (hardness * f64::from(hardest - easiest) / 10.0).round() as u16 * 10;
        Some(Self { setup, advice, difficulty, is_trap })
    }
}

/// Where to look for a puzzle, and for what.
#[derive(PartialEq)]
pub struct PuzzleSearch {
    pub source: Source,
    pub wanted: Wanted,
    pub chance: Stream,
}

/// A stream cannot be cloned, lest the same dice be thrown twice. Here they are meant to be.
impl Clone for PuzzleSearch {
    fn clone(&self) -> Self {
        let chance = Stream::deserialize_state(&self.chance.serialize_state());
        Self { source: self.source, wanted: self.wanted.clone(), chance }
    }
}

impl PuzzleSearch {
    pub fn anywhere(&self, known: &Knowledge) -> Result<Arc<Puzzle>, Missing> {
        let input = (self.clone(), known.solver(&self.source.setup())?.clone());
        known.result_of(input, |(search, solver)| {
            search.source.find(&search.wanted, solver, &mut search.clone().chance)
        })
    }

    pub fn on(&self, day: CycleDay, known: &Knowledge) -> Result<Option<Puzzle>, Missing> {
        let input = (self.clone(), day, known.solver(&self.source.setup())?.clone());
        let found = known.result_of(input, |(search, day, solver)| {
            search.source.find_on(Some(*day), &search.wanted, solver, &mut search.clone().chance)
        });
        found.map(Arc::unwrap_or_clone)
    }
}

//! Players who were set one match, and what each made of it.
//!
//! A class can be large, so only its moves are kept. A match is played again when it is needed.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::best_play::best_play;
use super::review::{Accuracy, Review};
use super::split::{Missteps, Split};
use crate::rules::info::Nature;
use crate::rules::policy::Policy;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::{Step, Verdict};
use crate::session::aid::Aid;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::session::Session;

/// A match with a number from this one up is a student's own, in a class where each has other dice.
pub const FIRST_OWN_DICE: u32 = 1_000_000_000;
/// Honest players share habits, but seldom this many different oddities.
const ODD_MOVES_IN_COMMON: usize = 5;

/// What the players of a class were all set.
pub struct Assignment {
    pub seed: Seed,
    pub setup: Setup,
    /// Which of the seed's matches. None where each has their own.
    pub number: Option<u32>,
    /// It is done after one move, as a puzzle is.
    pub is_one_move: bool,
}

/// Equal for those who are one class. Options go by their labels, since one opponent can have two ids.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SameDice(Seed, &'static str, Option<u32>, String, bool);

#[derive(Clone)]
pub struct Entrant {
    pub name: Arc<str>,
    /// Its place among all that was handed in.
    pub paper: usize,
    pub number: u32,
    pub aid: Aid,
    /// From [`moves_of`].
    pub moves: Arc<str>,
    pub doubt: Option<Doubt>,
}

/// Why a teacher should look twice at a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Doubt {
    #[strum(serialize = "played another seed")]
    OtherSeed,
    /// The same seed as most, with another game, other options or a later match's dice.
    #[strum(serialize = "played another match")]
    OtherMatch,
}

/// One way of playing the assignment.
pub struct Attempt {
    pub luck: f64,
    pub skill: f64,
    pub accuracy: Accuracy,
    /// None for an answer that does not end its match.
    pub verdict: Option<Verdict>,
    pub told: String,
    /// Everyone who made exactly these moves, each with the place of their paper.
    players: Vec<(usize, Arc<str>)>,
    /// Two players would hardly make these moves by chance.
    is_odd: bool,
}

pub struct Placed {
    pub entrant: Entrant,
    pub attempt: Arc<Attempt>,
}

pub struct Class {
    pub assignment: Assignment,
    /// Skill lost in one match depends on the decisions that came up, so students are not.
    pub is_ranked: bool,
    /// As they were handed in, or if ranked, best first and those who used a hint last. Never empty.
    pub players: Vec<Placed>,
    /// None where each had their own dice.
    pub best_play: Option<Match>,
    pub split: Option<Split>,
}

/// Both seats' moves, one to a line.
pub fn moves_of(played: &Match) -> String {
    let mut moves = String::new();
    for step in played.steps() {
        if let Step::Move(_, choice) = step {
            moves += &format!("{choice}\n");
        }
    }
    moves
}

/// A move is odd if it is a mistake that none of the game's strategies makes. The same move again is
/// a habit, and so is the same share of what could be staked.
fn is_odd(played: &Match, review: &Review, solver: &Solver) -> bool {
    let strategies = (played.setup.rules.strategies)();
    let policies = strategies.iter().filter_map(|listed| played.setup.policy(&listed.name).ok());
    let policies = Vec::from_iter(policies.filter(|&policy| policy != Policy::Random));
    let (mut moves, mut tenths) = (BTreeSet::new(), BTreeSet::new());
    for mistake in &review.mistakes {
        let (position, choice) = (&played.positions()[mistake.at], &mistake.mark.played);
        if policies.iter().all(|&policy| !position.shortlist(policy, solver).contains(choice)) {
            let all = position.moves();
            let place = all.iter().position(|other| other == choice).unwrap_or(0);
            moves.insert(choice.to_string());
            tenths.insert((10 * place + all.len() / 2) / all.len());
        }
    }
    moves.len().min(tenths.len()) >= ODD_MOVES_IN_COMMON
}

impl Assignment {
    pub fn of(seed: &Seed, played: &Match, is_one_move: bool) -> Self {
        let number = Some(played.number).filter(|&number| number < FIRST_OWN_DICE);
        Self { seed: seed.clone(), setup: played.setup.clone(), number, is_one_move }
    }

    pub fn dice(&self) -> SameDice {
        let position = self.setup.position().cloned().unwrap_or_default();
        let options = format!("{} {position}", self.setup.options.labels(" "));
        SameDice(self.seed.clone(), self.setup.game().0, self.number, options, self.is_one_move)
    }

    fn replay(&self, number: u32, moves: &str) -> Match {
        let mut session = Session::scratch(&self.seed);
        let id = session.start(&self.setup, Some(number));
        session.throw(id);
        for text in moves.lines() {
            let choice = session.get(id).now().read_move(text);
            session.play(id, choice.expect("it was played on these dice before"));
            if !self.is_one_move {
                session.throw(id);
            }
        }
        session.get(id).clone()
    }

    /// Marks the moves that some entrants have in common, and adds their mistakes to `missteps`.
    fn mark(&self, alike: &[Entrant], solver: &Solver, missteps: &mut Missteps) -> Attempt {
        let played = self.replay(alike[0].number, &alike[0].moves);
        let review = Review::of(&played, solver);
        missteps.add(&played, &review, alike.len());
        let told = match played.steps() {
            [Step::Move(_, answer)] if self.is_one_move => {
                format!("answered {}", played.positions()[0].move_name(answer))
            }
            _ => played.told(),
        };
        Attempt {
            luck: review.luck,
            skill: review.skill,
            accuracy: review.accuracy,
            verdict: played.verdict(),
            told,
            players: alike.iter().map(|entrant| (entrant.paper, entrant.name.clone())).collect(),
            is_odd: alike.len() > 1 && is_odd(&played, &review, solver),
        }
    }
}

impl Class {
    pub fn of(
        assignment: Assignment,
        mut entrants: Vec<Entrant>,
        is_ranked: bool,
        solver: &Solver,
    ) -> Self {
        entrants.sort_by_key(|it| (it.number, it.moves.clone(), it.name.clone()));
        let ways = || entrants.chunk_by(|a, b| (a.number, &a.moves) == (b.number, &b.moves));
        let mut missteps = Missteps::default();
        let mut players = Vec::new();
        for alike in ways() {
            let attempt = Arc::new(assignment.mark(alike, solver, &mut missteps));
            for entrant in alike {
                players.push(Placed { entrant: entrant.clone(), attempt: Arc::clone(&attempt) });
            }
        }
        players.sort_by(|a, b| {
            if !is_ranked {
                return a.entrant.paper.cmp(&b.entrant.paper);
            }
            let by_skill = b.attempt.skill.total_cmp(&a.attempt.skill);
            let by_name = || a.entrant.name.cmp(&b.entrant.name);
            a.entrant.aid.hints.cmp(&b.entrant.aid.hints).then(by_skill).then_with(by_name)
        });
        let best = |number| best_play(&assignment.seed, &assignment.replay(number, ""), solver);
        let best_play = assignment.number.map(best);
        let matches =
            ways().map(|all| (assignment.replay(all[0].number, &all[0].moves), all.len()));
        let split = missteps.split(matches, solver);
        Self { assignment, is_ranked, players, best_play, split }
    }

    /// Equal skill shares a rank.
    pub fn rank(&self, player: &Placed) -> Option<usize> {
        let to_beat = player.attempt.skill + Nature::SKILL.tie();
        let is_ahead = |other: &Placed| match other.entrant.aid.hints == player.entrant.aid.hints {
            true => other.attempt.skill > to_beat,
            false => player.entrant.aid.hints,
        };
        self.is_ranked.then(|| 1 + self.players.partition_point(is_ahead))
    }
}

impl Placed {
    /// The others who made exactly the same moves.
    pub fn same_as(&self) -> impl Iterator<Item = &str> {
        let others = self.attempt.players.iter().filter(|(paper, _)| *paper != self.entrant.paper);
        others.map(|(_, name)| &**name)
    }

    /// The same, but only where chance cannot explain it.
    pub fn unlikely_twins(&self) -> impl Iterator<Item = &str> {
        self.same_as().take_while(|_| self.attempt.is_odd)
    }

    pub fn outcome(&self) -> String {
        self.attempt.verdict.map_or("answered".into(), |verdict| verdict.outcome.to_string())
    }

    pub fn same_count(&self) -> usize {
        self.attempt.players.len() - 1
    }
}

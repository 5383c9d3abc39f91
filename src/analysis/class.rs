//! Players who met the same dice, ranked by what their moves gave up.
//!
//! A class can be large, so only its moves are kept. A match is played again when it is needed.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use super::advice::{Advice, Mark};
use super::best_play::best_play;
use super::review::Review;
use crate::rules::game_move::GameMove;
use crate::rules::info::Nature;
use crate::rules::pairs::Pairs;
use crate::rules::position::GamePosition;
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::{Step, Verdict};
use crate::session::aid::Aid;
use crate::session::played::Match;
use crate::session::seed::Seed;
use crate::session::session::Session;

/// What the players of a class were all set.
pub struct Assignment {
    pub seed: Seed,
    pub setup: Setup,
    pub number: u32,
    /// It is done after one move, as a puzzle is.
    pub is_one_move: bool,
}

#[derive(Clone)]
pub struct Entrant {
    pub name: Arc<str>,
    pub aid: Aid,
    /// From [`moves_of`].
    pub moves: Arc<str>,
    /// Where it was found: "responses.csv, line 7".
    pub place: Arc<str>,
    pub doubt: Option<Doubt>,
}

/// Why a teacher should look twice at a mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Doubt {
    #[strum(serialize = "played another seed")]
    OtherSeed,
    #[strum(serialize = "handed in twice")]
    Twice,
    /// The same game and seed as most, with other options or a later match's dice.
    #[strum(serialize = "played another match")]
    OtherMatch,
}

/// One way of playing the assignment.
pub struct Attempt {
    pub skill: f64,
    /// None for an answer that does not end its match.
    pub verdict: Option<Verdict>,
    pub told: String,
    /// Everyone who made exactly these moves.
    pub names: Vec<Arc<str>>,
    moves: Arc<str>,
}

pub struct Placed {
    pub entrant: Entrant,
    pub attempt: Arc<Attempt>,
}

/// The decision that the most players got wrong.
pub struct MostMissed {
    pub position: GamePosition,
    pub mark: Mark,
    pub reason: String,
    pub wrong: usize,
    pub faced: usize,
}

pub struct Class {
    pub assignment: Assignment,
    /// Best first, and those who used a hint last. There is at least one.
    pub players: Vec<Placed>,
    pub best_play: Match,
    pub most_missed: Option<MostMissed>,
}

/// A mistake that some players made alike.
struct Misstep {
    position: Fingerprint,
    players: usize,
    cost: f64,
}

/// A position's hash, since a large class can reach millions of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Fingerprint(u64);

impl Fingerprint {
    fn of(position: &GamePosition) -> Self {
        let text = Pairs::from(position.describe()).to_string();
        Self(BuildHasherDefault::<DefaultHasher>::new().hash_one(text))
    }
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

impl Assignment {
    fn replay(&self, moves: &str) -> Match {
        let mut session = Session::scratch(&self.seed);
        let id = session.start(&self.setup, Some(self.number));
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
    fn mark(&self, alike: &[Entrant], solver: &Solver, missteps: &mut Vec<Misstep>) -> Attempt {
        let moves = Arc::clone(&alike[0].moves);
        let played = self.replay(&moves);
        let review = Review::of(&played, solver);
        let mut names = Vec::from_iter(alike.iter().map(|entrant| Arc::clone(&entrant.name)));
        names.dedup();
        // A position can come round again, but each player counts once for it.
        let mut seen = BTreeSet::new();
        for mistake in &review.mistakes {
            let position = Fingerprint::of(&played.positions()[mistake.at]);
            if seen.insert(position) {
                missteps.push(Misstep { position, players: names.len(), cost: mistake.mark.cost });
            }
        }
        let told = match played.steps() {
            [Step::Move(_, answer)] if self.is_one_move => {
                format!("answered {}", played.positions()[0].move_name(answer))
            }
            _ => played.told(),
        };
        Attempt { skill: review.skill, verdict: played.verdict(), told, names, moves }
    }

    /// Who faced a position, and the wrong move that the most of them made there.
    fn most_missed(
        &self,
        wanted: Fingerprint,
        attempts: &[Arc<Attempt>],
        solver: &Solver,
    ) -> Option<MostMissed> {
        let mut advised = None;
        let mut faced = 0;
        let mut wrong_moves: Vec<(GameMove, usize)> = Vec::new();
        for attempt in attempts {
            let played = self.replay(&attempt.moves);
            let mut visits = played.your_moves().collect::<Vec<_>>();
            visits.retain(|&(at, _)| Fingerprint::of(&played.positions()[at]) == wanted);
            let Some(&(at, _)) = visits.first() else { continue };
            let position = &played.positions()[at];
            let (_, advice) = match &advised {
                Some(known) => known,
                None => advised.insert((position.clone(), Advice::of(position, solver)?)),
            };
            faced += attempt.names.len();
            let wrong = visits.iter().find(|(_, choice)| advice.mark(choice).cost > 0.0);
            let Some(&(_, wrong)) = wrong else { continue };
            match wrong_moves.iter_mut().find(|(choice, _)| choice == wrong) {
                Some((_, players)) => *players += attempt.names.len(),
                None => wrong_moves.push((wrong.clone(), attempt.names.len())),
            }
        }
        let (position, advice) = advised?;
        let (commonest, _) =
            wrong_moves.iter().max_by_key(|(choice, players)| (*players, choice.to_string()))?;
        Some(MostMissed {
            position,
            mark: advice.mark(commonest),
            reason: advice.reason(solver, Some(commonest)),
            wrong: wrong_moves.iter().map(|(_, players)| players).sum(),
            faced,
        })
    }
}

/// Where the most players went wrong. Between equals, it is where they lost the most.
fn most_missed_position(mut missteps: Vec<Misstep>) -> Option<Fingerprint> {
    missteps.sort_unstable_by_key(|misstep| misstep.position);
    let totals = missteps.chunk_by(|a, b| a.position == b.position).map(|here| {
        let players: usize = here.iter().map(|misstep| misstep.players).sum();
        let cost: f64 = here.iter().map(|misstep| misstep.cost * misstep.players as f64).sum();
        (players, cost, here[0].position)
    });
    let (.., position) = totals.max_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))?;
    Some(position)
}

impl Class {
    pub fn of(assignment: Assignment, mut entrants: Vec<Entrant>, solver: &Solver) -> Self {
        entrants.sort_by(|a, b| (&a.moves, &a.name).cmp(&(&b.moves, &b.name)));
        let mut attempts = Vec::new();
        let mut missteps = Vec::new();
        let mut players = Vec::new();
        for alike in entrants.chunk_by(|a, b| a.moves == b.moves) {
            let attempt = Arc::new(assignment.mark(alike, solver, &mut missteps));
            for entrant in alike {
                players.push(Placed { entrant: entrant.clone(), attempt: Arc::clone(&attempt) });
            }
            attempts.push(attempt);
        }
        players.sort_by(|a, b| {
            let by_skill = b.attempt.skill.total_cmp(&a.attempt.skill);
            let by_name = || a.entrant.name.cmp(&b.entrant.name);
            a.entrant.aid.hints.cmp(&b.entrant.aid.hints).then(by_skill).then_with(by_name)
        });
        let best_play = best_play(&assignment.seed, &assignment.replay(""), solver);
        let most_missed = most_missed_position(missteps)
            .and_then(|position| assignment.most_missed(position, &attempts, solver));
        Self { assignment, players, best_play, most_missed }
    }

    /// Equal skill shares a rank.
    pub fn rank(&self, player: &Placed) -> usize {
        let to_beat = player.attempt.skill + Nature::SKILL.tie();
        let is_ahead = |other: &Placed| match other.entrant.aid.hints == player.entrant.aid.hints {
            true => other.attempt.skill > to_beat,
            false => player.entrant.aid.hints,
        };
        1 + self.players.partition_point(is_ahead)
    }
}

impl Placed {
    /// The others who made exactly the same moves.
    pub fn same_as(&self) -> impl Iterator<Item = &str> {
        self.attempt.names.iter().filter(|&name| *name != self.entrant.name).map(|name| &**name)
    }

    pub fn outcome(&self) -> String {
        self.attempt.verdict.map_or("answered".into(), |verdict| verdict.outcome.to_string())
    }

    pub fn same_count(&self) -> usize {
        self.attempt.names.len() - 1
    }
}

//! Helpers for any test that needs games.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::atomic::AtomicBool;

use super::{CATALOG, named};
use crate::engine::advice::Advice;
use crate::engine::dice::Key;
use crate::engine::game::Odds;
use crate::engine::options::{Keys, Kind};
use crate::engine::session::{MatchId, Origin, Session};
use crate::engine::setup::{Setup, Solver};
use crate::engine::simulation::simulate;
use crate::engine::turn::{Seat, Turn};
use crate::engine::words::BadInput;

/// From a line such as `pig goal=10 me=4`.
pub fn parse(line: &str) -> Result<(Setup, Keys), BadInput> {
    let words: Vec<_> = line.split(' ').collect();
    let rules = named(words[0])?;
    Setup::parse(rules, &words[1..], rules.info.position)
}

pub fn setup(line: &str) -> Setup {
    parse(line).unwrap().0
}

pub fn position<G: Odds>(line: &str) -> G {
    let (setup, keys) = parse(line).unwrap();
    G::position(&setup.options, &keys).unwrap()
}

pub fn refusal(line: &str) -> String {
    parse(line).and_then(|(setup, keys)| setup.position(&keys)).err().expect(line).0
}

pub fn advice(line: &str) -> Advice {
    let (setup, keys) = parse(line).unwrap();
    setup.position(&keys).unwrap().advice(&setup.solve())
}

pub fn exact(line: &str) -> String {
    advice(line).exact.unwrap().to_string()
}

pub fn best(line: &str) -> String {
    advice(line).moves.remove(0).text
}

pub fn move_value(line: &str, text: &str) -> f64 {
    advice(line).moves.iter().find(|choice| choice.text == text).expect(text).value
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

pub fn session(seed: &str) -> Session {
    Session::new(seed.parse().unwrap(), Origin::Chosen)
}

/// Plays moves in a session's first match, and gives everything that was told and refused.
pub fn story(seed: &str, line: &str, moves: &[&str]) -> (Session, String) {
    let (mut session, mut told) = (session(seed), Vec::new());
    let id = session.start(&setup(line));
    session.advance(id, None);
    for text in moves {
        told.extend(session.play_in(id, text).err().map(|why| format!("Refused {text}: {why}.")));
        session.advance(id, None);
    }
    told.extend(session.events().iter().flat_map(|&event| session.narrate(event)));
    (session, told.join(" "))
}

/// Every game with its defaults, and with each option at each choice, preset or end of its range.
pub fn every_setup() -> Vec<Setup> {
    let mut all = Vec::new();
    for entry in CATALOG {
        all.push(Setup::new(&entry.rules));
        for spec in entry.rules.info.options {
            let steps = match spec.kind {
                Kind::Number { .. } => vec![i16::MIN, i16::MAX],
                Kind::Choice(choices) => (1..choices.len() as i16).collect(),
                Kind::Set { presets, .. } => (1..presets.len() as i16).collect(),
            };
            for by in steps {
                let mut varied = Setup::new(&entry.rules);
                varied.options.step(spec, by);
                all.extend((!all.contains(&varied)).then_some(varied));
            }
        }
    }
    all
}

/// Makes up to `most` random moves in the open or a new match.
pub fn play_at_random(
    session: &mut Session,
    setup: &Setup,
    solver: &Solver,
    most: usize,
) -> MatchId {
    let id = session.open_or_start(setup);
    let mut whims = session.get(id).dice.key.whims().whims().stream(session.events().len() as u64);
    session.advance(id, Some(solver));
    for _ in 0..most {
        let moves = session.get(id).trail.moves();
        if moves.is_empty() {
            break;
        }
        session.play_in(id, &moves[whims.below(moves.len() as u32) as usize]).unwrap();
        session.advance(id, Some(solver));
    }
    id
}

/// Checks a simulation against a figure, to four standard errors, and gives its exact mean.
#[track_caller]
pub fn assert_simulates(line: &str, strategy: &str, games: u64, figure: f64) -> Option<f64> {
    let (setup, keys) = parse(line).unwrap();
    let (experiment, solver) = (setup.experiment(&keys, strategy).unwrap(), setup.solve());
    let key = Key::of_simulation(&"figures".parse().unwrap(), setup.game());
    let totals = simulate(&*experiment, &solver, key, games, &AtomicBool::new(false), drop);
    let (mean, within) = (totals.mean().unwrap(), 2.05 * totals.margin(games) + 1e-9);
    assert!(
        (mean - figure).abs() <= within,
        "{line}, {strategy}: {mean} is not within {within} of {figure}"
    );
    experiment.exact(&solver)
}

/// Plain expectimax over the real rules, which knows nothing of any solver.
pub struct Search<G> {
    seen: HashMap<G, f64>,
    /// Where to give up on a game that can go on for ever.
    pub too_deep: fn(&G) -> bool,
    /// Whether the order of a throw's faces can be ignored.
    pub sorted: bool,
}

impl<G: Odds + Hash + Eq> Search<G> {
    pub fn new() -> Self {
        Self { seen: HashMap::new(), too_deep: |_| false, sorted: false }
    }

    fn worth(&mut self, game: G) -> f64 {
        if let Some(&worth) = self.seen.get(&game) {
            return worth;
        }
        let worth = match game.turn() {
            Turn::Over(verdict) => G::INFO.measure.result(verdict).into(),
            _ if (self.too_deep)(&game) => 0.0,
            Turn::Seat(seat) => {
                let worths = game.moves().into_iter().map(|choice| self.worth(game.after(choice)));
                worths.reduce(if seat == Seat::You { f64::max } else { f64::min }).unwrap()
            }
            Turn::Chance(throw) => {
                let (sides, count) = (u32::from(throw.sides), u32::from(throw.count));
                let outcome = |number: u32| {
                    let mut faces: Vec<u8> =
                        (0..count).map(|die| (number / sides.pow(die) % sides + 1) as u8).collect();
                    if self.sorted {
                        faces.sort_unstable();
                    }
                    let mut landed = game;
                    landed.land(&faces);
                    self.worth(landed)
                };
                (0..sides.pow(count)).map(outcome).sum::<f64>() / f64::from(sides.pow(count))
            }
        };
        self.seen.insert(game, worth);
        worth
    }

    /// Compares the solver with the search in every position that can follow and is `shallow`.
    pub fn assert_agrees(mut self, start: G, shallow: fn(&G) -> bool, within: f64) {
        self.worth(start);
        let (solver, mut compared) = (start.solve(), 0);
        for (game, searched) in self.seen.iter().filter(|(game, _)| shallow(game)) {
            let solved = game.worth(&solver, Seat::You);
            assert!((solved - searched).abs() <= within, "{solved} against {searched} in {game:?}");
            compared += 1;
        }
        assert!(compared > 5);
    }
}

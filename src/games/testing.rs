//! Helpers for any test that needs games.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{LazyLock, Mutex};

use jiff::Timestamp;

use super::{CATALOG, GAMES};
use crate::analysis::advice::{Ranked, advised_seat, quote, rank};
use crate::analysis::simulation::Experiment;
use crate::analysis::totals::Histogram;
use crate::play::challenge::Challenge;
use crate::rules::game::Narration;
use crate::rules::game_move::GameMove;
use crate::rules::options::OptionKind;
use crate::rules::policy::Policy;
use crate::rules::progress::{Progress, finish};
use crate::rules::seat::Seat;
use crate::rules::setup::Setup;
use crate::rules::solver::{Solver, SolverKey};
use crate::rules::turn::{Step, Turn};
use crate::session::dice::StreamKey;
use crate::session::event::MatchId;
use crate::session::header::{Header, Origin};
use crate::session::played::Match;
use crate::session::session::Session;

/// From a line such as `pig goal=10 me=4`.
pub fn setup(line: &str) -> Setup {
    CATALOG.setup(line).unwrap()
}

/// Each is worked out once for all the tests.
pub fn solver(setup: &Setup) -> Solver {
    static SOLVED: LazyLock<Mutex<HashMap<SolverKey, Solver>>> = LazyLock::new(Mutex::default);
    SOLVED.lock().unwrap().entry(setup.solver_key()).or_insert_with(|| setup.solve()).clone()
}

pub fn position<G: Narration>(line: &str) -> G {
    *setup(line).begin().game()
}

pub fn refusal(line: &str) -> String {
    CATALOG.setup(line).expect_err(line).0
}

/// As `tossup odds` gives it.
pub fn value(line: &str) -> f64 {
    let position = setup(line).begin();
    let solver = solver(&setup(line));
    quote(&position, position.worth(&solver, advised_seat(&position)), &solver)
}

pub fn exact(line: &str) -> String {
    setup(line).begin().fraction(&solver(&setup(line))).unwrap().to_string()
}

pub fn ranked(line: &str) -> Vec<Ranked> {
    rank(&setup(line).begin(), &solver(&setup(line)))
}

/// A test may write a move as its text.
impl PartialEq<&str> for GameMove {
    fn eq(&self, text: &&str) -> bool {
        self.to_string().as_str() == *text
    }
}

pub fn move_in(line: &str, text: &str) -> GameMove {
    setup(line).begin().read_move(text).expect(text)
}

pub fn best(line: &str) -> String {
    ranked(line).remove(0).choice.to_string()
}

pub fn move_value(line: &str, text: &str) -> f64 {
    let worth = ranked(line).iter().find(|ranked| ranked.choice == text).expect(text).worth;
    quote(&setup(line).begin(), worth, &solver(&setup(line)))
}

/// Why the best move beats another.
pub fn reason(line: &str, other: &str) -> String {
    let [best, other] = [&best(line), other].map(|text| move_in(line, text));
    setup(line).begin().reason(&solver(&setup(line)), &best, &other)
}

/// The rule of the playbook that speaks, and its move: "hold-at-20: roll".
pub fn ruling(line: &str) -> String {
    let ruling = setup(line).begin().ruling().unwrap();
    format!("{}: {}", ruling.rule.id, ruling.choice)
}

/// What the playbook overlooks, in a position where it is wrong.
pub fn exception(line: &str) -> String {
    let ours = setup(line).begin().ruling().unwrap().choice.to_string();
    assert_ne!(move_value(line, &ours), move_value(line, &best(line)), "{line}");
    reason(line, &ours)
}

/// The exact worth of the playbook's first rule, its first two, and so on.
#[track_caller]
pub fn assert_rules_are_worth(line: &str, games: u64, figures: &[f64]) {
    for (rules, &figure) in (1..).zip(figures) {
        let exact = assert_simulates(line, &format!("playbook-{rules}"), games, figure);
        assert_near(exact.unwrap(), figure, 1e-6);
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

pub fn header(seed: &str) -> Header {
    Header::new(seed.parse().unwrap(), Origin::Chosen, Timestamp::UNIX_EPOCH)
}

/// The match that ended last, played with no coach.
pub fn challenge(session: &Session) -> Challenge {
    Challenge::of(session, session.last_finished().unwrap(), false)
}

pub fn session(seed: &str) -> Session {
    Session::new(header(seed))
}

/// Throws, and lets the computer move, until a person must move or the match is over.
pub fn advance(session: &mut Session, id: MatchId) {
    let setup = session.get(id).setup.clone();
    session.throw(id);
    while session.get(id).verdict().is_none() && session.get(id).now().person_to_move().is_none() {
        session.delegate(id, setup.opponent_policy().unwrap(), Some(&solver(&setup)));
        session.throw(id);
    }
}

/// Plays moves in a session's first match, and gives everything that was refused and told.
pub fn story(seed: &str, line: &str, moves: &[&str]) -> (Session, String) {
    let mut session = session(seed);
    let mut told = Vec::new();
    let id = session.start(&setup(line), None);
    advance(&mut session, id);
    for text in moves {
        match session.get(id).now().read_move(text) {
            Ok(choice) => session.play(id, choice),
            Err(why) => told.push(format!("Refused {text}: {why}.")),
        }
        advance(&mut session, id);
    }
    let played = session.get(id);
    told.extend((0..played.steps().len()).flat_map(|at| played.narrate(at)));
    (session, told.join(" "))
}

/// Every game with its defaults, and with each option at each choice, preset or end of its range.
pub fn every_setup() -> Vec<Setup> {
    let mut all = Vec::new();
    for entry in GAMES {
        all.push(Setup::new(&entry.rules));
        for spec in entry.rules.info.options {
            let steps = match spec.kind {
                OptionKind::Number { .. } => vec![i16::MIN, i16::MAX],
                _ => (1..spec.offered().len() as i16).collect(),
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

/// Makes up to `most` moves by a policy in the open match, or else in a new one.
pub fn play_by(session: &mut Session, setup: &Setup, policy: Policy, most: usize) -> MatchId {
    let open = session.open(setup.game()).filter(|open| open.setup == *setup).map(|open| open.id);
    let id = open.unwrap_or_else(|| session.start(setup, None));
    let solver = solver(setup);
    advance(session, id);
    for _ in 0..most {
        if !session.delegate(id, policy, Some(&solver)) {
            break;
        }
        advance(session, id);
    }
    id
}

pub fn throws(played: &Match) -> Vec<Step> {
    played.steps().iter().filter(|step| matches!(step, Step::Throw(..))).cloned().collect()
}

pub fn play_at_random(session: &mut Session, setup: &Setup, most: usize) -> MatchId {
    play_by(session, setup, Policy::Random, most)
}

pub fn standard_error(results: &Histogram) -> f64 {
    results.deviation().unwrap() / (results.count() as f64).sqrt()
}

/// Checks a simulation against a figure, to four standard errors, and gives its exact mean.
#[track_caller]
pub fn assert_simulates(line: &str, strategy: &str, games: u64, figure: f64) -> Option<f64> {
    let setup = setup(line);
    let solver = solver(&setup);
    let experiment = Experiment::new(&setup, setup.policy(strategy).unwrap()).unwrap();
    let key = StreamKey::of_simulation(&"figures".parse().unwrap(), setup.game());
    let totals = experiment.run(&solver, key, games, &Progress::default());
    let mean = totals.results.mean().unwrap();
    let within = 4.0 * standard_error(&totals.results) + 1e-9;
    assert!(
        (mean - figure).abs() <= within,
        "{line}, {strategy}: {mean} is not within {within} of {figure}"
    );
    experiment.exact(&solver, &Progress::default())
}

/// Plain expectimax over the real rules, which knows nothing of any solver.
pub struct Search<G> {
    seen: HashMap<G, f64>,
    /// Where to give up on a game that can go on for ever.
    pub too_deep: fn(&G) -> bool,
    /// Whether the order of a throw's faces can be ignored.
    pub sorted: bool,
}

impl<G: Narration + Hash + Eq> Search<G> {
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
        let (solver, mut compared) = (finish(start.solve()), 0);
        for (game, searched) in self.seen.iter().filter(|(game, _)| shallow(game)) {
            let solved = game.worth(&solver, Seat::You);
            assert!((solved - searched).abs() <= within, "{solved} against {searched} in {game:?}");
            compared += 1;
        }
        assert!(compared > 5);
    }
}

//! One suite for every game in the catalog.

use std::sync::atomic::AtomicBool;

use super::testing::{assert_near, assert_simulates, every_setup, play_at_random, session};
use super::*;
use crate::engine::dice::Key;
use crate::engine::game::Nature;
use crate::engine::measure::Measure;
use crate::engine::options::Keys;
use crate::engine::scoreboard::Scoreboard;
use crate::engine::session::Session;
use crate::engine::setup::Solver;
use crate::engine::simulation::simulate;
use crate::engine::strategy::OPTIMAL;
use crate::engine::turn::{Rival, Step};

/// Some finished random matches of every setup.
fn for_random_matches(check: impl Fn(&Session, &Solver)) {
    for setup in every_setup() {
        let (mut session, solver) = (session("suite"), setup.solve());
        for _ in 0..6 {
            play_at_random(&mut session, &setup, &solver, 100_000);
        }
        check(&session, &solver);
    }
}

#[test]
fn random_play_ends_and_replays_to_the_same_session() {
    for_random_matches(|session, _| {
        assert_eq!(
            Scoreboard::of(session).total.tally.games,
            6,
            "{:?}",
            session.matches()[0].setup
        );
        let replayed = session.branch(session.events().len());
        assert_eq!(replayed.lines_from(0), session.lines_from(0));
        assert_eq!(Scoreboard::of(&replayed).to_string(), Scoreboard::of(session).to_string());
    });
}

#[test]
fn listed_moves_succeed_in_any_case_and_spacing_and_others_change_nothing() {
    let strangers = [
        "hello",
        "roll",
        "hold",
        "toss",
        "stop",
        "77",
        "shut 1 1",
        "shut 12 11",
        "keep 1 1 1 1",
        "keep 7",
        "score chance",
        "pick H",
        "bet 251",
        "bet -1",
        "é",
    ];
    for_random_matches(|session, _| {
        let played = &session.matches()[0];
        let mut trail = played.setup.begin();
        for at in 0..played.trail.end().min(60) {
            let moves = trail.moves();
            for text in &moves {
                let mut tried = trail.clone();
                tried.play(&format!(" {} ", text.to_uppercase().replace(' ', " \t "))).unwrap();
                assert!(matches!(tried.step(at), Step::Move(_, told) if told == *text));
            }
            for text in
                strangers.into_iter().filter(|text| !moves.iter().any(|legal| legal == text))
            {
                assert!(trail.play(text).is_err(), "{text} in {:?}", played.setup);
                assert_eq!((trail.end(), trail.moves()), (at, moves.clone()));
            }
            match played.trail.step(at) {
                Step::Move(_, text) => trail.play(&text).unwrap(),
                Step::Throw(_, faces) => trail.land(faces),
            }
        }
    });
}

#[test]
fn the_review_adds_up_to_the_result() {
    for_random_matches(|session, solver| {
        for played in session.matches() {
            let (review, info) =
                (played.trail.review(played.trail.end(), solver), played.setup.info());
            let result = info.measure.result(played.verdict().unwrap());
            assert_near(
                review.start() + review.luck + review.skill + review.opponent,
                result.into(),
                1e-6,
            );
            assert_near(
                review.mistakes.iter().map(|mistake| mistake.cost).sum(),
                -review.skill,
                1e-6,
            );
            assert!(review.skill <= 0.0 && review.opponent >= 0.0);
            assert!(review.mistakes.iter().all(|mistake| mistake.played != mistake.best));
            assert!(
                info.nature != Nature::Luck
                    || review.skill == 0.0 && review.grade().contains("pure luck")
            );
        }
    });
}

#[test]
fn best_play_loses_nothing_to_skill() {
    for setup in every_setup().into_iter().filter(|setup| setup.info().nature != Nature::Luck) {
        let (mut session, solver) = (session("perfect"), setup.solve());
        for _ in 0..4 {
            let id = session.start(&setup);
            session.advance(id, Some(&solver));
            while session.delegate(id, OPTIMAL, Some(&solver)) {
                session.advance(id, Some(&solver));
            }
            let trail = &session.get(id).trail;
            let review = trail.review(trail.end(), &solver);
            assert!(
                review.outcome.is_some() && review.skill == 0.0 && review.mistakes.is_empty(),
                "{setup:?}"
            );
            assert!(review.opponent == 0.0 || trail.rival() != Rival::Computer(OPTIMAL));
        }
    }
}

#[test]
fn every_strategy_simulates_to_its_exact_mean() {
    let mut compared = 0;
    for entry in CATALOG {
        let setup = Setup::new(&entry.rules);
        let (solver, games) =
            (setup.solve(), if setup.info().measure == Measure::Points { 300 } else { 8000 });
        for strategy in (entry.rules.strategies)() {
            if let Some(exact) =
                setup.experiment(&Keys::default(), &strategy.name).unwrap().exact(&solver)
            {
                assert_simulates(setup.game().0, &strategy.name, games, exact);
                compared += 1;
            }
        }
    }
    assert!(compared > 2 * CATALOG.len());
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    for entry in CATALOG {
        let (setup, strategy) =
            (Setup::new(&entry.rules), (entry.rules.strategies)().pop().unwrap());
        let (experiment, solver) =
            (setup.experiment(&Keys::default(), &strategy.name).unwrap(), setup.solve());
        let key = Key::of_simulation(&"threads".parse().unwrap(), setup.game());
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| {
                simulate(&*experiment, &solver, key, 1500, &AtomicBool::new(false), drop)
            })
        });
        assert_eq!((one.tally.games, &one), (1500, &five));
    }
}

#[test]
fn interleaved_games_keep_their_own_dice_and_new_options_abandon_a_match() {
    let (pig, short, dice) =
        (testing::setup("pig"), testing::setup("pig goal=50"), testing::setup("versus-dice"));
    let (mut alone, mut mixed) = (session("mix"), session("mix"));
    let first = play_at_random(&mut alone, &pig, &pig.solve(), 1);
    play_at_random(&mut mixed, &dice, &dice.solve(), 1);
    let second = play_at_random(&mut mixed, &pig, &pig.solve(), 1);
    assert_eq!(alone.get(first).trail.throws(), mixed.get(second).trail.throws());

    assert!(mixed.play(&short, "hold").is_err());
    assert_eq!(mixed.open_with(&pig), Some(second));
    let third = mixed.play(&short, "roll").unwrap();
    assert_eq!((mixed.open_with(&pig), mixed.open_with(&short)), (None, Some(third)));
    assert_eq!(mixed.get(third).dice.key, Key::of_match(&mixed.seed, pig.game(), 2));
}

#[test]
fn no_default_keys_clash() {
    let keymap = keymap();
    assert_eq!((0..keymap.bindings.len()).find_map(|index| keymap.fault(index)), None);
}

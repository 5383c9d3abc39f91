//! One suite for every game in the catalog.

mod intervals;
mod playbooks;
mod positions;
mod verdicts;

use super::testing::{self, *};
use super::{GAMES, keymap};
use crate::analysis::advice::{Advice, Mark, rank};
use crate::analysis::review::Review;
use crate::analysis::rivalry::Beaten;
use crate::analysis::simulation::Experiment;
use crate::rules::info::Nature;
use crate::rules::pairs::Pairs;
use crate::rules::policy::Policy;
use crate::rules::progress::Progress;
use crate::rules::seat::{Opponent, Rival, Seat};
use crate::rules::setup::Setup;
use crate::rules::solver::Solver;
use crate::rules::turn::Step;
use crate::session::dice::StreamKey;
use crate::session::scoreboard::Scoreboard;
use crate::session::session::Session;
use crate::ui::widgets::{height_of, wrapped};

/// Some finished random matches of every setup.
fn for_random_matches(check: impl Fn(&Session, &Solver)) {
    for setup in every_setup() {
        let mut session = session("suite");
        for _ in 0..6 {
            play_at_random(&mut session, &setup, usize::MAX);
        }
        check(&session, &solver(&setup));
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
        let mut replayed = Session::new(session.header.clone());
        session.events_from(0).for_each(|event| replayed.accept(event).unwrap());
        assert!(replayed.events_from(0).eq(session.events_from(0)));
        assert_eq!(Scoreboard::of(&replayed).to_string(), Scoreboard::of(session).to_string());
    });
}

#[test]
fn listed_moves_succeed_in_any_case_and_spacing_and_others_change_nothing() {
    let strangers = [
        "hello",
        "roll",
        "hold",
        "bank",
        "toss",
        "stop",
        "777",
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
        for position in session.matches()[0].positions().iter().take(60) {
            let moves = position.moves();
            for text in &moves {
                let typed = format!(" {} ", text.to_string().to_uppercase().replace(' ', " \t "));
                assert_eq!(position.read_move(&typed).as_ref(), Ok(text));
            }
            for text in
                strangers.into_iter().filter(|text| !moves.iter().any(|legal| legal == text))
            {
                assert!(position.read_move(text).is_err(), "{text} in {position:?}");
            }
        }
    });
}

#[test]
fn the_review_adds_up_to_the_result() {
    for_random_matches(|session, solver| {
        for played in session.matches() {
            let review = Review::of(played, solver);
            let info = played.setup.info();
            let result = info.measure.result(played.verdict().unwrap());
            assert_near(
                review.start() + review.luck + review.skill + review.opponent,
                result.into(),
                1e-6,
            );
            assert_near(
                review.mistakes.iter().map(|mistake| mistake.mark.cost).sum(),
                -review.skill,
                1e-6,
            );
            assert!(review.skill <= 0.0 && review.opponent >= 0.0);
            assert!(review.mistakes.iter().all(|mistake| mistake.mark.played != mistake.mark.best));
            assert!(info.nature != Nature::Luck || review.skill == 0.0 && review.grade().is_none());
        }
    });
}

#[test]
fn every_decision_has_a_reason_and_a_description_that_sets_it_again() {
    for_random_matches(|session, solver| {
        let played = &session.matches()[0];
        for position in played.positions().iter().take(40) {
            let Some(advice) = Advice::of(position, solver) else { continue };
            let reason = advice.reason(solver, None);
            assert!(
                reason.ends_with('.') && reason.contains(|c: char| c.is_ascii_digit()),
                "a reason is a sentence with a figure, not {reason:?}, in {position:?}"
            );
            if position.person_to_move() == Some(Seat::You) {
                let again = played
                    .setup
                    .clone()
                    .starting_at(Pairs::from(position.describe()))
                    .unwrap()
                    .begin();
                let costs = |position| {
                    let ranked = rank(position, solver);
                    let figures = ranked
                        .iter()
                        .filter(|choice| !played.setup.info().measure.is_forfeit(choice.worth));
                    Vec::from_iter(
                        figures.map(|choice| (1e3 * (ranked[0].worth - choice.worth)).round()),
                    )
                };
                assert_eq!(costs(&again), costs(position), "{position:?}");
            }
        }
    });
}

#[test]
fn best_play_loses_nothing_to_skill() {
    for setup in every_setup().into_iter().filter(|setup| setup.info().nature != Nature::Luck) {
        let mut session = session("perfect");
        for _ in 0..4 {
            let id = play_by(&mut session, &setup, Policy::Optimal, usize::MAX);
            let review = Review::of(session.get(id), &solver(&setup));
            assert!(
                review.outcome().is_some() && review.skill == 0.0 && review.mistakes.is_empty(),
                "{setup:?}"
            );
            assert!(review.opponent == 0.0 || setup.opponent_policy() != Some(Policy::Optimal));
        }
    }
}

#[test]
fn every_strategy_simulates_to_its_exact_mean() {
    let mut compared = 0;
    for entry in GAMES {
        let setup = Setup::new(&entry.rules);
        let games = if setup.info().measure.is_share() { 3000 } else { 400 };

        for strategy in (entry.rules.strategies)() {
            let experiment =
                Experiment::new(&setup, setup.policy(&strategy.name).unwrap()).unwrap();
            if let Some(exact) = experiment.exact(&solver(&setup), &Progress::default()) {
                assert_simulates(setup.game().0, &strategy.name, games, exact);
                compared += 1;
            }
        }
    }
    assert!(compared > 2 * GAMES.len());
}

#[test]
fn a_simulation_is_the_same_on_any_number_of_threads() {
    for entry in GAMES {
        let setup = Setup::new(&entry.rules);
        let strategy = (entry.rules.strategies)().pop().unwrap();
        let experiment = Experiment::new(&setup, setup.policy(&strategy.name).unwrap()).unwrap();
        let solver = solver(&setup);
        let key = StreamKey::of_simulation(&"threads".parse().unwrap(), setup.game());
        let [one, five] = [1, 5].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| experiment.run(&solver, key, 1500, &Progress::default()))
        });
        assert_eq!((one.tally.games, &one), (1500, &five));
    }
}

#[test]
fn rivals_rise_in_strength_and_best_play_beats_mouse_two_times_in_three() {
    let mut ladders = 0;
    for entry in GAMES {
        let against = |rival: Rival| {
            let setup =
                super::CATALOG.setup(&format!("{} vs={rival}", entry.rules.info.id)).ok()?;
            assert_eq!(setup.options.opponent(), Opponent::Rival(rival));
            Some(
                crate::rules::progress::finish(Beaten::of(
                    &setup,
                    &solver(&setup),
                    &Progress::default(),
                ))?
                .share(),
            )
        };
        let shares: Option<Vec<f64>> =
            [Rival::Mouse, Rival::Goat, Rival::Fox, Rival::Owl].into_iter().map(against).collect();
        if let Some(shares) = shares {
            assert!(
                shares.is_sorted_by(|a, b| a > b) && shares[0] >= 2.0 / 3.0,
                "{}: {shares:?}",
                entry.rules.info.id
            );
            ladders += 1;
        }
    }
    assert!(ladders > 1);
}

#[test]
fn interleaved_games_keep_their_own_dice_and_new_options_abandon_a_match() {
    let pig = testing::setup("pig");
    let mut alone = session("mix");
    let mut mixed = session("mix");
    let first = play_at_random(&mut alone, &pig, 1);
    play_at_random(&mut mixed, &testing::setup("versus-dice"), 1);
    let second = play_at_random(&mut mixed, &pig, 1);
    assert!(matches!(throws(alone.get(first))[..], [Step::Throw(..), ..]));
    assert_eq!(throws(alone.get(first)), throws(mixed.get(second)));
    let third = mixed.start(&testing::setup("pig goal=50"), None);
    assert_eq!(mixed.open(pig.game()).map(|open| (open.id, open.number)), Some((third, 2)));
}

#[test]
fn every_default_key_works_on_its_own_screen() {
    let keymap = keymap();
    for binding in &keymap.bindings {
        assert_eq!(
            keymap.action(binding.keys[0], binding.scope),
            Some(binding.action),
            "{}",
            binding.path()
        );
    }
    assert!(keymap.displaced().is_empty());
}

#[test]
fn a_mark_and_its_reason_seldom_outgrow_the_coachs_band() {
    // Its size at 80x24. Any more covers the caption.
    let (columns, rows) = (56, 3);
    for entry in GAMES {
        let mut marks = Vec::new();
        let setup = Setup::new(&entry.rules);
        let solver = solver(&setup);
        let mut session = session("marks");
        for _ in 0..20 {
            let id = play_at_random(&mut session, &setup, usize::MAX);
            let played = session.get(id);
            for (at, text) in played.your_moves().take(40) {
                let explained = Mark::explained(&played.positions()[at], text, &solver);
                marks.extend(
                    explained.map(|(mark, reason)| format!("{} {reason}", mark.sentence())),
                );
            }
        }
        let too_long =
            marks.iter().filter(|told| height_of(&wrapped(told.as_str()), columns) > rows);
        let too_long: Vec<_> = too_long.collect();
        assert!(50 * too_long.len() <= marks.len(), "of {}: {too_long:#?}", marks.len());
    }
}

use std::collections::HashMap;

use super::plain_solver;
use super::playbook::{PLAYBOOK, Threat};
use super::rules::{Farkle, Move, Phase};
use super::scoring::{DICE, Scoring};
use super::solver::Solver;
use crate::games::testing::*;
use crate::rules::game::Game;
use crate::rules::handful::Handful;
use crate::rules::progress::finish;
use crate::rules::seat::Seat;
use crate::rules::turn::{Outcome, Turn};

#[test]
fn dice_score_by_the_table() {
    for (faces, simple, full) in [
        (&[1, 5][..], Some(150), Some(150)),
        (&[1, 1, 1], Some(1000), Some(1000)),
        (&[4, 4, 4, 5], Some(450), Some(450)),
        (&[1, 1, 1, 1], Some(1100), Some(2000)),
        (&[2, 2, 2, 2], None, Some(400)),
        (&[5, 5, 5, 5, 5], Some(600), Some(2000)),
        (&[3, 3, 3, 3, 3, 3], Some(600), Some(2400)),
        (&[1, 2, 3, 4, 5, 6], None, Some(1500)),
        (&[2, 2, 3, 3, 6, 6], None, Some(1500)),
        (&[2, 2, 2, 2, 3, 3], None, None),
        (&[1, 2], None, None),
        (&[], None, None),
    ] {
        let dice: Handful = faces.iter().copied().collect();
        assert_eq!(
            [Scoring::Simple.points(dice), Scoring::Full.points(dice)],
            [simple, full],
            "{faces:?}"
        );
    }
    assert_near(Scoring::Simple.miss_chance(6), 1440.0 / 46_656.0, 1e-12);
    assert_near(Scoring::Full.miss_chance(6), 1080.0 / 46_656.0, 1e-12);
}

#[test]
fn banking_takes_the_most_that_any_part_of_the_roll_scores() {
    for scoring in [Scoring::Simple, Scoring::Full] {
        for (roll, _) in (1..=6).flat_map(Handful::rolls) {
            assert_eq!(
                scoring.richest(roll),
                scoring.keeps(roll).into_iter().max_by_key(|&(_, points)| points)
            );
        }
    }
}

#[test]
fn the_figures_hold() {
    assert_near(value("farkle goal=10000 scoring=simple"), 0.536_953, 2e-6);
    assert_near(value("farkle goal=10000 scoring=simple them=200"), 0.504_002, 2e-6);
    assert_near(value("farkle"), 0.552_547, 2e-6);
    let ranked = ranked("farkle dice=1,2,3,3,5,6");
    let expected = [
        ("keep 1", 0.520_213),
        ("keep 5", 0.513_748),
        ("keep 1 5", 0.503_181),
        ("bank", 0.473_910),
    ];
    assert_eq!(ranked.len(), expected.len());
    for (choice, (text, worth)) in ranked.iter().zip(expected) {
        assert_eq!(choice.choice, text);
        assert_near(choice.worth, worth, 2e-6);
    }
    assert_simulates("farkle vs=owl", "optimal", 3000, 0.552_547);
}

#[test]
fn the_solver_agrees_with_a_plain_one() {
    for scoring in [Scoring::Simple, Scoring::Full] {
        let solver = finish(Solver::new(30, scoring));
        for (me, chances) in plain_solver::solve(30, scoring).into_iter().enumerate() {
            for (them, chance) in chances.into_iter().enumerate() {
                assert_near(solver.opening(me, them), chance, 2e-9);
            }
        }
    }
}

#[test]
fn a_roll_is_worth_the_mean_of_its_faces_by_the_real_rules() {
    use crate::rules::game::Odds;
    let solver = finish(position::<Farkle>("farkle goal=2000").solve());
    for line in [
        "dice=1,2,3,3,5,6",
        "me=1500 them=900 turn=300 dice=1,5,5",
        "me=1900 turn=50 dice=1,2,2,3,3",
    ] {
        let game: Farkle = position(&format!("farkle goal=2000 {line}"));
        for rolling in game
            .moves()
            .into_iter()
            .map(|choice| game.after(choice))
            .filter(|after| after.phase == Phase::Rolling)
        {
            let landed = Handful::rolls(rolling.in_play()).into_iter().map(|(roll, chance)| {
                let mut landed = rolling;
                landed.land(&Vec::from_iter(roll.faces()));
                chance * landed.worth(&solver, Seat::You)
            });
            assert_near(rolling.worth(&solver, Seat::You), landed.sum(), 1e-12);
        }
    }
}

#[test]
fn a_turn_goes_on_with_all_six_and_a_miss_loses_it() {
    let game: Farkle = position("farkle me=100 turn=400 dice=1,5");
    let mut rolling = game.after(Farkle::read("keep 5,1").unwrap());
    assert_eq!((rolling.turn(), rolling.race.at_risk), (Turn::throw(Seat::You, 0, 6, 6), 550));
    rolling.land(&[2, 3, 4, 6, 6, 2]);
    assert_eq!(
        (rolling.turn(), rolling.race.banked, rolling.moves()),
        (Turn::Seat(Seat::Them), [100, 0], vec![Move::Roll])
    );
    assert_eq!(game.after(Move::Bank).race.banked, [650, 0]);
    assert_eq!(
        position::<Farkle>("farkle me=3900 dice=1,2,2,3,3,5").after(Move::Bank).turn(),
        Turn::over(Outcome::Win, 4050)
    );
}

#[test]
fn impossible_and_ambiguous_positions_are_refused() {
    for (pairs, why) in [
        ("me=30", "cannot arise"),
        ("dice=1,2,3", "cannot arise"),
        ("turn=100 dice=1,2,3,4,5,6", "cannot arise"),
        ("turn=150 dice=1,2,3,4,5", "cannot arise"),
        ("turn=100", "ambiguous"),
        ("dice=1,1,1,1,1,1,1", "1 to 6"),
        ("goal=1200", "steps of 500"),
    ] {
        assert!(refusal(&format!("farkle {pairs}")).contains(why), "{pairs}");
    }
}

#[test]
fn each_rule_adds_worth() {
    assert_rules_are_worth(
        "farkle vs=owl",
        1000,
        &[0.379_643, 0.460_082, 0.526_769, 0.540_969, 0.543_510],
    );
}

#[test]
fn each_rule_speaks_where_its_sentence_says() {
    for (pairs, expected) in [
        ("turn=200 dice=5,3,4", "bank-at-300: keep 5"),
        ("turn=200 dice=1,3,4", "bank-at-300: bank"),
        ("me=3900 them=3900 dice=1,2,3,3,5,6", "bank-at-300: bank"),
        ("dice=2,3,3,3,4,6", "count-the-dice: keep 3 3 3"),
        ("dice=2,3,4,4,4,6", "count-the-dice: bank"),
        ("turn=100 dice=2,2,2,5,5", "count-the-dice: keep 2 2 2 5 5"),
        ("dice=2,2,2,3,4,5", "keep-one-die: keep 5"),
        ("turn=600 dice=1,1,5,6,6", "keep-one-die: keep 1"),
        ("turn=900 dice=1,1,5,6,6", "bank-at-300: bank"),
        ("them=3500 turn=900 dice=1,1,5,6,6", "last-chance: keep 1"),
        ("them=3000 turn=450 dice=1,3,4", "double-up: keep 1"),
        ("goal=1000 turn=500 dice=1,3,4", "double-up: bank"),
    ] {
        assert_eq!(ruling(&format!("farkle {pairs}")), expected, "{pairs}");
    }
}

#[test]
fn an_exception_gives_its_cause() {
    for (pairs, cause) in [
        ("me=2500 turn=200 dice=5,3,4", "you are 2500 ahead"),
        ("them=2500 turn=200 dice=1,3,4", "you are 2500 behind"),
        ("me=3000 them=3500 turn=700 dice=1,3,4", "banking leaves you 200 to go"),
        ("me=1000 them=1000 turn=600 dice=1,1,5,6,6", "gives up 150 of a sure 850"),
        ("dice=1,2,2,2,5,6", "giving up 250 frees more dice: 5 miss only 7.7%"),
        ("turn=150 dice=1,5,6", "only 1 die left to score"),
    ] {
        let told = exception(&format!("farkle {pairs}"));
        assert!(told.contains(cause), "{pairs}: {told}");
    }
}

#[test]
fn a_rule_of_thumb_sees_no_more_than_its_exact_worth_assumes() {
    use crate::rules::position::AnyPosition;
    let setup = setup("farkle");
    let solver = solver(&setup);
    for name in ["steady", "bank-at-700", "playbook"] {
        let policy = setup.policy(name).unwrap();
        let mut session = session(name);
        for _ in 0..20 {
            let id = play_by(&mut session, &setup, policy, 999);
            let played = session.get(id);
            for (at, choice) in played.your_moves() {
                let game: &Farkle = played.positions()[at].game();
                if game.phase != Phase::Choosing {
                    continue;
                }
                if game.bankable() >= game.race.needed() {
                    assert_eq!(*choice, "bank");
                    continue;
                }
                let threat = |them: &u16| Threat::needing(game.race.goal - them);
                let lowest = (0..).step_by(50).find(|them| threat(them) == game.threat());
                let mut plainer = *game;
                plainer.race.banked = [0, lowest.unwrap()];
                assert_eq!(
                    AnyPosition::shortlist(&plainer, policy, &solver),
                    std::slice::from_ref(choice),
                    "{game:?}"
                );
            }
        }
    }
}

#[test]
fn the_playbook_treats_rolls_of_one_kind_alike() {
    for options in ["scoring=full", "scoring=simple"] {
        let mut by_kind = HashMap::new();
        for (roll, _) in (1..=DICE).flat_map(Handful::rolls) {
            let mut game: Farkle = position(&format!("farkle goal=10000 {options}"));
            game.aside = std::array::from_fn(|slot| slot >= roll.size().into());
            game.land(&Vec::from_iter(roll.faces()));
            let mut most = [0; DICE];
            for (kept, points) in game.scoring.keeps(roll) {
                let size = usize::from(kept.size());
                most[size - 1] = points.max(most[size - 1]);
            }
            let after = game.after(PLAYBOOK.whole(&game).unwrap().1);
            let outcome = (after.race, (after.race.at_risk > 0).then(|| after.in_play()));
            assert_eq!(*by_kind.entry((roll.size(), most)).or_insert(outcome), outcome, "{roll:?}");
        }
    }
}

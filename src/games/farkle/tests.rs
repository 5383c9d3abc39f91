use super::plain_solver;
use super::rules::{Farkle, Move, Phase};
use super::scoring::Scoring;
use super::solver::Solver;
use crate::games::testing::*;
use crate::rules::game::Game;
use crate::rules::handful::Handful;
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
        assert_eq!(choice.text, text);
        assert_near(choice.worth, worth, 2e-6);
    }
    assert_simulates("farkle vs=owl", "optimal", 3000, 0.552_547);
}

#[test]
fn the_solver_agrees_with_a_plain_one() {
    for scoring in [Scoring::Simple, Scoring::Full] {
        let solver = Solver::new(30, scoring);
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
    let solver = position::<Farkle>("farkle goal=2000").solve();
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
fn the_reason_gives_what_is_risked_and_how_often() {
    let told = reason("farkle dice=1,2,3,3,5,6", "bank");
    assert_eq!(
        told,
        "Keeping a 1 risks 100 on a 7.7% miss, and wins 52.0%; banking 150 wins 47.4%."
    );
}

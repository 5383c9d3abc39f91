use super::rules::{Bet, LoadedCoin};
use crate::analysis::advice::Advice;
use crate::analysis::review::{Grade, Review};
use crate::games::testing::*;
use crate::rules::game::Game;
use crate::rules::turn::{Outcome, Turn};

#[test]
fn the_figures_hold() {
    for (flips, worth) in [
        (1, 30.0),
        (2, 36.0),
        (3, 43.2),
        (4, 45.36),
        (5, 47.952),
        (30, 107.174_887),
        (300, 246.208_049),
    ] {
        let line = format!("loaded-coin flips={flips}");
        assert_near(value(&line), worth, 1e-6);
        assert_simulates(&line, "optimal", if flips < 300 { 8000 } else { 1500 }, worth);
    }
    assert_eq!(best("loaded-coin"), "bet 8");
    assert_eq!(position::<LoadedCoin>("loaded-coin").kelly(), Bet(5));
}

#[test]
fn heads_is_at_most_the_bias_and_winnings_stop_at_the_cap() {
    let flip = |line, stake, face| {
        let mut game = position::<LoadedCoin>(line).after(Bet(stake));
        game.land(&[face]);
        game.turn()
    };
    assert_eq!(flip("loaded-coin purse=200", 200, 60), Turn::over(Outcome::Win, 250));
    assert_eq!(flip("loaded-coin purse=200", 200, 61), Turn::over(Outcome::Loss, 0));
    assert_eq!(flip("loaded-coin left=1", 0, 1), Turn::over(Outcome::Loss, 25));
}

#[test]
fn the_solver_agrees_with_a_search() {
    Search::<LoadedCoin>::new().assert_agrees(
        position("loaded-coin flips=5 bias=70"),
        |_| true,
        1e-9,
    );
}

#[test]
fn best_play_stakes_nothing_on_a_coin_that_favours_tails() {
    assert_eq!(best("loaded-coin bias=10"), "bet 0");
    assert_near(value("loaded-coin bias=10"), 25.0, 1e-9);
}

#[test]
fn following_kelly_is_never_graded_wild() {
    let setup = setup("loaded-coin");
    let mut session = session("kelly");
    let mut grades = [(); 50].map(|()| {
        let id = play_by(&mut session, &setup, setup.policy("kelly").unwrap(), 99);
        Review::of(session.get(id), &solver(&setup)).grade().unwrap()
    });
    grades.sort();
    assert!(grades[25] <= Grade::Sound && grades[49] < Grade::Wild, "{grades:?}");
}

#[test]
fn a_reason_never_sets_a_figure_against_itself() {
    // Staking 4 is the next best here, by less than a hundredth of a coin.
    let setup = setup("loaded-coin purse=15 left=28");
    let solver = solver(&setup);
    let advice = Advice::of(&setup.begin(), &solver).unwrap();
    assert_eq!(
        advice.reason(&solver, Some(&setup.begin().read_move("bet 4").unwrap())),
        "There is almost nothing in it: stake 5 or stake 4, the expected purse is 76.4."
    );
}

#[test]
fn each_rule_adds_worth() {
    assert_rules_are_worth("loaded-coin", 2000, &[74.050_046, 96.204_351]);
}

#[test]
fn each_rule_speaks_where_its_sentence_says() {
    for (pairs, expected) in [
        ("purse=28 left=16", "stake-the-edge: bet 6"),
        ("purse=240", "stake-the-edge: bet 10"),
        ("bias=40 left=1", "stake-the-edge: bet 0"),
        ("purse=25 left=15", "beat-the-clock: bet 12"),
        ("purse=200 left=4", "beat-the-clock: bet 25"),
        ("purse=200 left=3", "beat-the-clock: bet 50"),
    ] {
        assert_eq!(ruling(&format!("loaded-coin {pairs}")), expected, "{pairs}");
    }
}

#[test]
fn an_exception_gives_its_cause() {
    for (pairs, cause) in [
        ("purse=30 left=6", "too careful to reach 250 in 6 flips"),
        ("purse=136 left=10", "10 flips leave time to reach 250 with less"),
        ("purse=1 left=4", "a stake of nothing wastes a flip"),
    ] {
        let told = exception(&format!("loaded-coin {pairs}"));
        assert!(told.contains(cause), "{pairs}: {told}");
    }
}

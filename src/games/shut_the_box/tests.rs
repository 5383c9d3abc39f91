use super::rules::{Phase, ShutTheBox, Tiles};
use crate::games::testing::*;
use crate::rules::game::Game;
use crate::rules::turn::{Outcome, Turn};

#[test]
fn the_figures_hold() {
    assert_eq!(exact("shut-the-box"), "956177159/9795520512");
    assert_near(value("shut-the-box one-die=no"), 0.071_432, 5e-7);
    assert_simulates("shut-the-box", "optimal", 30_000, 0.097_614);
    assert_simulates("shut-the-box one-die=no", "optimal", 30_000, 0.071_432);
}

#[test]
fn only_tiles_that_make_the_roll_can_be_shut() {
    let moves = |line| ranked(line).into_iter().map(|ranked| ranked.choice).collect::<Vec<_>>();
    assert_eq!(moves("shut-the-box open=1,2,3,7 roll=9"), ["shut 2 7"]);
    assert_eq!(
        position::<ShutTheBox>("shut-the-box open=4,9 roll=5").turn(),
        Turn::over(Outcome::Loss, 13)
    );
}

#[test]
fn impossible_positions_are_refused() {
    for pairs in ["open=1,2,3 roll=7", "roll=1", "open=2,2", "open=2,3,4,5,6,7,8,9", "open= roll=3"]
    {
        assert!(refusal(&format!("shut-the-box {pairs}")).contains("cannot arise"), "{pairs}");
    }
}

#[test]
fn the_solver_agrees_with_a_search() {
    for line in ["shut-the-box", "shut-the-box tiles=12 one-die=no open=1,2,3,5,10,12"] {
        Search::<ShutTheBox>::new().assert_agrees(position(line), |_| true, 1e-12);
    }
}

#[test]
fn each_rule_adds_worth() {
    assert_rules_are_worth("shut-the-box", 3000, &[0.094_766, 0.095_632, 0.096_184]);
}

#[test]
fn each_rule_speaks_where_its_sentence_says() {
    for (pairs, expected) in [
        ("roll=11", "shut-high: shut 2 9"),
        ("open=1,2,3,4,5,6 roll=7", "shut-high: shut 1 6"),
        ("open=1,2,3,4,5,6,7,9 roll=8", "shut-high: shut 1 7"),
        ("open=1,2,4,5,6,7,8,9 roll=12", "fewest-tiles: shut 4 8"),
        ("open=1,2,3,4,5,6,9 roll=8", "split-evenly: shut 3 5"),
    ] {
        assert_eq!(ruling(&format!("shut-the-box {pairs}")), expected, "{pairs}");
    }
}

#[test]
fn an_exception_gives_its_cause() {
    for (pairs, cause) in [
        ("open=1,2,3,5,6,7 roll=8", "after 1+7, nothing would make 4 or 12"),
        ("open=1,2,3,4,5,6,7,9 roll=8", "only a roll of 9, 11 or 12 could shut the 9"),
        ("open=1,4,5,6,8 roll=9", "after 1+8, a roll of 8 would end the match"),
        ("open=2,3,4,5,6,7,8 roll=9", "7 would leave 5 6 8, which is harder to shut than 2 3 6 8"),
    ] {
        let told = exception(&format!("shut-the-box {pairs}"));
        assert!(told.contains(cause), "{pairs}: {told}");
    }
}

#[test]
fn a_box_can_arise_if_and_only_if_play_reaches_it() {
    for options in ["tiles=9", "tiles=9 one-die=no", "tiles=12"] {
        let start = position::<ShutTheBox>(&format!("shut-the-box {options}"));
        let mut reached = std::collections::HashSet::from([start.open.0]);
        for open in (0..=start.open.0).rev().map(Tiles) {
            let is_reached = reached.contains(&open.0);
            assert_eq!(start.can_arise(open), is_reached, "{open:?} with {options}");
            let dice = start.dice_for(open);
            for sum in (dice..=6 * dice).filter(|_| is_reached) {
                let mut rolled = start;
                rolled.open = open;
                rolled.phase = Phase::Rolled(sum);
                reached.extend(rolled.moves().into_iter().map(|shut| rolled.after(shut).open.0));
            }
        }
    }
}

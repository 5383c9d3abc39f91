use super::rules::ShutTheBox;
use crate::engine::game::Game;
use crate::engine::turn::{Outcome, Turn};
use crate::games::testing::*;

#[test]
fn the_figures_hold() {
    assert_eq!(exact("shut-the-box"), "956177159/9795520512");
    assert_near(advice("shut-the-box one-die=no").value, 0.071_432, 5e-7);
    assert_simulates("shut-the-box", "optimal", 30_000, 0.097_614);
    assert_simulates("shut-the-box one-die=no", "optimal", 30_000, 0.071_432);
}

#[test]
fn only_tiles_that_make_the_roll_can_be_shut() {
    let moves = |line| advice(line).moves.into_iter().map(|choice| choice.text).collect::<Vec<_>>();
    assert_eq!(moves("shut-the-box open=1,2,3,7 roll=9"), ["shut 2 7"]);
    assert_eq!(
        position::<ShutTheBox>("shut-the-box open=4,9 roll=5").turn(),
        Turn::over(Outcome::Loss, 13)
    );
}

#[test]
fn impossible_positions_are_refused() {
    for keys in ["open=1,2,3 roll=7", "roll=1", "open=2,2", "open=2,3,4,5,6,7,8,9", "open= roll=3"]
    {
        assert!(refusal(&format!("shut-the-box {keys}")).contains("cannot arise"), "{keys}");
    }
}

#[test]
fn the_solver_agrees_with_a_search() {
    for line in ["shut-the-box", "shut-the-box tiles=12 one-die=no open=1,2,3,5,10,12"] {
        Search::<ShutTheBox>::new().assert_agrees(position(line), |_| true, 1e-12);
    }
}

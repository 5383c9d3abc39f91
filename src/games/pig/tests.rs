use super::rules::{Move, Pig};
use crate::games::testing::*;
use crate::rules::game::{Game, Odds};
use crate::rules::progress::finish;
use crate::rules::seat::Seat;
use crate::rules::turn::{Outcome, Turn};

#[test]
fn a_one_loses_the_turn_and_the_goal_wins_at_once() {
    let rolling = position::<Pig>("pig me=90 turn=6").after(Move::Roll);
    let [bust, won] = [1, 4].map(|face| {
        let mut game = rolling;
        game.land(&[face]);
        game
    });
    assert_eq!(
        (bust.turn(), bust.race.banked, bust.race.at_risk),
        (Turn::Seat(Seat::Them), [90, 0], 0)
    );
    assert_eq!(won.turn(), Turn::over(Outcome::Win, 100));
    assert_eq!(bust.moves(), [Move::Roll]);
}

#[test]
fn neller_and_pressers_figures_hold() {
    assert_near(value("pig"), 0.530_592_7, 1e-7);
    let chances = finish(position::<Pig>("pig").solve());
    let holds = |turn: &u16| {
        let worths = position::<Pig>(&format!("pig turn={turn}")).worths(&chances, Seat::You);
        worths[1].1 > worths[0].1
    };
    assert_eq!((2..100).find(holds), Some(21));
    assert_eq!(
        [best("pig me=41 them=49 turn=22"), best("pig me=41 them=49 turn=27")],
        ["hold", "roll"]
    );
}

#[test]
fn simulations_reach_the_figures() {
    assert_near(assert_simulates("pig", "hold-at-20", 100_000, 0.5347).unwrap(), 0.5347, 5e-5);
    assert_near(assert_simulates("pig", "optimal", 20_000, 0.571_498).unwrap(), 0.571_498, 1e-6);
    assert_simulates("pig vs=optimal", "optimal", 20_000, 0.5306);
}

#[test]
fn impossible_positions_are_refused() {
    for line in ["pig me=1", "pig turn=1", "pig me=90 turn=10"] {
        assert!(refusal(line).contains("cannot arise"), "{line}");
    }
}

#[test]
fn the_solver_agrees_with_a_search() {
    let mut search = Search::<Pig>::new();
    search.too_deep = |game| game.race.turns[0] > 30;
    search.assert_agrees(position("pig goal=16"), |game| game.race.turns[0] < 8, 1e-9);
}

#[test]
fn every_roll_is_worth_the_mean_of_its_faces_at_the_largest_goal() {
    let mut game: Pig = position("pig goal=200");
    let chances = finish(game.solve());
    for index in 0..200 * 200 {
        game.race.banked = [index / 200, index % 200];
        let landed = (1..=6).map(|face| {
            let mut landed = game.after(Move::Roll);
            landed.land(&[face]);
            landed.worth(&chances, Seat::You) / 6.0
        });
        assert_near(game.worth(&chances, Seat::You), landed.sum(), 1e-11);
    }
}

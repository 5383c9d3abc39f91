use super::rules::{Move, VersusDice};
use crate::games::testing::*;
use crate::rules::game::{Game, Narration};
use crate::rules::turn::{Outcome, Step, Turn};

#[test]
fn the_four_cases_play_out() {
    for (theirs, yours, outcome, told) in [
        ("3432", "4653", Outcome::Win, "4 of 4 (100.0%)"),
        ("4261", "4354", Outcome::Win, "3 of 4 (75.0%) greater than or equal to the computer's"),
        ("6535", "5245", Outcome::Win, "2 of 4 (50.0%)"),
        ("42345636", "24423223", Outcome::Loss, "2 of 8 (25.0%)"),
    ] {
        let faces = |digits: &str| digits.bytes().map(|digit| digit - b'0').collect::<Vec<_>>();
        let mut before =
            position::<VersusDice>(&format!("versus-dice dice={}", yours.len())).after(Move::Roll);
        before.land(&faces(theirs));
        let (mut game, Turn::Chance(throw)) = (before, before.turn()) else {
            panic!("your throw is due")
        };
        game.land(&faces(yours));
        assert_eq!(game.turn().verdict().unwrap().outcome, outcome);
        assert!(
            game.narrate(&before, Step::Throw(throw.seat, faces(yours).into_iter().collect()))
                .pop()
                .unwrap()
                .contains(told)
        );
    }
}

#[test]
fn the_figures_hold() {
    for (dice, wins, all) in
        [(1, 7, 12), (3, 539, 864), (4, 5537, 6912), (8, 343_753_571, 429_981_696)]
    {
        let line = format!("versus-dice dice={dice}");
        assert_eq!(exact(&line), format!("{wins}/{all}"));
        assert_simulates(&line, "roll", 40_000, f64::from(wins) / f64::from(all));
    }
}

#[test]
fn the_odds_agree_with_a_search() {
    Search::<VersusDice>::new().assert_agrees(position("versus-dice dice=3"), |_| true, 1e-12);
}

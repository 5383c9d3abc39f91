use super::rules::{MatchCoins, Move};
use super::screen::MatchCoinsScreen;
use crate::games::testing::*;
use crate::rules::game::Game;
use crate::rules::seat::Seat;
use crate::rules::turn::{Outcome, Step, Turn};
use crate::session::scoreboard::Scoreboard;
use crate::ui::action::Action;
use crate::ui::game_screen::{GameScreen, Intent};

fn tossed(game: MatchCoins, faces: [u8; 2]) -> MatchCoins {
    let mut game = game.after(game.moves()[0]);
    faces.iter().for_each(|&face| game.land(&[face]));
    game
}

#[test]
fn a_match_takes_a_coin_and_a_mismatch_gives_one() {
    let start = position("match-coins");
    assert_eq!(
        [[1, 1], [2, 2], [1, 2], [2, 1]].map(|faces| tossed(start, faces).coins),
        [[21, 19], [21, 19], [19, 21], [19, 21]]
    );
}

#[test]
fn there_is_one_toss_at_least_and_none_from_an_empty_purse() {
    assert_eq!(setup("match-coins").begin().moves(), ["toss"]);
    assert!(story("demo", "match-coins", &["stop"]).1.contains("always at least one toss"));
    assert_eq!(
        story("demo", "match-coins coins=1", &["y"]).0.matches()[0].now().moves(),
        ["stop", "vegas"]
    );
}

#[test]
fn equal_purses_draw() {
    let level = tossed(tossed(position("match-coins"), [1, 1]), [1, 2]);
    assert_eq!(level.after(level.moves()[1]).turn(), Turn::over(Outcome::Draw, 20));
}

#[test]
fn vegas_settles_first_and_then_leaves_a_debt() {
    let (stopped, vegas) = (
        story("demo", "match-coins", &["toss", "n"]).0,
        story("demo", "match-coins", &["toss", "vegas"]).0,
    );
    assert_eq!(stopped.matches()[0].verdict(), vegas.matches()[0].verdict());
    let played = &vegas.matches()[0];
    let [.., before, last] = played.positions() else { panic!("there were steps") };
    assert_eq!(before.turn(), Turn::throw(Seat::You, 1, 1, 20));
    let Some(Step::Throw(_, faces)) = played.steps().last() else { panic!("the debt is drawn") };
    assert_eq!(last.purse(), Some(-i32::from(faces[0])));
    assert_eq!(Scoreboard::of(&vegas).coins_won, Some(-20 - i64::from(faces[0])));
}

#[test]
fn vegas_with_an_empty_purse_draws_nothing() {
    let broke: MatchCoins = position("match-coins purse=0");
    let slapped = broke.after(broke.moves()[1]);
    assert_eq!((slapped.turn(), slapped.purse()), (Turn::over(Outcome::Loss, 0), Some(0)));
}

#[test]
fn two_people_toss_in_turn_and_only_the_first_stops() {
    let (two, told) =
        story("demo", "match-coins vs=human", &["toss", "toss", "toss", "stop", "toss", "stop"]);
    assert!(told.contains("Refused stop: player 2 has a coin to toss first"));
    let one = story("demo", "match-coins", &["toss", "toss", "stop"]).0;
    assert_eq!(throws(&two.matches()[0]), throws(&one.matches()[0]));
}

#[test]
fn the_figures_hold() {
    assert_eq!(
        (exact("match-coins purse=25").as_str(), value("match-coins purse=25")),
        ("5/8", 0.625)
    );
    assert_simulates("match-coins purse=25", "never-stop", 4000, 40.0 * 5.0 / 8.0);
    assert!(refusal("match-coins purse=41").contains("from 0 to 40"));
}

#[test]
fn the_odds_agree_with_a_search() {
    let mut search = Search::<MatchCoins>::new();
    search.too_deep = |game| game.tosses > 12;
    search.assert_agrees(position("match-coins coins=3"), |game| game.tosses < 12, 1e-9);
}

#[test]
fn a_match_that_vegas_took_offers_no_best() {
    let feat = |last| story("demo", "match-coins", &["toss", last]).0.matches()[0].now().feat();
    assert!(matches!(feat("stop"), Some(19 | 21)));
    assert_eq!(feat("vegas"), None);
    assert_eq!(position::<MatchCoins>("match-coins purse=0").after(Move::Vegas).feat(), None);
}

#[test]
fn with_an_empty_purse_the_main_key_ends_the_match() {
    for line in ["match-coins purse=0", "match-coins purse=40", "match-coins purse=0 vs=human"] {
        let game: MatchCoins = position(line);
        let main = &MatchCoinsScreen.controls(&game)[0];
        assert!(main.works && main.actions == [Action::Throw] && main.label == "stop", "{main:?}");
        assert_eq!(MatchCoinsScreen.update(&game, Action::Throw), Intent::Play(Move::Stop));
    }
}

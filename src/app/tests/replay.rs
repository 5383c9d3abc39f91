//! Replay, review and branching.

use super::*;
use crate::analysis::review::Review;

#[test]
fn the_replay_has_the_live_sidebar_at_every_point_in_both_directions() {
    let mut app = App::at("till-32", "versus-dice");
    let live = ["Space", "Space", "Esc 1 Space", "Space", "s", "Esc 2 Space", "4", "2", "1"]
        .map(|keys| app.press(keys).sidebar());
    let mut viewer = watched(&app);
    let mut forward = Vec::new();
    viewer.rush("Space");
    while !viewer.text().contains("Ended") {
        forward.push(viewer.rush("Right").sidebar());
    }
    let mut seen = forward.iter();
    assert!(
        live.iter().all(|live| seen.any(|replayed| replayed == live)),
        "{live:#?} {forward:#?}"
    );
    assert!(
        forward.iter().rev().skip(1).all(|expected| viewer.rush("Left").sidebar() == *expected)
    );
    assert_eq!(watched(&app).rush("Up Up Up Up").shows("16×").rest().sidebar(), live[8]);
    viewer
        .rush("Home n n")
        .shows("3 of 4")
        .rush("p")
        .shows("2 of 4")
        .rush("g 5 Enter")
        .shows(" 5/");
    assert!(viewer.events().is_empty());
}

#[test]
fn pausing_a_replay_lands_the_piece() {
    let mut app = App::at("demo", "versus-dice");
    app.press("Space Space");
    watched(&app).wait(300).hides("1 of 4").rush("Space").shows("Paused").shows("1 of 4");
}

#[test]
fn playing_from_here_copies_the_past_and_meets_the_same_dice() {
    let mut app = App::at("demo", "match-coins");
    app.press("Space Space Space");
    let mut viewer = watched(&app);
    assert_eq!(
        viewer.rush("Right").press("b").shows("branch").press("Space Space").events(),
        app.events()
    );
}

#[test]
fn the_review_shows_a_mistake_and_opens_the_replay_there() {
    let mut app = App::at("till-32", "exact-change");
    app.press("Space 3 3 3 1")
        .shows("1 coin over par")
        .press("r")
        .shows("Mistakes: 1")
        .shows("Paying a quarter was better");
    app.press("Enter").shows("Paused").shows("Pay 31 cents").press("Esc Esc").shows("Space again");
}

#[test]
fn a_replay_and_its_review_do_not_pile_up() {
    let mut app = App::at("till-32", "exact-change");
    app.press("Space 3 3 3 1 r Enter r Enter r Enter").shows("Paused");
    app.press("Esc").shows("Mistakes: 1").press("Esc").shows("Space again");
}

#[test]
fn a_replay_tells_the_luck_and_skill_of_a_match_whole() {
    let mut app = App::at("otter", "pig goal=30");
    app.play_out(|_| {});
    let played = &app.controller().session().matches()[0];
    let sentence = Review::of(played, &testing::solver(&played.setup)).sentence();
    let text = watched(&app).press("End").text();
    let on_the_felt = text.lines().filter_map(|line| line.split('│').nth(1));
    let words = Vec::from_iter(on_the_felt.flat_map(str::split_whitespace));
    assert!(words.join(" ").contains(&sentence), "{sentence}\n{text}");
}

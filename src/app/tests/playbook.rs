//! The Playbook, its lessons, and habits, as a player meets them.

use super::*;
use crate::play::modes::puzzles::drill;

/// A player who holds as soon as they have 12, after one match of Pig.
fn timid(first_keys: &str) -> App {
    let mut app = App::at("otter", "pig");
    app.press(first_keys);
    while !app.is_finished() {
        let position = app.controller().table().unwrap().now().describe();
        app.press(if position["turn"].as_u64() >= Some(12) { "h" } else { "Space" });
    }
    app
}

fn answer_by_the_book(app: &mut App) {
    while !app.is_finished() {
        let puzzle = app.controller().table().filter(|played| played.steps().is_empty());
        let ruling = puzzle.and_then(|played| played.now().ruling());
        app.press(match ruling {
            Some(ruling) if ruling.choice == "hold" => "h",
            _ => "Space",
        });
    }
}

#[test]
fn a_habit_is_named_everywhere_and_one_key_drills_it() {
    let mut app = timid("Space");
    app.shows("You hold too early: at 1").hides("Grade: sound");
    app.press("r").shows("Habit").shows("It costs").shows("67 matches in 100");
    app.press("Esc Esc").click("Statistics").shows("Costliest habit, in Pig. You hold too early");
    app.press("d");
    assert_eq!(app.mode, drill::INFO.id);
    assert_eq!(app.controller().session().header.settings.text("rule"), Some("end-the-race"));
}

#[test]
fn a_lesson_leads_to_five_positions_and_the_rule_is_then_learned() {
    let mut app = App::new("otter");
    app.press("b").shows("49.17%").shows("51.58%").shows("52.58%").shows("53.06%");
    app.shows("Wins against Owl").press("Down Down Enter").hides("What would you do");
    app.press("Enter").shows("What would you do").hides("is best");
    app.press("Space").shows("Right. Rolling is best. Keep pace: you are 32 behind, so hold at 25");
    answer_by_the_book(app.press("Enter"));
    app.shows("Learned: you kept it the last 5 times").shows("Left in Pig");
    app.press("Esc b Down Down").shows("✓ Keep pace").shows("Learned");
    app.press("Esc").shows(" 1 of ");
}

#[test]
fn a_match_with_a_hint_gives_no_chances_to_keep_a_rule() {
    timid("Space").press("Esc b").shows("you broke it");
    timid("Space i").press("Esc b").shows("It has not come up for you");
}

#[test]
fn a_map_never_cuts_a_figure_short() {
    let mut app = App::new("otter");
    app.press("b Left Left").shows("Where best play banks");
    for (width, height) in [(80, 24), (120, 36), (44, 38)] {
        let text = app.text_at(width, height);
        assert!(text.contains("1000") && !text.contains(" 000"), "{text}");
    }
}

#[test]
fn the_map_is_explored_with_the_arrows_and_a_click() {
    let mut app = App::new("otter");
    app.press("b Space").press(&["Up Left"; 10].join(" "));
    app.shows("You have 0, and they have 0.").shows("holds at 21");
    app.press("Right Down").shows("You have 10, and they have 10.");
    app.click("go").shows("rolls for the goal").press("Esc").shows("Lit: where");
}

#[test]
fn a_lesson_marks_a_wrong_answer_and_can_be_asked_to_show() {
    let mut app = App::new("otter");
    app.press("b Down Down Enter Enter h").shows("No. Rolling is best.");
    app.press("Esc Enter Enter").click("show me").shows("Rolling is best.").hides("Right.");
}

#[test]
fn a_rule_that_has_been_learned_is_no_longer_a_habit() {
    let mut app = timid("Space");
    app.press("Esc b").shows("○ End the race").shows("You hold too early");
    answer_by_the_book(app.press("d"));
    app.shows("Learned: you kept it 5 of the last 7 times");
    app.press("Esc b").click("End the race").shows("✓ End the race").hides("You hold too early");
}

#[test]
fn a_reviews_habit_is_told_of_the_position_that_it_shows() {
    let mut app = timid("Space");
    let played = app.controller().table().unwrap().clone();
    let solver = crate::games::testing::solver(&played.setup);
    let review = crate::analysis::review::Review::of(&played, &solver);
    let rule = review.costliest_habit().unwrap().rule;
    let worst = review.mistakes.iter().find(|mistake| mistake.mark.rule == Some(rule)).unwrap();
    let at_risk = &played.positions()[worst.at].describe()["turn"];
    app.press("r").shows(&format!("You hold too early: at {at_risk},"));
}

#[test]
fn exact_changes_chapter_uses_coins_that_tell_its_rules_apart() {
    App::new("otter").press("b Left").shows("Coins of 1").shows("6.36").shows("5.45").hides("4.75");
}

#[test]
fn the_lab_names_the_opponent_beside_its_figure() {
    let mut app = App::new("otter");
    app.click("More").click("Lab").press("Right Right Right 2").shows("57.1%");
    app.shows("Share won against Fox");
    assert!(app.text_at(40, 12).contains("Lab: 10 matches"));
}

//! Drills, worksheets and reviews, through their commands.

use std::collections::HashSet;

use crate::support::home::Home;

const DRILL: &str = "puzzles --rule keep-pace --seed orbit-crystal-fox-169";

#[test]
fn a_drill_explains_by_its_own_rule_and_says_what_is_left() {
    let heard = Home::new().run(DRILL, &"roll\n".repeat(5)).out;
    let reasons = Vec::from_iter(heard.lines().filter(|line| line.contains(" loses ")));
    assert_eq!(reasons.len(), 5, "{heard}");
    assert!(reasons.iter().all(|reason| reason.starts_with("Keep pace")), "{heard}");
    assert!(!heard.contains("Hold at 20") && !heard.contains("Your answer"), "{heard}");
    assert!(heard.contains("Learning: you kept it") && heard.contains("to learn it."), "{heard}");
}

#[test]
fn a_puzzle_is_replayed_with_its_answer_and_reviewed_as_one_move() {
    let home = Home::new();
    home.run(DRILL, &"roll\n".repeat(5));
    let replay = home.run("replay --plain", "").out;
    assert_eq!(replay.matches("Your answer: roll.").count(), 5, "{replay}");
    assert!(replay.contains("Missed. Best: hold."), "{replay}");
    let review = home.run("review", "").out;
    assert!(
        review.contains("Pig. Rolling gave up") && review.contains("Rolling was best."),
        "{review}"
    );
    assert!(!review.contains("Unfinished") && !review.contains("Grade:"), "{review}");
}

#[test]
fn a_worksheet_never_repeats_a_position() {
    let home = Home::new();
    for (rule, count) in [("cut-in-front", 10), ("flip-the-second", 10), ("count-both-ways", 15)] {
        let listed = home.json(&format!("puzzles --list {count} --rule {rule} --seed a"));
        let listed = listed.as_array().unwrap();
        let different: HashSet<String> =
            listed.iter().map(|it| it["position"].to_string()).collect();
        assert_eq!((listed.len(), different.len()), (count, count), "{rule}");
    }
    let too_many = home.run("puzzles --list 100 --rule flip-the-second --seed a", "");
    assert!(too_many.err.contains("different positions were found"), "{}", too_many.err);
}

#[test]
fn the_kiln_is_not_called_pure_luck() {
    let refusal = Home::new().run("playbook kiln", "").err;
    assert!(refusal.contains("good play changes") && !refusal.contains("luck"), "{refusal}");
}

//! What the coach says of a move, and of a match.

use super::playbooks::decisions;
use crate::analysis::advice::Advice;
use crate::analysis::pricing::Chapter;
use crate::analysis::review::{Grade, Review};
use crate::games::testing::*;
use crate::games::{CATALOG, GAMES};
use crate::rules::policy::Policy;
use crate::rules::setup::Setup;

fn verdict(line: &str, played: &str) -> String {
    let solver = solver(&setup(line));
    let advice = Advice::of(&setup(line).begin(), &solver).unwrap();
    let played = &move_in(line, played);
    format!("{} {}", advice.mark(played).sentence(), advice.reason(&solver, Some(played)))
}

#[test]
fn a_reason_argues_for_its_move_against_the_one_that_was_played() {
    for (line, played, said) in [
        ("pig me=92 them=50 turn=5", "hold", "92 banked and 5 at risk leave 3 to go"),
        ("farkle dice=1,2,4,5,6,6", "keep 5", "it scores 50 more, and leaves no fewer dice"),
        ("farkle me=800 them=750 turn=100 dice=1,1,4,5,6", "keep 1 1", "of a sure 350"),
        ("farkle turn=1500 dice=1,2,3", "keep 1", "2 dice miss 44.4% of the time"),
        ("five-dice dice=2,2,3,5,5 rolls=1", "keep 2 2", "keep only the higher pair"),
        ("five-dice dice=1,1,2,4,6 rolls=0", "score chance", "saving Chance costs 12 now"),
        ("penney theirs=HHT", "pick HHH", "HHH overlaps itself more than THH does"),
        ("loaded-coin purse=136 left=10", "bet 136", "you lack only 114 of 250"),
        ("exact-change target=30 coins=1,10,25", "done", "you still owe 30 cents"),
    ] {
        let told = verdict(line, played);
        assert!(told.to_lowercase().contains(&said.to_lowercase()), "{line}: {told}");
    }
}

#[test]
fn a_rule_is_named_only_for_the_better_move_or_as_the_source_of_the_worse() {
    let mut exceptions = 0;
    for Chapter { setup, contents } in Chapter::all(&CATALOG) {
        let solver = solver(&setup);
        for (advice, position, _) in decisions(&setup, Policy::Random, 8) {
            let its_move = position.ruling().unwrap().choice;
            for played in advice.moves.iter().filter(|choice| !advice.is_best(choice)).take(3) {
                let told = advice.reason(&solver, Some(&played.choice));
                let names_a_rule = contents.rules.iter().any(|rule| told.contains(rule.name));
                if told.starts_with("An exception") {
                    assert_eq!(played.choice, its_move, "{told} in {position:?}");
                    exceptions += 1;
                } else if names_a_rule {
                    assert_eq!(
                        advice.mark(&played.choice).best,
                        its_move,
                        "{told} in {position:?}"
                    );
                }
            }
        }
    }
    assert!(exceptions > 20, "{exceptions}");
}

#[test]
fn among_equal_moves_a_verdict_and_a_habit_name_the_same_one() {
    let mut ties = 0;
    for Chapter { setup, .. } in Chapter::all(&CATALOG) {
        for (advice, position, played) in decisions(&setup, Policy::Random, 30) {
            let mark = advice.mark(&played);
            if mark.rule.is_some() {
                assert_eq!(mark.best, position.ruling().unwrap().choice, "{position:?}");
                ties += usize::from(advice.is_best(&advice.moves[1]));
            }
        }
    }
    assert!(ties > 10, "{ties}");
}

/// The two figures of "averages 2,400, not 1,900".
fn compared(told: &str) -> Option<[u32; 2]> {
    let figures = |text: &str| {
        let text = text.replace(',', "");
        Vec::from_iter(text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse))
    };
    let (before, after) = told.split_once(", not ").or(told.split_once(" only "))?;
    Some([*figures(before).last()?, *figures(after).first()?])
}

#[test]
fn every_comparison_in_the_kiln_favours_the_better_move() {
    let mut comparisons = 0;
    for line in ["kiln", "kiln target=20000 pair1=gold pair2=iron charm1=hat-trick"] {
        let solver = solver(&setup(line));
        for (advice, position, _) in decisions(&setup(line), Policy::Optimal, 20) {
            let told = position.reason(&solver, &advice.best().choice, &advice.comparison().choice);
            let Some([ours, theirs]) = compared(&told).filter(|_| !told.contains("you need"))
            else {
                continue;
            };
            assert!(
                if told.contains("you bust") { ours < theirs } else { ours > theirs },
                "{told}"
            );
            comparisons += 1;
        }
    }
    assert!(comparisons > 100, "{comparisons}");
}

#[test]
fn a_grade_never_contradicts_its_line() {
    let mut lines = 0;
    for entry in GAMES {
        let setup = Setup::new(&entry.rules);
        let mut session = session("grades");
        for strategy in (entry.rules.strategies)() {
            for _ in 0..10 {
                let id = play_by(&mut session, &setup, setup.policy(&strategy.name).unwrap(), 9999);
                let review = Review::of(session.get(id), &solver(&setup));
                let Some(grade) = review.grade() else { continue };
                let told = review.grade_sentence();
                let (right, all) = (review.close_calls_right(), review.close.decisions);
                if all > 1 {
                    assert!(told.contains(&format!("{right} of {all}")), "{told}");
                    let is_mostly_right = 2 * right > all;
                    let is_good = grade <= Grade::Sound;
                    assert_eq!(is_mostly_right, is_good || told.contains(", but "), "{told}");
                    lines += 1;
                }
            }
        }
    }
    assert!(lines > 200, "{lines}");
}

#[test]
fn to_stake_kelly_and_then_everything_is_not_sound() {
    let mut sessions = (0..).map(|seed| story(&format!("s{seed}"), "loaded-coin", &["5", "30"]).0);
    let broke = sessions.find(|session| session.matches()[0].now().purse() == Some(0)).unwrap();
    let review = Review::of(&broke.matches()[0], &solver(&setup("loaded-coin")));
    assert_eq!(review.grade_sentence(), "Grade: uneven, with 1 of 2 close calls right or nearly.");
}

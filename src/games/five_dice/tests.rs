use super::card::Category::{self, *};
use super::rules::{FiveDice, Move, Phase};
use crate::games::testing::*;
use crate::rules::game::Game;
use crate::rules::handful::Handful;

const JOKER: &str = "five-dice dice=4,4,4,4,4 rolls=0";

#[test]
fn the_figures_hold() {
    assert_near(value("five-dice"), 254.5877, 0.002);
    let only_fours = format!("{JOKER} upper=0 filled=five-of-a-kind five-of-a-kind=50");
    for (line, text, value) in [
        ("five-dice dice=1,1,6,6,6 rolls=2", "keep 6 6 6", 265.1134),
        ("five-dice dice=6,1,6,1,6 rolls=2", "score full-house", 253.9092),
        ("five-dice dice=1,1,3,4,6 rolls=1", "keep 3 4", 245.1633),
        ("five-dice dice=1,1,3,4,6 rolls=1", "keep 1 1", 245.1411),
        (&only_fours, "score fours", 383.0659),
    ] {
        assert_near(move_value(line, text), value, 0.002);
    }
    assert_eq!(ranked(&only_fours).len(), 1);
    assert_simulates("five-dice dice=1,1,6,6,6 rolls=2", "optimal", 300, 265.1134);
    assert_simulates("five-dice dice=1,1,3,4,6 rolls=1", "optimal", 300, 245.1633);
    assert_simulates(&only_fours, "optimal", 300, 383.0659);
}

#[test]
fn hands_score_by_the_official_rules() {
    for (dice, category, points) in [
        ([1, 2, 3, 3, 4], SmallStraight, 30),
        ([3, 4, 4, 6, 6], SmallStraight, 0),
        ([2, 3, 4, 5, 6], LargeStraight, 40),
        ([3, 3, 3, 5, 6], ThreeOfAKind, 20),
        ([3, 3, 3, 5, 6], FourOfAKind, 0),
        ([2, 2, 5, 5, 5], FullHouse, 25),
        ([5, 5, 5, 5, 5], FullHouse, 0),
        ([5, 5, 5, 5, 5], FiveOfAKind, 50),
        ([1, 5, 5, 2, 5], Upper(5), 15),
    ] {
        assert_eq!(
            category.points(Handful::from_iter(dice), false),
            points,
            "{dice:?} in {category}"
        );
    }
}

#[test]
fn a_joker_goes_to_its_own_box_then_below_then_above() {
    let totals = |filled: &str, box_holds| {
        let game: FiveDice =
            position(&format!("{JOKER} filled=five-of-a-kind,{filled} five-of-a-kind={box_holds}"));
        Vec::from_iter(
            game.moves()
                .into_iter()
                .map(|choice| format!("{choice} {}", game.after(choice).card().total)),
        )
    };
    let most = "threes,fives,sixes,three-of-a-kind,four-of-a-kind,small-straight,chance";
    assert_eq!(totals(most, 0), ["score fours 20"]);
    assert_eq!(
        totals(&format!("{most},fours"), 50),
        ["score full-house 125", "score large-straight 140"]
    );
    assert_eq!(
        totals(&format!("{most},fours,full-house,large-straight"), 50),
        ["score ones 100", "score twos 100"]
    );
}

#[test]
fn the_upper_bonus_is_paid_once_at_63() {
    let total = |upper| {
        position::<FiveDice>(&format!(
            "five-dice dice=1,1,2,3,4 filled=twos,threes,fives,sixes upper={upper}"
        ))
        .after(Move::Score(Upper(1)))
        .card()
        .total
    };
    assert_eq!([60, 61, 63].map(total), [2, 37, 2]);
}

#[test]
fn impossible_and_ambiguous_positions_are_refused() {
    for (pairs, why) in [
        ("filled=five-of-a-kind", "ambiguous"),
        ("rolls=1", "ambiguous"),
        ("five-of-a-kind=50", "cannot arise"),
        ("upper=7 filled=twos", "cannot arise"),
        ("dice=1,2,3", "5 dice"),
        ("filled=chanse", "Did you mean chance?"),
    ] {
        assert!(refusal(&format!("five-dice {pairs}")).contains(why), "{pairs}");
    }
}

#[test]
fn the_solver_agrees_with_a_search() {
    // Two rounds, with a joker, its bonus and the upper bonus all in reach.
    let filled = Category::ALL
        .iter()
        .filter(|category| ![Upper(6), FullHouse].contains(category))
        .map(|category| category.name());
    let line = format!(
        "five-dice upper=45 five-of-a-kind=50 filled={}",
        filled.collect::<Vec<_>>().join(",")
    );
    let mut search = Search::<FiveDice>::new();
    search.sorted = true;
    search.assert_agrees(
        position(&line),
        |game| game.phase != Phase::Choosing || !game.kept.contains(&true),
        0.001,
    );
}

#[test]
fn a_match_from_a_position_claims_no_total() {
    let told = |filled: &str| {
        let line = format!("five-dice dice=1,2,3,4,6 {filled}");
        let (session, told) = story("demo", &line, &["score small-straight"]);
        format!("{told} {}", session.matches()[0].now().standing())
    };
    assert_eq!(told(""), "You scored 30 in Small straight. Total 30. 30 points");
    assert_eq!(
        told("upper=41 filled=fours,fives,sixes"),
        "You scored 30 in Small straight. 30 points in the boxes left"
    );
}

#[test]
fn each_rule_has_its_worth() {
    let worths = [162.25, 202.21, 208.82, 224.63, 228.76, 235.84, 237.65, 241.43];
    for (known, worth) in (1..).zip(worths) {
        assert_simulates("five-dice", &format!("playbook-{known}"), 3000, worth);
    }
}

#[test]
fn each_rule_does_what_it_says() {
    let no_kinds = "three-of-a-kind,four-of-a-kind,five-of-a-kind five-of-a-kind=0";
    for (dice, rolls, filled, rule, choice) in [
        ("2,2,5,5,6", 2, "", "most-alike", "keep 5 5"),
        ("3,3,3,3,3", 2, "", "most-alike", "score five-of-a-kind"),
        ("1,2,3,4,6", 1, "", "take-the-straight", "keep 1 2 3 4"),
        ("1,2,3,4,6", 0, "", "take-the-straight", "score small-straight"),
        ("1,2,3,4,5", 2, "large-straight", "take-the-straight", "score small-straight"),
        ("1,4,4,5,5", 2, "fives", "chase-open-boxes", "keep 4 4"),
        ("4,4,5,5,5", 2, "fives,full-house", "most-alike", "keep 5 5 5"),
        ("4,4,5,5,5", 2, &format!("fives,full-house,{no_kinds}"), "chase-open-boxes", "keep 4 4"),
        ("2,4,4,4,5", 0, "", "three-go-up", "score fours"),
        ("2,2,6,6,6", 0, "", "three-go-up", "score full-house"),
        ("2,4,4,4,4", 0, "fours", "three-go-up", "score four-of-a-kind"),
        ("2,3,4,5,5", 0, "small-straight", "miss-cheaply", "score ones"),
        ("1,3,4,6,6", 0, "", "miss-cheaply", "score chance"),
        ("1,2,2,3,6", 0, "", "miss-cheaply", "score twos"),
        ("1,1,3,4,6", 0, "ones", "drop-a-long-shot", "score five-of-a-kind"),
        ("1,1,3,4,6", 0, &format!("ones,{no_kinds}"), "drop-a-long-shot", "score full-house"),
        ("1,1,3,4,6", 2, "", "keep-the-middle", "keep 3 4"),
        ("1,1,3,4,6", 2, "small-straight,large-straight", "most-alike", "keep 1 1"),
        ("1,1,1,3,3", 2, "", "fill-the-house", "score full-house"),
        ("1,1,4,4,6", 1, "fours", "fill-the-house", "keep 1 1 4 4"),
        ("2,2,5,5,5", 2, "", "most-alike", "keep 5 5 5"),
    ] {
        let filled = if filled.is_empty() { String::new() } else { format!("filled={filled}") };
        let line = format!("five-dice dice={dice} rolls={rolls} {filled}");
        let ruling = setup(&line).begin().ruling().unwrap();
        assert_eq!(
            (ruling.rule.id.0, ruling.choice.to_string().as_str()),
            (rule, choice),
            "{line}"
        );
    }
}

use super::playbook::PLAYBOOK;
use super::rules::ExactChange;
use crate::games::testing::*;

#[test]
fn the_three_cases_play_out() {
    let told = story("till-32", "exact-change", &["25", "5", "1"]).1;
    assert!(
        told.contains("Pay 31 cents")
            && told.contains("That's par!")
            && told.contains("You put down a quarter."),
        "{told}"
    );
    let told = story("till-93", "exact-change", &["2", "10", "hello", ""]).1;
    assert!(
        told.contains("Pay 18 cents") && told.ends_with("You paid 10 cents, 8 cents short."),
        "{told}"
    );
    assert_eq!(told.matches("Refused").count(), 2);
    let told = story("till-75", "exact-change", &["25"; 4]).1;
    assert!(told.contains("Pay 78 cents") && told.contains("22 cents over"), "{told}");
}

#[test]
fn par_is_the_fewest_coins_not_the_largest_first() {
    assert_eq!(value("exact-change target=31"), 3.0);
    assert_eq!(value("exact-change target=20 coins=1,10,11"), 2.0);
    assert_simulates("exact-change target=31", "optimal", 10, -3.0);
    assert_simulates("exact-change target=20 coins=1,10,11", "optimal", 10, -2.0);
    assert_simulates("exact-change target=20 coins=1,10,11", "largest-first", 10, -10.0);
}

#[test]
fn a_hidden_total_is_not_told() {
    let situation = |line| story("till-32", line, &["10", "5"]).0.matches()[0].now().situation();
    assert!(
        situation("exact-change").contains("15")
            && !situation("exact-change total=hidden").contains("15")
    );
}

#[test]
fn a_set_of_coins_is_checked() {
    for coins in ["5,10", "1,1", "1,100", "0,1", "", "1,2,3,4,5,6,7,8,9"] {
        assert!(refusal(&format!("exact-change coins={coins}")).contains("including 1"), "{coins}");
    }
}

#[test]
fn the_solver_agrees_with_a_search() {
    Search::<ExactChange>::new().assert_agrees(
        position("exact-change coins=1,10,11"),
        |_| true,
        1e-9,
    );
}

#[test]
fn no_price_is_told_before_it_is_drawn() {
    assert_eq!(setup("exact-change par=yes").begin().situation(), "The price is still to come.");
}

#[test]
fn each_rule_has_its_worth() {
    for (coins, first, both) in [
        ("1,5,10,25", 470.0, 470.0),
        ("1,10,25", 630.0, 540.0),
        ("1,10,11", 819.0, 615.0),
        ("1,5,18,25", 458.0, 389.0),
        ("1,3,7,16,40", 346.0, 340.0),
    ] {
        let line = format!("exact-change coins={coins}");
        for (strategy, all_prices) in [("playbook-1", first), ("playbook", both)] {
            let mean = -all_prices / 99.0;
            assert_near(assert_simulates(&line, strategy, 200, mean).unwrap(), mean, 1e-9);
        }
        assert_near(value(&line), both / 99.0, 1e-9);
    }
}

#[test]
fn the_second_rule_speaks_only_where_it_saves_coins() {
    for (pairs, rule, coin) in [
        ("target=30", "largest-first", "25"),
        ("target=30 coins=1,10,25", "count-both-ways", "10"),
        ("target=55 coins=1,10,25", "largest-first", "25"),
        ("target=7 coins=1", "largest-first", "1"),
    ] {
        let ruling = setup(&format!("exact-change {pairs}")).begin().ruling().unwrap();
        assert_eq!((ruling.rule.id.0, ruling.choice.to_string().as_str()), (rule, coin), "{pairs}");
    }
    let text = |line| (PLAYBOOK.rules[1].text)(&position(line));
    assert!(text("exact-change").contains("does not apply"));
    assert!(text("exact-change coins=1,10,25").starts_with("Count the coins"));
}

#[test]
fn an_exception_shows_the_coins_that_make_par() {
    assert_eq!(
        reason("exact-change target=20 coins=1,10,12,13", "13"),
        "the rest then takes 1 coin (10), but after a 13-cent coin it takes 7"
    );
}

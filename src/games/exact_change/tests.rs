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

use super::input::{BadInput, whole_number};
use super::pairs::Pairs;
use super::words::{count, inert, percent, signed, thousands};

#[test]
fn an_unknown_word_gets_the_nearest_spelling_and_the_choices() {
    let error = BadInput::unknown("colour", "gren", &["red", "green", "blue"]);
    let expected = "unknown colour \"gren\". Did you mean green? Choose red, green or blue.";
    assert_eq!(error.0, expected);
}

#[test]
fn a_number_is_read_however_it_is_spelled_unless_that_is_ambiguous() {
    for million in ["1000000", "1,000,000", "1_000_000", " 1e6 ", "1E6", "0.1e7", "1 000 000"] {
        assert_eq!(whole_number(million), Some(1_000_000), "{million}");
    }
    for other in ["1,5", "1.000", "1.5", "-1", "1e-1", "1e30", "", "many"] {
        assert_eq!(whole_number(other), None, "{other}");
    }
}

fn read(line: &str) -> Result<String, String> {
    let words: Vec<_> = line.split(' ').collect();
    Pairs::parse(&words).map(|pairs| pairs.to_string()).map_err(|error| error.0)
}

#[test]
fn spacing_and_case_do_not_matter() {
    for line in ["goal=50 vs=fox", "GOAL = 50 vs= Fox", "goal =50, vs = fox"] {
        assert_eq!(read(line).unwrap(), "goal=50 vs=fox");
    }
    assert_eq!(read("coins=1, 5, 10 open= roll=3").unwrap(), "coins=1, 5, 10 open= roll=3");
}

#[test]
fn a_missing_sign_is_pointed_out() {
    assert!(read("goal 50").unwrap_err().ends_with("Did you mean \"goal=50\"?"));
    assert!(read("=").is_err() && read("a==1").is_err());
}

#[test]
fn control_characters_are_spelled_out() {
    assert_eq!(inert("a\x1b[2J\u{9b}\u{202e}é"), "a\\u{1b}[2J\\u{9b}\\u{202e}é");
}

#[test]
fn only_certainty_rounds_to_the_ends() {
    let shown = [0.0, 0.0001, 0.5, 0.9999, 1.0].map(percent);
    assert_eq!(shown, ["0.0%", "<0.1%", "50.0%", ">99.9%", "100.0%"]);
}

#[test]
fn nouns_agree_with_their_number() {
    let said = [count(1, "die"), count(2, "die"), count(2, "match"), count(1, "coin")];
    assert_eq!(said, ["1 die", "2 dice", "2 matches", "1 coin"]);
    assert_eq!(thousands(1_002_030_u32), "1,002,030");
}

#[test]
fn a_change_that_rounds_to_nothing_has_no_sign() {
    let to_a_tenth = |change: f64| signed(format!("{change:.1} tables"));
    assert_eq!([-0.04, -0.0, 0.04].map(to_a_tenth), ["0.0 tables"; 3]);
    assert_eq!([-0.06, 10.0].map(to_a_tenth), ["-0.1 tables", "+10.0 tables"]);
    assert_eq!([-3, 0, 3].map(signed), ["-3", "0", "+3"]);
}

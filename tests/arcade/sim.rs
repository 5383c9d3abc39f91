//! `tossup sim`: its figures and its comparisons.

use serde_json::{Value, json};

use crate::support::home::Home;

#[test]
fn the_output_is_the_same_on_any_number_of_threads() {
    let home = Home::new();
    let [one, three] = [1, 3].map(|threads| {
        home.json(&format!(
            "sim loaded-coin --strategy kelly --games 3000 --seed demo --threads {threads}"
        ))
    });
    let [low, exact, high] = ["low", "exact", "high"].map(|field| one[field].as_f64().unwrap());
    assert!(one == three && one["games"] == 3000 && low < exact && exact < high, "{one}");
}

#[test]
fn a_share_has_an_interval_that_is_possible_and_the_options_are_given() {
    let home = Home::new();
    let line = "sim shut-the-box --games 20 --seed s3";
    let found = home.json(line);
    assert!(
        found["low"].as_f64() >= Some(0.0) && found["high"].as_f64() > found["mean"].as_f64(),
        "{found}"
    );
    assert_eq!(found["options"], json!({ "tiles": 9, "one-die": "yes" }));
    assert!(home.run(&format!("{line} --csv"), "").out.contains(",tiles=9 one-die=yes,"));
}

#[test]
fn the_spread_is_that_of_the_rows() {
    let home = Home::new();
    let line = "sim loaded-coin --strategy kelly --games 300 --seed demo";
    let rows = home.run(&format!("{line} --each --csv"), "").out;
    let mut scores: Vec<f64> =
        rows.lines().skip(1).map(|row| row.split(',').nth(3).unwrap().parse().unwrap()).collect();
    scores.sort_by(f64::total_cmp);
    let found = home.json(line);
    let mean = scores.iter().sum::<f64>() / 300.0;
    let sd = (scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / 299.0).sqrt();
    assert!(
        (found["mean"].as_f64().unwrap() - mean).abs() < 1e-9
            && (found["sd"].as_f64().unwrap() - sd).abs() < 1e-9
    );
    assert_eq!(found["quantiles"]["p50"].as_f64(), Some(scores[149]));
    assert_eq!(
        found["histogram"]
            .as_array()
            .unwrap()
            .iter()
            .map(|bin| bin["count"].as_u64().unwrap())
            .sum::<u64>(),
        300
    );
}

fn width(found: &Value) -> f64 {
    found["high"].as_f64().unwrap() - found["low"].as_f64().unwrap()
}

#[test]
fn strategies_on_the_same_dice_differ_by_less_noise_than_either_has() {
    let home = Home::new();
    let line = "sim pig --games 2000 --seed demo --strategy hold-at-20";
    let both = home.json(&format!("{line} --strategy hold-at-21"));
    assert_eq!(both["strategies"][0]["mean"], home.json(line)["mean"]);
    assert!(width(&both["differences"][0]) < 0.8 * width(&both["strategies"][0]), "{both}");
}

#[test]
fn no_strategy_stops_a_match_that_is_played_to_the_last_coin() {
    let found =
        Home::new().json("sim match-coins coins=4 purse=5 stop=no --games 8000 --seed demo");
    let won = found["wins"].as_f64().unwrap() / 8000.0;
    assert!((won - 5.0 / 8.0).abs() < 0.02 && found["exact"] == 5.0, "{found}");
}

#[test]
fn a_figure_has_only_the_digits_that_it_has_earned() {
    let home = Home::new();
    let told = |line| home.run(line, "").out;
    let few = told("sim penney --games 20 --seed demo");
    assert!(few.contains("Share won: 75%. 95% interval: 51% to 91%.\nExact: 66.6667%."), "{few}");
    assert!(told("odds match-coins purse=8").contains(": 20% (1/5)"));
}

#[test]
fn an_interval_allows_for_an_outcome_that_has_not_come_up() {
    let home = Home::new();
    let line = |seed| format!("sim loaded-coin --strategy all-in --games 10 --seed {seed}");
    let broke =
        (0..20).map(|seed| home.json(&line(seed))).find(|found| found["mean"] == 0.0).unwrap();
    assert!(broke["low"] == 0.0 && broke["high"].as_f64() > broke["exact"].as_f64(), "{broke}");
}

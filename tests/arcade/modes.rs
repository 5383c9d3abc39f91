//! Puzzles and the Tour, from the command line.

use std::fs;

use serde_json::Value;

use crate::support::home::{Home, any_moves, run};

#[test]
fn odds_gives_the_same_answer_as_the_worksheet() {
    let home = Home::new();
    let listed = home.json("puzzles --list 15 --seed demo");
    let puzzles = listed.as_array().unwrap();
    assert!(
        puzzles.len() == 15 && puzzles.iter().filter(|puzzle| puzzle["trap"] == true).count() >= 5
    );
    for puzzle in &puzzles[..5] {
        let position: Vec<&str> = puzzle["position"]
            .as_array()
            .unwrap()
            .iter()
            .map(|word| word.as_str().unwrap())
            .collect();
        let odds =
            home.json(&format!("odds {} {}", puzzle["game"].as_str().unwrap(), position.join(" ")));
        assert!(
            odds["moves"][0]["move"] == puzzle["best"] && puzzle["difficulty"].is_u64(),
            "{puzzle}"
        );
    }
}

/// The lines of a frozen recording, without the first.
fn frozen(name: &str) -> Vec<Value> {
    let text = fs::read_to_string(format!(
        "{}/tests/recordings/format-2/{name}.jsonl",
        env!("CARGO_MANIFEST_DIR")
    ))
    .unwrap();
    text.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_days_puzzles_are_the_same_on_every_machine_and_count_only_toward_the_rating() {
    let home = Home::new();
    let recorded = frozen("puzzles");
    let answers: String =
        recorded.iter().filter_map(|line| Some(format!("{}\n", line["best"].as_str()?))).collect();
    let told = home.run("puzzles --date 2026-01-02", &answers).out;
    assert!(
        told.contains("Right, right, right, right, right. 5/5")
            && told.contains("tossup puzzles --date 2026-01-02"),
        "{told}"
    );
    let text = fs::read_to_string(&home.recordings()[0]).unwrap();
    let lines = text.lines().map(|line| {
        let mut line: Value = serde_json::from_str(line).unwrap();
        line.as_object_mut().unwrap().shift_remove("at");
        line
    });
    let is_start = |line: &Value| line["kind"] == "start";
    assert!(
        text.starts_with("{\"tossup\":2,")
            && lines.filter(is_start).eq(recorded.into_iter().filter(is_start))
    );
    let stats = home.json("stats");
    assert!(stats["games"] == 0 && stats["puzzles"]["rating"].as_u64() > Some(1200), "{stats}");
}

#[test]
fn a_position_that_cannot_arise_is_refused_by_file_and_line() {
    let home = Home::new();
    let first = r#"{"tossup":2,"seed":"x","started":"2026-01-02T00:00:00Z","origin":"chosen","mode":"rush"}"#;
    let start = r#"{"match":1,"kind":"start","game":"pig","options":{},"position":{"me":0,"them":0,"turn":1}}"#;
    fs::write(home.path("odd.jsonl"), format!("{first}\n{start}\n")).unwrap();
    let ran = run(home.command("verify").arg(home.path("odd.jsonl")), "");
    assert!(
        ran.status == 1 && ran.err.contains("odd.jsonl, line 2: that position cannot arise"),
        "{}",
        ran.err
    );
}

#[test]
fn plain_mode_reads_the_best_three_moves_and_yours_and_the_rest_on_request() {
    let rush = |input| Home::new().run("puzzles --rush --game penney --seed elm", input).out;
    let answer = "hhh\nhhhh\nhhhhh\n";
    let first = |told: &str| told.split("Mistakes left: 2").next().unwrap().to_owned();
    let told = first(&rush(answer));
    assert_eq!(told.matches("Chance: ").count(), 4, "{told}");
    assert!(told.contains(", your move.") && told.contains("Type moves to hear"), "{told}");
    let asked = format!("{answer}moves\n");
    assert!(
        rush(&asked).matches("Chance: ").count() >= rush(answer).matches("Chance: ").count() + 7
    );
}

#[test]
fn a_rules_worksheet_names_the_rule_that_makes_each_answer() {
    let listed = Home::new().json("puzzles --rule end-the-race --list 10 --seed demo");
    let ruled = listed.as_array().unwrap().iter().filter(|it| it["rule"] == "end-the-race");
    assert!((6..=8).contains(&ruled.count()), "{listed}");
}

#[test]
fn a_costly_move_becomes_a_puzzle() {
    let home = Home::new();
    assert!(home.run("puzzles --mistakes", "").out.contains("no mistakes to go over yet"));
    home.run("play pig goal=20 --seed demo", &"hold\n".repeat(30));
    assert!(home.run("puzzles --mistakes", "roll\n").out.contains("Right: roll"));
}

#[test]
fn a_tour_is_played_by_number_and_counts_in_the_statistics() {
    let home = Home::new();
    let told = home.run("tour goal=30 --seed demo", &any_moves(150)).out;
    assert!(
        told.contains("Table 2 of 9")
            && told.contains("%: worth")
            && told.contains("tossup tour goal=30 --seed demo")
    );
    assert_eq!(home.json("stats")["tour"]["played"], 1);
    assert_eq!(home.run("tour gaol=30", "").status, 2);
}

#[test]
fn the_tours_odds_and_simulation_agree() {
    let home = Home::new();
    let found = home.json("sim tour --seed demo --strategy optimal");
    let value = home.json("odds tour")["value"].as_f64();
    assert!(found["low"].as_f64() < value && value < found["high"].as_f64(), "{found}");
    assert!(home.json("odds tour goal=75")["value"].as_f64() < value);
}

#[test]
fn a_deal_with_no_choice_in_it_is_one_line() {
    let told = Home::new().run("tour --seed fern", "1\n1\n").out;
    assert!(
        told.contains("16.\nMatch 1: Versus Dice. You lost, 1 of 6.\nYour deal pays"),
        "{told}"
    );
}

#[test]
fn a_deal_names_the_charm_that_helps_it_and_the_chance_that_it_needs() {
    let told = Home::new().run("tour --seed fern", "1\n").out;
    assert!(told.contains("Wins 26, with Loose tile, breaks even near 1 in 7"), "{told}");
    assert_eq!(told.matches(", with Loose tile").count(), 1);
}

#[test]
fn an_unfinished_run_is_open_and_the_tour_takes_only_a_goal() {
    let home = Home::new();
    assert!(home.run("tour --seed fern", "1\n").out.contains("\nPurse: 20. Goal: 50.\nSeed"));
    assert_eq!(home.json("history")[0]["open"], true);
    assert_eq!(home.run("tour deck=9", "").status, 2);
}

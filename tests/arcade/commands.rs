//! The commands that print and exit, and what they make of bad input.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::home::{Home, run};

#[test]
fn verify_lists_the_moves_and_the_draws_of_the_published_stream() {
    let home = Home::new();
    home.run("play versus-dice --seed Demo", "no\n");
    for name in ["last", "DEMO"] {
        let verified = home.json(&format!("verify {name}"));
        let played = &verified["matches"][0];
        assert_eq!((&verified["ok"], &verified["seed"]), (&json!(true), &json!("demo")));
        assert_eq!(
            [&played["moves"], &played["draws"], &played["outcome"], &played["score"]],
            [&json!(["roll"]), &json!([6, 6, 2, 2, 3, 1, 5, 1]), &json!("loss"), &json!(1)]
        );
    }
}

#[test]
fn odds_ranks_every_move() {
    let odds = Home::new().json("odds penney theirs=hht");
    assert_eq!(
        (&odds["value"], &odds["exact"], &odds["moves"][0]["move"]),
        (&json!(0.75), &json!("3/4"), &json!("pick THH"))
    );
    let values: Vec<f64> = odds["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|choice| choice["value"].as_f64().unwrap())
        .collect();
    assert!(values.len() == 7 && values.is_sorted_by(|a, b| a >= b));
}

#[test]
fn the_playbook_prices_pigs_rules_and_scales_them_with_the_goal() {
    let home = Home::new();
    let pig = &home.json("playbook Pig")[0];
    let worths = pig["rules"].as_array().unwrap().iter().map(|rule| &rule["worth"]);
    let figures = worths.chain([&pig["best"]]).map(|it| format!("{:.4}", it.as_f64().unwrap()));
    assert_eq!(Vec::from_iter(figures), ["0.4917", "0.5158", "0.5258", "0.5306"]);
    let sim = home.json("sim pig vs=owl --strategy playbook-2 --games 1");
    assert_eq!(sim["exact"], pig["rules"][1]["worth"]);
    let page = home.run("playbook pig goal=50", "").out;
    assert!(page.contains("Once either has 21") && page.contains("Neller"), "{page}");
}

#[test]
fn holding_too_early_is_a_named_habit_and_no_longer_sound() {
    let home = Home::new();
    home.run("play pig --seed otter", &"roll\nroll\nhold\n".repeat(60));
    let review = &home.json("review")["matches"][0];
    assert_eq!(review["mistakes"][0]["rule"].as_str().map(|id| id.is_empty()), Some(false));
    assert!(review["close_decisions"].as_u64() < review["decisions"].as_u64());
    assert!(["uneven", "wild"].contains(&review["grade"].as_str().unwrap()), "{review}");
    let habit = &home.json("stats")["habits"][0];
    let mistakes = review["mistakes"].as_array().unwrap().iter();
    let costs = mistakes.filter(|it| it["rule"] == habit["rule"]).map(|it| it["cost"].as_f64());
    let costs: Vec<f64> = costs.flatten().collect();
    assert_eq!((&habit["game"], &habit["broken"]), (&json!("pig"), &json!(costs.len())));
    assert!((habit["cost"].as_f64().unwrap() - costs.iter().sum::<f64>()).abs() < 1e-9);
    let heard = home.run("--plain", "playbook\nplaybook pig\nlesson keep pace\n").out;
    for said in
        ["pig: 0 learned of 3.", "Wins against Owl: 52.58%.", "Rolling is best.", "Puzzle 1 of 5"]
    {
        assert!(heard.contains(said), "no {said:?} in {heard}");
    }
}

#[test]
fn a_wrong_call_exits_2_and_names_the_cause() {
    let home = Home::new();
    for (line, message) in [
        ("play pgi", "Did you mean pig?"),
        ("playbook versus-dice", "pure luck"),
        ("playbook pig vs=human", "computer opponent"),
        ("sim pig --strategy playbook-4", "from 1 to 3"),
        ("play pig gaol=5", "Did you mean goal?"),
        ("play pig goal=5", "from 10 to 200"),
        ("play pig vs=optimul", "Did you mean optimal?"),
        ("play pig goal", "expected KEY=VALUE"),
        ("play pig goal=10 goal=20", "twice"),
        ("play", "name a game"),
        ("pgi", "Did you mean pig?"),
        ("sim pig --gmaes 5", "Did you mean --games?"),
        ("sim pig --games 1,5", "whole number"),
        ("sim pig --each", "needs --csv"),
        ("daily --date 03/04/2026", "year first"),
        ("play pig me=4", "unknown pig option"),
        ("odds pig turn=1", "cannot arise"),
        ("sim pig --strategy hold", "Choose hold-at-N, optimal, random, playbook or playbook-N"),
        ("sim pig vs=human", "vs=human"),
        ("sim pig --games 0", "--games"),
        ("stats --json --csv", "but not both"),
        ("daily --date 2026-02-30", "a day of the calendar"),
        ("--seed \x1b[2J", "control characters"),
        ("play \x1b[2J", "\\u{1b}[2J"),
    ] {
        let ran = home.run(line, "");
        assert!(
            ran.status == 2 && ran.err.contains(message) && ran.out.is_empty(),
            "{line}: {}",
            ran.err
        );
        assert!(!ran.err.contains('\x1b') && !ran.err.to_lowercase().contains("backtrace"));
    }
    assert!(home.recordings().is_empty());
}

#[test]
fn a_bad_file_exits_1_with_its_name_and_line() {
    let home = Home::new();
    assert!(home.run("replay", "").err.contains("no recordings yet"));
    home.run("play versus-dice --seed demo", "");
    let (good, path) = (fs::read_to_string(&home.recordings()[0]).unwrap(), home.path("bad.jsonl"));
    fs::write(&path, good.replace("[6,6,2,2]", "[6,6,2,3]")).unwrap();
    let ran = run(home.command("verify --json last").arg(&path), "");
    assert!(ran.err.contains("bad.jsonl, line 4: expected seat 1's draw [6, 6, 2, 2] in match 1, found seat 1's draw [6, 6, 2, 3]"), "{}", ran.err);
    assert_eq!(
        (
            ran.status,
            Vec::from_iter(
                ran.out
                    .lines()
                    .map(|line| serde_json::from_str::<Value>(line).unwrap()["ok"].clone())
            )
        ),
        (1, vec![json!(true), json!(false)])
    );

    fs::write(&path, &good[..good.len() - 9]).unwrap();
    let ran = run(home.command("verify").arg(&path), "");
    assert!(ran.status == 0 && ran.err.contains("cut short"));

    fs::File::create(&path).unwrap().set_len(200_000_001).unwrap();
    let ran = run(home.command("review").arg(&path), "");
    assert!(ran.status == 1 && ran.err.contains("200 MB"));
}

#[test]
fn history_and_statistics_name_a_damaged_file_and_go_on() {
    let home = Home::new();
    home.run("play versus-dice --seed =1+1", "y\ny\n");
    home.run("replay", "");
    let damaged = home.path("recordings/damaged.jsonl");
    fs::write(&damaged, "\x1b[2J").unwrap();
    for line in ["history", "stats", "stats --csv"] {
        let ran = home.run(line, "");
        assert!(ran.status == 0 && ran.err.contains("damaged.jsonl"), "{line}");
    }
    let (history, stats) = (home.json("history"), home.json("stats"));
    assert_eq!(
        (&history[0]["seed"], &stats["games"], &stats["by_game"]["versus-dice"]["games"]),
        (&json!("=1+1"), &json!(3), &json!(3))
    );
    assert_eq!(
        stats["by_game"]["versus-dice"]["expected"].as_f64().map(|share| (share * 6912.0).round()),
        Some(5537.0)
    );
    assert_eq!(fs::read_to_string(damaged).unwrap(), "\x1b[2J");
}

#[test]
fn a_seed_is_inert_in_file_names_and_csv() {
    let home = Home::new();
    home.run("play versus-dice --seed ../../x:*", "");
    assert!(home.recordings()[0].to_str().unwrap().ends_with("-______x__.jsonl"));
    assert!(
        home.run("sim versus-dice --games 1 --csv --seed =cmd()", "").out.contains(",'=cmd(),")
    );
}

#[test]
fn a_command_as_people_type_it_does_what_the_tidy_one_does() {
    let home = Home::new();
    for (typed, tidy) in [
        ("pig --seed a", "play pig --seed a"),
        ("Five Dice --seed a", "play five-dice --seed a"),
        ("odds five_dice", "odds five-dice"),
        ("--seed-hex 6162 pig", "play pig --seed ab"),
        ("pig --goal 50 --seed a", "play pig goal=50 --seed a"),
        ("odds pig goal = 50", "odds pig goal=50"),
        ("odds exact-change coins=1, 5, 10", "odds exact-change coins=1,5,10"),
        ("odds shut-the-box one-die=false", "odds shut-the-box one-die=no"),
        ("sim versus-dice --games 1e3 --seed a", "sim versus-dice --games 1000 --seed a"),
        ("SIM versus-dice --games 1,000 --seed a", "sim versus-dice --games 1000 --seed a"),
        ("daily --date 2026/1/2", "daily --date 2026-01-02"),
        ("daily --date today", "daily"),
    ] {
        let [typed_run, tidy_run] =
            [typed, tidy].map(|line| home.run(&format!("{line} --no-record"), ""));
        assert_eq!(
            (typed_run.status, typed_run.out),
            (0, tidy_run.out),
            "{typed}: {}",
            typed_run.err
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn json_escapes_every_character_that_a_terminal_would_obey() {
    let home = Home::new();
    home.run("play versus-dice", "");
    fs::rename(&home.recordings()[0], home.path("recordings/\u{9b}2J.jsonl")).unwrap();
    let listed = home.run("history --json", "").out;
    assert!(listed.contains("2J.jsonl") && !listed.contains('\u{9b}'));
}

#[test]
fn review_splits_a_result() {
    let home = Home::new();
    home.run("play exact-change --seed till-32", "10\n10\n10\n1\n");
    let review = &home.json("review")["matches"][0];
    assert_eq!(
        ["start", "luck", "skill", "opponent", "end"].map(|field| review[field].as_f64().unwrap()),
        [-3.0, 0.0, -1.0, 0.0, -4.0]
    );
    assert_eq!(
        review["mistakes"],
        json!([{ "played": "10", "best": "25", "cost": 1.0, "rule": "largest-first", "step": 1, "mark": "mistake", "position": { "target": 31 } }])
    );
}

#[test]
fn completions_and_the_man_page_know_the_catalog() {
    let home = Home::new();
    let page = home.run("man", "").out.replace('\\', "");
    assert!(page.contains("--strategy") && !page.contains("(1)"));
    for line in
        ["completions bash", "completions zsh", "completions fish", "completions powershell", "man"]
    {
        assert!(home.run(line, "").out.replace('\\', "").contains("shut-the-box"), "{line}");
    }
}

#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    let home = Home::new();
    home.run("play versus-dice", "");
    for line in [
        "",
        "--help",
        "play pig",
        "replay",
        "verify --json",
        "resume",
        "history",
        "stats --csv",
        "stats --json",
        "odds pig",
        "review",
        "sim penney --games 9",
        "daily",
        "completions fish",
        "man",
    ] {
        let closed = std::io::pipe().unwrap().1;
        let ended = home
            .command(line)
            .stdin(Stdio::null())
            .stdout(closed)
            .stderr(Stdio::piped())
            .output()
            .unwrap();
        assert_eq!(
            (ended.status.code(), String::from_utf8(ended.stderr).unwrap()),
            (Some(0), String::new()),
            "{line}"
        );
    }
}

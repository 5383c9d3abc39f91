//! `tossup sim`: its figures, its comparisons, and players' own programs.

use serde_json::{Value, json};

use crate::support::home::{Home, Ran, run};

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

fn with_bot(home: &Home, line: &str, bot: &str) -> Ran {
    run(home.command(line).args(["--bot", bot]), "")
}

#[cfg(unix)]
#[test]
fn a_bot_meets_the_same_dice_as_the_strategy_that_it_plays() {
    assert_holds_at_20(
        r#"sh -c 'while read -r line; do
            turn=${line#*turn\":}
            if [ "${turn%%\}*}" -ge 20 ]; then echo hold; else echo roll; fi
        done'"#,
    );
}

#[cfg(unix)]
#[test]
#[ignore = "it needs python3, and .ci/run runs it"]
fn the_example_bot_holds_at_20() {
    assert_holds_at_20(&format!("python3 '{}/examples/pig_bot.py'", env!("CARGO_MANIFEST_DIR")));
}

#[cfg(unix)]
fn assert_holds_at_20(bot: &str) {
    let home = Home::new();
    let line = "sim pig --games 300 --seed demo";
    let alone = with_bot(&home, &format!("{line} --json"), bot);
    let found: Value = serde_json::from_str(&alone.out).expect(&alone.err);
    let named = home.json(&format!("{line} --strategy hold-at-20"));
    assert_eq!([&found["wins"], &found["scores"]], [&named["wins"], &named["scores"]]);

    assert!((0.05..0.1).contains(&found["skill_lost"].as_f64().unwrap()), "{found}");
    let worst = &found["costliest"][0];
    let position: Vec<&str> =
        worst["position"].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect();
    assert_eq!(
        home.json(&format!("odds pig {}", position.join(" ")))["moves"][0]["move"],
        worst["best"]
    );

    let compared = with_bot(&home, &format!("{line} --strategy hold-at-20 --json"), bot).out;
    let difference = &serde_json::from_str::<Value>(&compared).unwrap()["differences"][0];
    assert_eq!([&difference["low"], &difference["high"]], [0.0, 0.0]);
}

#[cfg(unix)]
#[test]
fn a_bot_is_asked_one_line_without_the_seed() {
    let home = Home::new();
    with_bot(&home, "sim pig --seed demo", "sh -c 'head -n 1 > asked'");
    let asked: Value =
        serde_json::from_str(&std::fs::read_to_string(home.path("asked")).unwrap()).unwrap();
    let turn = &asked["position"]["turn"];
    let options = json!({ "goal": 100, "first": "you", "vs": "hold-at-20" });
    let position = json!({ "me": 0, "them": asked["position"]["them"], "turn": turn });
    assert!(
        turn.is_u64()
            && asked
                == json!({ "protocol": 1, "game": "pig", "options": options, "position": position, "moves": ["roll", "hold"] })
    );
}

#[cfg(unix)]
#[test]
fn a_bot_that_fails_is_named_with_its_position_and_leaves_nothing_running() {
    let home = Home::new();
    for (script, message) in [
        ("read q; echo fold", "answered \"fold\", but it is not one of the choices"),
        ("read q; exit 3", "exited without answering"),
        ("read q; tr -d x < /dev/zero", "without ending its line"),
        ("read q; echo roll; wait", "flush"),
    ] {
        // The lock is held for as long as the bot's own child lives.
        let held = std::fs::File::create(home.path("held")).unwrap();
        held.lock().unwrap();
        let bot = format!(
            "sh -c 'printf \"last \\033[2J words\" >&2; sleep 600 <&3 >/dev/null 2>&1 & {script}'"
        );
        let mut command = home.program("sh");
        command.args([
            "-c",
            "exec \"$0\" sim pig --seed demo --bot \"$1\" 3<&0",
            env!("CARGO_BIN_EXE_tossup"),
            &bot,
        ]);
        let ended = command.stdin(held).output().unwrap();
        drop(command);
        let said = String::from_utf8(ended.stderr).unwrap();
        assert!(ended.status.code() == Some(1) && said.contains(message), "{said}");
        assert!(
            said.contains("Position: pig me=") && said.contains("last \\u{1b}[2J words"),
            "{said}"
        );
        std::fs::File::open(home.path("held")).unwrap().lock().unwrap();
    }
    let missing = with_bot(&home, "sim pig", "./no-such-program");
    assert!(missing.status == 1 && missing.err.contains("cannot start the bot"));
    assert_eq!(with_bot(&home, "sim pig", "python3 'mine").status, 2);
}

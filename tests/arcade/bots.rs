//! `tossup sim --bot`: players' own programs.

use serde_json::{Value, json};

use crate::support::home::{Home, Ran, run};

fn with_bot(home: &Home, line: &str, bot: &str) -> Ran {
    run(home.command(line).args(["--bot", bot]), "")
}

#[test]
fn a_bot_meets_the_same_dice_as_the_strategy_that_it_plays() {
    assert_holds_at_20(
        r#"sh -c 'while read -r line; do
            turn=${line#*turn\":}
            if [ "${turn%%\}*}" -ge 20 ]; then echo hold; else echo roll; fi
        done'"#,
    );
}

#[test]
#[ignore = "it needs python3, and .ci/run runs it"]
fn the_example_bot_holds_at_20() {
    assert_holds_at_20(&format!("python3 '{}/examples/pig_bot.py'", env!("CARGO_MANIFEST_DIR")));
}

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
    assert_eq!(difference["mean"], 0.0);
    // Had any one of the 300 matches gone differently, this would be wider.
    assert!(difference["high"].as_f64().unwrap() < 0.013, "{difference}");
}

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
}

#[test]
fn a_bot_that_cannot_start_is_named_with_what_to_type() {
    let home = Home::new();
    std::fs::write(home.path("mine"), "").unwrap();
    std::fs::write(home.path("mine.py"), "").unwrap();
    for (bot, message) in [
        ("typo.py", "typo.py: there is no such program or file. Try --bot \"python3 typo.py\""),
        ("./mine.py 20", "./mine.py: permission denied. Try --bot \"python3 ./mine.py 20\""),
        ("mine", "Try --bot ./mine"),
    ] {
        let ran = with_bot(&home, "sim pig", bot);
        assert!(ran.status == 1 && ran.err.contains(message), "{}", ran.err);
    }
    assert_eq!(with_bot(&home, "sim pig", "python3 'mine").status, 2);
}

#[test]
fn a_bot_that_prints_two_lines_for_one_decision_is_not_scored() {
    for script in [
        r#"while read q; do printf "roll\nhold\n"; done"#,
        "read q; echo roll; echo roll; while read q; do echo hold; done",
        "while read q; do echo thinking; echo hold; done",
        // Its extra line is only seen once every match is over.
        "while read q; do echo hold; done; echo hold",
    ] {
        let ran = with_bot(&Home::new(), "sim pig --games 3", &format!("sh -c '{script}'"));
        assert!(ran.status == 1 && ran.out.is_empty(), "{script}");
        assert!(ran.err.contains("more than one line for one decision"), "{}", ran.err);
    }
}

#[test]
fn a_bot_may_begin_with_a_byte_order_mark_and_sees_the_end_of_its_input() {
    let home = Home::new();
    let script = r#"printf "\357\273\277"; while read q; do echo hold; done; echo bye; : > saved"#;
    let ran = with_bot(&home, "sim pig --games 3", &format!("sh -c '{script}'"));
    assert!(ran.status == 0 && home.path("saved").exists(), "{}", ran.err);
}

#[test]
#[cfg(target_os = "linux")]
fn a_grandchild_that_leaves_the_group_does_not_outlast_the_time_limit() {
    let home = Home::new();
    // The grandchild keeps the bot's stdout open until this lock is dropped.
    let held = std::fs::File::create(home.path("held")).unwrap();
    held.lock().unwrap();
    let bot = "sh -c 'echo begun >&2; setsid flock held true & read q; echo roll; wait'";
    let ran = with_bot(&home, "sim pig --seed demo", bot);
    assert!(ran.status == 1 && ran.err.contains("no answer in 2 s"), "{}", ran.err);
    assert!(ran.err.contains("  begun"), "{}", ran.err);
}

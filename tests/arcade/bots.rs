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
    assert_eq!([&difference["low"], &difference["high"]], [0.0, 0.0]);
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
    let missing = with_bot(&home, "sim pig", "./no-such-program");
    assert!(missing.status == 1 && missing.err.contains("cannot start the bot"));
    assert_eq!(with_bot(&home, "sim pig", "python3 'mine").status, 2);
}

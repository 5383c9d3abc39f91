//! What the first release printed and played, which every later one must match. The files in
//! `tests/released` came from that build, and are never regenerated. They leave out sentences, and
//! the figures that have since been corrected.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::home::Home;

fn tests_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests")
}

fn cases(file: &str) -> Vec<Value> {
    let text = fs::read_to_string(tests_folder().join("released").join(file)).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// A later version may add fields to an object. Everything else must be as it was.
fn assert_keeps(found: &Value, released: &Value, place: &str) {
    match (found, released) {
        (Value::Object(found), Value::Object(released)) => {
            for (key, value) in released {
                let field = found.get(key).unwrap_or_else(|| panic!("{place} has lost {key}"));
                assert_keeps(field, value, &format!("{place}.{key}"));
            }
        }
        (Value::Array(found), Value::Array(released)) => {
            assert_eq!(found.len(), released.len(), "{place}");
            for (index, value) in released.iter().enumerate() {
                assert_keeps(&found[index], value, &format!("{place}[{index}]"));
            }
        }
        (Value::Number(found), Value::Number(released)) => {
            let difference = found.as_f64().unwrap() - released.as_f64().unwrap();
            assert!(difference.abs() < 1e-9, "{place}: {found} was {released}");
        }
        _ => assert_eq!(found, released, "{place}"),
    }
}

fn assert_prints(home: &Home, file: &str) {
    for case in cases(file) {
        let command = case["command"].as_str().unwrap();
        assert_keeps(&home.json(command), &case["prints"], command);
    }
}

#[test]
fn odds_and_seeded_simulations_print_what_they_did() {
    assert_prints(&Home::new(), "commands.jsonl");
}

#[test]
fn released_recordings_give_the_same_history_statistics_and_reviews() {
    let home = Home::new();
    fs::create_dir(home.path("recordings")).unwrap();
    let files = fs::read_dir(tests_folder().join("recordings/format-1")).unwrap().flatten();
    for file in files.filter(|file| file.file_name() != "farkle.jsonl") {
        fs::copy(file.path(), home.path("recordings").join(file.file_name())).unwrap();
    }
    assert_prints(&home, "archive.jsonl");
}

#[test]
fn the_same_typing_meets_the_same_dice_and_the_same_computer() {
    for case in cases("play.jsonl") {
        let home = Home::new();
        let command = case["command"].as_str().unwrap();
        let lines = case["typed"].as_array().unwrap().iter();
        let typed: String = lines.map(|line| format!("{}\n", line.as_str().unwrap())).collect();
        home.run(command, &typed);
        assert_keeps(&home.json("verify")["matches"], &case["matches"], command);
        let recording = fs::read_to_string(&home.recordings()[0]).unwrap();
        assert!(recording.starts_with("{\"tossup\":1,"), "{command}");
    }
}

#[test]
fn the_released_configuration_opens_without_a_word() {
    let home = Home::new();
    fs::copy(tests_folder().join("released/config.toml"), home.path("config.toml")).unwrap();
    let ran = home.run("--plain", "");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""));
}

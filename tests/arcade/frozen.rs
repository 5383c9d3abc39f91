//! Recordings from released versions, which every later one must open whole. Never regenerate them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::home::{self, Home, any_moves, run};

pub fn frozen() -> Vec<PathBuf> {
    let formats =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings")).unwrap();
    formats
        .flat_map(|format| fs::read_dir(format.unwrap().path()).unwrap())
        .map(|file| file.unwrap().path())
        .collect()
}

/// A puzzle, a table of the Kiln and a first lesson are no games played.
pub fn counts_matches(lines: &[Value]) -> bool {
    let has_puzzles = lines.iter().any(|line| line["kind"] == "answer");
    !has_puzzles && lines[0]["mode"] != "kiln" && lines[0]["mode"] != "start"
}

#[test]
fn every_frozen_recording_verifies_replays_and_resumes() {
    let mut games = BTreeSet::new();
    let mut modes = Vec::new();
    for path in frozen() {
        let (home, text) = (Home::new(), fs::read_to_string(&path).unwrap());
        let verified: Value =
            serde_json::from_str(&run(home.command("verify --json").arg(&path), "").out).unwrap();
        let lines: Vec<Value> =
            text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let results: Vec<_> = lines.iter().filter(|line| line["kind"] == "result").collect();
        let answers = lines.iter().filter(|line| line["kind"] == "answer").count();
        assert!(verified["ok"] == true && results.len() + answers > 0, "{path:?}");
        modes.extend(lines[0]["mode"].as_str().map(String::from));
        for result in &results {
            let played = &verified["matches"][result["match"].as_u64().unwrap() as usize - 1];
            assert_eq!(
                (&played["outcome"], &played["score"]),
                (&result["outcome"], &result["score"])
            );
            games.insert(played["game"].as_str().unwrap().to_owned());
        }
        let replayed = run(home.command("replay --plain").arg(&path), "").out;
        let last = match counts_matches(&lines) {
            true => format!("Games {}.", results.len()),
            false => format!("Match {}:", answers.max(results.len())),
        };
        assert!(replayed.contains(&last), "{path:?}");
        assert_eq!(run(home.command("review").arg(&path), "").status, 0);

        let half: String = text.split_inclusive('\n').take(lines.len() / 2).collect();
        fs::write(home.path("half.jsonl"), &half).unwrap();
        assert_eq!(
            run(home.command("resume").arg(home.path("half.jsonl")), &any_moves(40)).status,
            0
        );
        assert!(fs::read_to_string(home.path("half.jsonl")).unwrap().starts_with(&half));
        assert_eq!(run(home.command("verify").arg(home.path("half.jsonl")), "").status, 0);
    }
    // The menu lists a mode as "id: tagline". The daily run is in the first format, and names none.
    let menu = Home::new().run("--plain", "").out;
    let listed = menu.lines().filter_map(|line| Some(line.split_once(": ")?.0));
    let listed = listed.filter(|id| id.chars().all(|c| c.is_ascii_lowercase() || c == '-'));
    let listed: BTreeSet<String> = listed
        .filter(|&id| id != "daily")
        .chain(["class", "race", "drill"])
        .map(String::from)
        .collect();
    assert_eq!(BTreeSet::from_iter(modes), listed, "every mode needs a frozen recording");
    let catalog = home::games().into_iter().collect();
    assert_eq!(games, catalog, "every game needs a frozen recording");
}

fn with_fields_reversed(value: Value) -> Value {
    let Value::Object(fields) = value else { return value };
    fields.into_iter().rev().map(|(name, field)| (name, with_fields_reversed(field))).collect()
}

#[test]
fn the_order_of_fields_changes_nothing() {
    for path in frozen() {
        let text = fs::read_to_string(&path).unwrap();
        let reversed = text.lines().map(|line| serde_json::from_str(line).unwrap());
        let reversed: String =
            reversed.map(|line| format!("{}\n", with_fields_reversed(line))).collect();
        let [original, reversed] = [&text, &reversed].map(|text| {
            let home = Home::new();
            let half: String = text.split_inclusive('\n').take(text.lines().count() / 2).collect();
            fs::write(home.path("half.jsonl"), half).unwrap();
            let resumed = home.run("resume half.jsonl", "");
            (resumed.status, resumed.out)
        });
        assert_eq!(original, reversed, "{path:?}");
    }
}

#[test]
fn a_puzzle_that_was_edited_by_hand_is_read_or_refused() {
    let home = Home::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings/format-2");
    let puzzles = fs::read_to_string(folder.join("puzzles.jsonl")).unwrap();
    let unmarked: String = puzzles.split_inclusive('\n').take(3).collect();
    fs::write(home.path("loud.jsonl"), unmarked.replace("shut 8", "SHUT 8")).unwrap();
    assert!(home.run("resume loud.jsonl", "").out.contains("Puzzle 2 of 5"));

    let header = r#"{"tossup":2,"seed":"a","started":"2026-01-02T03:04:05Z","origin":"fresh","mode":"mistakes","settings":{"puzzle-1":"pig"}}"#;
    fs::write(home.path("forced.jsonl"), header).unwrap();
    let refused = home.run("resume forced.jsonl", "");
    assert!(refused.status == 1 && refused.err.contains("no choice to make"), "{}", refused.err);
}

#[test]
fn verify_holds_marks_and_offers_to_the_seed_or_says_that_it_could_not() {
    let home = Home::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings/format-2");
    let edited = |name: &str, edits: &[(&str, &str)]| {
        let mut text = fs::read_to_string(folder.join(format!("{name}.jsonl"))).unwrap();
        for (from, to) in edits {
            assert!(text.contains(from), "{from}");
            text = text.replacen(from, to, 1);
        }
        fs::write(home.path("edited.jsonl"), text).unwrap();
        home.run("verify edited.jsonl", "")
    };
    let richer = ("\"prize\":", "\"prize\":99,\"was\":");
    for (name, edit) in [
        ("rush", ("\"right\":false", "\"right\":true")),
        ("mistakes", ("\"difficulty\":", "\"difficulty\":2299,\"was\":")),
        ("puzzles", ("puzzles-2026-01-02", "puzzles-2026-01-03")),
        ("tour-deck-2", richer),
    ] {
        let ran = edited(name, &[edit]);
        assert!(ran.status == 1 && ran.err.contains(", line "), "{name}: {}", ran.out);
    }
    let unknown = ("\n", "\n{\"kind\":\"emote\",\"take\":1}\n");
    for name in ["puzzles", "rush", "mistakes", "race", "tour-deck-2"] {
        let ran = edited(name, &[unknown]);
        assert!(ran.status == 0 && !ran.out.contains("Not checked"), "{name}: {}", ran.err);
        assert_eq!(home.json("verify edited.jsonl")["unchecked"], serde_json::json!([]));
    }
    for (name, edit) in [
        ("tour-deck-2", ("\"deck\":2", "\"deck\":9")),
        ("tour-deck-2", ("\"deck\":2", "\"other\":2")),
        ("rush", ("\"generator\":1", "\"generator\":99")),
    ] {
        assert!(edited(name, &[edit]).out.contains("Not checked: "), "{edit:?}");
        assert!(home.json("verify edited.jsonl")["unchecked"][0].is_string());
    }
}

//! Recordings from released versions, which every later one must open whole. Never regenerate them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::home::{self, Home, any_moves, run};

fn frozen() -> Vec<PathBuf> {
    let formats =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings")).unwrap();
    formats
        .flat_map(|format| fs::read_dir(format.unwrap().path()).unwrap())
        .map(|file| file.unwrap().path())
        .collect()
}

#[test]
fn every_frozen_recording_verifies_replays_and_resumes() {
    let mut games = std::collections::BTreeSet::new();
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
        let last = if answers > 0 {
            format!("Match {answers}:")
        } else {
            format!("Games {}.", results.len())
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
    modes.sort();
    assert_eq!(modes, ["mistakes", "puzzles", "race", "rush", "tour"]);
    let catalog = home::games().into_iter().collect();
    assert_eq!(games, catalog, "every game needs a frozen recording");
}

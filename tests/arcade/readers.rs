//! Every command that reads recordings ends, with a true answer, on those of every mode. The truth
//! is the recording's own lines. `frozen` sees to it that every mode has one.

use std::fs::{self, File};
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::frozen::{counts_matches, frozen};
use crate::support::home::{Home, Ran, any_moves};

/// Far longer than any command takes. It only turns a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

/// A home that holds one recording, and what that recording says.
struct Reading {
    home: Home,
    text: String,
    lines: Vec<Value>,
}

impl Reading {
    fn of(path: &Path) -> Self {
        let home = Home::new();
        let text = fs::read_to_string(path).unwrap();
        fs::create_dir(home.path("recordings")).unwrap();
        fs::write(home.path("recordings/only.jsonl"), &text).unwrap();
        let lines = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        Self { home, text, lines }
    }

    fn run(&self, line: &str, input: &str) -> Ran {
        let [typed, out, err] = ["in", "out", "err"].map(|name| self.home.path(name));
        fs::write(&typed, input).unwrap();
        let mut command = self.home.command(line);
        command.stdin(File::open(&typed).unwrap());
        command.stdout(File::create(&out).unwrap()).stderr(File::create(&err).unwrap());
        let mut child = command.spawn().unwrap();
        let started = Instant::now();
        while child.try_wait().unwrap().is_none() && started.elapsed() < PATIENCE {
            thread::sleep(Duration::from_millis(2));
        }
        child.kill().unwrap();
        let status = child.wait().unwrap().code().unwrap_or(-1);
        assert!(started.elapsed() < PATIENCE, "{line} never ends on {}", self.lines[0]);
        let [out, err] = [out, err].map(|path| fs::read_to_string(path).unwrap());
        Ran { status, out, err }
    }

    fn output(&self, line: &str, input: &str) -> String {
        let ran = self.run(line, input);
        assert_eq!(ran.status, 0, "{line} on {}: {}", self.lines[0], ran.err);
        ran.out
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{line} --json"), "")).unwrap()
    }

    fn kind(&self, kind: &str) -> Vec<&Value> {
        self.lines.iter().filter(|line| line["kind"] == kind).collect()
    }

    fn game_of(&self, result: &Value) -> &Value {
        &self.kind("start")[index(result)]["game"]
    }

    fn assert_all(&self) {
        self.assert_verify_and_review();
        self.assert_replay();
        self.assert_history_and_stats();
        self.assert_compare();
        self.assert_resume();
        self.assert_challenge_and_race();
    }

    fn assert_verify_and_review(&self) {
        let [verified, reviewed] = ["verify", "review"].map(|command| self.json(command));
        assert_eq!(verified["matches"].as_array().unwrap().len(), self.kind("start").len());
        for result in self.kind("result") {
            assert_eq!(verified["matches"][index(result)]["score"], result["score"]);
            let review = &reviewed["matches"][index(result)];
            assert_eq!(
                (&review["game"], &review["outcome"]),
                (self.game_of(result), &result["outcome"])
            );
        }
        for review in reviewed["matches"].as_array().unwrap() {
            let figure = |field: &str| review[field].as_f64().unwrap();
            let sum: f64 = ["start", "luck", "skill", "opponent"].map(figure).iter().sum();
            assert!((sum - figure("end")).abs() < 1e-6, "{review}");
        }
    }

    fn assert_replay(&self) {
        let told = self.output("replay --plain", "");
        let begun = (1..).take_while(|number| told.contains(&format!("Match {number}:"))).count();
        assert_eq!(begun, self.kind("start").len(), "{told}");
    }

    fn assert_history_and_stats(&self) {
        let results = if counts_matches(&self.lines) { self.kind("result") } else { Vec::new() };
        let wins = results.iter().filter(|result| result["outcome"] == "win").count();
        let listed = &self.json("history")[0];
        assert_eq!(listed["seed"], self.lines[0]["seed"]);
        for tally in [listed, &self.json("stats")] {
            assert!(tally["games"] == results.len() && tally["wins"] == wins, "{tally}");
        }
    }

    fn assert_compare(&self) {
        let results = self.kind("result");
        if results.is_empty() {
            let ran = self.run("compare last", "");
            return assert!(ran.status == 0 || ran.err.contains("compare"), "{}", ran.err);
        }
        let classes = self.json("compare last");
        for result in results {
            let is_it = |class: &&Value| {
                let player = &class["players"][0];
                class["game"] == *self.game_of(result)
                    && (&player["outcome"], &player["score"])
                        == (&result["outcome"], &result["score"])
            };
            let class = classes.as_array().unwrap().iter().find(is_it);
            assert!(class.is_some_and(|class| class["best_play"]["score"].is_i64()), "{classes}");
        }
    }

    fn assert_resume(&self) {
        self.output("resume last", "");
        let text = fs::read_to_string(self.home.path("recordings/only.jsonl")).unwrap();
        assert!(text.starts_with(&self.text));
    }

    fn assert_challenge_and_race(&self) {
        let Some(&last) = self.kind("result").last() else {
            let refused = self.run("challenge", "");
            return assert!(refused.status == 1 && refused.err.contains("no finished match"));
        };
        let line = self.output("challenge", "");
        let code = line.trim().rsplit(' ').next().unwrap();
        let sent = &self.json("verify")["matches"][index(last)];
        // Plain mode makes forced moves itself, so these may not be enough to finish on.
        let moves = self.kind("move").into_iter().filter(|line| line["match"] == last["match"]);
        let typed = moves.map(|line| format!("{}\n", line["move"].as_str().unwrap()));
        let typed = String::from_iter(typed) + &any_moves(60);
        for raced in [code, "recordings/only.jsonl"] {
            self.output(&format!("race {raced}"), &typed);
            let raced = &self.json("verify")["matches"][0];
            assert_eq!((&raced["game"], &raced["draws"][0]), (&sent["game"], &sent["draws"][0]));
            assert!(raced["score"].is_i64() && !sent["draws"][0].is_null(), "{raced}");
        }
    }
}

/// Of the match that a line belongs to.
fn index(line: &Value) -> usize {
    line["match"].as_u64().unwrap() as usize - 1
}

#[test]
fn every_reader_is_right_about_every_frozen_recording() {
    frozen().iter().for_each(|path| Reading::of(path).assert_all());
}

#[test]
fn every_reader_is_right_about_tours_that_were_just_played() {
    // The first table of seed 4 is Match Coins, to the last coin, from ahead.
    for (seed, typed) in [(4, "1\n1\n".into()), (4, any_moves(150)), (5, any_moves(150))] {
        let home = Home::new();
        home.run(&format!("tour --seed {seed}"), &typed);
        Reading::of(&home.recordings()[0]).assert_all();
    }
}

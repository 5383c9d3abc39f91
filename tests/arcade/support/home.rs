//! The built program, with a home folder of its own.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{fs, thread};

use serde_json::Value;
use tempfile::TempDir;

pub struct Home(pub TempDir);

pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Home {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Any program, in the environment that the arcade is tested in.
    pub fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("TOSSUP_HOME", self.0.path())
            .env("TERM", "xterm-256color")
            .env("COLORTERM", "truecolor")
            .env("LC_ALL", "C.UTF-8");
        for misleading in [
            "NO_COLOR",
            "FORCE_COLOR",
            "STY",
            "TMUX",
            "ZELLIJ",
            "WT_SESSION",
            "SSH_CONNECTION",
            "SSH_TTY",
        ] {
            command.env_remove(misleading);
        }
        command
    }

    /// `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_tossup"));
        command.args(line.split_whitespace());
        command
    }

    pub fn run(&self, line: &str, input: &str) -> Ran {
        run(&mut self.command(line), input)
    }

    pub fn json(&self, line: &str) -> Value {
        let ran = self.run(&format!("{line} --json"), "");
        assert_eq!(ran.status, 0, "{line}: {}", ran.err);
        serde_json::from_str(&ran.out).unwrap()
    }

    pub fn recordings(&self) -> Vec<PathBuf> {
        let mut paths: Vec<_> = fs::read_dir(self.path("recordings"))
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect();
        paths.sort();
        paths
    }
}

/// Every game's id, in the catalog's order.
pub fn games() -> Vec<String> {
    Home::new().json("stats")["by_game"].as_object().unwrap().keys().cloned().collect()
}

pub fn run(command: &mut Command, input: &str) -> Ran {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = thread::scope(|scope| {
        // The program may well stop reading before the end.
        scope.spawn(move || stdin.write_all(input.as_bytes()).ok());
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap_or(-1), out, err }
}

/// Lines that finish any match of any game in plain mode, since wrong ones are only refused.
pub fn any_moves(rounds: usize) -> String {
    let boxes = "ones twos threes fours fives sixes three-of-a-kind four-of-a-kind full-house small-straight large-straight five-of-a-kind chance";
    let mut lines =
        "toss\nroll\nroll\nhold\nbank\nstop\n10\n1\npick HHT\npick THH\nbet 3\nbet 1\nkeep\nkeep 1\nkeep 5\n"
            .to_string();
    lines.extend(boxes.split(' ').map(|name| format!("score {name}\n")));
    for tiles in (1..512_u32).map(|set| (1..=9).filter(move |tile| set >> (tile - 1) & 1 == 1)) {
        if tiles.clone().sum::<u32>() <= 12 {
            lines += &format!(
                "shut {}\n",
                tiles.map(|tile| tile.to_string()).collect::<Vec<_>>().join(" ")
            );
        }
    }
    lines.repeat(rounds)
}

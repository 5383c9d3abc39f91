//! This program beside the last release, which is built from git the first time.

use std::fs;
use std::hint::black_box;
use std::process::Command;

use super::growth::stored;
use super::home::{self, Home};
use super::measure::{median, milliseconds, process, report};

const RELEASE: &str = "d720d16";
const TURNS: usize = 5;

pub fn command(home: &Home, line: &str) -> Command {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/target/released");
    let build = format!(
        "[ -d target/released ] || {{ mkdir target/released && git archive {RELEASE} | tar -xC target/released; }}
        cd target/released && cargo build --quiet --locked --release --target-dir target"
    );
    assert!(Command::new("sh").args(["-c", &build]).status().unwrap().success());
    let mut command = home.program(&format!("{folder}/target/release/tossup"));
    command.args(line.split_whitespace());
    command
}

/// The release, and this.
fn both(home: &Home, line: &str) -> [Command; 2] {
    [command(home, line), home.command(line)]
}

/// The plainest loop that plays Pig to 100, with both sides holding at 20, on xorshift.
fn plain_pig(matches: u32) -> u32 {
    let (mut state, mut wins) = (0x2545_f491_4f6c_dd1d_u64, 0);
    for _ in 0..matches {
        let (mut scores, mut mover, mut at_risk) = ([0, 0], 0, 0);
        while scores[mover] + at_risk < 100 {
            state ^= state << 13;
            state ^= state >> 7;
            state ^= state << 17;
            let face = state % 6 + 1;
            at_risk = if face == 1 { 0 } else { at_risk + face };
            if face == 1 || at_risk >= 20 && scores[mover] + at_risk < 100 {
                scores[mover] += at_risk;
                (mover, at_risk) = (1 - mover, 0);
            }
        }
        wins += u32::from(mover == 0);
    }
    wins
}

/// Microseconds for a match on one thread, less what a single match takes, which is mostly solving.
fn simulation(game: &str, strategy: &str, matches: u32) -> [f64; 2] {
    let home = Home::new();
    let line = |matches| {
        format!(
            "sim {game} --strategy {strategy} --games {matches} --threads 1 --seed bench --json"
        )
    };
    let (mut one, mut many) = (both(&home, &line(1)), both(&home, &line(matches)));
    let [theirs, ours] = both(&home, &line(20_000)).map(|mut command| {
        let said: serde_json::Value =
            serde_json::from_str(&home::run(&mut command, "").out).unwrap();
        [said["wins"].clone(), said["histogram"].clone()]
    });
    assert_eq!(theirs, ours, "a seed must give what it gave");
    let turn = |_| [0, 1].map(|at| process(&mut many[at], 1) - process(&mut one[at], 1));
    let turns = Vec::from_iter((0..TURNS).map(turn));
    [0, 1].map(|at| median(turns.iter().map(|turn| turn[at])) * 1e3 / f64::from(matches))
}

fn report_both(what: &str, [theirs, ours]: [f64; 2], unit: &str) {
    report(&format!("{what}, the release"), theirs, unit);
    report(what, ours, unit);
}

pub fn run() {
    const PIGS: u32 = 1_000_000;
    let plain = (0..TURNS).map(|_| milliseconds(|| _ = black_box(plain_pig(black_box(PIGS)))));
    let plain = median(plain) * 1e3 / f64::from(PIGS);
    report("a match of Pig in a plain loop", plain, "µs");
    for strategy in ["optimal", "hold-at-20"] {
        let times = simulation("pig", strategy, PIGS).map(|time| time / plain);
        report_both(&format!("sim pig, {strategy}"), times, "times the loop");
    }
    for game in ["farkle", "five-dice"] {
        report_both(&format!("sim {game}, optimal"), simulation(game, "optimal", 50_000), "µs");
    }

    let home = stored(10_000);
    let mut programs = both(&home, "stats");
    let uncached = |command: &mut Command| {
        _ = fs::remove_file(home.path("summaries.cache"));
        process(command, 1)
    };
    let turns = Vec::from_iter((0..TURNS).map(|_| programs.each_mut().map(uncached)));
    let times = [0, 1].map(|at| median(turns.iter().map(|turn| turn[at])));
    report_both("stats of 10,000 sessions, uncached", times, "ms");
}

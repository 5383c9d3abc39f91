//! Solvers and simulation, timed as whole processes.

use std::hint::black_box;
use std::process::Command;

use super::home::Home;
use super::measure::{milliseconds, peak_memory, process, report};
use super::plain_solver;
use super::scoring::Scoring;

fn on_one_thread(mut command: Command) -> Command {
    command.env("RAYON_NUM_THREADS", "1");
    command
}

pub fn run() {
    let home = Home::new();
    let odds = |game: &str| on_one_thread(home.command(&format!("odds {game}")));
    for game in [
        "match-coins coins=999",
        "exact-change coins=1,2,3,5,8,13,21,34",
        "versus-dice dice=20",
        "shut-the-box tiles=12",
        "penney length=5",
        "loaded-coin flips=300",
    ] {
        report(game, process(&mut odds(game), 11), "ms");
    }
    report("pig goal=100", process(&mut odds("pig"), 11), "ms");
    report("pig goal=200", process(&mut odds("pig goal=200"), 11), "ms");
    for (options, steps, scoring) in [
        ("goal=4000 scoring=full", 80, Scoring::Full),
        ("goal=10000 scoring=simple", 200, Scoring::Simple),
    ] {
        let game = format!("farkle {options}");
        let ours = process(&mut odds(&game), 5);
        let plain = milliseconds(|| _ = black_box(plain_solver::solve(steps, scoring)));
        report(&game, ours, "ms");
        report("  the plain solver", plain, "ms");
        report("  faster than it by", plain / ours, "times");
        report("  peak memory", peak_memory(&mut odds(&game)), "MB");
    }
    let [few, many] = [5, 505].map(|count| {
        process(&mut home.command(&format!("puzzles --list {count} --seed bench")), 3)
    });
    report("finding a puzzle, on average", (many - few) / 500.0, "ms");
    report("tour", process(&mut odds("tour"), 11), "ms");
    for build in [
        "target=5500",
        "target=140000 pair1=glass pair2=wild pair3=gold charm1=hat-trick charm2=opener charm3=stairs charm4=furnace",
        "target=1064000 pair1=lead pair2=iron pair3=ember charm1=midas charm2=closer charm3=devil charm4=high-five",
        "edition=2 target=1500000 pair1=glass pair2=ember pair3=bronze charm1=triplets:2100 charm2=ladder charm3=crucible charm4=scar charm5=closer",
    ] {
        let table = format!("kiln {build}");
        report(&table, process(&mut odds(&table), 11), "ms");
        report("  peak memory", peak_memory(&mut odds(&table)), "MB");
    }
    let five_dice = process(&mut odds("five-dice"), 11);
    report("five-dice, one thread", five_dice, "ms");
    report("five-dice, all cores", process(&mut home.command("odds five-dice"), 11), "ms");
    report("five-dice, peak memory", peak_memory(&mut home.command("odds five-dice")), "MB");

    let mut peer = on_one_thread(Command::new("yatzy-solver"));
    if Command::new("yatzy-solver").arg("--help").output().is_err() {
        return println!("No peer to compare with. For one: cargo install yatzy-solver-cli");
    }
    peer.args("build --variant american+forced-joker --precision f64 --out".split(' '))
        .arg(home.path("peer"))
        .stderr(std::process::Stdio::null());
    let peer = process(&mut peer, 1);
    report("yatzy-solver, one thread", peer, "ms");
    report("five-dice, faster than it by", peer / five_dice, "times");
}

/// Our own processor time for each decision, with a bot that takes each move in turn.
fn bot_decisions(home: &Home, game: &str) {
    // It notes the time that we have used at its first decision, and again at its last.
    const BOT: &str = "python3 -c 'import json, os, sys
for n, line in zip(range(50001), sys.stdin):
    if n % 50000 == 0:
        print(open(f\"/proc/{os.getppid()}/schedstat\").read().split()[0], file=open(\"asked\", \"a\" if n else \"w\"), flush=True)
    moves = json.loads(line)[\"moves\"]
    print(moves[n % len(moves)], flush=True)'";
    home.command(&format!("sim {game} --seed bench --games 1e6"))
        .args(["--bot", BOT])
        .output()
        .unwrap();
    let times: Vec<f64> = std::fs::read_to_string(home.path("asked"))
        .unwrap()
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    report(
        &format!("our side of a bot's decision in {game}"),
        (times[1] - times[0]) / 50_000.0 / 1e3,
        "µs",
    );
}

pub fn simulate() {
    const MATCHES: f64 = 20e6;
    let home = Home::new();
    for game in ["pig", "shut-the-box", "loaded-coin", "five-dice", "farkle"] {
        bot_decisions(&home, game);
    }
    let sim = |matches: f64, threads: u32| {
        home.command(&format!("sim versus-dice --seed bench --games {matches} --threads {threads}"))
    };
    let [one, two] = [1, 2].map(|threads| MATCHES / process(&mut sim(MATCHES, threads), 5) / 1e3);
    report("four-dice Versus matches, one thread", one, "million/s");
    report("four-dice Versus matches, two threads", two, "million/s");
    report("two threads against one", two / one, "times");
    for matches in [MATCHES / 20.0, MATCHES] {
        report(
            &format!("peak memory for {matches} matches"),
            peak_memory(&mut sim(matches, 2)),
            "MB",
        );
    }
}

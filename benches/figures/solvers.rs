//! Solvers and simulation, timed as whole processes.

use std::process::Command;

use super::home::Home;
use super::measure::Target::{self, Over, Under};
use super::measure::{peak_memory, process, report};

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
        report(game, process(&mut odds(game), 11), "ms", Under(50.0));
    }
    report("pig goal=100", process(&mut odds("pig"), 11), "ms", Under(60.0));
    report("pig goal=200", process(&mut odds("pig goal=200"), 11), "ms", Target::None);
    let five_dice = process(&mut odds("five-dice"), 11);
    report("five-dice, one thread", five_dice, "ms", Target::None);
    report(
        "five-dice, all cores",
        process(&mut home.command("odds five-dice"), 11),
        "ms",
        Target::None,
    );
    report(
        "five-dice, peak memory",
        peak_memory(&mut home.command("odds five-dice")),
        "MB",
        Under(32.0),
    );

    let mut peer = on_one_thread(Command::new("yatzy-solver"));
    if Command::new("yatzy-solver").arg("--help").output().is_err() {
        return println!("No peer to compare with. For one: cargo install yatzy-solver-cli");
    }
    peer.args("build --variant american+forced-joker --precision f64 --out".split(' '))
        .arg(home.path("peer"))
        .stderr(std::process::Stdio::null());
    let peer = process(&mut peer, 1);
    report("yatzy-solver, one thread", peer, "ms", Target::None);
    report("five-dice, faster than it by", peer / five_dice, "times", Over(25.0));
}

pub fn simulate() {
    const MATCHES: f64 = 20e6;
    let home = Home::new();
    let sim = |matches: f64, threads: u32| {
        home.command(&format!("sim versus-dice --seed bench --games {matches} --threads {threads}"))
    };
    let [one, two] = [1, 2].map(|threads| MATCHES / process(&mut sim(MATCHES, threads), 5) / 1e3);
    report("four-dice Versus matches, one thread", one, "million/s", Over(2.0));
    report("four-dice Versus matches, two threads", two, "million/s", Target::None);
    report("two threads against one", two / one, "times", Over(1.7));
    for matches in [MATCHES / 20.0, MATCHES] {
        report(
            &format!("peak memory for {matches} matches"),
            peak_memory(&mut sim(matches, 2)),
            "MB",
            Target::None,
        );
    }
}

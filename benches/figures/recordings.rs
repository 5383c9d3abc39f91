//! Long recordings, and many of them.

use std::fs;

use super::home::{Home, any_moves, games};
use super::measure::Target::{self, Under};
use super::measure::{median, milliseconds, peak_memory, process, read_to, report, settle};
use super::pty::{END_OF_FRAME, Pty};
use super::screen::first_frame;

/// A session of so many moves, in Match Coins matches of 1,000. Each toss is three lines.
fn tossed(moves: usize) -> Home {
    let home = Home::new();
    home.run(
        "play match-coins coins=999 --seed bench",
        &("toss\n".repeat(998) + "stop\ny\n").repeat(moves / 1000),
    );
    assert!(
        fs::read_to_string(&home.recordings()[0]).unwrap().matches("\"kind\":\"move\"").count()
            >= moves
    );
    home
}

/// Sessions of three matches each: 200 played ones, and copies of those.
fn stored(sessions: usize) -> Home {
    let (home, moves, ids) = (Home::new(), any_moves(40), games());
    for number in 0..200 {
        let games: String = (0..3)
            .map(|offset| format!("{}\n{moves}", ids[(number + 3 * offset) % ids.len()]))
            .collect();
        home.run("--plain", &games);
    }
    let played = home.recordings();
    for (number, path) in (played.len()..sessions).zip(played.iter().cycle()) {
        fs::copy(path, home.path(&format!("recordings/copy-{number}.jsonl"))).unwrap();
    }
    home
}

pub fn run() {
    for (moves, target) in [(100_000, Target::None), (1_000_000, Under(2000.0))] {
        let home = tossed(moves);
        report(
            &format!("verify {moves} moves"),
            process(&mut home.command("verify"), 3),
            "ms",
            target,
        );
        report(
            &format!("verify {moves} moves, peak memory"),
            peak_memory(&mut home.command("verify")),
            "MB",
            Target::None,
        );
    }

    let home = tossed(100_000);
    let mut viewer = Pty::spawn(&home.command("replay"), 80, 24);
    viewer.expect("Playing").send(" ").expect("Paused");
    let jumps =
        ["9", "1", "8", "\x1b[F", "7", "\x1b[H", "\x1b[F", "\x1b[D", "5", "p", "2"].map(|key| {
            settle(&mut viewer);
            milliseconds(|| read_to(viewer.send(key), END_OF_FRAME))
        });
    report(
        "slowest of 11 jumps in 100000 moves",
        jumps.into_iter().fold(0.0, f64::max),
        "ms",
        Under(16.0),
    );

    let (empty, few, many) = (Home::new(), stored(1000), stored(10_000));
    let launches: Vec<_> = (0..101)
        .map(|_| [&empty, &many].map(|home| first_frame(&home.command(""), END_OF_FRAME)))
        .collect();
    for (index, sessions) in [0, 10_000].into_iter().enumerate() {
        report(
            &format!("first frame with {sessions} sessions"),
            median(launches.iter().map(|pair| pair[index])),
            "ms",
            Target::None,
        );
    }
    for (home, sessions, target) in [(few, 1000, Target::None), (many, 10_000, Under(1000.0))] {
        let matches = home.json("stats")["games"].clone();
        report(
            &format!("statistics of {sessions} sessions ({matches} matches)"),
            process(&mut home.command("stats"), 5),
            "ms",
            target,
        );
        report(
            &format!("statistics of {sessions} sessions, peak memory"),
            peak_memory(&mut home.command("stats")),
            "MB",
            Target::None,
        );
    }
}

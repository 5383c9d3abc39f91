//! Days and streaks: a day that was finished first, with nothing seen before, is never taken back.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::Stdio;

use jiff::{ToSpan, ZonedDateTime};

use crate::support::home::{Home, any_moves, run};

/// Enough to finish any day's puzzles or run.
fn moves() -> String {
    (any_moves(1) + "keep 1\nkeep 5\nkeep 222\nkeep 333\nkeep 444\nkeep 666\npick HH\npick TT\npick HHHT\npick THHH\n")
        .repeat(200)
}

fn daily_streak(home: &Home) -> u64 {
    home.json("stats")["daily_streak"].as_u64().unwrap()
}

fn daily_seed(days_on: i64) -> String {
    format!("daily-{}", ZonedDateTime::now().date() + days_on.days())
}

/// Makes a recording one that was begun while the clock was ten minutes fast.
fn begun_in_the_future(path: &Path) {
    let text = fs::read_to_string(path).unwrap();
    let (first, rest) = text.split_once('\n').unwrap();
    let mut header: serde_json::Value = serde_json::from_str(first).unwrap();
    let later = jiff::Timestamp::now() + 10.minutes();
    header["started"] = later.to_string().into();
    fs::write(path, format!("{header}\n{rest}")).unwrap();
    fs::File::options()
        .write(true)
        .open(path)
        .unwrap()
        .set_modified(later.try_into().unwrap())
        .unwrap();
}

#[test]
fn a_window_that_waited_cannot_take_the_day_from_another() {
    let home = Home::new();
    let mut command = home.command("puzzles");
    let mut waiting = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut told = BufReader::new(waiting.stdout.take().unwrap());
    assert!((&mut told).lines().any(|line| line.unwrap().starts_with("Choose")));
    assert!(home.run("puzzles", &moves()).out.contains("Streak: 1 day."));

    let mut keys = waiting.stdin.take().unwrap();
    std::thread::spawn(move || keys.write_all(moves().as_bytes()));
    let mut late = String::new();
    told.read_to_string(&mut late).unwrap();
    let notes = String::from_utf8(waiting.wait_with_output().unwrap().stderr).unwrap();
    assert!(notes.contains("another window") && late.contains("Practice."), "{notes}{late}");
    assert_eq!(home.json("stats")["puzzles"]["streak"], 1);
    assert!(home.run("puzzles", "").out.contains("Streak: 1 day."));
}

#[test]
fn setting_the_clock_back_costs_no_day_and_no_run() {
    let home = Home::new();
    home.run("daily", &moves());
    begun_in_the_future(&home.recordings()[0]);
    assert!(home.run("daily", "y\ndone\n").err.contains("practice"));
    assert_eq!(daily_streak(&home), 1);
    for command in ["daily", "resume"] {
        assert!(home.run(command, "").out.contains("Game 2 of 5"), "{command}");
    }

    let home = Home::new();
    home.run("tour --seed demo", &moves());
    begun_in_the_future(&home.recordings()[0]);
    home.run("tour --seed fern", "1\n");
    assert!(home.run("tour", "").out.contains("Seed fern"));
}

#[test]
fn only_the_days_own_dice_use_it_up() {
    for (earlier, streak) in [("versus-dice", 1), ("shut-the-box", 0)] {
        let home = Home::new();
        let ran = home.run(&format!("play {earlier} --seed {}", daily_seed(0)), "");
        assert!(ran.err.contains("will be practice"), "{}", ran.err);
        home.run("daily", &moves());
        assert_eq!(daily_streak(&home), streak, "{earlier}");
    }
}

#[test]
fn a_session_from_before_the_run_cannot_take_it_back_afterwards() {
    let home = Home::new();
    home.run(&format!("play versus-dice --seed {}", daily_seed(0)), "");
    let earlier = home.recordings().remove(0);
    home.run("daily", &moves());
    let resumed = run(home.command("resume").arg(earlier), "menu\nshut-the-box\n");
    assert!(resumed.out.contains("Shut the Box, with"));
    assert_eq!(daily_streak(&home), 1);
}

#[test]
fn a_race_on_the_days_dice_asks_first() {
    let friend = Home::new();
    friend.run("daily", &moves());
    let race = format!("race {}", friend.run("challenge", "").out);
    let home = Home::new();
    assert!(home.run(&race, "n\n").out.contains("Play it now?") && home.recordings().is_empty());
    home.run("daily", &moves());
    assert!(!home.run(&race, &moves()).out.contains("Play it now?"));
    assert_eq!((daily_streak(&home), home.recordings().len()), (1, 2));
}

#[test]
fn a_day_that_was_played_early_is_practice_when_it_comes() {
    // These two zones are always on different dates.
    let home = Home::new();
    let in_zone = |zone, line: &str| run(home.command(line).env("TZ", zone), &moves());
    let date =
        jiff::tz::TimeZone::fixed(jiff::tz::offset(14)).to_datetime(jiff::Timestamp::now()).date();
    assert!(in_zone("WEST12", &format!("puzzles --date {date}")).err.contains("will not count"));
    let on_the_day = in_zone("EAST-14", "puzzles").out;
    assert!(on_the_day.contains(&format!("puzzles {date}")) && on_the_day.contains("Practice."));
}

#[test]
fn an_open_tour_is_carried_on_or_else_pointed_to() {
    let home = Home::new();
    home.run("tour --seed fern", "1\n");
    assert!(home.run("tour goal=50", "").out.contains("Seed fern"));
    assert!(home.run("tour goal=75", "").err.contains("kept in History, with the seed fern"));
}

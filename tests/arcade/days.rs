//! Days and streaks: a day that was finished first, with nothing seen before, is never taken back.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::Stdio;

use jiff::{ToSpan, ZonedDateTime};

use crate::support::home::{Home, Ran, any_moves, run};

/// Enough to finish any day's puzzles or run.
fn moves() -> String {
    (any_moves(1) + "keep 1\nkeep 5\nkeep 222\nkeep 333\nkeep 444\nkeep 666\npick HH\npick TT\npick HHHT\npick THHH\npick HHHHT\npick THHHH\n")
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
fn a_window_that_waited_is_sent_to_the_try_that_another_began() {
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
    assert!(notes.contains("another window") && late.contains("Streak: 1 day."), "{notes}{late}");
    assert!(!late.contains("Practice.") && home.recordings().len() == 1, "{late}");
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

    let raced = Home::new().run(&race, &format!("y\n{}", moves())).out;
    let answer = raced.lines().find(|line| line.starts_with("I raced")).expect(&raced);
    let reader = Home::new();
    let asked = reader.run(&format!("race {answer}"), "n\n").out;
    assert!(asked.contains("Read it now?") && reader.recordings().is_empty(), "{asked}");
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

/// More answers than any run of the Kiln takes.
const TO_THE_END: usize = 1000;

/// Plays the Kiln in plain mode, for so many answers. It banks as soon as it may, makes the first
/// keep that is listed, and takes the choice with this number.
fn play_kiln(home: &Home, line: &str, answers: usize, pick: &str) -> Ran {
    let mut command = home.command(line);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut keyboard = child.stdin.take();
    let mut answers = 0..answers;
    let mut out = String::new();
    for said in BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap) {
        out += &format!("{said}\n");
        let choices = said.strip_prefix("Choose: ");
        if said.ends_with("Type y for yes.") || choices.is_some() && answers.next().is_none() {
            keyboard = None;
        }
        let (Some(choices), Some(keyboard)) = (choices, &mut keyboard) else { continue };
        let answer = match choices.split(" (").next().unwrap() {
            _ if choices.contains("bank (") => "bank",
            keep if keep.starts_with("keep") => keep,
            _ => pick,
        };
        writeln!(keyboard, "{answer}").unwrap();
    }
    let ended = child.wait_with_output().unwrap();
    Ran { status: ended.status.code().unwrap(), out, err: String::from_utf8(ended.stderr).unwrap() }
}

fn kiln_best(home: &Home) -> serde_json::Value {
    home.json("stats")["kiln"]["best"].clone()
}

#[test]
fn a_try_is_practice_once_another_recording_has_gone_further_on_its_dice() {
    let day = format!("kiln-{}", ZonedDateTime::now().date());
    for command in ["kiln --date today", "kiln"] {
        let home = Home::new();
        home.run(command, "1\n");
        let seed = home.json("history")[0]["seed"].as_str().unwrap().to_owned();
        assert_eq!(seed == day, command != "kiln");
        let looked_ahead = play_kiln(&home, &format!("kiln --seed {seed}"), TO_THE_END, "1");
        assert!(looked_ahead.err.contains("becomes practice"), "{}", looked_ahead.err);
        assert!(looked_ahead.out.contains(" Practice.\ntossup kiln"), "{}", looked_ahead.out);

        let finished = play_kiln(&home, command, TO_THE_END, "1");
        assert!(finished.err.contains("this is now practice"), "{}", finished.err);
        assert!(
            finished.out.contains(" Practice.\ntossup kiln") && !finished.out.contains("Streak")
        );
        assert!(kiln_best(&home).is_null() && home.json("stats")["kiln"]["played"] == 2);
        assert_eq!(home.run("verify recordings", "").status, 0);
    }
}

#[test]
fn practice_that_stays_behind_a_try_or_comes_after_it_takes_nothing_away() {
    let home = Home::new();
    let practice = format!("kiln --seed kiln-{}", ZonedDateTime::now().date());
    play_kiln(&home, "kiln --date today", 10, "1");
    play_kiln(&home, &practice, 2, "1");
    assert!(play_kiln(&home, "kiln --date today", TO_THE_END, "1").out.contains("Streak: 1 day."));
    let best = kiln_best(&home);
    play_kiln(&home, &practice, TO_THE_END, "2");
    assert!(home.run("kiln --date today", "").out.contains("Streak: 1 day."));
    assert_eq!(kiln_best(&home), best);
}

#[test]
fn an_unfinished_run_is_not_lost_behind_a_days_run_or_a_friends_seed() {
    let home = Home::new();
    home.run("kiln", "1\n1\n");
    let seed = home.json("history")[0]["seed"].as_str().unwrap().to_owned();
    for other in ["kiln --date today", "kiln --seed elm"] {
        assert!(play_kiln(&home, other, TO_THE_END, "1").out.contains("Tossup Kiln"));
        for command in ["kiln", "resume"] {
            assert!(home.run(command, "").out.contains(&format!("Seed {seed}.")), "{command}");
        }
    }
    home.run(&format!("play versus-dice --seed {seed}"), "");
    assert!(home.run(&format!("resume {seed}"), "").out.starts_with("The Kiln."));
}

#[test]
fn a_run_that_is_resumed_at_a_decision_says_the_dice() {
    let home = Home::new();
    let left = home.run("kiln --seed elm", "").out;
    let throw = left.lines().rfind(|line| line.contains("You threw")).expect(&left);
    assert_eq!(home.run("resume", "").out.matches(throw).count(), 1);
}

#[test]
fn friends_runs_on_one_seed_are_ranked_by_score() {
    let teacher = Home::new();
    let mut scores = Vec::new();
    for (name, answers) in [("ada", 6), ("bo", TO_THE_END)] {
        let home = Home::new();
        let said = play_kiln(&home, &format!("kiln --seed elm --name {name}"), answers, "1").out;
        fs::copy(&home.recordings()[0], teacher.path(&format!("{name}.jsonl"))).unwrap();
        let score = said.rsplit("Score: ").next().unwrap().split('.').next().unwrap();
        scores.push(score.replace(',', "").parse::<u64>().unwrap());
    }
    let ranked = teacher.json("compare ada.jsonl bo.jsonl");
    let players = &ranked[0]["players"];
    assert!(scores[1] > scores[0] && ranked[1].is_null(), "{scores:?} {ranked}");
    assert!(players[0]["name"] == "bo" && players[0]["score"] == scores[1], "{ranked}");
    assert!(players[1]["outcome"] == "unfinished" && players[1]["score"] == scores[0]);
}

#[test]
fn the_players_own_run_comes_before_an_unfinished_days_run() {
    let home = Home::new();
    let own = home.run("kiln", "1\n1\n").out;
    let seed = own.lines().find(|line| line.starts_with("Seed: ")).expect(&own);
    home.run("kiln --date today", "1\n1\n");
    assert!(home.run("kiln", "").out.contains(seed));
}

#[test]
fn a_bank_that_clears_a_table_is_told_once() {
    let said = play_kiln(&Home::new(), "kiln --seed wheel", TO_THE_END, "1").out;
    let banks = Vec::from_iter(said.lines().filter(|line| line.contains("You bank ")));
    assert!(said.contains("Cleared") && banks.windows(2).all(|two| two[0] != two[1]), "{said}");
}

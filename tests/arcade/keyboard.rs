//! Whole sessions, played in a pseudo-terminal.

use std::fs;

use crate::support::home::{Home, any_moves};
use crate::support::pty::Pty;

pub fn launch(home: &Home, line: &str) -> Pty {
    let mut pty = Pty::spawn(&home.command(line), 80, 24);
    pty.expect("? help");
    pty
}

fn scoreboard(pty: &mut Pty) -> Vec<String> {
    pty.screen().rows(58, 22).skip(1).take(5).collect()
}

#[test]
fn the_house_games_play_by_keyboard_and_replay_to_the_same_scoreboard() {
    let home = Home::new();
    let mut pty = launch(&home, "--seed till-32");
    pty.send("1").press("Space toss").expect("took a coin").press("s stop").expect("Space again");
    pty.send("\x1b")
        .expect("Enter play")
        .send("j\r")
        .press("Space start")
        .expect("Pay 31 cents")
        .send("421")
        .expect("That's par!");
    pty.send("\x1b")
        .expect("Enter play")
        .send("3 ")
        .expect("greater than or equal")
        .expect("Games            3");
    let live = scoreboard(&mut pty);
    assert_eq!(pty.send("q").finish(), 0);
    assert!(pty.is_restored());
    pty.expect("Games 3.").expect("Seed: till-32").expect("tossup replay");

    let mut replay = launch(&home, "replay till-32");
    replay.send("kkk").expect("Ended");
    assert_eq!(scoreboard(&mut replay), live);

    let plain = Home::new();
    plain.run("--seed till-32", "1\nn\nn\n2\n25\n5\n1\nn\n3\nn\n");
    assert_eq!(home.json("verify")["matches"], plain.json("verify")["matches"]);
}

#[test]
fn a_killed_game_continues_from_the_menu_with_the_same_dice_to_come() {
    let [killed, steady] = [Home::new(), Home::new()];
    let line = "play five-dice --seed otter";
    let mut pty = launch(&killed, line);
    pty.press("Space roll").expect("You rolled").signal(libc::SIGKILL).finish();
    let mut pty = launch(&killed, "");
    pty.expect("Continue")
        .send("\r")
        .expect("You rolled")
        .send("12")
        .press("Space roll")
        .expect("You kept")
        .send("q")
        .finish();
    pty.expect("can be resumed");

    let mut pty = launch(&steady, line);
    pty.press("Space roll")
        .expect("You rolled")
        .send("12")
        .press("Space roll")
        .expect("You kept")
        .send("q")
        .finish();
    assert_eq!(killed.json("verify")["matches"], steady.json("verify")["matches"]);
}

#[test]
fn the_second_copy_to_resume_a_session_is_told() {
    let home = Home::new();
    let mut first = launch(&home, "play pig --seed otter");
    first.press("Space roll").expect("Turn total");
    let second = home.run("resume", "hold\n");
    assert!(second.status == 1 && second.err.contains("another tab or window"), "{}", second.err);
    first.send("q").finish();
    assert_eq!(home.run("resume", "hold\n").status, 0);
}

#[test]
fn history_statistics_and_a_branch_work_from_the_menu() {
    let home = Home::new();
    home.run("play versus-dice --seed demo", "y\n");
    let original = fs::read(&home.recordings()[0]).unwrap();
    let mut pty = launch(&home, "");
    pty.expect("Continue")
        .send("\x1b[Fkkk\r")
        .expect("of 2")
        .send("\r")
        .expect("replay,")
        .send(" \x1b[Hnb")
        .expect("new practice session");
    pty.send(" ")
        .expect("Games            2")
        .send("\x1b")
        .expect("Enter open")
        .send("\x1b[Fkk\r")
        .expect("/3")
        .send("q")
        .finish();
    assert_eq!(home.recordings().len(), 2);
    assert_eq!(home.run("history", "").out.matches("Branch: Versus Dice").count(), 1);
    assert!(home.recordings().iter().any(|path| fs::read(path).unwrap() == original));
}

#[test]
fn a_finished_run_reopens_on_its_result_and_its_lines_are_copied_and_printed() {
    let home = Home::new();
    let day = "daily --date 2026-01-02";
    home.run(day, &any_moves(30));
    let mut pty = launch(&home, day);
    pty.expect("best play wins").send("f").expect("Sent to the clipboard");
    // OSC 52, and the start of "Tossup daily" in base64.
    assert!(String::from_utf8_lossy(&pty.output).contains("\x1b]52;c;VG9zc3VwIGRhaWx5"));
    pty.send("q").finish();
    pty.expect("Tossup daily 2026-01-02");
    assert_eq!(home.recordings().len(), 1);
}

#[test]
fn the_lab_closes_in_on_the_exact_figure() {
    let home = Home::new();
    fs::write(home.path("config.toml"), "motion = \"off\"\n").unwrap();
    let mut lab = launch(&home, "lab versus-dice --seed lab");
    lab.expect("Lab: 0 matches")
        .send("1")
        .expect("Lab: 1 match")
        .send("2")
        .expect("Lab: 11 matches");
    lab.send("f").expect("Saved as lab-versus-dice-1.csv");
    let simulated = home.run("sim versus-dice --seed lab --games 11 --each --excel", "").out;
    assert_eq!(fs::read_to_string(home.path("lab-versus-dice-1.csv")).unwrap(), simulated);
    lab.send(" ").expect("100,000 matches").expect("80.1%").send("0").expect("Lab: 0 matches");
}

#[test]
fn settings_and_options_are_saved_and_a_bad_line_is_reported_and_kept() {
    let home = Home::new();
    let config = home.path("config.toml");
    fs::write(&config, "# mine\nmouse = \"off\"\nmotion = \"slow\"\n").unwrap();
    let mut pty = launch(&home, "");
    assert_eq!(pty.expect("line 3").screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    pty.send("\x1b[F\rl")
        .expect("light")
        .send("\x1b")
        .expect("Enter open")
        .send("4o50\r")
        .expect("0 of 50")
        .send("q")
        .finish();
    assert!(
        fs::read_to_string(&config)
            .unwrap()
            .starts_with("# mine\nmouse = \"off\"\nmotion = \"slow\"\ntheme = \"light\"\n")
    );
    launch(&home, "").send("4").expect("0 of 50");
    launch(&home, "play pig").expect("0 of 100");
}

#[test]
fn a_disk_that_cannot_be_written_shows_a_notice_and_play_goes_on() {
    let home = Home::new();
    fs::write(home.path("recordings"), "not a folder").unwrap();
    launch(&home, "play versus-dice").send("  ").expect("Games            2").expect("not saving");
}

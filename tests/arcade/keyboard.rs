//! Whole sessions, played in a pseudo-terminal.

use std::fs;
use std::time::Duration;

use crate::support::home::{Home, any_moves};
use crate::support::pty::Pty;

pub fn launch(home: &Home, line: &str) -> Pty {
    let mut pty = Pty::spawn(&home.command(line), 80, 24);
    pty.expect("? help");
    pty
}

fn scoreboard(pty: &mut Pty) -> Vec<String> {
    pty.screen().rows(54, 26).skip(1).take(15).collect()
}

#[test]
fn the_house_games_play_by_keyboard_and_replay_to_the_same_scoreboard() {
    let home = Home::new();
    let mut pty = launch(&home, "--seed till-32");
    pty.send("\r")
        .expect("Space toss")
        .send(" ")
        .expect("took a coin")
        .send("s")
        .expect("play again");
    pty.send("\x1b")
        .expect("Enter play")
        .send("j\r ")
        .expect("Pay 31 cents")
        .send("421")
        .expect("That's par!");
    pty.send("\x1b")
        .expect("Enter play")
        .send("3 ")
        .expect("You took")
        .expect("Games                3");
    let live = scoreboard(&mut pty);
    assert_eq!(pty.send("q").finish(), 0);
    assert!(pty.is_restored());
    pty.expect("Games 3.").expect("Seed: till-32").expect("tossup replay");

    let mut replay = launch(&home, "replay till-32");
    replay.send("kkk").expect("Ended");
    assert_eq!(scoreboard(&mut replay)[..14], live[..14]);

    let plain = Home::new();
    plain.run("--seed till-32", "1\nn\nn\n2\n25\n5\n1\nn\n3\nn\n");
    assert_eq!(home.json("verify")["matches"], plain.json("verify")["matches"]);
}

#[test]
fn a_killed_game_continues_from_the_menu_with_the_same_dice_to_come() {
    for (game, before, seen, after) in [
        ("match-coins", " ", "took a coin", " s"),
        ("exact-change", " 1", "You put down", "2\r"),
        ("versus-dice", " ", "You took", " "),
        ("pig", " ", "Turn total", " "),
        ("shut-the-box", " ", "You rolled", "j\r "),
        ("five-dice", " ", "You rolled", "12 \r"),
        ("penney", " ", "picked", "hhh\r"),
        ("loaded-coin", " ", "Flip 1 of", " "),
    ] {
        let (killed, steady, line) =
            (Home::new(), Home::new(), format!("play {game} --seed otter"));
        let mut pty = launch(&killed, &line);
        let shown = scoreboard(pty.send(before).expect(seen));
        pty.signal(libc::SIGKILL).finish();
        let mut pty = launch(&killed, "");
        assert_eq!(scoreboard(pty.expect("Continue").send("k\r").expect(seen)), shown, "{game}");
        pty.send(after).send("q").finish();

        launch(&steady, &line).send(before).expect(seen).send(after).send("q").finish();
        assert_eq!(killed.json("verify")["matches"], steady.json("verify")["matches"], "{game}");
    }
}

#[test]
fn the_second_copy_to_resume_a_session_is_told() {
    let home = Home::new();
    let mut first = launch(&home, "play pig --seed otter");
    first.send(" ").expect("Turn total");
    let second = home.run("resume", "hold\n");
    assert!(second.status == 1 && second.err.contains("already open"), "{}", second.err);
    first.send("q").finish();
    assert_eq!(home.run("resume", "hold\n").status, 0);
}

#[test]
fn history_statistics_and_a_branch_work_from_the_menu() {
    let home = Home::new();
    home.run("play versus-dice --seed demo", "y\n");
    let original = fs::read(&home.recordings()[0]).unwrap();
    let mut pty = launch(&home, "");
    pty.send("\x1b[Fkkk\r")
        .expect("of 2")
        .send("\r")
        .expect("Replay")
        .send(" \x1b[Hnb")
        .expect("new practice session");
    pty.send(" ")
        .expect("Games                2")
        .send("\x1b")
        .expect("Enter play")
        .send("\x1b[Fkk\r")
        .expect("of 3 (")
        .send("q")
        .finish();
    assert_eq!(home.recordings().len(), 2);
    assert_eq!(home.run("history", "").out.matches("Branch: Versus Dice").count(), 1);
    assert!(home.recordings().iter().any(|path| fs::read(path).unwrap() == original));
}

#[test]
fn the_daily_run_ends_with_best_play_and_lines_to_share() {
    let (home, day) = (Home::new(), "daily --date 2026-01-02");
    let moves = any_moves(30).replace("bet", "no");
    home.run(day, &moves);
    let mut pty = launch(&home, day);
    pty.expect("5 of 5: Loaded Coin").expect("coach is away").send("i").expect("no hints");
    pty.send(&"0 ".repeat(10))
        .expect("go on")
        .send("\r")
        .expect("best play wins")
        .send("q")
        .finish();
    pty.expect("Tossup daily 2026-01-02");
}

#[test]
fn the_lab_closes_in_on_the_exact_figure() {
    let home = Home::new();
    fs::write(home.path("config.toml"), "motion = \"off\"\n").unwrap();
    launch(&home, "--seed lab")
        .send("\x1b[Fkkkk\rll")
        .expect("100000 matches")
        .expect("Exact 80.11%")
        .expect("Average 80.");
}

#[test]
fn settings_are_saved_and_a_bad_file_is_reported_and_kept() {
    let (home, bad) = (Home::new(), "# mine\n\nmotion = \"slow\"\n");
    let config = home.path("config.toml");
    fs::write(&config, "# mine\nmouse = false\n").unwrap();
    let mut pty = launch(&home, "");
    assert_eq!(pty.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
    pty.send("\x1b[F\rl").expect("light").send("q").finish();
    assert_eq!(fs::read_to_string(&config).unwrap(), "# mine\nmouse = false\ntheme = \"light\"\n");

    fs::write(&config, bad).unwrap();
    launch(&home, "").expect("line 3").send("\x1b[F\rl").expect("not saved").send("q").finish();
    assert!(home.run("--plain", "").err.contains("config.toml, line 3"));
    assert_eq!(fs::read_to_string(&config).unwrap(), bad);
}

#[test]
fn a_disk_that_cannot_be_written_shows_a_notice_and_play_goes_on() {
    let home = Home::new();
    fs::write(home.path("recordings"), "not a folder").unwrap();
    launch(&home, "play versus-dice")
        .send("  ")
        .expect("Games                2")
        .expect("not saving");
}

#[test]
fn at_rest_nothing_is_written() {
    let home = Home::new();
    let mut pty = launch(&home, "play versus-dice --seed demo");
    pty.send(" ").expect("Pure luck");
    // Longer than the loop's check for a lost terminal.
    assert!(!pty.read(Duration::from_millis(1200)));
}

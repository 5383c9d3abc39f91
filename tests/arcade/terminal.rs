//! The ways that a terminal, a shell or a signal can go wrong.

use std::fs;
use std::process::Command;

use crate::keyboard::launch;
use crate::support::home::Home;
use crate::support::pty::{END_OF_FRAME, Pty};

fn moves(home: &Home) -> usize {
    home.json("verify")["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|played| played["moves"].as_array().unwrap().len())
        .sum()
}

fn frames(output: &[u8]) -> usize {
    output.windows(END_OF_FRAME.len()).filter(|&bytes| bytes == END_OF_FRAME).count()
}

/// The program under a shell, which finds it as `$0`.
fn shell(home: &Home, script: &str) -> Pty {
    Pty::spawn(home.program("sh").args(["-c", script, env!("CARGO_BIN_EXE_tossup")]), 80, 24)
}

#[test]
fn a_signal_or_ctrl_c_restores_the_terminal_and_keeps_the_game() {
    for signal in [libc::SIGTERM, libc::SIGHUP, libc::SIGINT, libc::SIGQUIT] {
        let home = Home::new();
        let mut pty = launch(&home, "play match-coins");
        assert!(!pty.send(" ").expect("took a coin").is_restored());
        assert_eq!(
            (pty.signal(signal).finish(), pty.is_restored(), moves(&home)),
            (128 + signal as u32, true, 1)
        );
    }
    let home = Home::new();
    let mut pty = launch(&home, "");
    assert_eq!((pty.send("\x03").finish(), pty.is_restored()), (0, true));
}

#[test]
fn a_closed_terminal_ends_the_program_with_or_without_a_signal() {
    let home = Home::new();
    assert_eq!(launch(&home, "play pig").send(" \x1b[").hang_up().finish(), 129);
    // The shell leads the session and ignores the signal, so the program under it gets none.
    assert_eq!(
        shell(&home, "trap '' HUP; \"$0\"; exit $?").expect("? help").hang_up().finish(),
        129
    );
}

#[test]
fn suspending_gives_the_terminal_back_and_continuing_redraws() {
    let home = Home::new();
    let mut pty = launch(&home, "play match-coins");
    let state = |pty: &mut Pty| {
        Command::new("ps")
            .args(["-o", "stat=", "-p", &pty.pid().to_string()])
            .output()
            .unwrap()
            .stdout
    };
    pty.send("\x1a").until("a stopped program", |pty| {
        pty.is_restored() && state(pty).trim_ascii().starts_with(b"T")
    });
    pty.signal(libc::SIGCONT).expect("Space toss").send(" ").expect("took a coin");
    assert_eq!((pty.send("q").finish(), pty.is_restored()), (0, true));
}

#[test]
fn ten_thousand_keys_in_one_burst_all_arrive() {
    let home = Home::new();
    assert_eq!(launch(&home, "play versus-dice").send(&" ".repeat(10_000)).send("q").finish(), 0);
    assert_eq!(moves(&home), 10_000);
}

#[test]
fn a_paste_is_not_keys_and_in_the_menu_it_is_a_seed() {
    let home = Home::new();
    let mut pty = launch(&home, "play versus-dice");
    assert!(pty.screen().bracketed_paste());
    pty.send("\x1b[200~   q\x1b[201~").expect("Pasted text").send("\x1b").expect("Enter play");
    pty.send("\x1b[200~from a friend\x1b[201~\r").expect("seed from a friend");
    assert!(home.recordings().is_empty());
}

#[test]
fn odd_encodings_of_keys_are_understood_and_odd_reports_survived() {
    let home = Home::new();
    let mut pty = launch(&home, "--seed otter");
    // A line feed is Enter, Esc and a key in one read are both, and 0x08 is Backspace.
    pty.send("\n")
        .expect("Space toss")
        .send("\x1b7")
        .expect("Space start")
        .send(" ")
        .expect("h heads");
    pty.send("hhh").expect("Enter pick").send("\x08").expect("h heads");
    pty.send("\x1b[0;0R\x1b[<0;0;0M\x1b[<0;0;0m?").expect("All runs").send("q").finish();
    assert!(pty.is_restored());
}

#[test]
fn a_click_plays() {
    let home = Home::new();
    launch(&home, "")
        .send("\x1b[<0;10;10M\x1b[<0;10;10m")
        .expect("Space roll")
        .send("\x1b[<0;20;10M")
        .expect("You took");
}

#[test]
fn resizing_in_mid_throw_is_safe_at_any_size() {
    let home = Home::new();
    let mut pty = launch(&home, "play versus-dice");
    pty.send(" ").resize(30, 8).expect("40x12").resize(1, 1).resize(40, 12).expect("Score");
    pty.resize(1000, 500).send(" ").expect("This session").until("the second result", |pty| {
        pty.text()
            .split_whitespace()
            .collect::<Vec<_>>()
            .windows(2)
            .any(|pair| pair == ["Games", "2"])
    });
    assert_eq!(pty.send("q").finish(), 0);
}

#[test]
fn without_a_usable_terminal_it_plays_in_plain_mode() {
    let home = Home::new();
    let mut dumb = Pty::spawn(home.command("play pig --seed otter").env("TERM", "dumb"), 80, 24);
    assert_eq!(dumb.expect("roll or hold").send("quit\n").finish(), 0);
    assert!(!dumb.output.contains(&0x1b));
    assert_eq!(shell(&home, "\"$0\" > \"$TOSSUP_HOME/out\"").send("quit\n").finish(), 0);
    assert!(fs::read_to_string(home.path("out")).unwrap().contains("Choose a game"));
}

#[test]
fn the_environment_sets_the_colours_and_every_frame_is_synchronised() {
    for (variable, value, wanted, unwanted) in [
        ("COLORTERM", "truecolor", "38;2;", "38;5;"),
        ("COLORTERM", "", "38;5;", "38;2;"),
        ("NO_COLOR", "1", "\x1b[1m", "38;"),
    ] {
        let home = Home::new();
        let mut pty = Pty::spawn(home.command("play match-coins").env(variable, value), 80, 24);
        let output =
            String::from_utf8(pty.expect("? help").send(" ").expect("took a coin").output.clone())
                .unwrap();
        assert!(output.contains(wanted) && !output.contains(unwanted), "{variable}={value}");
        assert_eq!(output.matches("\x1b[?2026h").count(), frames(&pty.output));
    }
    let home = Home::new();
    assert!(
        launch(&home, "play five-dice --ascii").send(" ").expect("You rolled").output.is_ascii()
    );
}

#[test]
fn a_slow_connection_drops_frames() {
    let home = Home::new();
    let mut pty = Pty::spawn(&home.command("play versus-dice dice=12 --seed demo"), 200, 60);
    let before = pty.expect("Win a match").output.len();
    pty.send(" ").until("the result", |pty| {
        // The sleep is the slow line: at most one small read every 40 ms.
        std::thread::sleep(std::time::Duration::from_millis(40));
        pty.text().contains("You took")
    });
    let frames = frames(&pty.output[before..]);
    assert!(frames < 30, "{frames} of the throw's 57 frames were sent");
}

#[test]
fn an_interrupted_simulation_shows_its_progress_and_its_partial_result() {
    let home = Home::new();
    let mut pty = Pty::spawn(&home.command("sim versus-dice --games 1000000000000"), 100, 24);
    assert_eq!(pty.expect("/1,000,000,000,000").send("\x03").finish(), 130);
    pty.expect("Share won").expect("interrupted after");
}

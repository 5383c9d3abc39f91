//! The ways that a terminal, a shell or a signal can go wrong.

use std::fs;

use crate::keyboard::launch;
use crate::support::home::Home;
use crate::support::pty::Pty;

fn moves(home: &Home) -> usize {
    home.json("verify")["matches"]
        .as_array()
        .unwrap()
        .iter()
        .map(|played| played["moves"].as_array().unwrap().len())
        .sum()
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
    let wake = home.path("wake");
    assert!(home.program("mkfifo").arg(&wake).status().unwrap().success());
    // With job control on, the shell goes on when the job stops, and `fg` continues it.
    for job in ["\"$0\" play match-coins", "sh -c '\"$0\" play match-coins; exit $?' \"$0\""] {
        // It waits on a pipe. A script can stop before its program does, and for that instant
        // the program would still take a line from the terminal.
        let mut pty = shell(&home, &format!("set -m; {job}; echo stopped $?; read line <wake; fg"));
        pty.expect("Space toss").send("\x1a").expect("stopped 14");
        assert!(pty.is_restored());
        fs::write(&wake, "\n").unwrap();
        pty.expect("Space toss").send(" ").expect("took a coin");
        assert_eq!((pty.send("q").finish(), pty.is_restored()), (0, true));
    }
}

#[test]
fn with_no_shell_to_wake_it_ctrl_z_does_not_strand_the_program() {
    let home = Home::new();
    launch(&home, "play match-coins").send("\x1a ").expect("took a coin");
}

#[test]
fn a_report_or_a_reply_is_never_keys_and_two_escs_are_two() {
    let home = Home::new();
    let mut pty = launch(&home, "play five-dice --seed demo");
    pty.press("Space roll").expect("2 rolls left");
    pty.send("\x1b[<0;1;1M\x1b[M \x7f1\x1b]11;rgb:12/34/5q\x07\x1b_Gi=1;OK\x1b\\\x1bP1$r0 q\x1b\\");
    pty.send("?").expect("Roll five dice");
    pty.send("\x1b\x1b").expect("Enter play").send("6").expect("2 rolls left");
    assert!(!pty.text().contains("kept") && moves(&home) == 1);
}

const HAS_PICTURES: &str = "\x1b_Gi=31;OK\x1b\\\x1b[?62;c";

#[test]
fn pictures_go_only_to_a_terminal_that_says_it_has_them_and_gives_its_cell_size() {
    let output = |answer: &str, cell: (u16, u16), ssh: &str| {
        let home = Home::new();
        let mut command = home.command("play versus-dice");
        command.env("TERM", "xterm-kitty").env("SSH_TTY", ssh);
        let mut pty = Pty::spawn_with_cells(&command, 80, 24, cell);
        pty.expect("? help").send(answer).send(" ").expect("r review").send("q").finish();
        String::from_utf8(pty.output.clone()).unwrap()
    };
    let kitty = output(HAS_PICTURES, (9, 18), "");
    let commands: Vec<&str> =
        kitty.split("\x1b_G").skip(1).map(|rest| rest.split("\x1b\\").next().unwrap()).collect();
    assert!(
        commands.len() > 9
            && commands
                .iter()
                .all(|command| command.split(';').nth(1).unwrap_or_default().len() <= 4096)
    );
    assert!(commands.last().unwrap().starts_with("a=d"), "they are removed on leaving");
    let ids = commands[1..].iter().flat_map(|keys| keys.split(','));
    let ids = ids.filter_map(|key| key.strip_prefix("i=")?.parse::<u32>().ok());
    assert!(ids.max().unwrap() <= 16, "eight dice use the same ids again");
    for answer in ["\x1b[?62;c", ""] {
        assert_eq!(output(answer, (9, 18), "").matches("\x1b_G").count(), 1, "only the question");
    }
    assert!(!output(HAS_PICTURES, (0, 0), "").contains("\x1b_G"));
    assert!(!output(HAS_PICTURES, (9, 18), "/dev/pts/1").contains("\x1b_G"));
}

#[test]
fn a_quick_exit_leaves_no_reply_for_the_shell() {
    let home = Home::new();
    let mut command = home.program("sh");
    let script = "\"$0\"; echo ready; read line; echo \"got [$line]\"";
    command.args(["-c", script, env!("CARGO_BIN_EXE_tossup")]);
    let mut pty = Pty::spawn_with_cells(&command, 80, 24, (9, 18));
    pty.expect("? help").send("q").read(std::time::Duration::from_millis(30));
    pty.send(HAS_PICTURES).expect("ready");
    pty.send("typed\n").expect("got [typed]");
}

#[test]
fn in_tmux_dice_are_drawn_in_cells_whatever_the_setting() {
    let home = Home::new();
    fs::write(home.path("config.toml"), "pictures = \"on\"\nmotion = \"off\"\n").unwrap();
    let thrown = |tmux: &str| {
        let mut command = home.command("play versus-dice --seed demo");
        let mut pty = Pty::spawn_with_cells(command.env("TMUX", tmux), 80, 24, (9, 18));
        let screen = pty.expect("? help").send(" ").expect("r review").text();
        let has_blocks = screen.contains(['▀', '▄']);
        (String::from_utf8_lossy(&pty.output).contains("\x1b_G"), has_blocks)
    };
    assert!(thrown("").0);
    assert_eq!(thrown("inside"), (false, true));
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
    pty.expect("Start here")
        .send("\n")
        .expect("Space toss")
        .send("\x1b7")
        .press("Space start")
        .expect("Owl picked")
        .expect("h heads");
    pty.send("hhh").expect("Enter pick").send("\x08").expect("h heads");
    pty.send("\x1b[0;0R\x1b[<0;0;0M\x1b[<0;0;0m?").expect("All runs").send("q").finish();
    assert!(pty.is_restored());
}

#[test]
fn a_click_plays() {
    let home = Home::new();
    let mut pty = launch(&home, "");
    let menu = pty.expect("Start here").text();
    let row = menu.lines().position(|line| line.contains("3 Versus Dice")).unwrap() + 1;
    pty.send(&format!("\x1b[<0;10;{row}M\x1b[<0;10;{row}m"))
        .expect("Space roll")
        .send("\x1b[<0;20;10M")
        .expect("greater than");
}

#[test]
fn a_click_never_lands_on_a_screen_that_has_not_been_drawn() {
    let home = Home::new();
    home.run("play pig", "quit\n");
    let mut pty = launch(&home, "");
    let row = pty.expect("in play").text().lines().position(|line| line.contains("4 Pig")).unwrap();
    let click = format!("\x1b[<0;10;{}M", row + 1);
    assert_eq!(pty.send(&click.repeat(2)).expect("Start a new match").send("\x03").finish(), 0);
}

#[test]
fn a_simulation_that_is_told_to_stop_exits_with_that_signal() {
    let home = Home::new();
    let mut pty = Pty::spawn(&home.command("sim versus-dice --games 1e12"), 100, 24);
    let status = pty.expect("/1,000,000,000,000").signal(libc::SIGTERM).finish();
    assert_eq!(status, 128 + libc::SIGTERM as u32);
}

#[test]
fn resizing_in_mid_throw_is_safe_at_any_size() {
    let home = Home::new();
    let mut pty = launch(&home, "play versus-dice");
    // A resize can overtake a key, and a window that is too small takes none.
    let tagline = "Your dice against";
    pty.expect(tagline).send(" ").until("the throw", |pty| !pty.text().contains(tagline));
    pty.resize(30, 8).expect("40x12").resize(1, 1).resize(40, 12).expect("Score");
    pty.resize(1000, 500).expect("This session").send(" ").until("the second result", |pty| {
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
        ("FORCE_COLOR", "1", "38;2;", "38;5;"),
        ("NO_COLOR", "", "38;2;", "38;5;"),
        ("NO_COLOR", "1", "\x1b[1m", "38;"),
    ] {
        let home = Home::new();
        let mut pty = Pty::spawn(home.command("play match-coins").env(variable, value), 80, 24);
        let output =
            String::from_utf8(pty.expect("? help").send(" ").expect("took a coin").output.clone())
                .unwrap();
        assert!(output.contains(wanted) && !output.contains(unwanted), "{variable}={value}");
        let (_, frames) = output.split_once("\x1b[?2026h").unwrap();
        assert!(frames.split("\x1b[?2026h").all(|frame| frame.ends_with("\x1b[?2026l")));
    }
    let home = Home::new();
    assert!(
        launch(&home, "play five-dice --ascii")
            .press("Space roll")
            .expect("You rolled")
            .output
            .is_ascii()
    );
}

#[test]
fn an_interrupted_simulation_shows_its_progress_and_its_partial_result() {
    let home = Home::new();
    let mut pty = Pty::spawn(&home.command("sim versus-dice --games 1000000000000"), 100, 24);
    assert_eq!(pty.expect("/1,000,000,000,000").send("\x03").finish(), 130);
    pty.expect("interrupted after");
    assert!(String::from_utf8_lossy(&pty.output).contains("Share won"));
}

#[test]
fn an_interrupted_simulation_counts_every_match_that_it_showed_as_done() {
    let home = Home::new();
    let mut pty = Pty::spawn(
        &home.command("sim match-coins coins=999 --strategy never-stop --json"),
        200,
        24,
    );
    let shown =
        |pty: &mut Pty| pty.text().split("/10,000").next()?.rsplit(' ').next()?.parse::<u64>().ok();
    let seen = shown(pty.until("some matches", |pty| shown(pty) >= Some(3)));
    assert_eq!(pty.send("\x03").finish(), 130);
    let printed = String::from_utf8(pty.output.clone()).unwrap();
    let games = printed.split("\"games\":").nth(1).unwrap().split(',').next().unwrap().parse().ok();
    assert!(games >= seen, "{printed}");
}

#[test]
fn the_configuration_can_ask_for_plain_mode_in_a_terminal() {
    let home = Home::new();
    fs::write(home.path("config.toml"), "plain = true\n").unwrap();
    let mut pty = Pty::spawn(&home.command("play pig --seed room-5"), 80, 24);
    assert!(!pty.expect("Choose: roll or hold.").screen().alternate_screen());
}

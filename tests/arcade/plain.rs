//! Plain mode, through pipes.

use std::fs;

use serde_json::json;

use crate::support::home::{Home, any_moves};

#[test]
fn bad_lines_are_refused_with_the_choices_and_cost_nothing() {
    let home = Home::new();
    let ran = home
        .run("play exact-change --seed till-93", "2\r\n 10 \nhello\x1b[2J\nhelp\nscore\n\nno\n");
    assert_eq!((ran.status, ran.out.matches("Invalid entry").count()), (0, 2));
    assert!(
        ran.out.contains("Choose: 1 (penny), 5 (nickel), 10 (dime), 25 (quarter) or done")
            && ran.out.contains("8 cents short")
            && !ran.out.contains('\x1b')
    );
    assert!(ran.out.contains("Games 0.\n") && ran.out.contains("Games 1. Won 0.0%."));
    assert_eq!(home.json("verify")["matches"][0]["moves"], json!(["10", "done"]));
}

#[test]
fn moves_can_be_typed_short() {
    for (line, short, long) in [
        ("pig", "r\nh\n", "roll\nhold\n"),
        ("penney first=you", "THH\n", "pick THH\n"),
        ("loaded-coin", "7\n", "bet 7\n"),
    ] {
        let home = Home::new();
        let [short, long] = [short, long]
            .map(|typed| home.run(&format!("play {line} --seed demo --no-record"), typed).out);
        assert!(short == long && !short.contains("Invalid"), "{short}");
    }
}

#[test]
fn five_dice_has_a_card_and_a_short_prompt_and_gives_both_totals_against_an_opponent() {
    let told = Home::new().run("play five-dice vs=fox --seed demo", "card\nchance\n").out;
    assert!(
        told.contains("Open: Ones") && told.contains(", Fox has ") && !told.contains("250"),
        "{told}"
    );
    assert!(told.lines().filter(|line| line.starts_with("Choose")).all(|line| line.len() < 80));
}

#[test]
fn an_unknown_choice_lists_the_kiln_once() {
    let told = Home::new().run("--plain --seed demo", "pgi\nquit\n").out;
    let choices = told.lines().find(|line| line.contains("Did you mean pig?")).unwrap();
    assert_eq!(choices.matches("kiln").count(), 1, "{choices}");
}

#[test]
fn the_menu_reaches_everything() {
    let home = Home::new();
    let ran = home.run("--plain --seed till-32", "pgi\nExact Change\nhint\n25\nmenu\n3 dice=2\nn\nresume\n5\n1\nn\nreplay\nreview\nhistory\nstats\ndaily\nquit\n");
    for told in [
        "Did you mean pig?",
        "Best: 25, for 3 coins.",
        "of 2 (",
        "That's par!",
        "Replay of seed till-32",
        "Pure luck",
        "Seed till-32. Exact Change, Versus Dice.",
        "In all: won",
        "Game 1 of 5",
    ] {
        assert!(ran.out.contains(told), "no {told:?} in\n{}", ran.out);
    }
    assert_eq!(home.json("verify till-32")["matches"][0]["hinted"], true);
}

#[test]
fn a_game_named_again_carries_on_unless_it_has_new_options() {
    let home = Home::new();
    let ran = home.run("--seed demo", "pig goal=20\nmenu\npig\nmenu\npig goal=30\nquit\n");
    assert_eq!(ran.out.matches("gives up the match").count(), 1);
    let matches = home.json("verify")["matches"].clone();
    let goals: Vec<_> = matches.as_array().unwrap().iter().map(|m| &m["options"]["goal"]).collect();
    assert_eq!(goals, [20, 30]);
}

#[test]
fn a_daily_run_left_for_the_menu_stays_apart_and_uncoached() {
    let home = Home::new();
    let ran = home.run("daily --date 2026-01-02", "1\ndone\nmenu\nversus-dice\n");
    assert!(ran.err.contains("only today's counts") && ran.out.contains("You rolled"));
    assert_eq!(home.recordings().len(), 2);
    let count = |command| home.json(command)["matches"].as_array().unwrap().len();
    assert_eq!((count("verify daily-2026-01-02"), count("review daily-2026-01-02")), (2, 1));
    assert!(home.run("review daily-2026-01-02", "").err.contains("left out"));
}

#[test]
fn the_daily_run_is_the_same_for_everyone_resumes_and_counts_once() {
    let (moves, one, other) = (any_moves(30), Home::new(), Home::new());
    let day = "daily --date 2026-01-02";
    let whole = one.run(day, &moves);
    assert!(
        whole.err.contains("practice")
            && whole.out.contains("best play wins")
            && whole.out.contains("Tossup daily 2026-01-02")
    );
    let (first, rest) = moves.split_at(moves.len() / 10);
    assert!(other.run(day, &format!("hint\n{first}")).out.contains("no hints"));
    other.run(day, rest);
    let matches = one.json("verify daily-2026-01-02")["matches"].clone();
    assert_eq!((other.recordings().len(), &other.json("verify")["matches"]), (1, &matches));
    let games: Vec<_> =
        matches.as_array().unwrap().iter().map(|played| played["game"].as_str().unwrap()).collect();
    assert_eq!(games, ["exact-change", "penney", "shut-the-box", "pig", "loaded-coin"]);

    // Today's dice are not known in advance, so there are moves to spare.
    assert!(one.run("daily", &any_moves(200)).out.contains("Streak: 1 day."));
    assert!(one.run("daily", &format!("y\n{}", any_moves(200))).out.contains("Practice."));
}

#[test]
fn no_record_saves_nothing_and_a_fresh_seed_names_its_replay() {
    let home = Home::new();
    assert!(
        !home.run("play versus-dice --no-record", "").out.contains("tossup replay")
            && home.recordings().is_empty()
    );
    let played = home.run("play versus-dice", "").out;
    let replayed = home.run(played.split("tossup ").last().unwrap(), "").out;
    assert!(played.contains(replayed.lines().find(|line| line.starts_with("You rolled")).unwrap()));
}

#[test]
fn play_goes_on_when_nothing_can_be_saved() {
    let home = Home::new();
    fs::write(home.path("recordings"), "not a folder").unwrap();
    let ran = home.run("play versus-dice", "y\ny\n");
    assert!(
        ran.status == 0
            && ran.out.contains("Games 3.")
            && ran.err.matches("not saving").count() == 1,
        "{}",
        ran.err
    );
}

#[cfg(unix)]
#[test]
fn a_disk_that_fills_mid_line_leaves_a_recording_that_resumes() {
    let home = Home::new();
    let mut limited = home.program("sh");
    limited.args(["-c", "ulimit -f 2; exec \"$0\" play versus-dice", env!("CARGO_BIN_EXE_tossup")]);
    let ran = crate::support::home::run(&mut limited, &"y\n".repeat(19));
    assert!(
        ran.status == 0 && ran.out.contains("Games 20.") && ran.err.contains("not saving"),
        "{}",
        ran.err
    );
    let saved = home.json("verify")["matches"].as_array().unwrap().len();
    home.run("resume", "y\n");
    assert!((3..20).contains(&saved) && home.run("verify", "").err.is_empty());
    assert!(home.json("verify")["matches"].as_array().unwrap().len() > saved);
}

#[test]
fn the_menu_uses_saved_options_and_play_keeps_its_defaults() {
    let home = Home::new();
    std::fs::write(home.path("config.toml"), "[options.pig]\ngoal = 50\n").unwrap();
    assert!(home.run("--plain", "pig\n").out.contains("goal=50"));
    assert!(home.run("--plain", "pig first=them\n").out.contains("goal=100"));
    assert!(home.run("play pig", "").out.contains("goal=100"));
}

#[test]
fn an_empty_file_is_no_recording() {
    let home = Home::new();
    home.run("play versus-dice", "");
    fs::write(home.path("recordings/killed.jsonl"), "").unwrap();
    assert_eq!(home.run("history", "").err + &home.run("stats", "").err, "");
}

#[test]
fn a_match_has_its_own_score_and_can_be_reviewed_before_playing_again() {
    let typed = "score\n25\n5\n1\nreview\ny\n";
    let told = Home::new().run("play exact-change --seed till-32", typed).out;
    assert!(told.contains("This match: ") && told.contains("Grade: perfect"), "{told}");
    assert_eq!(told.matches("Play again?").count(), 2);
    assert_eq!(told.matches("Par is").count(), 2);
}

#[cfg(unix)]
#[test]
fn a_shared_line_is_in_words_and_runs_as_printed() {
    for seed in ["-x", "two words", "$HOME %PATH% `id` !1 \"it's\""] {
        let home = Home::new();
        let mut tour = home.command("tour");
        let told =
            crate::support::home::run(tour.arg(format!("--seed={seed}")), &any_moves(150)).out;
        let line = told.lines().find(|line| line.starts_with("tossup tour")).expect(&told);
        assert!(!told.contains(['🟩', '🟥']) && !line.contains(['$', '%', '`', '!']), "{told}");
        let mut shell = home.program("sh");
        shell.args(["-c", &line.replacen("tossup", "\"$0\"", 1), env!("CARGO_BIN_EXE_tossup")]);
        let again = crate::support::home::run(&mut shell, "").out;
        assert!(again.contains(&format!("Seed {}.", seed.to_lowercase())), "{line}: {again}");
    }
}

#[test]
fn a_challenge_is_taken_with_what_a_chat_puts_round_it() {
    let home = Home::new();
    home.run("play versus-dice --seed demo", "");
    let line = home.run("challenge", "").out;
    let code = line.split_whitespace().last().unwrap();
    let from_the_shell = Home::new().run(&format!("race {code} good luck 10:41 -Ada"), "");
    for ran in [from_the_shell, Home::new().run("--plain", &line)] {
        assert!(ran.out.contains("A dead heat"), "{}", ran.err);
    }
}

#[test]
fn a_round_in_par_offers_awkward_coins() {
    let home = Home::new();
    let ran = home.run("play exact-change --seed till-32", "25\n5\n1\nA\n18\n");
    assert!(ran.out.contains("Or a for awkward coins.") && ran.out.contains("(nickel), 18, 25"));
    assert_eq!(home.json("verify")["matches"].as_array().unwrap().len(), 2);
    let over_par = home.run("play exact-change --seed till-32", "10\n10\n10\n1\na\n").out;
    assert!(over_par.contains("Play again?") && !over_par.contains("awkward"), "{over_par}");
}

#[test]
fn a_roll_a_table_and_a_friend_are_each_said_once() {
    let home = Home::new();
    for (game, roll) in [("farkle", "the roll is 1 1 1 2 5 6"), ("five-dice", "Dice 1 3 3 4 5")] {
        let said = home.run(&format!("play {game} --seed a"), "").out;
        assert!(said.contains(roll) && !said.contains("You rolled"), "{said}");
    }
    let said = home.run("tour --seed 5", "1\n1\n").out;
    assert_eq!(said.matches("Table 1 of 9").count(), 1, "{said}");
    home.run("play pig goal=20 --seed room-5", "roll\nroll\nhold\n");
    let said = Home::new().run("race", &(home.run("challenge", "").out + "roll\nroll\n")).out;
    assert_eq!(said.matches("A friend played").count(), 1, "{said}");
}

#[test]
fn quit_quits_when_a_friends_line_is_asked_for() {
    let after = |word| Home::new().run("race", &format!("{word}\npig\nroll\n")).out;
    assert!(after("menu").contains("You rolled") && !after("quit").contains("You rolled"));
}
